import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { BACKEND_NAMES as ALL, NAMES_3D } from '../../../test/backends.js';
import { useChromium } from '../../../test/browser/chromium.js';
import { crates, game } from './game.js';
import {
  currentStep,
  expectRunning,
  expectStep,
  file,
  holdAtStart,
  level,
  pane,
  paneStates,
  press,
  takeSteps,
  visit,
  visitAt,
  vividPixels,
} from './page.js';

const newPage = useChromium();

async function expectCrates(page: Page, wanted: object): Promise<void> {
  await expect.poll(() => crates(page)).toMatchObject(ALL.map(() => wanted));
}

test('a 3D file is drawn and timed on each backend that can run it, under one camera', async () => {
  const page = await newPage();
  await visit(page, file('level.json', level(3, 1, { canSleep: false })));
  const able = NAMES_3D;
  await expectRunning(page, able);
  expect(await page.locator('#absent').innerText()).toContain('box2d lacks 3D');
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
  await expect
    .poll(() => page.locator('.median').allInnerTexts())
    .toEqual(able.map(() => expect.stringMatching(/\d ms/)));
  await press(page, 'Pause');

  const before = await vividPixels(pane(page, 'jolt'));
  expect(before.count).toBeGreaterThan(200);
  await pane(page, 'rapier').hover();
  await page.mouse.wheel(0, 800);
  await expect.poll(async () => (await vividPixels(pane(page, 'jolt'))).count).toBeLessThan(0.7 * before.count);
});

test('pause, step, rewind and reset keep every backend and its copy of a script at one step', async () => {
  const page = await newPage();
  await visit(page, game('linearVelocity: [0.6, 0]'));
  await expectRunning(page, ALL);
  await holdAtStart(page);
  await expectCrates(page, { step: 0, x: 0 });
  await press(page, 'Step');
  await page.keyboard.press('ArrowRight');
  await expectCrates(page, { step: 2, x: expect.closeTo(0.02, 3) });

  await press(page, 'Play');
  await expect.poll(() => currentStep(page)).toBeGreaterThan(70);
  await press(page, 'Pause');
  const reached = await currentStep(page);
  await press(page, 'Rewind');
  await expectCrates(page, { step: reached - 60, x: expect.closeTo(0.01 * (reached - 60), 3) });
  await page.getByLabel('Timeline').fill('65');
  await expectCrates(page, { step: 65, x: expect.closeTo(0.65, 3) });
});

test('a crate dims as it falls asleep, and rewinding draws it awake and aloft again', async () => {
  const page = await newPage();
  await visit(page, file('level.json', level(2, 4)));
  await expectRunning(page, ALL);
  await holdAtStart(page);
  const box2d = pane(page, 'box2d');
  await expect.poll(() => box2d.innerText()).toContain('per step');
  const aloft = await vividPixels(box2d);
  expect(aloft.count).toBeGreaterThan(200);

  await press(page, 'Play');
  await expect.poll(() => box2d.innerText()).toContain('0 awake');
  await expect.poll(async () => (await vividPixels(box2d)).count).toBe(0);
  await page.getByLabel('Timeline').fill('60');
  await expect.poll(async () => (await vividPixels(box2d)).y).toBeGreaterThan(aloft.y + 20);
  await page.getByLabel('Timeline').fill('0');
  await expect.poll(() => vividPixels(box2d)).toEqual(aloft);
});

test('a drag in one pane moves the body in all of them, and is played again after a rewind', async () => {
  const page = await newPage();
  await visit(page, game('linearDamping: 5'));
  await expectRunning(page, ALL);
  const physx = pane(page, 'physx');
  await expect.poll(async () => (await vividPixels(physx)).count).toBeGreaterThan(200);
  const { count, x, y } = await vividPixels(physx);
  const crateWidth = Math.sqrt(count);
  await physx.locator('.viewport').hover({ position: { x, y } });
  await page.mouse.down();
  const corner = (await physx.locator('.viewport').boundingBox()) as { x: number; y: number };
  await page.mouse.move(corner.x + x + crateWidth, corner.y + y);
  await expectCrates(page, { x: expect.closeTo(2, 0.5), y: expect.closeTo(0, 0.5) });
  await page.mouse.up();

  await press(page, 'Pause');
  const step = await currentStep(page);
  await expectCrates(page, { step });
  const dragged = await crates(page);
  await page.getByLabel('Timeline').fill('0');
  await expectCrates(page, { step: 0, x: 0 });
  await page.getByLabel('Timeline').fill(String(step));
  await expect.poll(() => crates(page)).toEqual(expect.arrayContaining(dragged));
});

