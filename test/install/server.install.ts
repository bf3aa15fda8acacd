import { copyFileSync, mkdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { ENGINE_NAMES } from '../backends.js';
import { installGame, outside, run, tarballs } from './game.js';

const WASM = {
  jolt: 'jolt-physics/dist/jolt-physics.multithread.wasm.wasm',
  physx: 'physx-js-webidl/physx-js-webidl.wasm',
  box2d: 'box2d-wasm/dist/es/Box2D.simd.wasm',
  box2d3: '@anyphys/box2d3/dist/box2d3.simd.wasm',
  havok: '@babylonjs/havok/lib/esm/HavokPhysics.wasm',
};
/** The arguments that make one file, and its name. */
const BUNDLERS = {
  rolldown: [['--platform', 'node', '--no-codeSplitting', '--file', 'out/server.mjs'], 'server.mjs'],
  esbuild: [['--bundle', '--minify', '--platform=node', '--outfile=out/server.cjs'], 'server.cjs'],
};

let folder: string;
beforeAll(async () => {
  const packages = tarballs('core', ...ENGINE_NAMES);
  folder = await installGame('server', 'server', [...packages, 'rolldown@1', 'esbuild@0']);
});

describe.each(Object.keys(BUNDLERS))('a server that %s made into one file, far from node_modules,', (bundler) => {
  const [args, file] = BUNDLERS[bundler];
  const deployed = join(outside, `deployed by ${bundler}`);
  const start = (name, options = {}) => run(deployed, process.execPath, file, name, JSON.stringify(options));
  const deploy = (wasm) => {
    const path = join(deployed, 'engines', basename(wasm));
    copyFileSync(join(folder, 'node_modules', wasm), path);
    return path;
  };
  beforeAll(async () => {
    await run(folder, 'npx', '--no', '--', bundler, 'server.js', ...args);
    mkdirSync(join(deployed, 'engines'), { recursive: true });
    copyFileSync(join(folder, 'out', file), join(deployed, file));
  });

  it('runs Rapier, whose wasm is in its script', async () => {
    expect(await start('rapier')).toBe('-1.00\n');
  });

  it.each(Object.keys(WASM))('asks for the wasm of %s, and runs once given it', async (name) => {
    expect(await start(name)).toMatch(/^load-failed: .*wasm option/);
    expect(await start(name, { wasm: deploy(WASM[name]) })).toBe('-1.00\n');
  });

  it("runs Jolt's plain build, and its threads", async () => {
    expect(await start('jolt', { wasm: deploy('jolt-physics/dist/jolt-physics.wasm.wasm') })).toBe('-1.00\n');
    expect(await start('jolt', { wasm: deploy(WASM.jolt), threads: 1 })).toBe('-1.00\n');
  });
});
