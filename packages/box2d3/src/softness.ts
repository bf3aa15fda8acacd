// Box2D's contacts and joints are stiff, damped springs, and each substep solves them once, starting from the last
// impulse. With its defaults that rings: a weight bounces off a light box, and a loaded chain gains energy. These keep
// less of the last impulse, which damps the ringing, and grow stiffer with effort only as fast as the load does.

/** The share of its impulse that a constraint lets go in each substep. Box2D's is about 0.06. */
const LEAK = 0.25;

/** In m/s: the fastest that bodies which overlap are pushed apart. At Box2D's 3 they keep some of that speed. */
export const PUSH_SPEED = 1;

/** In radians a substep. At an effort of 1 this is Box2D's own stiffness. */
export function contactRate(effort: number): number {
  return Math.PI / 4 / Math.sqrt(effort);
}

export function jointRate(effort: number): number {
  return 1.15 / Math.sqrt(3 * effort - 2);
}

/** Writes a frequency, then a damping ratio. */
export function writeSoftness(floats: Float32Array, field: number, rate: number, substep: number): void {
  floats[field] = rate / (2 * Math.PI * substep);
  floats[field + 1] = ((1 / LEAK - 1) / rate - rate) / 2;
}
