import fc from 'fast-check';
import { expect } from 'vitest';
import { PhysicsError } from '../src/base/errors.js';
import { Quaternion } from '../src/base/math/quaternion.js';
import { Vector } from '../src/base/math/vector.js';
import { cookShape } from '../src/collision/shapes/cook.js';

export const cook = (shape, dimensions = 3) => cookShape(shape, dimensions, 'shape');

export const between = (min, max) => fc.integer({ min: min * 1000, max: max * 1000 }).map((value) => value / 1000);
export const vector = fc.tuple(between(-5, 5), between(-5, 5), between(-5, 5)).map((xyz) => new Vector(...xyz));
export const rotation = vector.map((turn) => new Quaternion().setTurn(turn));

export function check(...args) {
  fc.assert(fc.property(...args), { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 200) });
}

export function expectNear(actual, wanted, tolerance = 1e-9) {
  const scale = Math.max(1, ...wanted.map(Math.abs));
  expect(actual).toHaveLength(wanted.length);
  for (const [index, value] of wanted.entries()) {
    expect(Math.abs(actual[index] - value), `${actual} against ${wanted}`).toBeLessThanOrEqual(tolerance * scale);
  }
}

export const massNumbers = ({ mass: { volume, center, tensor } }) => [volume, center.x, center.y, center.z, ...tensor];

/** The code and message of the PhysicsError that `work` throws. */
export function refusal(work) {
  try {
    work();
  } catch (error) {
    if (error instanceof PhysicsError) return `${error.code}: ${error.message}`;
    throw error;
  }
  return 'accepted';
}

export function signedArea(points) {
  return points.reduce((sum, a, index) => {
    const b = points[(index + 1) % points.length];
    return sum + (a.x * b.y - a.y * b.x) / 2;
  }, 0);
}

export function isConvex(points) {
  return points.every((a, index) => signedArea([a, ...[1, 2].map((n) => points[(index + n) % points.length])]) > 0);
}

export function ellipse(count, width = 1, height = 1) {
  const angles = Array.from({ length: count }, (_, index) => (2 * Math.PI * index) / count);
  return angles.map((angle) => ({ x: width * Math.cos(angle), y: height * Math.sin(angle) }));
}

export function normalsOf({ vertices, indices }) {
  return Array.from({ length: indices.length / 3 }, (_, face) => {
    const [a, b, c] = [0, 1, 2].map((corner) => new Vector().load(vertices, 3 * indices[3 * face + corner]));
    return b.sub(a).cross(c.sub(a)).normalize();
  });
}
