import { expect, test } from 'vitest';
import { asin, atan2, cos, expm1, sin } from '../src/math/index.js';

const spread = (reach: number) => Array.from({ length: 4001 }, (_, i) => reach * Math.sin(i * i));
const EDGES = [0, -0, 1, -1, 1e-300, Math.PI, Math.PI / 2, -Math.PI / 2, Math.PI / 4, Number.NaN];

/** In units of the last place, roughly. */
function error(actual: number, expected: number) {
  return Object.is(actual, expected) ? 0 : Math.abs(actual / expected - 1) / Number.EPSILON;
}

test.each([
  ['sin', sin, Math.sin, [1e-9, 1, 10, 1e5], 2],
  ['cos', cos, Math.cos, [1e-9, 1, 10, 1e5], 2],
  ['asin', asin, Math.asin, [1e-9, 1], 4],
  ['expm1', expm1, Math.expm1, [1e-9, 0.5, 3], 8],
])('%s is within a few last bits of the true value', (_, ours, reference, reaches, bits) => {
  const errors = [...EDGES, ...reaches.flatMap(spread)].map((x) => error(ours(x), reference(x)));
  expect(Math.max(...errors)).toBeLessThanOrEqual(bits);
});

test('atan2 is too, in every quadrant and on the axes', () => {
  const pairs = [...EDGES, ...spread(3).slice(0, 200)].flatMap((y, _, all) => all.map((x) => [y, x]));
  expect(Math.max(...pairs.map(([y, x]) => error(atan2(y, x), Math.atan2(y, x))))).toBeLessThanOrEqual(4);
});

test('huge arguments give sane values', () => {
  expect(sin(1e15) ** 2 + cos(1e15) ** 2).toBeCloseTo(1, 14);
  expect(sin(3e6)).toBeCloseTo(Math.sin(3e6), 9);
  expect([expm1(-1e9), expm1(1e9), expm1(-Infinity)]).toEqual([-1, Infinity, -1]);
  expect(atan2(Infinity, 1)).toBe(Math.PI / 2);
  expect(atan2(-Infinity, 1)).toBe(-Math.PI / 2);
});
