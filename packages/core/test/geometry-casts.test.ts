import { describe, expect, test } from 'vitest';
import { IDENTITY, Transform } from '../src/base/math/transform.js';
import type { Vector } from '../src/base/math/vector.js';
import { CastHit, castRay, castShape, closestPoint, Proximity, proximity } from '../src/collision/geometry/index.js';
import { cookShape } from '../src/collision/shapes/cook.js';
import { Shapes } from '../src/index.js';
import {
  box,
  capsule,
  cylinder,
  extent,
  flatGrid,
  forAll,
  gapAlong,
  moved,
  outside,
  type Placed,
  partsOf,
  place,
  sphere,
  vec,
} from './geometry-oracle.js';

const DOWN = vec(0, -1);
const UP = { x: 0, y: 1, z: 0 };

function ray({ shape, pose }: Placed, origin: Vector, direction: Vector, reach = Infinity) {
  const hit = new CastHit();
  if (castRay(shape, pose, origin, direction, reach, hit)) return hit;
  expect(hit).toEqual(new CastHit());
}

function sweep(moving: Placed, direction: Vector, target: Placed, reach = Infinity) {
  const hit = new CastHit();
  if (castShape(moving.shape, moving.pose, direction, reach, target.shape, target.pose, hit)) return hit;
}

function distance(a: Placed, b: Placed) {
  const out = new Proximity();
  proximity(a.shape, a.pose, b.shape, b.pose, Infinity, out);
  return out.distance;
}

/** The least value of a convex function from 0 to `end`. */
function minimum(f: (t: number) => number, end: number) {
  let [low, high] = [0, end];
  for (let step = 0; step < 45; step++) {
    const third = (high - low) / 3;
    if (f(low + third) < f(high - third)) high -= third;
    else low += third;
  }
  return f(low);
}

