import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { Gltf, hills } from '../../packages/gltf/test/build.js';
import { compress } from '../../packages/gltf/test/compress.js';
import { useChromium } from '../browser/chromium.js';
import { bundlers } from './bundlers.js';
import { installGame, pinned, run, tarballs } from './game.js';

/** Text that only each decoder holds. */
const DECODERS = { Draco: '_emscripten_bind_Decoder', meshopt: 'meshopt_decodeVertexBuffer' };

const openPage = useChromium();
const files: Record<string, number[]> = {};
let folder: string;
beforeAll(async () => {
  const tools = [pinned('vite'), 'webpack@5', 'webpack-cli@7'];
  folder = await installGame('gltf', 'gltf', [...tarballs('core', 'gltf'), ...tools]);
  const gltf = new Gltf();
  gltf.node({ mesh: gltf.mesh(hills(5)) });
  files.plain = [...gltf.glb()];
  for (const method of Object.keys(DECODERS)) files[method] = [...(await compress(gltf, method)).glb()];
});

it.each(Object.keys(DECODERS))('Node imports a %s file', async (method) => {
  const script = `await import('./src/index.js'); console.log(String(await countTriangles([${files[method]}])));`;
  expect(await run(folder, process.execPath, '--input-type=module', '-e', script)).toBe('50\n');
});

describe.each(Object.keys(bundlers))('%s', (bundler) => {
  let server: { url: string; stop(): unknown };
  beforeAll(async () => {
    server = await bundlers[bundler](folder);
  });
  afterAll(() => server?.stop());

  it.each(['plain', ...Object.keys(DECODERS)])('imports a %s file, and fetches no other decoder', async (method) => {
    const page = await openPage();
    const texts = [];
    page.on('response', (response) => response.ok() && texts.push(response.text()));
    await page.goto(server.url);
    await page.waitForFunction('globalThis.countTriangles');
    expect(await page.evaluate((bytes) => globalThis.countTriangles(bytes), files[method])).toBe(50);
    const code = (await Promise.all(texts)).join();
    const fetched = Object.keys(DECODERS).filter((name) => code.includes(DECODERS[name]));
    expect(fetched).toEqual(method === 'plain' ? [] : [method]);
  });
});
