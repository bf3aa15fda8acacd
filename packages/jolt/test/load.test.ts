import { copyFileSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { PhysicsAPI } from '@anyphys/core';
import { Shapes } from '@anyphys/core';
import { afterEach, expect, it, onTestFinished, vi } from 'vitest';
import { createJolt } from '../src/index.js';
import { cube, emptyScene, run } from './scenes.js';

const { resolve } = createRequire(import.meta.url);
const files = {
  simd: resolve('jolt-physics/jolt-physics.multithread.wasm.wasm'),
  plain: resolve('jolt-physics/jolt-physics.wasm.wasm'),
};

async function expectToFall(backend: PhysicsAPI) {
  const scene = await emptyScene(backend, { gravity: [0, -10, 0] });
  const body = scene.createBody({ shape: cube });
  run(scene, 60);
  expect(body.getLinearVelocity().y).toBeCloseTo(-10, 3);
}

afterEach(() => vi.restoreAllMocks());

it('runs the SIMD build by default', async () => {
  const backend = createJolt();
  await expectToFall(backend);
  expect(backend.build?.name).toBe('simd');
});

it('falls back to the plain build where there is no SIMD', async () => {
  vi.spyOn(WebAssembly, 'validate').mockReturnValue(false);
  const backend = createJolt();
  await expectToFall(backend);
  expect(backend.build?.name).toBe('plain');
});

it('falls back to the plain build when the SIMD one fails, unless that was asked for', async () => {
  const compile = vi.spyOn(WebAssembly, 'compile').mockRejectedValueOnce(new Error('refused'));
  const backend = createJolt();
  await backend.preload();
  expect(backend.build?.name).toBe('plain');
  compile.mockRejectedValueOnce(new Error('refused'));
  await expect(createJolt({ build: 'simd' }).preload()).rejects.toMatchObject({ code: 'load-failed' });
});

for (const build of ['simd', 'plain'] as const) {
  const path = files[build];
  const sources = {
    'a path': () => path,
    'a URL': () => pathToFileURL(path),
    bytes: () => readFileSync(path),
    'a module': () => new WebAssembly.Module(readFileSync(path)),
  };
  it.each(Object.entries(sources))(`knows the ${build} build from %s`, async (_, source) => {
    const backend = createJolt({ wasm: source() });
    await expectToFall(backend);
    expect(backend.build?.name).toBe(build);
  });

  it(`leaves nothing behind after loading the ${build} build twice at once`, async () => {
    const traces = () => ({
      globals: Object.getOwnPropertyNames(globalThis).sort(),
      replaced: [globalThis.process, WebAssembly.Memory, Reflect.get(Atomics, 'waitAsync')],
      listeners: process.eventNames().map((name) => [name, process.listenerCount(name)]),
    });
    const before = traces();
    const output = [vi.spyOn(console, 'log'), vi.spyOn(console, 'error')];
    await Promise.all([expectToFall(createJolt({ build })), expectToFall(createJolt({ build }))]);
    expect(traces()).toEqual(before);
    for (const spy of output) expect(spy).not.toHaveBeenCalled();
  });
}

it('fails on a missing file, and loads once it is there', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'jolt-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const wasm = join(folder, 'engine.wasm');
  const backend = createJolt({ wasm });
  await expect(backend.preload()).rejects.toMatchObject({
    code: 'load-failed',
    message: expect.stringContaining(wasm),
  });
  copyFileSync(files.simd, wasm);
  await expectToFall(backend);
});

it.each([
  ['the other build', { build: 'simd', wasm: files.plain }],
  ['a build without threads', { threads: 1, wasm: files.plain }],
  ['another program', { wasm: Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0) }],
  ['the module of another program', { wasm: new WebAssembly.Module(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0)) }],
] as const)('fails to load from %s', async (_, options) => {
  await expect(createJolt(options).preload()).rejects.toMatchObject({ code: 'load-failed' });
});

it.each([
  { build: 'fast' },
  { wasm: 3 },
  { threads: -1 },
  { threads: 17 },
  { threads: 1, build: 'plain' },
  { simd: true },
])('refuses the options %o', (options) => {
  expect(() => createJolt(options as never)).toThrow(expect.objectContaining({ code: 'invalid-argument' }));
});

it('refuses the body that a heap of fixed size cannot hold, and goes on', async () => {
  const scene = await createJolt({ wasm: new WebAssembly.Module(readFileSync(files.simd)) }).createScene();
  const shape = Shapes.sphere(0.1);
  expect(() => {
    for (let i = 0; i < 1e6; i++) scene.createBody({ shape, position: [i % 500, 0, Math.floor(i / 500)] });
  }).toThrow(expect.objectContaining({ code: 'capacity' }));
  expect(scene.bodies.length).toBeGreaterThan(20_000);
  scene.step();
  expect(scene.bodies.at(-1)?.getLinearVelocity().y).toBeCloseTo(-9.81 / 60);
});
