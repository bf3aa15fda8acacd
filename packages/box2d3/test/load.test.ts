import { copyFileSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Shapes } from '@anyphys/core';
import { afterEach, expect, it, onTestFinished, vi } from 'vitest';
import { box2d3, createBox2d3 } from '../src/index.js';

const require = createRequire(import.meta.url);
const plainWasm = require.resolve('@anyphys/box2d3/plain.wasm');

afterEach(() => vi.restoreAllMocks());

async function play(backend) {
  const scene = await backend.createScene();
  scene.createBody({ type: 'static', shape: Shapes.box(20, 1) });
  const bodies = Array.from({ length: 30 }, (_, k) =>
    scene.createBody({ shape: k % 3 ? Shapes.box(1, 1) : Shapes.circle(0.5), position: [k % 4, 2 + k], rotation: k }),
  );
  scene.createJoint({ type: 'hinge', bodyA: bodies[0], bodyB: bodies[1] });
  for (let step = 0; step < 200; step++) scene.step();
  const checksum = scene.checksum();
  backend.shutdown();
  return checksum;
}

it('is built from the version that it declares, and carries its licence', () => {
  const installed = join(import.meta.dirname, '../../../node_modules/box2d3-wasm');
  expect(box2d3.engineVersion).toBe(require(join(installed, 'package.json')).version);
  const licence = readFileSync(join(plainWasm, '../box2d3-wasm.LICENSE.txt'), 'utf8');
  expect(licence).toContain(readFileSync(join(installed, 'LICENSE'), 'utf8'));
});

it.each([
  [true, 'simd'],
  [false, 'plain'],
])('with SIMD support %s, loads the %s build, whose memory is not shared', async (supported, name) => {
  vi.spyOn(WebAssembly, 'validate').mockReturnValue(supported);
  const backend = createBox2d3();
  const scene = await backend.createScene();
  expect(backend.build).toEqual({ name, files: [`@anyphys/box2d3/${name}.wasm`] });
  expect(scene.native().memory.buffer).toBeInstanceOf(ArrayBuffer);
});

it('gives the same bits on both builds, wherever the wasm comes from', async () => {
  const expected = await play(createBox2d3({ build: 'simd' }));
  const bytes = readFileSync(plainWasm);
  expect(await play(createBox2d3({ build: 'plain' }))).toBe(expected);
  for (const wasm of [plainWasm, bytes, new WebAssembly.Module(bytes)]) {
    expect(await play(createBox2d3({ wasm }))).toBe(expected);
  }
});

it('fails to load from a wrong place, and loads on a retry', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'box2d3-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const wasm = join(folder, 'late.wasm');
  const backend = createBox2d3({ wasm });
  await expect(backend.preload()).rejects.toMatchObject({
    code: 'load-failed',
    message: expect.stringContaining(wasm),
  });
  copyFileSync(plainWasm, wasm);
  expect((await backend.createScene()).dimensions).toBe(2);
});

it.each([
  ['an empty module', { wasm: Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0) }],
  ["another engine's wasm", { wasm: require.resolve('box2d-wasm/dist/es/Box2D.wasm') }],
  ['the other build', { build: 'simd', wasm: plainWasm }],
])('fails to load %s', async (_, options) => {
  await expect(createBox2d3(options).preload()).rejects.toMatchObject({ code: 'load-failed' });
});

it.each([{ build: 'fast' }, { threads: 2 }, { wasm: 7 }])('refuses the options %o', (options) => {
  expect(() => createBox2d3(options)).toThrow(expect.objectContaining({ code: 'invalid-argument' }));
});
