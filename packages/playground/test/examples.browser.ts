import type { BrowserContextOptions, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { useChromium } from '../../../test/browser/chromium.js';
import { startView, type View } from '../../../test/browser/view.js';
import { backends } from '../src/backends.js';
import { cutOff, PHONE } from './page.js';

const newPage = useChromium();
let view: View;
beforeAll(async () => {
  view = await startView();
});
afterAll(() => view?.stop());

const namesFor = (dimensions: 2 | 3) =>
  backends.filter(({ capabilities }) => capabilities.dimensions.includes(dimensions)).map(({ name }) => name);

/** The page's clock stands still until a test moves it, so the game plays alike however slow the machine is. */
async function openExample(name: string, backend?: string, options?: BrowserContextOptions) {
  const page = await newPage(options);
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
  await page.goto(`${view.url}examples/${name}/${backend ? `?backend=${backend}` : ''}`);
  await expect.poll(() => page.inputValue('select')).toMatch(backend ?? /./);
  return page;
}

/** In frames of 50 ms. */
async function play(page: Page, seconds: number) {
  for (let frame = 0; frame < Math.round(seconds * 20); frame++) await page.clock.fastForward(50);
}

test.each(namesFor(2))('the platformer can be played on %s', async (backend) => {
  const page = await openExample('platformer', backend);
  const hero = async () => (await page.innerText('#position')).split(',').map(Number);
  let time = 0;
  const wait = (seconds: number) => {
    time += seconds;
    return play(page, seconds);
  };
  const hold = async (key: string, seconds: number) => {
    await page.keyboard.down(key);
    await wait(seconds);
    await page.keyboard.up(key);
  };
  const expectHeroAt = async (x: number, y: number, across = 6) => {
    const [actualX, actualY] = await hero();
    expect(Math.abs(actualX - x), `x is ${actualX}`).toBeLessThanOrEqual(across);
    expect(Math.abs(actualY - y), `y is ${actualY}`).toBeLessThanOrEqual(3);
  };

  // Falls down the screen onto the bank, then runs at 200 pixels a second through a coin.
  await wait(0.5);
  await expectHeroAt(40, 364);
  await hold('ArrowRight', 0.25);
  await expectHeroAt(90, 364);
  expect(await page.innerText('#coins')).toBe('1 of 7');

  // Pausing holds it in mid-air, 0.3 s up a jump of 460 pixels a second against a gravity of 980.
  await page.keyboard.press('Space');
  await wait(0.3);
  await page.keyboard.press('p');
  await play(page, 0.05);
  const [x, y] = await hero();
  expect(Math.abs(y - (364 - 460 * 0.3 + 490 * 0.3 ** 2))).toBeLessThan(8);
  await page.keyboard.down('d');
  await play(page, 0.5);
  expect([await page.innerText('#status'), await hero()]).toEqual(['Paused', [x, y]]);
  await page.keyboard.press('p');
  await hold('d', 0.4);
  await wait(0.2);
  await expectHeroAt(170, 284, 10);
  expect(await page.innerText('#coins')).toBe('2 of 7');

  // The ferry is far off, so this run ends in the water, and starts the hero again.
  await hold('ArrowRight', 0.7);
  await wait(1.2);
  await expectHeroAt(40, 364);

  // It docks at 2π seconds. The hero boards, takes its coin and is carried 140 pixels with no key held.
  await wait(2 * Math.PI - 1.45 - time);
  await hold('ArrowRight', 1.45);
  await wait(0.1);
  const [boardedAt] = await hero();
  await wait(Math.PI - 0.1);
  await expectHeroAt(boardedAt + 140, 364);
  await hold('ArrowRight', 0.7);
  expect(await page.innerText('#coins')).toBe('4 of 7');

  // Round the last three ledges.
  for (const [key, runUp, rise, flight] of [
    ['ArrowRight', 0, 0.25, 0.4],
    ['ArrowLeft', 0.15, 0, 0.55],
    ['ArrowLeft', 0.15, 0, 0.65],
  ] as const) {
    await hold(key, runUp);
    await page.keyboard.press('ArrowUp');
    await wait(rise);
    await hold(key, flight);
    await wait(0.4);
  }
  await expectHeroAt(390, 124, 20);
  expect(await page.innerText('#status')).toBe('You win!');

  // Down through the ledge.
  await page.keyboard.press('ArrowDown');
  await wait(0.3);
  await expectHeroAt(390, 123 + 490 * 0.3 ** 2, 20);
});

test.each(namesFor(3))(
  'the shooting range can be played on %s',
  async (backend) => {
    const page = await openExample('shooting-range', backend);
    const read = async (id: string) => Number(await page.innerText(`#${id}`));
    const picture = () => page.screenshot({ clip: { x: 0, y: 60, width: 800, height: 340 } });
    await play(page, 0.1);
    expect([await read('boxes'), await read('awake'), await read('score')]).toEqual([2000, 0, 0]);
    const standing = await picture();

    await page.mouse.click(365, 250);
    await play(page, 1);
    expect(await read('shots')).toBe(1);
    expect(await read('score')).toBeGreaterThan(10);
    expect(await read('awake')).toBeLessThan(1000);
    expect(standing.equals(await picture())).toBe(false);

    await page.keyboard.press('r');
    await play(page, 0.05);
    expect([await read('shots'), await read('awake'), await read('score')]).toEqual([0, 0, 0]);
    expect(standing.equals(await picture())).toBe(true);

    await page.keyboard.press('l');
    await play(page, 0.05);
    expect(standing.equals(await picture())).toBe(false);
  },
  300_000,
);

test('with no backend in the address, the configuration chooses, and the menu changes it', async () => {
  const page = await openExample('platformer');
  expect(await page.inputValue('select')).toBe('arcade');
  await page.selectOption('select', 'box2d');
  await page.waitForURL(/backend=box2d/);
  await expect.poll(() => page.inputValue('select')).toBe('box2d');
});

test('the ball pit runs in a worker, takes input, and keeps drawing while its steps are slow', async () => {
  const page = await newPage(PHONE);
  await page.goto(`${view.url}examples/ball-pit/`);
  const figure = async (id: string) => Number(await page.innerText(`#${id}`));
  await expect.poll(() => figure('steps')).toBeGreaterThan(0);
  expect([await page.inputValue('select'), await figure('score'), page.workers().length]).toEqual(['box2d3', 0, 1]);
  expect(await cutOff(page)).toEqual([]);

  // Scoops from the floor towards the ring.
  await page.mouse.move(200, 500);
  await page.mouse.down();
  await expect
    .poll(async () => {
      for (const [x, y] of [
        [250, 500],
        [295, 380],
      ]) {
        await page.mouse.move(x, y);
        await page.waitForTimeout(300);
      }
      return figure('score');
    })
    .toBeGreaterThan(0);

  await page.getByLabel('Slow steps').check();
  await expect.poll(async () => (await figure('frames')) / (await figure('steps'))).toBeGreaterThan(2);
});

test('on a phone the games fit, are played by touch, and lead back to the playground', async () => {
  const page = await openExample('platformer', 'arcade', PHONE);
  const hero = async () => (await page.innerText('#position')).split(',').map(Number);
  await play(page, 0.5);
  expect(await cutOff(page)).toEqual([]);
  const screen = await page.context().newCDPSession(page);
  const touch = async (...names: string[]) => {
    const boxes = await Promise.all(names.map((name) => page.getByRole('button', { name }).boundingBox()));
    const touchPoints = boxes.map((box, id) => ({ id, x: Number(box?.x) + 28, y: Number(box?.y) + 28 }));
    await screen.send('Input.dispatchTouchEvent', { type: names.length > 0 ? 'touchStart' : 'touchEnd', touchPoints });
  };
  await touch('Right', 'Jump');
  await play(page, 0.25);
  await touch();
  const [x, y] = await hero();
  expect(Math.abs(x - 90)).toBeLessThan(6);
  expect(y).toBeLessThan(300);
  await play(page, 0.25);
  expect((await hero())[0]).toBe(x);
  expect(await page.getByRole('link', { name: 'Playground' }).evaluate((link: HTMLAnchorElement) => link.href)).toBe(
    view.url,
  );

  const range = await openExample('shooting-range', 'jolt', PHONE);
  await range.getByRole('button', { name: 'Shoot' }).tap();
  await play(range, 0.05);
  expect(await range.innerText('#shots')).toBe('1');
  expect(await cutOff(range)).toEqual([]);
});
