import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { importGltf } from '../src/index.js';
import { CUBE, ENGINES, Gltf, hills, NO_PHYSICS, near, RIGID_BODIES, refusal } from './build.js';
import { compress, METHODS } from './compress.js';

function level() {
  const gltf = new Gltf();
  gltf.node({ mesh: gltf.mesh(hills(20)), scale: [10, 2, 10] });
  gltf.node({ mesh: gltf.mesh(CUBE, hills(2)), translation: [30, 0, 0] });
  return gltf;
}

/** A fresh copy of the importer, in which neither decoder can be loaded. */
async function withoutDecoders() {
  for (const path of ['../src/vendor/draco.js', '../src/vendor/meshopt.js']) {
    vi.doMock(path, () => Promise.reject(new Error('offline')));
    onTestFinished(() => vi.doUnmock(path));
  }
  vi.resetModules();
  return (await import('../src/index.js')).importGltf;
}

describe.each(METHODS)('a file compressed with %s', (method) => {
  test.each(ENGINES)('is solid on $name, where the plain file is', async (backend) => {
    const { scene, body, run, warnings } = await (await compress(level(), method)).open(backend);
    expect(warnings).toEqual([NO_PHYSICS]);
    expect(body(0).colliders[0].shape.indices).toHaveLength(3 * 800);
    expect(body(0).getAabb()).toEqual({ min: near([-10, 1.5, -10], 2), max: near([10, 2, 10], 2) });
    expect(body(1).getAabb()).toEqual({ min: near([29, -0.5, -1], 2), max: near([31, 1, 1], 2) });
    const ball = scene.createBody({ shape: { type: 'sphere', radius: 0.5 }, position: [0, 3, 0] });
    run(1);
    expect(ball.getPosition().y).toBeCloseTo(2.5, 1);
  });

  test("gives a dynamic body's hull", async () => {
    const plain = new Gltf();
    plain.node({ mesh: plain.mesh(CUBE) });
    const gltf = await compress(plain, method);
    gltf.node({ motion: {}, scale: [1, 2, 3], collider: { geometry: { mesh: 0, convexHull: true } } });
    expect((await gltf.open()).body(1).mass).toBeCloseTo(6, 2);
  });

  test('may keep its buffer in another file', async () => {
    const gltf = await compress(level(), method);
    const expected = await gltf.import();
    gltf.json.buffers[0].uri = 'level.bin';
    expect(await importGltf(gltf.text(), { readResource: async () => gltf.binary })).toEqual(expected);
  });

  test('is refused by name if its data is damaged, and the next file still loads', async () => {
    const gltf = await compress(level(), method);
    gltf.binary.fill(7);
    await expect(gltf.import()).rejects.toMatchObject(refusal(`${method} data that cannot be decoded`));
    expect((await (await compress(level(), method)).import()).nodes).toEqual([0, 1]);
  });

  test('loads its decoder only if a collider needs it', async () => {
    const gltf = await compress(level(), method);
    const importOffline = await withoutDecoders();
    await expect(importOffline(gltf.glb())).rejects.toMatchObject(refusal(`${method} decoder`, 'load-failed'));
    expect((await importOffline(level().glb())).nodes).toEqual([0, 1]);
    gltf.json.nodes[1].extensions = { [RIGID_BODIES]: { collider: gltf.collider('box') } };
    expect(await importOffline(gltf.glb())).toMatchObject({ nodes: [1], warnings: [] });
  });
});

test("meshopt's KHR name is read too, and its fallback file is not needed", async () => {
  const gltf = await compress(level(), 'meshopt');
  const expected = await gltf.import();
  gltf.json.buffers[1].uri = 'level.fallback.bin';
  Object.assign(gltf.json, JSON.parse(JSON.stringify(gltf.json).replaceAll('EXT_meshopt', 'KHR_meshopt')));
  expect(await gltf.import()).toEqual(expected);
});

test.each([
  [{ byteStride: 1000 }, /byteStride must be/, 'invalid-file'],
  [{ mode: 'ZIP' }, /mode must be/, 'invalid-file'],
  [{ byteLength: 1e9 }, /runs past the end of buffers\[0\]/, 'invalid-file'],
  [{ count: 3 }, /runs past the end of bufferViews/, 'invalid-file'],
  [{ count: 3e9 }, /expands to over/, 'capacity'],
])('meshopt data with %j is refused', async (change, message, code) => {
  const gltf = await compress(level(), 'meshopt');
  for (const view of gltf.json.bufferViews) Object.assign(view.extensions.EXT_meshopt_compression, change);
  await expect(gltf.import()).rejects.toMatchObject(refusal(message, code));
});
