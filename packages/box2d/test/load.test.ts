import { copyFileSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Shapes } from '@anyphys/core';
import { afterEach, expect, it, onTestFinished, vi } from 'vitest';
import { box2d, createBox2d } from '../src/index.js';

const require = createRequire(import.meta.url);
const plainWasm = require.resolve('box2d-wasm/dist/umd/Box2D.wasm');

afterEach(() => vi.restoreAllMocks());

async function dropBoxes(backend) {
  const scene = await backend.createScene();
  scene.createBody({ type: 'static', shape: Shapes.box(20, 1) });
  for (let k = 1; k < 6; k++) scene.createBody({ shape: Shapes.box(1, 1), position: [k / 3, 1.5 * k], rotation: k });
  for (let step = 0; step < 120; step++) scene.step();
  const checksum = scene.checksum();
  backend.shutdown();
  return checksum;
}

it('leaves no globals, process handlers or console output, even when scenes start at once', async () => {
  const traces = () => [
    Object.keys(globalThis),
    process.listeners('uncaughtException'),
    process.listeners('unhandledRejection'),
  ];
  const before = traces();
  const spies = ['log', 'warn', 'error'].map((name) => vi.spyOn(console, name));
  const backend = createBox2d();
  await Promise.all([backend.createScene(), backend.createScene(), backend.createScene()]);
  backend.shutdown();
  expect(traces()).toEqual(before);
  for (const spy of spies) expect(spy).not.toHaveBeenCalled();
});

it('declares the version that is installed', () => {
  expect(box2d.engineVersion).toBe(require('box2d-wasm/package.json').version);
});

it.each([
  [true, 'simd'],
  [false, 'plain'],
])('with SIMD support %s, loads the %s build', async (supported, name) => {
  vi.spyOn(WebAssembly, 'validate').mockReturnValue(supported);
  const backend = createBox2d();
  await backend.preload();
  expect(backend.build.name).toBe(name);
  expect(backend.build.files.map((file) => require.resolve(file).includes('simd'))).toEqual([supported, supported]);
});

it('gives the same bits on both builds, wherever the wasm comes from', async () => {
  const expected = await dropBoxes(createBox2d({ build: 'simd' }));
  const bytes = readFileSync(plainWasm);
  for (const wasm of [undefined, plainWasm, bytes, new WebAssembly.Module(bytes)]) {
    expect(await dropBoxes(createBox2d({ build: 'plain', wasm }))).toBe(expected);
  }
});

it('fails to load from a wrong place, and loads on a retry', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'box2d-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const wasm = join(folder, 'late.wasm');
  const backend = createBox2d({ build: 'plain', wasm });
  await expect(backend.createScene()).rejects.toMatchObject({
    code: 'load-failed',
    message: expect.stringContaining(wasm),
  });
  copyFileSync(plainWasm, wasm);
  expect((await backend.createScene()).dimensions).toBe(2);
});

it.each([
  ['an empty module', () => Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0)],
  ["another engine's", () => require.resolve('physx-js-webidl/physx-js-webidl.wasm')],
])('fails to load %s wasm', async (_, wasm) => {
  await expect(createBox2d({ wasm: wasm() }).preload()).rejects.toMatchObject({ code: 'load-failed' });
});

it.each([{ build: 'fast' }, { threads: 2 }, { wasm: 7 }])('refuses the options %o', (options) => {
  expect(() => createBox2d(options)).toThrow(expect.objectContaining({ code: 'invalid-argument' }));
});
