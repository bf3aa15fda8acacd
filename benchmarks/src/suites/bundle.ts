import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { build, type Rolldown } from 'vite';
import type { Figure, Plan } from './suite.js';

/** A game of one falling box, built by Vite with no configuration. The engine's own files are left out. */
export async function bundle({ engine: { name } }: Plan): Promise<Figure[]> {
  const entry = fileURLToPath(new URL('game.js', import.meta.url));
  const game = `
    import { Shapes } from '@anyphys/core';
    import { ${name} } from '@anyphys/${name}';
    const scene = await ${name}.createScene({ dimensions: 2 });
    scene.createBody({ shape: Shapes.box(1, 1) });
    scene.step();`;
  const { output } = (await build({
    configFile: false,
    logLevel: 'silent',
    plugins: [
      { name: 'game', resolveId: (id) => (id === entry ? id : null), load: (id) => (id === entry ? game : null) },
    ],
    build: { write: false, rolldownOptions: { input: entry } },
  })) as Rolldown.RolldownOutput;
  const bytes = gzipSync(output[0].code, { level: 9 }).length;
  return [{ label: 'Core and adapter, gzipped', value: bytes / 1000, unit: 'kB', atMost: 40 }];
}
