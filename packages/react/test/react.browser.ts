// The built packages in a page that is rendered on Vite's dev server and then hydrated, all under StrictMode.
import { fileURLToPath } from 'node:url';
import react from '@vitejs/plugin-react';
import { createElement } from 'react';
import { renderToString } from 'react-dom/server';
import { createServer } from 'vite';
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { launchChromium } from '../../../test/browser/chromium.js';

const root = fileURLToPath(new URL('app', import.meta.url));
/** Stands in for the editor. */
let edit = (source) => source;
let server;
let browser;
/** One page serves all the tests, so each also shows that the one before left nothing broken. */
let page;
const errors = [];
const read = (expression) => page.evaluate(expression);
const until = (expression) => page.waitForFunction(expression, undefined, { polling: 20, timeout: 60_000 });

beforeAll(async () => {
  const harness = {
    name: 'harness',
    enforce: 'pre',
    transform: (source, id) => (id.endsWith('/level.tsx') ? edit(source) : undefined),
    async transformIndexHtml(html) {
      const { App } = await server.ssrLoadModule('/app.tsx');
      return html.replace('<!--app-->', renderToString(createElement(App)));
    },
  };
  const own = ['core', 'rapier', 'react'].map((name) => `@anyphys/${name}`);
  server = await createServer({
    root,
    configFile: false,
    mode: 'development',
    logLevel: 'error',
    plugins: [harness, react()],
    server: { host: '127.0.0.1', port: 0, watch: null },
    // As installed packages would be, they are bundled for the page and imported as they are on the server.
    optimizeDeps: { include: [...own, '@anyphys/react/character', '@anyphys/react/vehicle'], force: true },
    ssr: { external: own },
  });
  await server.listen();
  browser = await launchChromium();
  page = await browser.newPage({ viewport: { width: 96, height: 96 } });
  page.on('pageerror', (error) => errors.push(error.stack));
  // Such as React's for a bad hydration, or for an update from the wrong place.
  page.on('console', (message) => {
    if (message.type() === 'error' || message.text().startsWith('anyphys:')) errors.push(message.text());
  });
  await page.goto(server.resolvedUrls.local[0]);
  await until('globalThis.game?.show');
});
afterEach(async () => {
  await read('game.show({})');
  await until('game.scenes.every((kept) => kept.deref()?.disposed ?? true)');
  await read('void Object.assign(game, { scenes: [], bodies: [], first: null })');
  expect(errors.splice(0)).toEqual([]);
});
afterAll(() => Promise.all([browser?.close(), server?.close()]));

async function show(options) {
  await read(`game.show(${JSON.stringify({ level: true, ...options })})`);
  await until('game.scenes.length > 0');
}

const SCENE = 'game.scenes.at(-1).deref()';
const afterFrames = (count) =>
  `(async () => { for (let i = 0; i < ${count}; i++) await new Promise(requestAnimationFrame); })()`;

it('renders on a server, with no engine and no change to the globals of a browser', async () => {
  expect(await (await fetch(server.resolvedUrls.local[0])).text()).toContain('<canvas');
  expect([globalThis.game.scenes, typeof window, typeof document]).toEqual([[], 'undefined', 'undefined']);
});

it('under StrictMode there is one of everything, and frames cause no render', async () => {
  await show();
  const before = await read('({ commits: game.commits, frames: game.frames })');
  await until('game.crate.current.sleeping');
  expect(await read('game.frames')).toBeGreaterThan(before.frames + 10);
  expect(before.commits).toBeGreaterThan(0);
  expect(await read('game.commits')).toBe(before.commits);
  expect(await read(`[game.scenes.length, ${SCENE}.bodies.length, ${SCENE}.joints.length]`)).toEqual([1, 7, 1]);
  expect(await read('game.launchSpeed')).toBeCloseTo(1, 4);
  expect(await read('game.crate.current.getPosition().y')).toBeCloseTo(0.5, 1);
  await page.mouse.click(48, 48);
  expect(await read('game.clicks')).toBe(1);
});

