import { fileURLToPath } from 'node:url';
import { createServer } from 'vite';
import { expect, it, onTestFinished } from 'vitest';
import { WebSocket } from 'ws';
import { useChromium } from '../browser/chromium.js';
import { useFirefox } from '../browser/firefox.js';

const [newChromiumPage, newFirefoxPage] = [useChromium(), useFirefox()];

/** What `npm run online` starts. */
async function serve() {
  const root = fileURLToPath(new URL('../../examples/online', import.meta.url));
  const server = await (await createServer({ root, logLevel: 'error', server: { port: 0 } })).listen();
  onTestFinished(() => server.close());
  return server.resolvedUrls.local[0];
}

const textOf = (page, id) => page.$eval(id, ({ textContent }) => textContent);
const numbersIn = async (page, id) => ((await textOf(page, id)).match(/\d+/g) ?? []).map(Number);

async function join(url, newPage) {
  const page = await newPage();
  await page.goto(url);
  await expect.poll(() => textOf(page, '#who')).toMatch(/^Player/);
  return page;
}

/** Has everyone run and jump until each has rolled back some more, and all agree on a step after that. */
async function scrimmage(pages) {
  const rollbacks = () => Promise.all(pages.map(async (page) => (await numbersIn(page, '#rollbacks'))[0] ?? 0));
  const before = await rollbacks();
  for (let round = 0; round < 8 || (await rollbacks()).some((count, i) => count < before[i] + 8); round++) {
    for (const [i, page] of pages.entries()) {
      await page.keyboard[round % 4 === 3 ? 'up' : 'down'](i % 2 ? 'ArrowLeft' : 'ArrowRight');
      await page.keyboard.press('ArrowUp', { delay: 60 });
    }
  }
  const [, since = 0] = await numbersIn(pages[0], '#sync');
  for (const page of pages) {
    await expect
      .poll(() => numbersIn(page, '#sync'))
      .toSatisfy(([peers, step]) => peers === pages.length && step > since + 60);
    expect(await textOf(page, '#desync')).toBe('');
  }
}

it('Chromium and Firefox stay in sync through lag and rollbacks, as a third player joins and the first leaves', async () => {
  const url = await serve();
  const first = await join(url, newChromiumPage);
  const second = await join(url, newFirefoxPage);
  await first.fill('input', '250');
  await scrimmage([first, second]);

  const third = await join(url, newChromiumPage);
  const [seat, step] = await numbersIn(third, '#who');
  expect([seat, step > 60]).toEqual([3, true]);
  await scrimmage([first, second, third]);

  // The next joiner takes the empty seat, and its scene from Firefox.
  await first.reload();
  await expect.poll(() => textOf(first, '#who')).toMatch(/^Player [14], from step [1-9]/);
  await scrimmage([first, second, third]);
}, 240_000);

it('shows a desync, and turns away a peer of another build', async () => {
  const url = await serve();
  const page = await join(url, newChromiumPage);
  const open = () =>
    new Promise((resolve) => {
      const socket = new WebSocket(`${url}relay`, { origin: new URL(url).origin }).on('open', () => resolve(socket));
      onTestFinished(() => socket.terminate());
    });
  const stranger = await open();
  stranger.send(JSON.stringify({ type: 'join', fingerprint: 'another' }));
  const reason = await new Promise((resolve) => stranger.on('close', (_, reason) => resolve(String(reason))));
  expect(reason).toMatch(/another release, backend or build/);

  const astray = await newChromiumPage();
  await astray.route('**/src/game.ts*', async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: (await response.text()).replace('stepCount / 90', 'stepCount / 91') });
  });
  await astray.goto(url);
  await expect.poll(() => textOf(page, '#desync')).toMatch(/^Desync at step \d+/);
});
