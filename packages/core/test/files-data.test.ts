import fc from 'fast-check';
import { afterEach, describe, expect, it } from 'vitest';
import { loadScene, nullBackend, Shapes, saveScene } from '../src/index.js';
import { refusal } from './shape-tools.js';

const reload = (scene, options) => loadScene(nullBackend, JSON.stringify(saveScene(scene, options)));

async function roundTrip(userData) {
  const scene = await nullBackend.createScene();
  scene.createBody({ colliders: [{ name: 'skin', shape: Shapes.sphere(1), userData }] });
  const loaded = await reload(scene);
  expect(saveScene(loaded)).toStrictEqual(saveScene(scene));
  return loaded.bodies[0].colliders[0].userData;
}

afterEach(() => nullBackend.shutdown());

describe('userData in a file', () => {
  it('comes back equal, whatever data it is', () => {
    const data = fc.anything({
      ...{ withBigInt: true, withDate: true, withMap: true, withSet: true, withTypedArray: true },
      key: fc.oneof(fc.string(), fc.constantFrom('$anyphys', 'value', '__proto__')),
      values: [fc.boolean(), fc.double(), fc.string({ unit: 'binary' }), fc.constantFrom(null, 'Date', 'ref')],
    });
    const property = fc.asyncProperty(data, async (value) => {
      expect(await roundTrip(value)).toEqual(value);
    });
    return fc.assert(property, { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 200) });
  });

  it('keeps views of bytes, and only the bytes that they show', async () => {
    const { buffer } = new Uint8Array([1, 2, 3, 4]);
    const views = [new DataView(buffer, 1, 2), new Uint8Array(buffer, 2), new BigInt64Array([-(2n ** 63n)])];
    const [view, bytes, big] = await roundTrip(views);
    expect([view.byteLength, view.getUint8(0), bytes, big]).toEqual([2, 2, new Uint8Array([3, 4]), views[2]]);
  });

  it('loses only what is not data, and nothing beside it', async () => {
    const sprite = new (class Sprite {})();
    const userData = {
      ...{ health: 5, sprite, onHit() {}, mark: Symbol('mark') },
      slots: [1, sprite, 3],
      byName: new Map<unknown, unknown>([
        ['a', sprite],
        [sprite, 'b'],
        ['c', 1],
      ]),
      seen: new Set([sprite, 2]),
    };
    const kept = { health: 5, slots: [1, undefined, 3], byName: new Map([['c', 1]]), seen: new Set([2]) };
    expect(await roundTrip(userData)).toStrictEqual(kept);
    expect(await roundTrip(sprite)).toBeUndefined();
  });

  it("keeps a math library's vector, as a plain object", async () => {
    const spawn = Object.assign(new (class Vector {})(), { x: 1, y: 2, z: 3 });
    expect(await roundTrip({ spawn })).toStrictEqual({ spawn: { x: 1, y: 2, z: 3 } });
  });

  it('keeps cycles, and writes a shared object once', async () => {
    let tree = { leaf: true };
    for (let i = 0; i < 60; i++) tree = { left: tree, right: tree };
    tree.self = new Set([tree]);
    const scene = await nullBackend.createScene();
    for (let i = 0; i < 2; i++) scene.createBody({ userData: tree });
    const [first, second] = (await reload(scene)).bodies.map(({ userData }) => userData);
    expect([first === second, first.left === first.right, first.self.has(first)]).toEqual([true, true, true]);
  });

  it.each([
    ['objects', (next) => ({ next }), (link) => link.next],
    ['maps', (next) => new Map([[0, next]]), (link) => link.get(0)],
    ['objects with the key $anyphys', (next) => ({ $anyphys: next }), (link) => link.$anyphys],
  ])('keeps a chain of 10,000 %s', async (_, wrap, unwrap) => {
    let chain = null;
    for (let i = 0; i < 10_000; i++) chain = wrap(chain);
    let length = 0;
    for (let link = await roundTrip(chain); link; link = unwrap(link)) length++;
    expect(length).toBe(10_000);
  });

  it('points to the loaded handles, and leaves out those that were not saved', async () => {
    const [scene, elsewhere] = [await nullBackend.createScene(), await nullBackend.createScene()];
    const [hunter, gone, prey] = [0, 1, 2].map(() => scene.createBody({ shape: Shapes.sphere(1) }));
    const leash = scene.createJoint({ type: 'fixed', bodyB: prey, userData: hunter });
    hunter.userData = { prey, skin: prey.colliders[0], leash, gone, stranger: elsewhere.createBody({}) };
    gone.dispose();
    const { bodies, joints } = await reload(scene);
    const { userData } = bodies[0];
    expect(Object.keys(userData)).toEqual(['prey', 'skin', 'leash']);
    expect(userData.prey).toBe(bodies[1]);
    expect(userData.skin).toBe(bodies[1].colliders[0]);
    expect(userData.leash).toBe(joints[0]);
    expect(joints[0].userData).toBe(bodies[0]);
  });

  it('names the place of a tag that it cannot read', async () => {
    const file = { format: 'anyphys-scene', version: 2, bodies: [{ userData: [{ $anyphys: 'Dat', value: 1 }] }] };
    await expect(loadScene(nullBackend, file)).rejects.toMatchObject({
      code: 'invalid-file',
      message: expect.stringContaining('bodies[0].userData holds a "Dat" of 1'),
    });
  });

  it.each([
    ['a vast list', () => new Array(1e9)],
    ['more text than a file may have', () => 'é'.repeat(70e6)],
  ])('is refused when it is %s', async (_, make) => {
    const scene = await nullBackend.createScene();
    scene.createBody({ userData: make() });
    expect(refusal(() => saveScene(scene))).toMatch(/^capacity: scene needs over 128 MiB/);
  });
});

describe("saveScene's filter", () => {
  it('leaves out the other bodies, and what refers to them', async () => {
    const scene = await nullBackend.createScene();
    const [level, a, b] = ['level', undefined, undefined].map((name) =>
      scene.createBody({ name, shape: Shapes.sphere(1) }),
    );
    for (const [bodyA, bodyB] of [
      [level, a],
      [undefined, a],
      [a, b],
    ]) {
      scene.createJoint({ type: 'hinge', bodyA, bodyB });
      if (bodyA) scene.setPairCollides(bodyA, bodyB, false);
    }
    a.userData = { level, b };
    const file = saveScene(scene, { filter: (body) => body !== level });
    expect(file.bodies.map(({ userData }) => userData)).toEqual([{ b: { $anyphys: 'body', value: 1 } }, undefined]);
    expect(file.joints.map(({ bodyA, bodyB }) => [bodyA, bodyB])).toEqual([
      [undefined, 0],
      [0, 1],
    ]);
    expect(file.ignoredPairs).toEqual([{ bodyA: 0, bodyB: 1 }]);
  });

  it('is checked', async () => {
    const scene = await nullBackend.createScene();
    expect(refusal(() => saveScene(scene, { filter: true }))).toMatch(/^invalid-argument: filter must be a function/);
    expect(refusal(() => saveScene(scene, { filtre: () => true }))).toContain('did you mean "filter"?');
  });
});
