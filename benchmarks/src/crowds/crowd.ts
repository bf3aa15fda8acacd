export const RADIUS = 0.3;
export const HEIGHT = 1.2;
/** In m/s. */
export const SPEED = 4;
/** Each character runs round a plot of its own, so that none meets another: only one of the three would notice. */
const PLOT = 6;
const LAP_RADIUS = 2;
const CELL = 0.5;

/** The same characters on the same ground, written once for anyphys and once for each engine's own controller. */
export interface Crowd {
  /** Steers every character, moves it, and steps the world. */
  frame(): void;
  positionOf(index: number): { x: number; y: number; z: number };
}

/** A triangle mesh of hills and bumps, and where each character starts. */
export class Terrain {
  readonly vertices: Float32Array;
  readonly indices: Uint32Array;
  readonly starts: { x: number; y: number; z: number }[];

  constructor(count: number) {
    const plots = Math.ceil(Math.sqrt(count));
    const side = (plots * PLOT + 2 * PLOT) / CELL + 1;
    const vertices: number[] = [];
    const indices: number[] = [];
    let seed = 1;
    for (let row = 0; row < side; row++) {
      for (let column = 0; column < side; column++) {
        const [x, z, at] = [column * CELL - PLOT, row * CELL - PLOT, row * side + column];
        seed = (seed * 48271) % 2147483647;
        vertices.push(x, hillAt(x, z) + (0.15 * seed) / 2147483647, z);
        if (row > 0 && column > 0) indices.push(at - side - 1, at - 1, at, at - side - 1, at, at - side);
      }
    }
    this.vertices = new Float32Array(vertices);
    this.indices = new Uint32Array(indices);
    this.starts = Array.from({ length: count }, (_, i) => {
      const [x, z] = [((i % plots) + 0.5) * PLOT, (Math.floor(i / plots) + 0.5) * PLOT - LAP_RADIUS];
      return { x, y: hillAt(x, z) + 1.3, z };
    });
  }

  /** Throws unless the characters are on the ground, and most have covered it. */
  check(name: string, crowd: Crowd, frames: number): void {
    let travelled = 0;
    for (let frame = 0; frame < frames; frame++) {
      const before = this.starts.map((_, i) => ({ ...crowd.positionOf(i) }));
      crowd.frame();
      for (const [i, from] of before.entries()) {
        const { x, y, z } = crowd.positionOf(i);
        if (Math.abs(y - hillAt(x, z) - 1) > 0.6) throw new Error(`a character of ${name} has left the ground`);
        travelled += Math.hypot(x - from.x, z - from.z);
      }
    }
    const speed = (60 * travelled) / frames / this.starts.length;
    if (speed < 0.7 * SPEED) throw new Error(`the characters of ${name} make only ${speed} m/s`);
  }
}

function hillAt(x: number, z: number): number {
  return 0.6 * Math.sin(x / 2) * Math.cos(z / 3);
}

/** The velocity that takes a character round its lap. */
export class Steering {
  readonly velocity = { x: SPEED, y: 0, z: 0 };
  #angle = 0;

  turn(dt: number): void {
    this.#angle += (SPEED / LAP_RADIUS) * dt;
    this.velocity.x = SPEED * Math.cos(this.#angle);
    this.velocity.z = SPEED * Math.sin(this.#angle);
  }
}
