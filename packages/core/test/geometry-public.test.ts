import { describe, expect, test } from 'vitest';
import { matrixToPose, poseToMatrix } from '../src/base/math/matrix.js';
import { Quaternion } from '../src/base/math/quaternion.js';
import { Geometry } from '../src/collision/geometry/public.js';
import { box, forAll, sphere, vec } from './geometry-oracle.js';

const aabb = (min: number[], max: number[]) => ({ min: vec(...min).toPlain(), max: vec(...max).toPlain() });

describe('Geometry', () => {
  test('bounds a shape, and a chain too', () => {
    expect(Geometry.aabb({ shape: box(2, 4, 6), position: [1, 0, 0] })).toEqual(aabb([0, -2, -3], [2, 2, 3]));
    const chain = { type: 'chain', points: [vec(), vec(3, 1)] } as const;
    expect(Geometry.aabb({ shape: { type: 'compound', children: [{ shape: chain }] } })).toEqual(aabb([], [3, 1]));
  });

  test('compares boxes along their axis of least penetration', () => {
    const a = aabb([0, 0, 0], [2, 2, 2]);
    expect(Geometry.aabbManifold(a, aabb([1, -2, 0], [3, 0.5, 2]))).toEqual({
      normal: { x: 0, y: -1, z: 0 },
      depth: 0.5,
    });
    expect(Geometry.aabbManifold(aabb([], [2, 2]), aabb([1.5], [3, 2]))).toEqual({
      normal: { x: 1, y: 0, z: 0 },
      depth: 0.5,
    });
    expect(Geometry.aabbManifold(a, aabb([3], [4, 1, 1]))).toBeNull();
    expect([2, 2.1].map((x) => Geometry.aabbsOverlap(a, aabb([x], [4, 1, 1])))).toEqual([true, false]);
  });

  test('measures in 3D unless asked for 2D', () => {
    const [a, b] = [{ shape: sphere(1) }, { shape: sphere(1), position: [0, 0, 5] }];
    expect(Geometry.nearest(a, b)).toEqual({
      distance: 3,
      pointA: { x: 0, y: 0, z: 1 },
      pointB: { x: 0, y: 0, z: 4 },
      normal: { x: 0, y: 0, z: 1 },
    });
    expect([Geometry.intersects(a, b), Geometry.intersects(a, b, 2)]).toEqual([false, true]);
    expect(Geometry.nearest(a, b, 2).distance).toBe(-2);
  });
});

describe('matrices', () => {
  test('a matrix moves points as its pose does, and gives the pose back under any scale', () => {
    forAll(3, 300, (dice) => {
      const { pose } = dice.place(sphere(1));
      const matrix = poseToMatrix(pose, new Float64Array(16));
      const column = (at: number) => vec().load(matrix, at);
      const point = column(12).add(column(0)).addScaled(column(4), 2).addScaled(column(8), 3);
      expect(point.sub(pose.toWorld(vec(1, 2, 3))).length()).toBeLessThan(1e-9);
      const scales = [dice.pick([-2, 0.01, 1]), dice.pick([1, 50]), dice.pick([0.5, 1]), 1];
      const back = matrixToPose(matrix.map((value, index) => value * scales[index >> 2]));
      expect(back.position).toEqual(pose.position.toPlain());
      expect(new Quaternion().copy(back.rotation).equals(pose.rotation)).toBe(true);
    });
  });

  test('the default is a new identity in 32 bits', () => {
    expect(poseToMatrix({})).toEqual(Float32Array.of(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1));
  });
});

const ball = { shape: sphere(1) };
const identityWith = (index: number, value: number) => poseToMatrix({}).fill(value, index, index + 1);

test.each<[string, () => unknown]>([
  ['placed must be an object', () => Geometry.aabb(null as never)],
  ['placed.shape', () => Geometry.aabb({} as never)],
  ['b.position.x', () => Geometry.nearest(ball, { ...ball, position: [NaN, 0] })],
  ['a.shape.radius', () => Geometry.intersects({ shape: sphere(-1) }, ball)],
  ['did you mean "position"', () => Geometry.intersects({ ...ball, positon: [0, 0] } as never, ball)],
  ['dimensions', () => Geometry.intersects(ball, ball, 4 as never)],
  ['b.min.y', () => Geometry.aabbsOverlap(aabb([], []), aabb([0, 1], []))],
  ['out must be', () => poseToMatrix({}, new Float32Array(12))],
  ['rotation', () => poseToMatrix({ rotation: [0, 0, 0, 0] })],
  ['16 numbers', () => matrixToPose([1, 2, 3])],
  ['matrix[5]', () => matrixToPose(identityWith(5, NaN))],
  ['scale that is not 0', () => matrixToPose(identityWith(5, 0))],
  ['transpose', () => matrixToPose(identityWith(3, 7))],
])('bad input is refused with "%s"', (message, call) => {
  expect(call).toThrow(
    expect.objectContaining({ code: 'invalid-argument', message: expect.stringContaining(message) }),
  );
});
