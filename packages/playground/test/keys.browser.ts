import { expect, test } from 'vitest';
import { useChromium } from '../../../test/browser/chromium.js';
import { crates, game } from './game.js';
import { currentStep, expectStep, nextFrame, pane, press, takeSteps, visitAt, vividPixels } from './page.js';

const newPage = useChromium();

test('the keys keep their meaning after any control has been used', async () => {
  const page = await newPage();
  await visitAt(page, '?panes=box2d&step=70', game());
  await expectStep(page, 70);
  const title = await page.title();

  for (const control of ['Scene', 'Engine', 'Timeline']) {
    await page.getByLabel(control).focus();
    await page.keyboard.press('ArrowLeft');
    await expectStep(page, 10);
    await page.getByLabel('Timeline').fill('70');
    await expectStep(page, 70);
  }
  await page.getByLabel('Scene').focus();
  await page.keyboard.press('r');
  await expectStep(page, 0);
  expect(await page.title()).toBe(title);

  await press(page, 'Reset');
  await page.keyboard.press('Space');
  await expect.poll(() => currentStep(page)).toBeGreaterThan(5);
  await page.keyboard.press('Space');
  await expect.poll(() => page.innerText('#pause')).toBe('Play');

  // Someone who reaches a button by Tab presses it with Space.
  await page.locator('#rewind').focus();
  await page.keyboard.press('Shift+Tab');
  await page.keyboard.press('Space');
  await expectStep(page, 0);
});

test('keys move the camera, pull a body and throw a ball', async () => {
  const page = await newPage();
  await visitAt(page, '?panes=box2d&step=0', game('linearDamping: 5'));
  await expectStep(page, 0);
  const look = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
    await nextFrame(page);
    return vividPixels(pane(page, 'box2d'));
  };
  const first = await look();
  expect((await look('l', 'l')).x).toBeLessThan(first.x - 10);
  expect((await look('-', '-')).count).toBeLessThan(0.7 * first.count);
  expect(await look('f')).toEqual(first);

  await look('g', 'l', 'l', 'l');
  await takeSteps(page, 60);
  const [pulled] = await crates(page);
  expect(pulled.x).toBeGreaterThan(0.5);
  expect(pulled.y).toBeCloseTo(0, 1);

  await look('g', 'r');
  await expectStep(page, 0);
  await look('i', 'i', 'b');
  await takeSteps(page, 60);
  expect(await pane(page, 'box2d').innerText()).toContain('3 bodies');
  expect((await crates(page))[0].x).toBeGreaterThan(0.01);
});

test('W, A, S and D drive a car, and a rewind drives it the same way again', async () => {
  const page = await newPage();
  await visitAt(page, '?scene=driving&panes=jolt&step=0');
  await expectStep(page, 0);
  const drive = async (...keys: string[]) => {
    await page.keyboard.press('r');
    await expectStep(page, 0);
    for (const key of keys) await page.keyboard.down(key);
    await takeSteps(page, 100);
    for (const key of keys) await page.keyboard.up(key);
    return vividPixels(pane(page, 'jolt'));
  };
  // The other cars lap alike each time. The player's starts out facing the camera, so its right is the picture's left.
  const [ahead, back, left, right] = [await drive('w'), await drive('s'), await drive('w', 'a'), await drive('w', 'd')];
  expect(ahead.y).toBeGreaterThan(back.y + 1);
  expect(left.x).toBeGreaterThan(ahead.x + 1);
  expect(right.x).toBeLessThan(ahead.x - 1);

  await page.getByLabel('Timeline').fill('0');
  await expectStep(page, 0);
  await page.getByLabel('Timeline').fill('100');
  await expectStep(page, 100);
  expect(await vividPixels(pane(page, 'jolt'))).toEqual(right);
});
