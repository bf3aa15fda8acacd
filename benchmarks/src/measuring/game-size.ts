import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { build, normalizePath, type Rolldown } from 'vite';

const PACKAGES = normalizePath(fileURLToPath(new URL('../../../packages/', import.meta.url)));

/**
 * The gzipped bytes of a game of one falling box, built by Vite with no configuration. Every chunk that holds code of
 * anyphys counts, however it is loaded. The engine's own files do not.
 */
export async function gameSize(backend: string): Promise<number> {
  const entry = fileURLToPath(new URL('game.js', import.meta.url));
  const game = `
    import { Shapes } from '@anyphys/core';
    import { ${backend} } from '@anyphys/${backend}';
    const scene = await ${backend}.createScene({ dimensions: 2 });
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
  return output
    .filter((file) => file.type === 'chunk')
    .filter(({ moduleIds }) => moduleIds.some((id) => id.startsWith(PACKAGES)))
    .reduce((total, { code }) => total + gzipSync(code, { level: 9 }).length, 0);
}
