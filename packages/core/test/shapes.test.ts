import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { IDENTITY } from '../src/base/math/transform.js';
import { Vector } from '../src/base/math/vector.js';
import * as Shapes from '../src/collision/shapes/factories.js';
import { MAX_COMPOUND_DEPTH, MAX_HULL_POINTS } from '../src/collision/shapes/limits.js';
import { toPoints } from '../src/collision/shapes/points.js';
import { between, check, cook, expectNear, massNumbers, normalsOf, refusal, rotation, vector } from './shape-tools.js';

const TRIANGLE = [0, 0, 0, 0, 0, 1, 1, 0, 0];
const TETRAHEDRON = [...TRIANGLE, 0, 1, 0];
const ball = Shapes.sphere(1);
const xy = (...numbers) => numbers.flatMap((x, at) => (at % 2 ? [] : [{ x, y: numbers[at + 1] }]));

describe('factories', () => {
  it.each([
    ['width must be above 0, not 0', () => Shapes.box(0, 1)],
    ['depth must be a finite number, not NaN', () => Shapes.box(1, 1, NaN)],
    ['radius must be a finite number, not "1"', () => Shapes.circle('1')],
    ['height must be above 0, not -1', () => Shapes.capsule(1, -1)],
    ['radius must be a finite number, not Infinity', () => Shapes.cylinder(Infinity, 1)],
    ['vertices[4] must be a finite number', () => Shapes.convexMesh(TETRAHEDRON.with(4, NaN))],
    ['vertices must be a flat list', () => Shapes.convexMesh([1, 2, 3, 4])],
    ['vertices lie on one line', () => Shapes.convexMesh([0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3])],
    ['vertices lie on one line', () => Shapes.convexMesh(new Float32Array(12))],
    ['indices[2] must be a whole number from 0 to 2, not 3', () => Shapes.triangleMesh(TRIANGLE, [0, 1, 3])],
    ['indices[0] must be a whole number', () => Shapes.triangleMesh(TRIANGLE, [0.5, 1, 2])],
    ['vertices must be 9 numbers for each triangle', () => Shapes.triangleMesh(TETRAHEDRON)],
    ['vertices make no triangle', () => Shapes.triangleMesh(TRIANGLE, [0, 1, 1])],
    ['heights must be rows × columns = 4', () => Shapes.heightfield([0, 0, 0], 2, 2, { x: 1, z: 1 })],
    ['size.z must be a finite number', () => Shapes.heightfield([0, 0, 0, 0], 2, 2, { x: 1, y: 1 })],
    ['points must hold at least 2', () => Shapes.chain(xy(1, 1, 1, 1))],
    ['points must hold at least 3', () => Shapes.chain(xy(0, 0, 1, 1, 0, 0), { loop: true })],
    ['options has an unknown key "Loop": did you mean "loop"?', () => Shapes.chain(xy(0, 0, 1, 1), { Loop: true })],
    ['points enclose no area', () => Shapes.polygon(xy(0, 0, 1, 1, 2, 2))],
    ['points must not cross', () => Shapes.polygon(xy(0, 0, 1, 1, 1, 0, 0, 1))],
    ['children must be at least one', () => Shapes.compound([])],
    ['children[0] has an unknown key "position"', () => Shapes.compound([{ shape: ball, position: [0, 0] }])],
    ['children[0].shape.radius must be above', () => Shapes.compound([{ shape: { type: 'sphere', radius: 0 } }])],
    ['vertices have no extent along Y', () => Shapes.boundsOf(TRIANGLE)],
    ['scale must be other than 0', () => Shapes.scaled(ball, [1, 0, 1])],
  ])('refuses: %s', (message, make) => {
    expect(refusal(make)).toContain(`invalid-argument: ${message}`);
  });

  it('copies what it is given, and freezes what it returns', () => {
    const vertices = new Float32Array(TETRAHEDRON);
    const child = { shape: { type: 'box', size: [1, 2, 3] }, offset: [1, 0, 0] };
    const shape = Shapes.compound([child, { shape: Shapes.convexMesh(vertices) }, { shape: ball }]);
    const before = JSON.stringify(shape);
    vertices[0] = child.offset[0] = child.shape.size[0] = 9;
    expect(JSON.stringify(shape)).toBe(before);
    const isFrozen = (value) =>
      typeof value !== 'object' || (Object.isFrozen(value) && Object.values(value).every(isFrozen));
    expect(isFrozen(shape)).toBe(true);
    expect(shape.children[2].shape).toBe(ball);
    expect(massNumbers(cook(JSON.parse(before)))).toEqual(massNumbers(cook(shape)));
  });

  it('hands back a box or sphere that was just asked for', () => {
    const make = () => [Shapes.box(1, 2, 3), Shapes.box(1, 2, 4), Shapes.sphere(2), Shapes.sphere(3)];
    expect(new Set([...make(), ...make()]).size).toBe(4);
  });

  it('boxes vertices where they are', () => {
    const { mass } = cook(Shapes.boundsOf([1, 1, 1, 3, 2, 4, 2, 1.5, 2]));
    expect([mass.volume, mass.center.toPlain()]).toEqual([6, { x: 2, y: 1.5, z: 2.5 }]);
    expect(Shapes.boundsOf([-1, -1, -1, 1, 1, 1])).toEqual(Shapes.box(2, 2, 2));
  });
});

