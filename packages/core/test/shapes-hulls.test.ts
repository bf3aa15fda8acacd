import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Vector } from '../src/base/math/vector.js';
import * as Shapes from '../src/collision/shapes/factories.js';
import { toPoints, toTriples } from '../src/collision/shapes/points.js';
import {
  between,
  check,
  cook,
  ellipse,
  expectNear,
  isConvex,
  normalsOf,
  refusal,
  rotation,
  signedArea,
  vector,
} from './shape-tools.js';

const CUBE = Array.from({ length: 8 }, (_, bits) => new Vector(bits & 1, (bits >> 1) & 1, bits >> 2));
const small = fc.integer({ min: 0, max: 4 });
const latticePoint = fc.tuple(small, small, small).map(([x, y, z]) => new Vector(x / 4, y / 4, z / 4));

function expectHullOf(vertices) {
  const cooked = cook(Shapes.convexMesh(vertices));
  const { form } = cooked.pieces[0];
  const edges = [...form.indices].map((from, at) => [from, form.indices[at % 3 === 2 ? at - 2 : at + 1]]);
  expect(edges.map(String).sort()).toEqual(edges.map((edge) => String(edge.toReversed())).sort());
  expect(form.indices.length / 3).toBe(2 * (form.vertices.length / 3) - 4);
  const points = toPoints(vertices);
  const heights = normalsOf(form).map((normal, face) => {
    const level = normal.dot(new Vector().load(form.vertices, 3 * form.indices[3 * face]));
    return Math.max(...points.map((point) => normal.dot(point) - level));
  });
  expect(Math.max(...heights)).toBeLessThan(1e-5 * cooked.radius);
  return cooked;
}

describe('hulls in 3D', () => {
  it('are closed, convex and hold every point', () => {
    check(fc.array(vector, { maxLength: 60, size: 'max' }), (cloud) => {
      expectHullOf(toTriples([...cloud, ...CUBE]));
    });
  });

  it('keep only the corners of a box full of points, however it is turned', () => {
    check(fc.array(latticePoint, { maxLength: 90, size: 'max' }), rotation, vector, (filling, turn, offset) => {
      const points = [...filling, ...CUBE].map((point) => point.clone().rotate(turn).add(offset));
      const { pieces, mass } = expectHullOf(toTriples(points));
      expect(pieces[0].form.vertices).toHaveLength(24);
      expectNear([mass.volume], [1]);
    });
  });

  it('survive faces that rounding has made uneven', () => {
    const cloud = fc.array(latticePoint, { maxLength: 90, size: 'max' });
    check(cloud, rotation, fc.integer({ min: 4, max: 9 }), (filling, turn, digits) => {
      const points = [...filling, ...CUBE].map((point) => point.clone().rotate(turn));
      const { mass } = expectHullOf(toTriples(points).map((value) => Number(value.toFixed(digits))));
      expectNear([mass.volume], [1], 1e-3);
    });
  });

  it('refuse a flat cloud at any angle', () => {
    check(rotation, vector, (turn, offset) => {
      const points = ellipse(9).map(({ x, y }) => new Vector(x, y).rotate(turn).add(offset));
      expect(refusal(() => cook(Shapes.convexMesh(toTriples(points))))).toContain('lie in one plane');
    });
  });

  it('take a wide thin slab, and refuse a ball with too many corners', () => {
    const slab = CUBE.map(({ x, y, z }) => new Vector(1000 * x, 0.001 * y, 1000 * z));
    expectNear([expectHullOf(toTriples(slab)).mass.volume], [1000]);
    const ball = Array.from({ length: 4200 }, (_, index) => {
      const y = (2 * index + 1) / 4200 - 1;
      return new Vector(Math.sqrt(1 - y * y) * Math.cos(2.4 * index), y, Math.sqrt(1 - y * y) * Math.sin(2.4 * index));
    });
    expect(refusal(() => cook(Shapes.convexMesh(toTriples(ball))))).toMatch(/^capacity: .* over 4096 corners/);
  });
});

function expectCovers(outline) {
  const { pieces, mass } = cook(Shapes.polygon(outline), 2);
  const polygons = pieces.map(({ form }) => toPoints(form.vertices));
  expect(polygons.every(isConvex)).toBe(true);
  // Pieces that overlapped or strayed outside would add area.
  expectNear([mass.volume], [Math.abs(signedArea(outline))], 1e-6);
  return polygons;
}

describe('polygons', () => {
  it('stay whole when convex, without repeated or straight corners', () => {
    const outline = toPoints([0, 0, 0, 0, 2, 0, 2, 2, 0, 2, 2, 0, 2, 1, 0, 2, 0, 0, 0, 0, 0]);
    expect(expectCovers(outline).map((polygon) => polygon.length)).toEqual([4]);
    expect(expectCovers(ellipse(1000)).map((polygon) => polygon.length)).toEqual([1000]);
  });

  it('cover a star in either winding', () => {
    check(fc.array(between(0.1, 5), { minLength: 3, maxLength: 60, size: 'max' }), fc.boolean(), (radii, reversed) => {
      const star = ellipse(radii.length).map(({ x, y }, at) => ({ x: x * radii[at], y: y * radii[at] }));
      expectCovers(reversed ? star.reverse() : star);
    });
  });

  it('cover a skyline whose corners line up, at any angle, in few pieces', () => {
    check(fc.array(small, { minLength: 1, maxLength: 30, size: 'max' }), between(0, 7), (heights, angle) => {
      const roofs = heights.flatMap((height, x) => [x, height + 1, 0, x + 1, height + 1, 0]);
      const outline = toPoints([0, 0, 0, ...roofs, heights.length, 0, 0]);
      const turn = { x: 0, y: 0, z: Math.sin(angle), w: Math.cos(angle) };
      const dents = heights.filter((height, x) => x > 0 && height !== heights[x - 1]).length;
      expect(expectCovers(outline.map((point) => point.rotate(turn))).length).toBeLessThanOrEqual(2 * dents + 1);
    });
  });

  it('cover a long spiral', () => {
    const wall = (start) =>
      Array.from({ length: 1000 }, (_, step) => {
        const radius = start + step / 50;
        return { x: radius * Math.cos(step / 8), y: radius * Math.sin(step / 8) };
      });
    expectCovers([...wall(1), ...wall(1.5).reverse()]);
  });

  it('are covered or refused, whatever the points', () => {
    check(fc.array(latticePoint, { maxLength: 8 }), (outline) => {
      const outcome = refusal(() => expectCovers(outline));
      expect(outcome).toMatch(/^accepted|enclose no area|must not cross/);
    });
  });
});