it('a hot reload changes the running bodies, and one that remounts leaves none behind', async () => {
  await show();
  const save = async (change) => {
    edit = change;
    const { client } = server.environments;
    await client.reloadModule(await client.moduleGraph.getModuleByUrl('/level.tsx'));
  };
  await read('void (game.first = game.crate.current)');
  await save((source) => source.replace('mass={1}', 'mass={4}').replace('args={[1, 1, 1]}', 'args={[2, 2, 2]}'));
  await until('game.first.mass === 4 && game.first.sleeping');
  expect(await read('[game.crate.current === game.first, game.first.getPosition().y]')).toEqual([
    true,
    expect.closeTo(1, 1),
  ]);
  // A change of hooks makes React start the component again. This one is harmless to the tests that follow.
  await save((source) => source.replace('const hero =', 'useRef(); const hero ='));
  await until('game.first.disposed && game.crate.current?.sleeping');
  expect(await read(`[game.scenes.length, ${SCENE}.bodies.length, ${SCENE}.joints.length]`)).toEqual([1, 7, 1]);
});

it('a body can unmount in its own event', async () => {
  await show({ unmounts: 'body' });
  await until('!game.crate.current');
  await until(`${SCENE}.stepCount > ${(await read(`${SCENE}.stepCount`)) + 10}`);
  expect(await read(`${SCENE}.bodies.length`)).toBe(6);
});

it.each(['physics', 'canvas'])('the whole %s can unmount in an event', async (unmounts) => {
  await show({ unmounts });
  await until(`${SCENE}?.disposed ?? true`);
  await read(afterFrames(5));
  expect(await read('game.crate.current')).toBeNull();
});

it('on demand, it draws every frame while something moves, and none at rest', async () => {
  await show({ frameloop: 'demand' });
  const framesIn = (count) =>
    read(`(async () => { const { frames } = game; await ${afterFrames(count)}; return game.frames - frames; })()`);
  const rest = async () => {
    await until(`game.crate.current.sleeping && ${SCENE}.movedBodies.length === 0`);
    await read(afterFrames(4));
    expect(await framesIn(20)).toBe(0);
  };
  await rest();
  // Nothing asks for a frame, and the body is weightless so that it is still moving however slow the frames are.
  await read('game.crate.current.gravityScale = 0; game.crate.current.applyImpulse([0, 0.5, 0])');
  await read(afterFrames(4));
  expect(await framesIn(20)).toBeGreaterThanOrEqual(19);
  await read('game.crate.current.gravityScale = 1');
  await rest();

  await read(`${SCENE}.paused = true`);
  await read(afterFrames(5));
  expect(await framesIn(10)).toBe(0);
  const { frames } = await read('({ frames: game.frames })');
  await read('game.crate.current.setPosition([0, 5, 0])');
  await until(`game.frames > ${frames}`);
});

it('lets go of unmounted bodies and scenes', async () => {
  await show();
  const alive = async (list) => {
    await page.requestGC();
    return read(`new Set(${list}.map((kept) => kept.deref()).filter(Boolean)).size`);
  };
  for (let round = 1; round <= 10; round++) {
    await read('game.nextRound()');
    await until(`game.round === ${round}`);
  }
  // A round has seven bodies and five groups, and React keeps the render before the present one.
  await expect.poll(() => alive('game.bodies'), { timeout: 10_000 }).toBeLessThanOrEqual(2 * 12);
  for (let visit = 2; visit <= 4; visit++) {
    await read('game.show({})');
    await until(`${SCENE}?.disposed ?? true`);
    await read('game.show({ level: true })');
    await until(`game.scenes.length === ${visit}`);
  }
  // React Three Fiber keeps a canvas's first frame callbacks for good, and so whatever they refer to.
  await expect.poll(() => alive('game.scenes.slice(1)'), { timeout: 10_000 }).toBe(1);
});