describe('cooking', () => {
  it('happens once for each shape and number of dimensions', () => {
    const shape = { type: 'box', size: [1, 2, 3] };
    expect(cook(shape)).toBe(cook(shape));
    expect(cook(shape).source).toBe(shape);
    expect(cook(shape).pieces[0].pose).toBe(IDENTITY);
    expect([cook(shape).mass.volume, cook(shape, 2).mass.volume]).toEqual([6, 2]);
  });

  it.each([
    ['invalid-argument: shape must be an object', null, 3],
    ['invalid-argument: shape.type cannot be "Box": did you mean "box"?', { type: 'Box' }, 3],
    ['invalid-argument: shape has an unknown key "raduis"', { type: 'sphere', raduis: 1 }, 3],
    ['invalid-argument: shape.size.z must be above 0', { type: 'box', size: [1, 1] }, 3],
    ['accepted', { type: 'box', size: [1, 1] }, 2],
    ['invalid-argument: shape.vertices lie in one plane', Shapes.polygon(xy(0, 0, 1, 0, 0, 1)), 3],
    ['invalid-argument: shape.vertices enclose no area', Shapes.convexMesh(TRIANGLE), 2],
    ['unsupported: shape is a chain', Shapes.chain(xy(0, 0, 1, 0)), 3],
    ['unsupported: shape is a triangleMesh', Shapes.triangleMesh(TRIANGLE), 2],
    ['unsupported: shape.children[0].shape is a cylinder', Shapes.compound([{ shape: Shapes.cylinder(1, 1) }]), 2],
    ['capacity: shape.vertices', { type: 'convexMesh', vertices: { length: 3 * MAX_HULL_POINTS + 3 } }, 3],
    ['capacity: shape.heights', { type: 'heightfield', rows: 1e6, columns: 1e6 }, 3],
  ])('%s', (outcome, shape, dimensions) => {
    expect(refusal(() => cook(shape, dimensions))).toContain(outcome);
  });

  it('flattens nested compounds, and ignores z and tilt in 2D', () => {
    const inner = Shapes.compound([{ shape: ball, offset: [1, 0, 5], rotation: [1, 0, 0, 1] }]);
    const outer = Shapes.compound([{ shape: inner, offset: [0, 2], rotation: Math.PI / 2 }]);
    expectNear(Object.values(cook(outer).pieces[0].pose.position), [0, 3, 5]);
    const { position, rotation } = cook(outer, 2).pieces[0].pose;
    expectNear([...Object.values(position), rotation.x, rotation.y], [0, 3, 0, 0, 0]);
    expect(cook(outer).types).toEqual(['compound', 'sphere']);
    expect(cook(outer).radius).toBeGreaterThanOrEqual(Math.hypot(3, 5) + 1);
  });

  it('stops at cycles, deep nesting and doubling', () => {
    const cycle = { type: 'compound', children: [] };
    cycle.children.push({ shape: cycle });
    expect(refusal(() => cook(cycle))).toMatch(/^capacity: shape.children has over 32 levels/);
    const nest = (levels, width) => {
      let shape = ball;
      for (let level = 0; level < levels; level++) shape = Shapes.compound(Array(width).fill({ shape }));
      return shape;
    };
    expect(cook(nest(MAX_COMPOUND_DEPTH, 1)).pieces).toHaveLength(1);
    expect(refusal(() => nest(MAX_COMPOUND_DEPTH + 1, 1))).toMatch(/^capacity/);
    expect(refusal(() => nest(30, 2))).toMatch(/^capacity: children has over 65536 shapes/);
  });

  it('drops degenerate triangles and repeated points', () => {
    const mesh = cook(Shapes.triangleMesh([...TRIANGLE, 2, 0, 0], [0, 0, 1, 0, 1, 2, 0, 2, 3]));
    expect([[...mesh.pieces[0].form.indices], mesh.hollow, mesh.mass.volume]).toEqual([[0, 1, 2], true, 0]);
    const { form } = cook(Shapes.chain(xy(0, 0, 1, 0, 1, 0, 1, 1, 0, 0), { loop: true }), 2).pieces[0];
    expect([form.vertices.length, [...form.indices]]).toEqual([9, [0, 1, 1, 2, 2, 0]]);
  });

  it('centres a heightfield, faces it up and splits cells from (x + 1, z) to (x, z + 1)', () => {
    const { form } = cook(Shapes.heightfield([0, 1, 2, 3, 4, 5], 2, 3, { x: 4, z: 6 })).pieces[0];
    expect([...form.vertices]).toEqual([-2, 0, -3, 0, 1, -3, 2, 2, -3, -2, 3, 3, 0, 4, 3, 2, 5, 3]);
    expect([...form.indices]).toEqual([0, 3, 1, 1, 3, 4, 1, 4, 2, 2, 4, 5]);
    expect(normalsOf(form).every((normal) => normal.y > 0)).toBe(true);
  });
});

