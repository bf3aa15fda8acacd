import { copyFileSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Shapes } from '@anyphys/core';
import { afterEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { createPhysx } from '../src/index.js';

const { resolve } = createRequire(import.meta.url);
const wasmPath = resolve('physx-js-webidl/physx-js-webidl.wasm');

async function expectToWork(backend) {
  const scene = await backend.createScene({ gravity: [0, -10, 0] });
  const ball = scene.createBody({ shape: Shapes.sphere(0.5) });
  scene.step(0.1);
  expect(ball.getLinearVelocity().y).toBeCloseTo(-1, 4);
  scene.dispose();
}

afterEach(() => vi.restoreAllMocks());

describe('loading PhysX', () => {
  it('leaves no globals, process handlers or console output, even when scenes load at once', async () => {
    const printers = ['log', 'warn', 'error'].map((name) => vi.spyOn(console, name));
    const observe = () => ({
      globals: Reflect.ownKeys(globalThis),
      process: Object.getOwnPropertyDescriptor(globalThis, 'process'),
      handlers: process.eventNames().map((name) => [name, process.listenerCount(name)]),
    });
    const before = observe();
    const backend = createPhysx();
    await Promise.all([expectToWork(backend), expectToWork(backend), expectToWork(createPhysx())]);
    expect(observe()).toEqual(before);
    for (const printer of printers) expect(printer).not.toHaveBeenCalled();
  });

  it('names its version and the files that a page downloads', async () => {
    const backend = createPhysx();
    expect(backend.build).toBeUndefined();
    await backend.preload();
    expect(backend.engineVersion).toBe(JSON.parse(readFileSync(resolve('physx-js-webidl/package.json'))).version);
    expect(backend.build.files.map((file) => resolve(file))).toEqual([resolve('physx-js-webidl'), wasmPath]);
  });

  it.each([
    ['a path', () => wasmPath],
    ['a URL', () => pathToFileURL(wasmPath)],
    ['bytes', () => readFileSync(wasmPath)],
    ['a compiled module', () => new WebAssembly.Module(readFileSync(wasmPath))],
  ])('takes the wasm as %s', (_, source) => expectToWork(createPhysx({ wasm: source() })));

  it('fails on a missing file, and works once the file is there', async () => {
    const folder = mkdtempSync(join(tmpdir(), 'anyphys-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const wasm = join(folder, 'physx.wasm');
    const backend = createPhysx({ wasm });
    await expect(backend.preload()).rejects.toMatchObject({ code: 'load-failed' });
    copyFileSync(wasmPath, wasm);
    await expectToWork(backend);
  });

  it.each([
    ['is not wasm', new TextEncoder().encode('<!doctype html>')],
    ['is some other wasm', Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0)],
  ])('fails quietly on a file that %s', async (_, wasm) => {
    const printer = vi.spyOn(console, 'error');
    await expect(createPhysx({ wasm }).preload()).rejects.toMatchObject({ code: 'load-failed' });
    expect(printer).not.toHaveBeenCalled();
  });

  it.each([{ wasm: 7 }, { wasm: '' }, { build: 'simd' }, null])('refuses the options %j', (options) => {
    expect(() => createPhysx(options)).toThrow(expect.objectContaining({ code: 'invalid-argument' }));
  });
});
