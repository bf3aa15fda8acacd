import { describe, expect, test } from 'vitest';
import { Bounds } from '../src/base/math/bounds.js';
import { closestPoint, isWithin, Proximity, proximity, shapeBounds } from '../src/collision/geometry/index.js';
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
  separatingAxes,
  sphere,
  vec,
} from './geometry-oracle.js';

function nearest(a: Placed, b: Placed) {
  const out = new Proximity();
  expect(proximity(a.shape, a.pose, b.shape, b.pose, Infinity, out)).toBe(true);
  return out;
}

const within = (a: Placed, b: Placed, gap: number) => isWithin(a.shape, a.pose, b.shape, b.pose, gap);

/** Two points on the shapes, with an empty slab as wide as their distance, prove that distance the least. */
function expectProof(a: Placed, b: Placed, tolerance: number, small: number) {
  const found = nearest(a, b);
  const { distance, normal, pointA, pointB } = found;
  expect(normal.length()).toBeCloseTo(1, 9);
  expect(Math.abs(gapAlong(a, b, normal) - distance)).toBeLessThan(tolerance);
  expect(pointA.clone().addScaled(normal, distance).sub(pointB).length()).toBeLessThan(tolerance);
  // Points may leave faces that are nearly flat on each other, to reach the middle of the patch.
  expect(Math.abs(outside(a, pointA))).toBeLessThan(3e-3 * small);
  expect(Math.abs(outside(b, pointB))).toBeLessThan(3e-3 * small);
  if (a.shape.dimensions === 2) expect([normal.z + 0, pointA.z + 0, pointB.z + 0]).toEqual([0, 0, 0]);
  return found;
}

