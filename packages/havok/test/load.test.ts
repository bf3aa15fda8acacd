import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { createHavok } from '../src/index.js';
import { CUBE } from './rig.js';

const { resolve } = createRequire(import.meta.url);
const WASM = resolve('@babylonjs/havok/lib/esm/HavokPhysics.wasm');

async function speedAfterFall(backend) {
  const scene = await backend.createScene({ gravity: [0, -10, 0] });
  const box = scene.createBody({ shape: CUBE });
  scene.step(0.1);
  const speed = -box.getLinearVelocity().y;
  scene.dispose();
  return Number(speed.toFixed(4));
}

afterEach(() => vi.restoreAllMocks());

describe('loading Havok', () => {
  it('adds no global and prints nothing, even when scenes load at once', async () => {
    const printers = ['log', 'warn', 'error'].map((name) => vi.spyOn(console, name));
    const globals = Reflect.ownKeys(globalThis);
    const backend = createHavok();
    expect(await Promise.all([backend, backend, createHavok()].map(speedAfterFall))).toEqual([1, 1, 1]);
    expect(Reflect.ownKeys(globalThis)).toEqual(globals);
    expect(printers.flatMap(({ mock }) => mock.calls)).toEqual([]);
  });

  it('names the version that is installed', () => {
    const manifest = new URL('../../package.json', pathToFileURL(WASM));
    expect(createHavok().engineVersion).toBe(JSON.parse(readFileSync(manifest, 'utf8')).version);
  });

  it.each([WASM, pathToFileURL(WASM), readFileSync(WASM), new WebAssembly.Module(readFileSync(WASM))])(
    'takes the wasm in form %#',
    async (wasm) => expect(await speedAfterFall(createHavok({ wasm }))).toBe(1),
  );

  it.each([`${WASM}.missing`, Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0)])('fails on wrong wasm %#', async (wasm) => {
    await expect(createHavok({ wasm }).preload()).rejects.toMatchObject({ code: 'load-failed' });
  });

  it.each([{ wasm: 7 }, { build: 'simd' }, null])('refuses the options %j', (options) => {
    expect(() => createHavok(options)).toThrow(expect.objectContaining({ code: 'invalid-argument' }));
  });
});
