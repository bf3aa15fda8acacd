import fc from 'fast-check';
import { expect, it } from 'vitest';
import { NO_ROTATION } from '../src/base/math/quaternion.js';
import { IDENTITY, Transform } from '../src/base/math/transform.js';
import { Vector } from '../src/base/math/vector.js';
import * as Shapes from '../src/collision/shapes/factories.js';
import { combineMass, principalAxes } from '../src/collision/shapes/mass.js';
import { toTriples } from '../src/collision/shapes/points.js';
import { between, check, cook, ellipse, expectNear, massNumbers, rotation, vector } from './shape-tools.js';

const size = between(0.1, 5);
const at = (x, y, z) => new Transform().load([x, y, z, 0, 0, 0, 1], 0);
const cornersOf = (x, y, z) =>
  [-x, x].flatMap((a) => [-y, y].flatMap((b) => [-z, z].map((c) => new Vector(a, b, c).scale(0.5))));

it('gives a box the textbook inertia', () => {
  expectNear(massNumbers(cook(Shapes.box(1, 2, 3))), [6, 0, 0, 0, 6.5, 5, 2.5, 0, 0, 0]);
  expectNear(massNumbers(cook(Shapes.box(2, 3, 7), 2)), [6, 0, 0, 0, 0, 0, 6.5, 0, 0, 0]);
});

it('gives the unit tetrahedron the textbook products of inertia', () => {
  const actual = massNumbers(cook(Shapes.convexMesh([0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1])));
  expectNear(actual, [1 / 6, 0.25, 0.25, 0.25, 1 / 80, 1 / 80, 1 / 80, 1 / 480, 1 / 480, 1 / 480]);
});

it.each([
  [Shapes.sphere(0.7), 0.7, 0],
  [Shapes.capsule(0.5, 2), 0.5, 1],
  [Shapes.cylinder(0.5, 3), 0.5, 1.5],
])('agrees with thin slices of a $type', (shape, radius, halfHeight) => {
  const top = halfHeight + (shape.type === 'cylinder' ? 0 : radius);
  const dy = top / 20_000;
  const [solid, flat] = [Array(10).fill(0), Array(10).fill(0)];
  for (let y = dy / 2 - top; y < top; y += dy) {
    const r = Math.sqrt(radius ** 2 - Math.max(0, Math.abs(y) - halfHeight) ** 2);
    const disc = Math.PI * r * r * dy;
    solid[0] += disc;
    solid[4] = solid[6] += disc * ((r * r) / 4 + y * y);
    solid[5] += (disc * r * r) / 2;
    flat[0] += 2 * r * dy;
    flat[6] += 2 * r * dy * ((r * r) / 3 + y * y);
  }
  expectNear(massNumbers(cook(shape)), solid, 1e-6);
  if (shape.type !== 'cylinder') expectNear(massNumbers(cook(shape, 2)), flat, 1e-6);
});

it('weighs a placed box and the hull of its corners alike', () => {
  check(size, size, size, vector, rotation, between(-3, 3), (x, y, z, offset, tilt, angle) => {
    for (const [dimensions, turn] of [
      [3, tilt],
      [2, tilt.clone().setAngle(angle)],
    ]) {
      const box = Shapes.compound([{ shape: Shapes.box(x, y, z), offset, rotation: turn }]);
      const hull = Shapes.convexMesh(toTriples(cornersOf(x, y, z).map((corner) => corner.rotate(turn).add(offset))));
      expectNear(massNumbers(cook(hull, dimensions)), massNumbers(cook(box, dimensions)));
    }
  });
});

it('stays exact far from the origin', () => {
  const far = ellipse(4, Math.SQRT2, Math.SQRT2).map(({ x, y }) => [x + 1e6, y]);
  expectNear([cook(Shapes.polygon(far), 2).mass.tensor[2]], [8 / 3], 1e-8);
});

it('combines densities with the parallel axis theorem, and skips what weighs nothing', () => {
  const shape = cook(Shapes.box(1, 1, 1));
  const { mass, center, tensor } = combineMass([
    { shape, pose: at(9, 9, 9), density: 0 },
    { shape, pose: IDENTITY, density: 1 },
    { shape, pose: at(4, 4, 0), density: 3 },
  ]);
  expectNear([mass, center.x, center.y, center.z], [4, 3, 3, 0]);
  expectNear(tensor, [12 + 4 / 6, 12 + 4 / 6, 24 + 4 / 6, -12, 0, 0]);
  expect(combineMass([])).toEqual({ mass: 0, center: new Vector(), tensor: [0, 0, 0, 0, 0, 0] });
});

it('leaves a diagonal tensor in its order', () => {
  expect(principalAxes([3, 1, 2, 0, 0, 0])).toEqual({ moments: new Vector(3, 1, 2), rotation: NO_ROTATION });
});

it('finds axes about which a turned box spins true', () => {
  const edge = fc.oneof(size, fc.constant(1));
  check(edge, edge, edge, rotation, (x, y, z, turn) => {
    const { tensor } = cook(Shapes.compound([{ shape: Shapes.box(x, y, z), rotation: turn }])).mass;
    const [xx, yy, zz, xy, xz, yz] = tensor;
    const principal = principalAxes(tensor);
    for (const name of ['x', 'y', 'z']) {
      const axis = Object.assign(new Vector(), { [name]: 1 }).rotate(principal.rotation);
      const rows = [new Vector(xx, xy, xz), new Vector(xy, yy, yz), new Vector(xz, yz, zz)];
      const momentum = rows.map((row) => row.dot(axis));
      expectNear(momentum, Object.values(axis.scale(principal.moments[name])));
    }
  });
});
