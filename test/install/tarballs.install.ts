import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { publint } from 'publint';
import { formatMessage } from 'publint/utils';
import { beforeAll, describe, expect, it } from 'vitest';
import { itHasEveryPackage } from './every-package.js';
import { installGame, pinned, run, tarballs } from './game.js';
import { itWorksIn } from './works.js';

it.each(tarballs().map((path) => [basename(path), path]))('publint has nothing to say of %s', async (_, path) => {
  const { messages, pkg } = await publint({ pack: { tarball: new Uint8Array(readFileSync(path)).buffer } });
  expect(messages.map((message) => formatMessage(message, pkg))).toEqual([]);
});

describe('with every tarball', () => {
  let folder: string;
  beforeAll(async () => {
    folder = await installGame('node', 'all tarballs', [...tarballs(), pinned('typescript')]);
  });

  itWorksIn(() => folder);
  itHasEveryPackage(() => folder, '@anyphys');

  it("the scene file's schema can be found", async () => {
    const script = "console.log(require('@anyphys/core/scene.schema.json').$schema)";
    expect(await run(folder, process.execPath, '--input-type=commonjs', '-e', script)).toContain('json-schema.org');
  });
});

const engines = {
  jolt: 'jolt-physics',
  physx: 'physx-js-webidl',
  box2d: 'box2d-wasm',
  box2d3: '@anyphys/box2d3',
  rapier: '@dimforge',
  havok: '@babylonjs/havok',
};

it.each(Object.keys(engines))('a game that installs %s gets no other engine', async (name) => {
  const folder = await installGame('node', name, tarballs('core', name));
  const installed = Object.values(engines).filter((engine) => existsSync(join(folder, 'node_modules', engine)));
  expect(installed).toEqual([engines[name]]);

  const script = `import { ${name} } from '@anyphys/${name}';
    console.log((await ${name}.createScene({ dimensions: 2 })).backend.name);`;
  expect(await run(folder, process.execPath, '--input-type=module', '-e', script)).toBe(`${name}\n`);
});
