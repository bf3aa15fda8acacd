import { expect, test } from 'vitest';
import { BACKEND_NAMES as ALL } from '../../../test/backends.js';
import { useChromium } from '../../../test/browser/chromium.js';
import {
  cutOff,
  drop,
  expectRunning,
  expectStep,
  file,
  level,
  nextFrame,
  PHONE,
  pane,
  press,
  takeSteps,
  visitAt,
  vividPixels,
} from './page.js';

const newPage = useChromium();

test.each([
  ['Y down, in pixels', { dimensions: 2, unitsPerMeter: 100, gravity: [0, 980] }, 'box2d', [0, 100, 0]],
  ['Z up', { dimensions: 3, gravity: [0, 0, -9.8] }, 'jolt', [0, 0, -1]],
])('up is against gravity in a scene with %s', async (_, settings, backend, down) => {
  const meter = Math.max(...down.map(Math.abs));
  const below = (meters: number) => down.map((each) => each * meters);
  const bodies = [
    {
      type: 'static',
      shape: { type: 'box', size: down.map((each) => (each ? meter : 20 * meter)) },
      position: below(6),
    },
    { shape: { type: 'box', size: [2 * meter, 2 * meter, 2 * meter] }, position: below(1) },
  ];
  const page = await newPage();
  await visitAt(page, `?panes=${backend}&step=0`, file('level.json', level(2, 0, {}, { settings, bodies })));
  await expectStep(page, 0);
  const aloft = await vividPixels(pane(page, backend));
  await takeSteps(page, 50);
  const fallen = await vividPixels(pane(page, backend));
  expect(Math.min(aloft.count, fallen.count)).toBeGreaterThan(200);
  expect(fallen.y).toBeGreaterThan(aloft.y + 20);
  expect(Math.abs(fallen.x - aloft.x)).toBeLessThan(2);
});

test('nothing is cut off at 390 or at 1280 pixels', async () => {
  const page = await newPage(PHONE);
  const joints = [{ type: 'hinge', bodyB: 'crate' }];
  const name = file('the-second-level-of-the-castle-with-its-drawbridge.json', level(2, 3, {}, { joints }));
  await visitAt(page, `?panes=${ALL}&step=5`, name);
  await expect.poll(() => page.innerText('#absent')).toContain('arcade');
  await expectStep(page, 5);
  for (const viewport of [PHONE.viewport, { width: 1280, height: 720 }]) {
    await page.setViewportSize(viewport);
    await nextFrame(page);
    expect(await cutOff(page)).toEqual([]);
    for (const check of ['Compare', 'Conformance']) {
      await press(page, check);
      await page.getByRole('dialog').waitFor();
      expect(await cutOff(page)).toEqual([]);
      await page.keyboard.press('Escape');
    }
  }
});

test('the panes can be chosen, the camera fits them, and a reload keeps them and the scene', async () => {
  const page = await newPage();
  const bodies = [{ shape: { type: 'box', size: [40, 4] }, gravityScale: 0, canSleep: false }];
  await visitAt(page, '?panes=box2d&step=0');
  await drop(page, { 'beam.json': level(2, 0, {}, { bodies }) });
  await expectRunning(page, ['box2d']);
  // The beam is ten times as wide as it is high.
  const shareOfWidth = async () => {
    const { count } = await vividPixels(pane(page, 'box2d'));
    return Math.sqrt(10 * count) / Number((await pane(page, 'box2d').boundingBox())?.width);
  };
  await expect.poll(shareOfWidth).toBeCloseTo(0.92, 1);

  for (const name of ['arcade', 'box2d3']) await page.getByRole('checkbox', { name }).check();
  await expectRunning(page, ['box2d', 'box2d3', 'arcade']);
  await expect.poll(shareOfWidth).toBeCloseTo(0.92, 1);

  await page.getByRole('checkbox', { name: 'box2d3' }).uncheck();
  await page.reload();
  await expectRunning(page, ['box2d', 'arcade']);
  expect(await page.title()).toContain('beam.json');

  await page.getByLabel('Scene').selectOption({ label: 'cart-2d' });
  await page.waitForURL(/scene=cart-2d/);
  await page.reload();
  await expectRunning(page, ['box2d']);
  expect(await page.title()).toContain('cart-2d');
});
