// Builds the two files that the manual prints, with no configuration, and plays them in a real worker.
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import ts from 'typescript';
import { build, preview } from 'vite';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { useChromium } from '../../../test/browser/chromium.js';
import { read, root } from '../../../test/docs/examples.js';

const ISOLATION = { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' };
const files = Object.fromEntries(
  [...read('docs/worker.md').matchAll(/^```ts (\S+)\r?\n(.*?)^```/gms)].map(([, name, code]) => [name, code]),
);
const newPage = useChromium();
const folder = mkdtempSync(join(tmpdir(), 'anyphys-worker-'));
afterAll(() => rmSync(folder, { recursive: true }));

async function buildGame(name: string, physics: string): Promise<void> {
  const game = join(folder, name);
  mkdirSync(game);
  writeFileSync(join(game, 'index.html'), '<!doctype html><script type="module" src="./main.ts"></script>');
  writeFileSync(join(game, 'main.ts'), files['main.ts']);
  writeFileSync(join(game, 'physics.ts'), physics);
  await build({ root: game, configFile: false, logLevel: 'error' });
}

async function serve(name: string, headers = {}): Promise<string> {
  const options = { host: '127.0.0.1', port: 0, headers };
  const server = await preview({ root: join(folder, name), configFile: false, logLevel: 'error', preview: options });
  onTestFinished(() => server.close());
  return server.resolvedUrls?.local[0] as string;
}

beforeAll(async () => {
  symlinkSync(join(root, 'node_modules'), join(folder, 'node_modules'), 'junction');
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  await buildGame('plain', files['physics.ts']);
  const threaded = files['physics.ts']
    .replace('{ jolt }', '{ createJolt }')
    .replace('jolt.createScene', 'createJolt({ threads: 1 }).createScene');
  await buildGame('threads', threaded);
});

it("compiles in strict mode, with the worker's types reaching the page", () => {
  const mistakes = `
    // @ts-expect-error
    physics.actions.jump('high');
    // @ts-expect-error
    physics.actions.fly();
    // @ts-expect-error
    physics.on('add', ({ info }) => info.colour);
    // @ts-expect-error
    physics.on('message', (sound) => sound.toFixed());
    // @ts-expect-error
    connectScene<typeof setup>(worker, { height: '3' });
    connectScene(new MessageChannel().port1, { anything: 1 });`;
  const path = join(folder, 'plain/mistakes.ts');
  writeFileSync(path, files['main.ts'] + mistakes);
  const options = {
    strict: true,
    noEmit: true,
    types: [],
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.NodeNext,
  };
  const problems = ts.getPreEmitDiagnostics(ts.createProgram([path], { ...options, skipLibCheck: true }));
  expect(ts.formatDiagnostics(problems, ts.createCompilerHost(options))).toBe('');
});

it("keeps the simulation out of the page's script", () => {
  const assets = join(folder, 'plain/dist/assets');
  const script = readdirSync(assets).find((name) => name.startsWith('index-')) as string;
  expect(readFileSync(join(assets, script)).length).toBeLessThan(25_000);
});

it.each([
  ['without isolation', 'plain', {}, 1],
  ['with isolation', 'plain', ISOLATION, 1],
  ["with isolation and Jolt's threads", 'threads', ISOLATION, 2],
])('the crate lands, is heard, and jumps at a click, %s', async (_, game, headers, workers) => {
  const page = await newPage();
  const heard: string[] = [];
  page.on('console', (line) => line.type() === 'log' && heard.push(line.text()));
  await page.goto(await serve(game, headers));
  expect(await page.evaluate('crossOriginIsolated')).toBe(headers === ISOLATION);
  const crate = page.getByText('📦');
  await crate.evaluate((sprite: HTMLElement) => {
    const heights: number[] = Object.assign(globalThis, { heights: [] }).heights;
    const note = () => heights.push((300 - Number.parseFloat(sprite.style.translate.split(' ')[1])) / 50);
    new MutationObserver(note).observe(sprite, { attributes: true });
  });
  const height = () => crate.evaluate(({ style }) => (300 - Number.parseFloat(style.translate.split(' ')[1])) / 50);
  await expect.poll(() => heard).toEqual(['thud']);
  await expect.poll(height).toBeCloseTo(0.5, 1);

  await page.evaluate('heights.length = 0');
  await page.mouse.click(400, 100);
  await expect.poll(() => heard).toEqual(['thud', 'thud']);
  // v² / 2g above where it rests, less what a step of 1/60 s loses.
  expect(await page.evaluate('Math.max(...heights)')).toBeCloseTo(0.5 + 36 / (2 * 9.81) - 3 / 60, 0);
  expect(page.workers()).toHaveLength(workers);
});

it.each([
  ['threads on a page that is not isolated', 'threads', undefined, /cross-origin-isolated/],
  ['a script that is missing', 'plain', { status: 404 }, /could not be loaded/],
  ['a script that throws', 'plain', { contentType: 'text/javascript', body: 'null.x' }, /failed as it started.*null/],
])('%s is reported on the page, and the worker ends', async (_, game, response, message) => {
  const page = await newPage();
  await page.addInitScript(() =>
    addEventListener('error', (event) => {
      Object.assign(globalThis, { failure: { code: event.error?.code, message: event.message } });
      event.preventDefault();
    }),
  );
  if (response) await page.route('**/physics-*.js', (route) => route.fulfill(response));
  await page.goto(await serve(game));
  await expect
    .poll(() => page.evaluate('globalThis.failure'))
    .toEqual({ code: 'load-failed', message: expect.stringMatching(message) });
  await expect.poll(() => page.workers()).toEqual([]);
});
