import fc from 'fast-check';
import { expect, it } from 'vitest';
import { IDENTITY } from '../src/base/math/transform.js';
import { toEngineGeometry } from '../src/collision/shapes/engine-geometry.js';
import * as Shapes from '../src/collision/shapes/factories.js';
import { between, check, cook, ellipse, expectNear, isConvex, normalsOf, signedArea } from './shape-tools.js';

const convert = (shape, dimensions, options = {}) =>
  toEngineGeometry(cook(shape, dimensions), {
    metersPerUnit: 0.5,
    planar: false,
    geometries: ['cylinder'],
    ...options,
  });
const fromPairs = (pairs) =>
  Array.from({ length: pairs.length / 2 }, (_, n) => ({ x: pairs[2 * n], y: pairs[2 * n + 1] }));

it('converts sizes and poses to metres, and shares what it can', () => {
  const shape = Shapes.cylinder(2, 8);
  const [first, second] = convert(
    Shapes.compound([
      { shape, offset: [0, 0, 0] },
      { shape, offset: [2, 4, 6] },
    ]),
    3,
  );
  expect(first.geometry).toEqual({ type: 'cylinder', radius: 1, halfHeight: 2 });
  expect(first.pose).toBe(IDENTITY);
  expect(second.geometry).toBe(first.geometry);
  expect(second.pose.position.toPlain()).toEqual({ x: 1, y: 2, z: 3 });
});

it('builds a 2D capsule from a box and two discs', () => {
  const lying = Shapes.compound([{ shape: Shapes.capsule(2, 8), offset: [2, 0], rotation: Math.PI / 2 }]);
  const parts = convert(lying, 2, { planar: true });
  const cap = { type: 'sphere', radius: 1 };
  expect(parts.map((part) => part.geometry)).toEqual([{ type: 'box', halfSize: { x: 1, y: 2, z: 0 } }, cap, cap]);
  expectNear(
    parts.map((part) => part.pose.position.x),
    [1, -1, 3],
  );
});

it('keeps a 2D capsule whole for a planar engine that has one', () => {
  const parts = convert(Shapes.capsule(2, 8), 2, { planar: true, geometries: ['capsule'] });
  expect(parts.map((part) => part.geometry)).toEqual([{ type: 'capsule', radius: 1, halfHeight: 2 }]);
});

it('gives a cylinder as a prism to an engine that has none', () => {
  const { type, vertices } = convert(Shapes.cylinder(2, 8), 3, { geometries: ['hull'] })[0].geometry;
  expect(type).toBe('hull');
  for (let at = 0; at < vertices.length; at += 3) {
    expectNear([Math.hypot(vertices[at], vertices[at + 2]), Math.abs(vertices[at + 1])], [1, 2], 1e-6);
  }
});

it('extrudes 2D solids for a 3D engine', () => {
  expect(convert(Shapes.box(12, 16, 0.1), 2)[0].geometry.halfSize).toEqual({ x: 3, y: 4, z: 7.5 });
  const { vertices } = convert(Shapes.polygon(fromPairs([100, 0, 112, 0, 100, 16])), 2)[0].geometry;
  expect([...vertices]).toEqual([50, 0, 7.5, 50, 0, -7.5, 56, 0, 7.5, 56, 0, -7.5, 50, 8, 7.5, 50, 8, -7.5]);
});

it('cuts a polygon into convex parts of at most 8 corners', () => {
  const corners = fc.uniqueArray(fc.nat(199), { minLength: 3, maxLength: 80, size: 'max' });
  check(corners, between(1, 20), (chosen, width) => {
    const outline = ellipse(200, width, 1).filter((_, index) => chosen.includes(index));
    const parts = convert(Shapes.polygon(outline), 2, { planar: true }).map((part) => fromPairs(part.geometry.points));
    expect(parts.every((part) => part.length <= 8 && isConvex(part))).toBe(true);
    expect(parts.length === 1).toBe(outline.length <= 8);
    expectNear([parts.reduce((sum, part) => sum + signedArea(part), 0)], [signedArea(outline) / 4], 1e-5);
  });
});

it('keeps a chain for a planar engine, and gives a 3D one a ribbon for each side', () => {
  const chain = Shapes.chain(fromPairs([0, 0, 2, 0, 2, 2]), { loop: true });
  const points = new Float32Array([0, 0, 1, 0, 1, 1]);
  expect(convert(chain, 2, { planar: true })[0].geometry).toEqual({ type: 'chain', points, loop: true });
  const sides = convert(chain, 2).map(({ geometry }) => normalsOf(geometry).map(({ x, y }) => Math.round(x + 2 * y)));
  expect(sides.map((side) => side.sort())).toEqual([
    [-1, -1, -1, -1, 2, 2],
    [-2, -2, 1, 1, 1, 1],
  ]);
});

it('gives a heightfield as a mesh to an engine that has none', () => {
  const field = Shapes.heightfield([0, 2, 4, 6, 8, 10], 2, 3, { x: 4, z: 6 });
  const heights = new Float32Array([0, 1, 2, 3, 4, 5]);
  const native = { type: 'heightfield', heights, rows: 2, columns: 3, sizeX: 2, sizeZ: 3 };
  expect(convert(field, 3, { geometries: ['heightfield'] })[0].geometry).toEqual(native);
  expect(normalsOf(convert(field, 3)[0].geometry)).toHaveLength(4);
});

it('drops a triangle that 32 bits flatten', () => {
  const mesh = Shapes.triangleMesh([0, 0, 0, 0, 0, 1, 1, 0, 0, 1e6, 0, 0, 1e6, 0, 1e-3, 1e6 + 1e-3, 0, 0]);
  expect(cook(mesh).pieces[0].form.indices).toHaveLength(6);
  expect([...convert(mesh, 3)[0].geometry.indices]).toEqual([0, 1, 2]);
});