test('a pane changes engine in mid-run, or says why it cannot', async () => {
  const page = await newPage();
  const hinge = "scene.createJoint({ type: 'hinge', bodyB: scene.findBody('crate') })";
  const { url } = await visit(
    page,
    game('linearVelocity: [0.06, 0]', `if (globalThis.pin && !scene.joints.length) ${hinge};`),
  );
  await expectRunning(page, ALL);
  await expect.poll(() => currentStep(page)).toBeGreaterThan(5);
  await pane(page, 'jolt').getByLabel('Engine').selectOption('box2d');
  await expectRunning(page, ['box2d', ...ALL.slice(1)]);
  await press(page, 'Pause');
  const step = await currentStep(page);
  await expectCrates(page, { step, x: expect.closeTo(0.001 * step, 3) });
  expect((await crates(page)).filter(({ backend }) => backend === 'box2d')).toHaveLength(2);
  expect(await page.evaluate('scenes.length')).toBe(ALL.length);

  await page.evaluate('globalThis.pin = true');
  await press(page, 'Step');
  await expect.poll(() => pane(page, 'arcade').innerText()).toContain('arcade stopped');
  const menu = pane(page, 'rapier').getByLabel('Engine');
  await menu.focus();
  await expect.poll(() => menu.locator('option').allTextContents()).toEqual(ALL.filter((name) => name !== 'arcade'));

  await page.route(/havok.*\.wasm$/i, (route) => route.abort());
  await page.goto(`${url}?panes=box2d`);
  await expectRunning(page, ['box2d']);
  await pane(page, 'box2d').getByLabel('Engine').selectOption('havok');
  await expect.poll(() => pane(page, 'box2d').innerText()).toContain('Cannot switch to havok');
  expect(await pane(page, 'box2d').getByLabel('Engine').inputValue()).toBe('box2d');
});

test('going back past a change of engine shows the past that was shown', async () => {
  const page = await newPage();
  await visitAt(page, '?panes=box2d&step=40', game('angularVelocity: 1, linearVelocity: [1, -6]'));
  await expectStep(page, 40);
  const early = await crates(page);
  await takeSteps(page, 10);
  await pane(page, 'box2d').getByLabel('Engine').selectOption('box2d3');
  await expectRunning(page, ['box2d3']);
  await takeSteps(page, 20);
  const late = await crates(page);

  await page.getByLabel('Timeline').fill('40');
  await expect.poll(() => crates(page)).toEqual(early);
  await expectRunning(page, ['box2d']);
  await page.getByLabel('Timeline').fill('70');
  await expect.poll(() => crates(page)).toEqual(late);
  await expectRunning(page, ['box2d3']);
});

test('a backend that fails to load says so in its pane while the others run, and reset tries again', async () => {
  const page = await newPage();
  await page.route(/physx.*\.wasm$/, (route) => route.abort());
  await visit(page, file('level.json', level(3, 1)));
  await expect
    .poll(() => paneStates(page))
    .toEqual(['jolt running', 'physx failed', 'rapier running', 'havok running']);
  expect(await pane(page, 'physx').innerText()).toContain('physx failed to load');
  await expect.poll(() => currentStep(page)).toBeGreaterThan(5);

  await page.unrouteAll();
  await press(page, 'Reset');
  await expectRunning(page, NAMES_3D);
});

test('step=N in the address runs the scene to that step, and pauses', async () => {
  const page = await newPage();
  await visitAt(page, '?step=130', game('linearVelocity: [0.6, 0]'));
  await expectCrates(page, { step: 130, x: expect.closeTo(1.3, 3) });
  expect(await page.locator('#pause').innerText()).toBe('Play');
});
