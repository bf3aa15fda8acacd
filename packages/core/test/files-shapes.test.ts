import { afterEach, describe, expect, it } from 'vitest';
import { loadScene, nullBackend, Shapes, saveScene } from '../src/index.js';
import { between, check, cook, expectNear, massNumbers } from './shape-tools.js';

const VERTICES = [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1];
const HULL = { type: 'convexMesh', vertices: VERTICES };
const MESH = { type: 'triangleMesh', vertices: VERTICES, indices: [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3] };

const scaled = (shape, scale: unknown = 2) => ({ type: 'scaled', shape, scale });
const compound = (...shapes) => ({ type: 'compound', children: shapes.map((shape) => ({ shape })) });
const load = (shapes, bodies = []) => loadScene(nullBackend, { format: 'anyphys-scene', version: 2, shapes, bodies });
const byHand = (shape, scale) => ({ ...shape, vertices: shape.vertices.map((value, at) => value * scale[at % 3] + 0) });

afterEach(() => nullBackend.shutdown());

describe('a scaled copy of a mesh', () => {
  it('reads as an ordinary shape', () => {
    const copy = Shapes.scaled(Shapes.scaled(MESH, [2, 1, 1]), [1, 3, 4]);
    expect(JSON.parse(JSON.stringify(copy))).toEqual(byHand(MESH, [2, 3, 4]));
    expect([copy, copy.vertices].every(Object.isFrozen)).toBe(true);
  });

  it('shares its triangles with the other copies', () => {
    const mesh = Shapes.triangleMesh(MESH.vertices, MESH.indices);
    const [a, b, mirroredA, mirroredB] = [2, 3, -2, -3].map((scale) => cook(Shapes.scaled(mesh, scale)).pieces[0].form);
    expect(a.indices).toBe(b.indices);
    expect(mirroredA.indices).toBe(mirroredB.indices);
    expect(mirroredA.indices.subarray(0, 3)).toEqual(a.indices.slice(0, 3).reverse());
  });

  it('has the mass of a hull that was scaled by hand, and is as flat', () => {
    const factor = between(-4, 4).filter((value) => Math.abs(value) > 0.1);
    check(factor, factor, factor, (...scale) => {
      expectNear(massNumbers(cook(Shapes.scaled(HULL, scale))), massNumbers(cook(byHand(HULL, scale))));
    });
    expect(() => cook(Shapes.scaled(HULL, [1, 1e-9, 1]))).toThrow(/one plane/);
  });

  it.each([HULL, MESH])('of a $type is saved once, alone or in a compound, and loads again', async (literal) => {
    const scene = await nullBackend.createScene();
    for (const scale of [2, [1, -3, 2], 0.5]) {
      scene.createBody({ type: 'static', shape: Shapes.scaled(literal, scale) });
      scene.createBody({ type: 'static', shape: Shapes.scaled(compound(literal, Shapes.sphere(0.1)), 5) });
    }
    const text = JSON.stringify(saveScene(scene));
    expect(text.split(JSON.stringify(VERTICES))).toHaveLength(2);
    expect(text.match(/"vertices"/g)).toHaveLength(1);
    const loaded = await loadScene(nullBackend, text);
    const shapesOf = ({ bodies }) => bodies.map(({ colliders }) => colliders[0].shape);
    expect(shapesOf(loaded)).toEqual(shapesOf(scene));
    expect(JSON.stringify(saveScene(loaded))).toBe(text);
  });
});

describe("a file's shapes", () => {
  it('may refer to each other in any order, and any shape may be scaled', async () => {
    const shapes = {
      pair: compound('big', scaled('ball', 3)),
      big: scaled('ball'),
      ball: { type: 'sphere', radius: 1 },
    };
    const { bodies } = await load(shapes, [{ shape: scaled('pair', 10) }]);
    expect(bodies[0].colliders[0].shape.children.map(({ shape }) => shape.radius)).toEqual([20, 30]);
  });

  it.each([
    [{ a: scaled('rokc'), rock: HULL }, /^shapes\.a\.shape is "rokc", .*did you mean "rock"/],
    [{ a: compound('b'), b: scaled('a') }, /^shapes\.b\.shape is "a", which contains this shape/],
    [{ a: scaled(HULL, [1, 0, 1]) }, /^shapes\.a\.scale must be other than 0/],
    [{ a: { type: 'scaled', shape: HULL } }, /^shapes\.a\.scale .*is missing/],
    [{ a: { ...scaled(HULL), size: 1 } }, /^shapes\.a has an unknown key "size"/],
    [{ a: compound('b'), b: { type: 'sphere', radius: -1 } }, /^shapes\.b\.radius must be/],
  ])('are refused with the place of the mistake (%#)', async (shapes, message) => {
    await expect(load(shapes)).rejects.toMatchObject({ code: 'invalid-file', message: expect.stringMatching(message) });
  });

  it('cannot ask for unlimited memory or depth', async () => {
    const many = (count, make) => Object.fromEntries(Array.from({ length: count }, (_, at) => [`s${at}`, make(at)]));
    const dense = { type: 'convexMesh', vertices: Array.from({ length: 300_000 }, (_, at) => Math.sin(at * at)) };
    await expect(load({ dense, ...many(501, () => scaled('dense')) })).rejects.toMatchObject({
      code: 'capacity',
      message: expect.stringMatching(/^shapes\.s499 has over 50000000 points/),
    });
    await expect(load(many(20_000, (at) => scaled(`s${at + 1}`, 1)))).rejects.toMatchObject({
      code: 'capacity',
      message: expect.stringMatching(/^shapes\.s\d+ has over \d+ levels/),
    });
  });

  it('are not saved if there are more copies than a file may hold', async () => {
    const scene = await nullBackend.createScene();
    const vertices = Array.from({ length: 300_000 }, (_, at) => VERTICES[at % 12]);
    const dense = Shapes.convexMesh(vertices);
    for (let at = 0; at < 500; at++) scene.createBody({ shape: Shapes.scaled(dense, 2 + at / 500) });
    expect(() => saveScene(scene)).toThrow(expect.objectContaining({ code: 'capacity' }));
  });
});
