import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { useChromium } from '../browser/chromium.js';
import { FULL_MATRIX } from '../matrix.js';
import { bundlers } from './bundlers.js';
import { installGame, pinned, run, tarballs } from './game.js';

const PLACES = ['page', 'worker'];
/** Where each backend runs the whole conformance suite. */
const SUITE_RUNS_IN = {
  jolt: 'vite build, worker',
  physx: 'webpack, page',
  box2d: 'vite build, page',
  box2d3: 'vite build, worker',
  rapier: 'webpack, worker',
  havok: 'vite build, page',
  arcade: 'vite dev, page',
};
const BACKENDS = Object.keys(SUITE_RUNS_IN);

const ISOLATION = { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' };

const openPage = useChromium();
let folder: string;
beforeAll(async () => {
  const tools = [pinned('vite'), 'webpack@5', 'webpack-cli@7'];
  folder = await installGame('browser', 'browser', [...tarballs('core', 'conformance', ...BACKENDS), ...tools]);
});

describe.each(Object.keys(bundlers))('%s', (bundler) => {
  let server: { url: string; stop(): unknown };
  beforeAll(async () => {
    server = await bundlers[bundler](folder);
  });
  afterAll(() => server?.stop());

  async function openGame(headers?: Record<string, string>) {
    const page = await openPage();
    if (headers) {
      await page.context().route('**', async (route) => {
        const response = await route.fetch();
        await route.fulfill({ response, headers: { ...response.headers(), ...headers } });
      });
    }
    await page.goto(server.url);
    await page.waitForFunction('globalThis.perform');
    return { page, perform: (place, job) => page.evaluate((args) => globalThis.perform(...args), [place, job]) };
  }

  describe.each(PLACES)('in a %s', (place) => {
    it.each(BACKENDS)('a crate lands on %s', async (backend) => {
      const { perform } = await openGame();
      expect(await perform(place, { task: 'drop', backend })).toMatchObject({ height: expect.closeTo(0.5, 1) });
    });

    it('a topic of the conformance suite passes', async () => {
      const { perform } = await openGame();
      const { passed, ...rest } = await perform(place, { task: 'conform', backend: 'box2d', topic: 'loading' });
      expect(rest).toEqual({ failures: [] });
      expect(passed).toBeGreaterThan(0);
    });

    for (const backend of BACKENDS.filter((name) => FULL_MATRIX || SUITE_RUNS_IN[name] === `${bundler}, ${place}`)) {
      it(`${backend} passes the conformance suite`, async () => {
        const { perform } = await openGame();
        const { passed, ...rest } = await perform(place, { task: 'conform', backend });
        expect(rest).toEqual({ failures: [] });
        expect(passed).toBeGreaterThan(100);
      });
    }
  });

  it.each([
    ['jolt', 2],
    ['physx', 2],
    ['box2d', 2],
    ['box2d3', 1],
    ['rapier', 1],
    // Its glue is small, until a dev server appends a source map.
    ['havok', bundler === 'vite dev' ? 2 : 1],
  ])('%s downloads the files of one build', async (backend, files) => {
    const { page, perform } = await openGame();
    const sizes = [];
    page.on('requestfinished', (request) => sizes.push(request.sizes()));
    await perform('page', { task: 'drop', backend });
    expect((await Promise.all(sizes)).filter(({ responseBodySize }) => responseBodySize > 100_000)).toHaveLength(files);
  });

  if (bundler === 'vite build') {
    it('a page that is full of scenes says so, and has room again once some are disposed', async () => {
      const { perform } = await openGame();
      const { count, refusals, afterDisposing } = await perform('page', { task: 'fill', backend: 'rapier' });
      expect(count).toBeGreaterThan(100);
      expect(refusals).toEqual(Array(5).fill(expect.stringMatching(/^capacity: .*dispose/)));
      expect(afterDisposing).toBe('made');
    });
  }

  it.each(['box2d3', 'havok'])('%s runs with SIMD on a page that forbids eval and is not isolated', async (backend) => {
    const { page, perform } = await openGame({ 'content-security-policy': "script-src 'self' 'wasm-unsafe-eval'" });
    const result = await perform('page', { task: 'drop', backend });
    expect(result).toEqual({ height: expect.closeTo(0.5, 1), build: 'simd' });
    expect([await page.evaluate('crossOriginIsolated'), page.workers().length]).toEqual([false, 0]);
  });

  it("Jolt's threads run on a cross-origin-isolated page, and are refused on another", async () => {
    const job = { task: 'drop', backend: 'jolt', options: { threads: 1 } };
    const { error } = await (await openGame()).perform('page', job);
    expect(error.message).toContain('cross-origin-isolated');
    const { page, perform } = await openGame(ISOLATION);
    expect(await perform('page', job)).toMatchObject({ height: expect.closeTo(0.5, 1) });
    expect(page.workers()).toHaveLength(1);
  });

  it.each([
    ['jolt', 'plain'],
    ['box2d', 'plain'],
    ['box2d3', 'plain'],
    ['rapier', 'plain'],
    ['rapier', 'deterministic'],
  ])('%s loads its %s build when asked', async (backend, build) => {
    const { perform } = await openGame();
    expect(await perform('page', { task: 'drop', backend, options: { build } })).toMatchObject({ build });
  });

  it.each([
    ['physx', 'physx-js-webidl/physx-js-webidl.wasm'],
    ['box2d', 'box2d-wasm/dist/es/Box2D.simd.wasm'],
    ['box2d3', '@anyphys/box2d3/dist/box2d3.simd.wasm'],
    ['havok', '@babylonjs/havok/lib/esm/HavokPhysics.wasm'],
  ])("when %s's wasm is elsewhere, the error names the option, and the option works", async (backend, file) => {
    const { page, perform } = await openGame();
    await page.route('**/*.wasm', (route) => route.fulfill({ status: 404 }));
    await page.route('**/engine', (route) => route.fulfill({ path: join(folder, 'node_modules', file) }));
    const { error } = await perform('page', { task: 'drop', backend });
    expect(error.message).toContain('wasm option');
    const options = { wasm: '/engine' };
    expect(await perform('page', { task: 'drop', backend, options })).toMatchObject({ height: expect.closeTo(0.5, 1) });
  });
});

it('server-side rendering can import every adapter: no engine loads, and no global changes', async () => {
  await run(folder, 'npx', '--no', 'vite', 'build', '--ssr', 'src/jobs.js', '--outDir', 'for-server');
  const script = `
    const state = () => JSON.stringify([Object.keys(globalThis), process.eventNames().map(String)]);
    const before = state();
    for (const name of ['compile', 'instantiate']) WebAssembly[name] = () => console.log('loaded an engine');
    await import('./for-server/jobs.js');
    await new Promise(setImmediate);
    console.log(state() === before);`;
  expect(await run(folder, process.execPath, '--input-type=module', '-e', script)).toBe('true\n');
});