describe.each([2, 3] as const)('in %iD', (dimensions) => {
  test('the distance of two convex shapes comes with its proof', () => {
    forAll(dimensions, 1500, (dice) => {
      expectProof(dice.place(dice.convex()), dice.place(dice.convex()), 1e-7 * dice.unit, dice.unit);
    });
  });

  test('no direction leads out of an overlap sooner', () => {
    forAll(dimensions, 300, (dice) => {
      const [a, b] = [dice.place(dice.convex(), 0.4), dice.place(dice.convex(), 0.4)];
      const { distance, normal } = nearest(a, b);
      const nudged = Array.from({ length: 20 }, () => dice.vector(0.05).add(normal).normalize());
      const best = Math.max(...[...separatingAxes(a, b), ...nudged].map((axis) => gapAlong(a, b, axis)));
      const curved = [a, b].some(({ shape }) => shape.types[0] === 'cylinder');
      expect(best - distance).toBeLessThan((curved ? 1e-4 : 1e-8) * dice.unit);
    });
  });

  test('shapes that exactly touch have a distance of 0 and a true normal', () => {
    forAll(dimensions, 1000, (dice) => {
      const [a, b] = [dice.place(dice.convex()), dice.place(dice.convex())];
      const { normal, distance } = nearest(a, b);
      const touching = expectProof(moved(a, normal, distance), b, 1e-6 * dice.unit, dice.unit);
      expect(Math.abs(touching.distance)).toBeLessThan(1e-4 * dice.unit);
    });
  });

  test('a pebble is measured against a shape 10,000 times its size', () => {
    forAll(dimensions, 1000, (dice) => {
      const huge = dice.place(dice.convex(200));
      const far = moved(dice.place(dice.convex(0.02)), dice.direction(), 900 * dice.unit);
      const { normal, distance } = nearest(far, huge);
      const pebble = moved(far, normal, distance + 0.005 * dice.unit * dice.signed());
      expectProof(pebble, huge, 1e-5 * dice.unit, 0.1 * dice.unit);
    });
  });

  test('compounds and surfaces give their nearest or deepest pair of parts', () => {
    forAll(dimensions, 60, (dice) => {
      const [a, b] = [dice.place(dice.anything(), 3), dice.place(dice.anything(), 3)];
      const others = partsOf(b);
      const least = Math.min(...partsOf(a).flatMap((one) => others.map((other) => nearest(one, other).distance)));
      const { distance, pointA, pointB } = nearest(a, b);
      expect(Math.abs(distance - least)).toBeLessThan(1e-4 * dice.unit);
      expect(closestPoint(a.shape, a.pose, pointA, vec())).toBeLessThan(3e-3 * dice.unit);
      expect(closestPoint(b.shape, b.pose, pointB, vec())).toBeLessThan(3e-3 * dice.unit);
    });
  });

  test('isWithin and a limited reach agree with the distance', () => {
    forAll(dimensions, 1000, (dice) => {
      const [a, b] = [dice.place(dice.anything(), 3), dice.place(dice.anything(), 3)];
      const { distance } = nearest(a, b);
      const hair = 1e-7 * dice.unit;
      for (const gap of [0, distance - hair, distance + hair]) {
        if (gap < 0 || Math.abs(gap - distance) < hair / 2) continue;
        expect(within(a, b, gap)).toBe(distance < gap);
        expect(proximity(a.shape, a.pose, b.shape, b.pose, gap, new Proximity())).toBe(distance < gap);
      }
    });
  });

  test('closestPoint finds the foot of the perpendicular, or the point itself inside', () => {
    forAll(dimensions, 1000, (dice) => {
      const a = dice.place(dice.convex(), 0.5);
      const [point, foot] = [dice.point(1.5), vec()];
      const distance = closestPoint(a.shape, a.pose, point, foot);
      if (outside(a, point) < 1e-9 * dice.unit) {
        expect(distance).toBeLessThan(1e-8 * dice.unit);
        if (distance === 0) expect(foot).toEqual(point);
        return;
      }
      const away = point.clone().sub(foot);
      expect(away.length() / dice.unit).toBeCloseTo(distance / dice.unit, 8);
      expect(outside(a, foot) / dice.unit).toBeCloseTo(0, 7);
      expect((extent(a, away.normalize()) - foot.dot(away)) / dice.unit).toBeCloseTo(0, 6);
    });
  });

  test('bounds touch the shape on every side', () => {
    forAll(dimensions, 300, (dice) => {
      const a = dice.place(dice.anything());
      const { min, max } = shapeBounds(a.shape, a.pose, new Bounds());
      for (const axis of [vec(1), vec(0, 1), vec(0, 0, 1)].slice(0, dimensions)) {
        expect(max.dot(axis)).toBeCloseTo(extent(a, axis), 7);
        expect(-min.dot(axis)).toBeCloseTo(extent(a, axis.clone().scale(-1)), 7);
      }
      if (dimensions === 2) expect([min.z + 0, max.z + 0]).toEqual([0, 0]);
    });
  });

  test('concentric shapes part along their thinnest way', () => {
    const depth = (shape: unknown) =>
      -nearest(place(shape, vec(), dimensions), place(shape, vec(), dimensions)).distance;
    expect([sphere(2), capsule(0.5, 3), box(3, 2, 4)].map(depth)).toEqual([4, 1, 2]);
  });

  test.each([-0.01, 0, 0.01])('a box %f above a floor meets it in the middle of their patch', (gap) => {
    const floor = place(box(20, 1, 20), vec(0, -0.5), dimensions);
    const z = dimensions === 3 ? -4 : 0;
    const pointUnder = (x: number) => nearest(place(box(2, 1, 1), vec(x, 0.5 + gap, z), dimensions), floor).pointB;
    expect(
      pointUnder(3)
        .sub(vec(3, 0, z))
        .length(),
    ).toBeLessThan(1e-9);
    expect(
      pointUnder(10)
        .sub(vec(9.5, 0, z))
        .length(),
    ).toBeLessThan(1e-9);
    expect(within(place(box(2, 1, 1), vec(3, 0.5 + gap), dimensions), floor, 0)).toBe(gap <= 0);
  });
});

test.each([
  ['a standing cylinder', cylinder(1, 1), vec(0, 0.3)],
  ['a lying cylinder', cylinder(0.5, 3), vec(0, 0, Math.PI / 2)],
  ['a lying capsule', capsule(0.5, 3), vec(Math.PI / 2)],
  ['a turned box', box(1, 1, 2), vec(0, 0.7)],
])('%s rests on the point under its centre', (_, shape, turn) => {
  const { pointB } = nearest(place(shape, vec(2, 0.495, 1), 3, turn), place(box(20, 1, 20), vec(0, -0.5)));
  expect(pointB.sub(vec(2, 0, 1)).length()).toBeLessThan(1e-6);
});

test('a box sunk into a mesh leaves along the face normal, on whichever side it is', () => {
  for (const side of [1, -1]) {
    const { distance, normal } = nearest(place(flatGrid(8, 8)), place(box(1, 1), vec(0.502, 0.49 * side, 1)));
    expect(distance).toBeCloseTo(-0.01, 12);
    expect(normal.toPlain()).toEqual({ x: 0, y: side, z: 0 });
  }
});

test('the bounds of a mesh leave out vertices that no triangle uses', () => {
  const { shape, pose } = place({
    type: 'triangleMesh',
    vertices: [0, 0, 0, 9, 9, 9, 1, 0, 0, 0, 2, 0],
    indices: [0, 2, 3],
  });
  expect(shapeBounds(shape, pose, new Bounds()).max.toPlain()).toEqual({ x: 1, y: 2, z: 0 });
});
