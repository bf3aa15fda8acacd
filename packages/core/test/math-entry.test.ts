import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as math from '../src/math/index.js';

const { X, Y, Z, ZERO } = math;
const near = ([x, y, z]) => ({ x: expect.closeTo(x, 12), y: expect.closeTo(y, 12), z: expect.closeTo(z, 12) });

test('vector functions take objects and lists, with or without z', () => {
  expect(math.add({ x: 1, y: 2 }, new Float32Array([1, 1, 1]), 2)).toEqual({ x: 3, y: 4, z: 2 });
  expect(math.toArray(math.cross(X, [0, 1]))).toEqual(Z);
  expect([math.distance([1, 1], [4, 5]), math.dot(X, [7, 8, 9])]).toEqual([5, 7]);
  expect(math.toArray(math.normalize(ZERO))).toEqual(ZERO);
  expect(math.projectOnPlane([1, 2, 3], Y)).toEqual({ x: 1, y: 0, z: 3 });
});

test('rotations are right-handed, and a product applies its second factor first', () => {
  const [aboutX, aboutZ] = [math.fromAxisAngle(X, Math.PI / 2), math.fromRotationVector([0, 0, Math.PI / 2])];
  expect(math.rotate(aboutZ, X)).toEqual(near(Y));
  expect(math.rotate(math.multiplyRotations(aboutX, aboutZ), X)).toEqual(near(Z));
  expect(math.rotate(math.invertRotation(aboutZ), Y)).toEqual(near(X));
});

test('angleBetween takes the short way round, and resolves tiny angles', () => {
  const none = math.fromRotationVector(ZERO);
  expect(math.angleBetween(none, math.fromAxisAngle(Y, 1.5 * Math.PI))).toBeCloseTo(Math.PI / 2, 12);
  expect(math.angleBetween(none, math.fromAxisAngle(Y, 1e-10))).toBeCloseTo(1e-10, 18);
});

test('isSamePose takes NaN to equal itself, and allows for no rounding', () => {
  const pose = new math.Transform();
  pose.position.x = Number.NaN;
  const copy = pose.clone();
  expect(math.isSamePose(pose, copy)).toBe(true);
  copy.rotation.x = 1e-15;
  expect(math.isSamePose(pose, copy)).toBe(false);
});

test('measureExtents tells a solid from a sheet and a line', () => {
  const sheet = [0, 0, 0, 4, 0, 0, 2, 0, 1];
  expect(math.measureExtents(sheet.slice(0, 6))).toMatchObject({ length: 4, width: 0 });
  expect(math.measureExtents(sheet)).toMatchObject({ length: 4, width: 1, thickness: 0 });
  expect(math.measureExtents([...sheet, 2, 0.5, 0]).thickness).toBe(0.5);
});

test('supportPoints keeps the bounding box, with no more points than were asked for', () => {
  const bounds = (list) =>
    [0, 1, 2].map((axis) => list.filter((_, at) => at % 3 === axis)).map((all) => [Math.min(...all), Math.max(...all)]);
  const point = fc.array(fc.integer({ min: -99, max: 99 }), { minLength: 3, maxLength: 3 });
  const property = fc.property(fc.array(point, { minLength: 40 }), (points) => {
    const kept = math.supportPoints(points.flat(), 12);
    expect(kept.length).toBeLessThanOrEqual(36);
    expect(bounds(kept)).toEqual(bounds(points.flat()));
  });
  fc.assert(property, { seed: 1 });
});
