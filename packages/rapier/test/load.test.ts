import { copyFileSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Shapes } from '@anyphys/core';
import { afterEach, expect, it, onTestFinished, vi } from 'vitest';
import { createRapier, rapier } from '../src/index.js';

const require = createRequire(import.meta.url);
const PACKAGES = {
  simd: '@dimforge/rapier3d-simd-compat',
  plain: '@dimforge/rapier3d-compat',
  deterministic: '@dimforge/rapier3d-deterministic-compat',
};
const fileOf = (build, name) => join(dirname(require.resolve(PACKAGES[build])), name);
const wasmOf = (build) => fileOf(build, 'rapier_wasm3d_bg.wasm');

afterEach(() => vi.restoreAllMocks());

/** Drops boxes, and returns how the scene ends. */
async function play(backend) {
  const scene = await backend.createScene();
  scene.createBody({ type: 'static', shape: Shapes.box(40, 1, 40), position: [0, -0.5, 0] });
  const boxes = [1, 2, 3].map((k) =>
    scene.createBody({ shape: Shapes.box(1, 1, 1), position: [3 * k, k, 0], rotation: k }),
  );
  for (let step = 0; step < 300; step++) scene.step();
  const outcome = { heights: boxes.map((box) => box.getPosition().y), checksum: scene.checksum() };
  backend.shutdown();
  return outcome;
}

it.each(Object.keys(PACKAGES))('runs the %s build, from its script or its wasm file alike', async (build) => {
  const backend = createRapier({ build });
  await backend.preload();
  expect(backend.build).toEqual({ name: build, files: [PACKAGES[build]] });
  expect(JSON.parse(readFileSync(fileOf(build, '../package.json'), 'utf8')).version).toBe(backend.engineVersion);
  const outcome = await play(backend);
  for (const height of outcome.heights) expect(height).toBeCloseTo(0.5, 2);
  expect(await play(createRapier({ build, wasm: wasmOf(build) }))).toEqual(outcome);
});

it.each([
  [true, 'simd'],
  [false, 'plain'],
])('with SIMD support %s, picks the %s build', async (supported, name) => {
  vi.spyOn(WebAssembly, 'validate').mockReturnValue(supported);
  const backend = createRapier();
  await backend.preload();
  expect(backend.build.name).toBe(name);
});

it('takes the wasm as bytes or as a module', async () => {
  const bytes = readFileSync(wasmOf('simd'));
  const expected = await play(rapier);
  for (const wasm of [bytes, await WebAssembly.compile(bytes)]) {
    expect(await play(createRapier({ wasm }))).toEqual(expected);
  }
});

it('fails while the wasm is missing, and loads once it is there', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'rapier-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const wasm = join(folder, 'rapier.wasm');
  const backend = createRapier({ wasm });
  await expect(backend.preload()).rejects.toMatchObject({
    code: 'load-failed',
    message: expect.stringContaining(wasm),
  });
  copyFileSync(wasmOf('simd'), wasm);
  expect((await play(backend)).heights[0]).toBeCloseTo(0.5, 2);
});

it.each([
  ['simd', wasmOf('deterministic')],
  ['deterministic', wasmOf('plain')],
  ['plain', Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0)],
])('refuses a wasm that is laid out unlike the %s build', async (build, wasm) => {
  await expect(createRapier({ build, wasm }).preload()).rejects.toMatchObject({
    code: 'load-failed',
    message: expect.stringContaining(PACKAGES[build]),
  });
});

it.each([{ build: 'fast' }, { threads: 2 }, { wasm: 7 }])('refuses the options %o', (options) => {
  expect(() => createRapier(options)).toThrow(expect.objectContaining({ code: 'invalid-argument' }));
});

it('leaves nothing behind when scenes start at once', async () => {
  const traces = () => [Object.keys(globalThis), process.eventNames(), WebAssembly.instantiate];
  const before = traces();
  const spies = ['log', 'warn', 'error'].map((name) => vi.spyOn(console, name));
  const backend = createRapier();
  await Promise.all([backend.createScene(), backend.createScene(), createRapier().preload()]);
  backend.shutdown();
  expect(traces()).toEqual(before);
  for (const spy of spies) expect(spy).not.toHaveBeenCalled();
});

it("shares nothing with a game's own use of Rapier", async () => {
  const RAPIER = await import('@dimforge/rapier3d-simd-compat');
  await RAPIER.init();
  const world = new RAPIER.World({ x: 0, y: 0, z: 0 });
  const body = world.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setTranslation(1, 2, 3));
  await play(createRapier({ build: 'simd' }));
  world.step();
  expect({ ...body.translation() }).toEqual({ x: 1, y: 2, z: 3 });
  world.free();
});