describe.each([2, 3] as const)('in %iD', (dimensions) => {
  test('a ray stops where it first enters a convex shape', () => {
    forAll(dimensions, 1000, (dice) => {
      const target = dice.place(dice.convex(), 0.5);
      const origin = dice.point(dice.pick([1, 2, 100]));
      const aim = dice.point(0.7).sub(origin);
      const direction = aim.isZero() ? dice.direction() : aim.normalize();
      const height = (t: number) => outside(target, origin.clone().addScaled(direction, t)) / dice.unit;
      const hit = ray(target, origin, direction);
      if (!hit) return expect(minimum(height, 200 * dice.unit)).toBeGreaterThan(-1e-8);
      expect(hit.startedInside).toBe(height(0) < -1e-9);
      if (hit.startedInside) {
        expect([hit.distance, hit.point, hit.normal]).toEqual([0, origin, direction.clone().scale(-1)]);
        return;
      }
      expect(height(hit.distance)).toBeCloseTo(0, 8);
      expect(hit.normal.dot(direction)).toBeLessThan(1e-7);
      expect((extent(target, hit.normal) - hit.point.dot(hit.normal)) / dice.unit).toBeCloseTo(0, 7);
      expect(ray(target, origin, direction, hit.distance)).toEqual(hit);
      if (hit.distance > 0) expect(ray(target, origin, direction, hit.distance * 0.999)).toBeUndefined();
    });
  });

  test('a ray leaves the point of its last hit freely', () => {
    forAll(dimensions, 500, (dice) => {
      const target = dice.place(dice.convex(), 0);
      const direction = dice.direction();
      const hit = ray(target, dice.point(0.2).addScaled(direction, -5 * dice.unit), direction);
      if (hit) expect(ray(target, hit.point, hit.normal)).toBeUndefined();
    });
  });

  test('a ray finds the first part of a compound or surface', () => {
    forAll(dimensions, 300, (dice) => {
      const target = dice.place(dice.anything(), 0.5);
      // Off the grid, since whether a ray meets the very rim of a part is down to rounding.
      const origin = dice.point(2).addScaled(vec(0.013, 0.029, dimensions === 3 ? 0.007 : 0), dice.unit);
      const direction = dice.direction();
      const first = Math.min(...partsOf(target).map((part) => ray(part, origin, direction)?.distance ?? Infinity));
      const hit = ray(target, origin, direction);
      expect(hit?.distance ?? Infinity).toBeCloseTo(first, 6);
      if (!hit) return;
      expect(closestPoint(target.shape, target.pose, hit.point, vec())).toBeLessThan(1e-8 * dice.unit);
      expect(hit.normal.dot(direction)).toBeLessThan(0);
    });
  });

  test('no ray slips through the edges and vertices of a closed surface', () => {
    const corners = [vec(1), vec(0, 1), vec(-1), vec(0, -1), vec(0, 0, 1), vec(0, 0, -1)].slice(0, 2 * dimensions);
    const indices = [0, 1, 2, 3].flatMap((i) => [i, (i + 1) % 4, 4, (i + 1) % 4, i, 5]);
    const vertices = corners.flatMap(({ x, y, z }) => [x, y, z]);
    const shell =
      dimensions === 2 ? { type: 'chain', points: corners, loop: true } : { type: 'triangleMesh', vertices, indices };
    forAll(dimensions, 2000, (dice) => {
      const target = dice.place(shell);
      const origin = target.pose.toWorld(dice.vector(0.2));
      const along = dice.pick([0, dice.next()]);
      const seam = target.pose.toWorld(
        dice
          .pick(corners)
          .clone()
          .scale(1 - along)
          .addScaled(dice.pick(corners), along),
      );
      expect(ray(target, origin, seam.sub(origin).normalize())?.startedInside).toBe(false);
    });
  });

  test.each([
    ['of its own size', 1, 1],
    ['5,000 times its size', 0.02, 100],
  ])('a sweep stops where it first touches a convex shape %s', (_, small, large) => {
    forAll(dimensions, 400, (dice) => {
      const [moving, target] = [dice.place(dice.convex(small), 2 * large), dice.place(dice.convex(large), 0.5)];
      const aim = dice.point(large).sub(moving.pose.position);
      const direction = aim.isZero() ? dice.direction() : aim.normalize();
      const apart = (t: number) => distance(moved(moving, direction, t), target) / dice.unit;
      const hit = sweep(moving, direction, target);
      if (!hit) return expect(minimum(apart, 10 * large * dice.unit)).toBeGreaterThan(-1e-5);
      const there = moved(moving, direction, hit.distance);
      expect(hit.startedInside).toBe(apart(0) < -1e-6 * small);
      expect(-hit.depth / dice.unit).toBeCloseTo(apart(hit.distance), 4);
      expect((gapAlong(target, there, hit.normal) + hit.depth) / dice.unit).toBeCloseTo(0, 4);
      expect(Math.abs(outside(target, hit.point))).toBeLessThan(3e-3 * dice.unit);
      if (hit.startedInside) return expect(hit.distance).toBe(0);
      expect(hit.normal.dot(direction)).toBeLessThan(0);
      expect(outside(there, hit.point)).toBeLessThan(3e-3 * dice.unit);
      expect(sweep(there, hit.normal, target)).toBeUndefined();
      expect(sweep(there, direction, target)?.startedInside).toBe(false);
      if (hit.distance > 1e-3 * dice.unit)
        expect(sweep(moving, direction, target, hit.distance * 0.99)).toBeUndefined();
    });
  });

  test('a sweep finds the first pair of parts of compounds and surfaces', () => {
    forAll(dimensions, 150, (dice) => {
      const [moving, target] = [dice.place(dice.compound(), 3), dice.place(dice.anything(), 0.5)];
      const direction = dice.direction();
      const score = (hit?: CastHit) => (hit ? (hit.distance - hit.depth) / dice.unit : Infinity);
      const others = partsOf(target);
      const first = Math.min(...partsOf(moving).flatMap((a) => others.map((b) => score(sweep(a, direction, b)))));
      expect(score(sweep(moving, direction, target))).toBeCloseTo(first, 4);
    });
  });

  const tiles = Array.from({ length: 64 }, (_, i) => ({
    shape: box(1, 1),
    offset: [(i % 8) - 3.5, -0.5, (i >> 3) - 3.5],
  }));
  const floors = {
    tiles: { type: 'compound', children: tiles },
    surface: dimensions === 3 ? flatGrid(8, 8) : { type: 'chain', points: [-4, -2, -1, 0, 1, 2, 4].map((x) => [x, 0]) },
  };
  const sliders = [box(1, 1), sphere(0.5), capsule(0.25, 0.5), ...(dimensions === 3 ? [cylinder(0.5, 1)] : [])];

  describe.each(['tiles', 'surface'] as const)('on a floor of %s', (kind) => {
    const floor = place(floors[kind], vec(), dimensions);

    test.each(sliders)('a $type slides over every seam, and lands on any with the face normal', (shape) => {
      forAll(dimensions, 200, (dice) => {
        const { x, z } = dice.vector(1);
        const resting = place(shape, vec(x, 0.5, z), dimensions);
        const heading = dice.direction();
        const level = vec(heading.x || 1, 0, heading.z).normalize();
        expect(sweep(resting, level, floor)).toBeUndefined();
        const slant = level
          .scale(dice.pick([0, 0.3, 1, 20]))
          .add(DOWN)
          .normalize();
        const travel = dice.pick([0, 0.5, 1]);
        const hit = sweep(moved(resting, slant, -travel), slant, floor) as CastHit;
        expect(hit.startedInside).toBe(false);
        expect(hit.distance).toBeCloseTo(travel, 8);
        expect(hit.normal.sub(UP).length()).toBeLessThan(1e-9);
      });
    });

    test('a ray down a seam hits', () => {
      const hit = ray(floor, vec(1, 3), DOWN);
      expect([hit?.distance, hit?.normal.toPlain()]).toEqual([3, UP]);
    });
  });

  test.each(sliders)('a ray from the surface of a $type hits only on its way in', (shape) => {
    const target = place(shape, vec(), dimensions);
    expect(ray(target, vec(0, 0.5), vec(0, 1))).toBeUndefined();
    expect(ray(target, vec(0, 0.5), vec(1))).toBeUndefined();
    const hit = ray(target, vec(0, 0.5), DOWN);
    expect([hit?.distance, hit?.startedInside, hit?.normal.toPlain()]).toEqual([0, false, UP]);
  });

  test('a sweep that starts inside is told the true way out, whichever way it heads', () => {
    const hit = sweep(place(sphere(0.5), vec(1.3), dimensions), DOWN, place(box(2, 8, 8), vec(), dimensions));
    expect([hit?.distance, hit?.startedInside, hit?.normal.toPlain()]).toEqual([0, true, { x: 1, y: 0, z: 0 }]);
    expect(hit?.depth).toBeCloseTo(0.2, 12);
  });
});