describe('Shapes.scaled', () => {
  it('keeps a type that can describe the result', () => {
    expect(Shapes.scaled(Shapes.box(1, 2, 3), [2, -3, 4])).toEqual(Shapes.box(2, 6, 12));
    expect(Shapes.scaled(ball, [-2, 2])).toEqual(Shapes.sphere(2));
    expect(Shapes.scaled(Shapes.capsule(1, 2), 3)).toEqual(Shapes.capsule(3, 6));
    expect(Shapes.scaled(Shapes.cylinder(1, 2), [2, 5, 2])).toEqual(Shapes.cylinder(2, 10));
    expect(Shapes.scaled(Shapes.chain(xy(1, 1, 2, 3)), [-1, 2])).toEqual(Shapes.chain(xy(-1, 2, -2, 6)));
    const field = (top, x, z) => Shapes.heightfield([0, 0, 0, top], 2, 2, { x, z });
    expect(Shapes.scaled(field(1, 1, 1), [2, 3, 4])).toEqual(field(3, 2, 4));
    const arm = Shapes.compound([{ shape: Shapes.capsule(1, 2), offset: [1, 0], rotation: 0.3 }]);
    const { form, pose } = cook(Shapes.scaled(arm, [-1, 1]), 2).pieces[0];
    expect(form.type).toBe('capsule');
    expectNear([pose.position.x, pose.rotation.angle()], [-1, -0.3]);
  });

  it.each([ball, Shapes.capsule(1, 2), Shapes.cylinder(1, 2)])('makes a mesh of an unevenly scaled $type', (shape) => {
    const scaled = cook(Shapes.scaled(shape, [1, 2, 3]));
    const ratio = scaled.mass.volume / (6 * cook(shape).mass.volume);
    expect(ratio).toBeGreaterThan(0.93);
    expect(ratio).toBeLessThan(1);
    expect(Math.max(...toPoints(scaled.pieces[0].form.vertices).map((point) => point.z))).toBeCloseTo(3, 12);
  });

  it('moves the mass of rotated children as the scale moves space', () => {
    const factor = fc.tuple(between(0.2, 4), fc.boolean()).map(([size, flips]) => (flips ? -size : size));
    check(vector, rotation, rotation, factor, factor, factor, (offset, first, second, x, y, z) => {
      const inner = Shapes.compound([{ shape: Shapes.convexMesh(TETRAHEDRON), offset, rotation: first }]);
      const shape = Shapes.compound([inner, Shapes.box(1, 2, 3)].map((shape) => ({ shape, rotation: second })));
      const { volume, center, tensor } = cook(shape).mass;
      const growth = Math.abs(x * y * z);
      const actual = massNumbers(cook(Shapes.scaled(shape, [x, y, z])));
      expectNear(actual.slice(0, 4), [volume * growth, center.x * x, center.y * y, center.z * z], 1e-5);
      expectNear([actual[7] / growth], [tensor[3] * x * y], 1e-4);
    });
  });

  it.each([
    [[-1, 1, 1], 1],
    [[-1, 1, -1], 1],
    [[1, -1, 1], -1],
  ])('mirrors the solid side of a surface under %j', (scale, up) => {
    for (const shape of [Shapes.triangleMesh(TRIANGLE), Shapes.heightfield([0, 0, 0, 0], 2, 2, { x: 1, z: 1 })]) {
      const normals = normalsOf(cook(Shapes.scaled(shape, scale)).pieces[0].form);
      expect(normals.every((normal) => normal.equals(new Vector(0, up, 0)))).toBe(true);
    }
  });
});