test('a large heightfield answers as the mesh of its triangles does', () => {
  const [rows, columns] = [70, 45];
  const heights = Array.from({ length: rows * columns }, (_, at) => Math.sin(at * 0.37) + Math.cos(at * 0.011));
  const field = cookShape(Shapes.heightfield(heights, rows, columns, { x: 44, z: 69 }), 3, 'shape');
  const { vertices, indices } = field.pieces[0].form;
  const mesh = cookShape(Shapes.triangleMesh(vertices, indices), 3, 'shape');
  const ball = cookShape(Shapes.sphere(0.7), 3, 'shape');
  let hits = 0;
  for (let i = 0; i < 300; i++) {
    const pose = new Transform();
    const origin = pose.position.set(23 * Math.sin(i * 1.7), 4, 36 * Math.cos(i * 2.3));
    const direction = vec(Math.sin(i), -0.2, Math.cos(i)).normalize();
    const [actual, expected] = [field, mesh].map((shape) => {
      const target = { shape, pose: IDENTITY };
      const found = [ray(target, origin, direction), sweep({ shape: ball, pose }, direction, target)];
      return [...found.map((hit) => hit?.distance ?? -1), distance({ shape: ball, pose }, target)];
    });
    for (const [k, value] of expected.entries()) expect(actual[k]).toBeCloseTo(value, 6);
    if (expected[0] > 0) hits++;
  }
  expect(hits).toBeGreaterThan(100);
});
