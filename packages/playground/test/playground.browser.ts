import type { PhysicsScene } from '@anyphys/core';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { BACKEND_NAMES as ALL, NAMES_3D } from '../../../test/backends.js';
import { useChromium } from '../../../test/browser/chromium.js';
import {
  currentStep,
  expectRunning,
  file,
  holdAtStart,
  level,
  pane,
  paneStates,
  press,
  visit,
  vividPixels,
} from './page.js';

const newPage = useChromium();

file('parts/crate.ts', "import { Shapes } from '@anyphys/core'; export const crate: object = Shapes.box(2, 2);");

/** A 2D module that hands its scenes to the test. Its crate floats at the origin, unless `desc` says otherwise. */
function game(desc = '', update = ''): string {
  return file(
    'game.mjs',
    `import { PhysicsError } from '@anyphys/core';
    import { crate } from './parts/crate.ts';
    export const settings = { dimensions: 2 };
    let updates = 0;
    export function setup(scene) {
      (globalThis.scenes ??= []).push(scene);
      try { scene.step(-1); } catch (error) { if (!(error instanceof PhysicsError)) throw new Error('two cores'); }
      scene.createBody({ type: 'static', shape: crate, position: [0, -4] });
      scene.createBody({ name: 'crate', shape: crate, gravityScale: 0, canSleep: false, ${desc} });
    }
    export function update(scene) {
      if (updates++ !== scene.stepCount) throw new Error('the script is out of step');
      ${update}
    }`,
  );
}

function crates(page: Page) {
  return page.evaluate(() =>
    (globalThis as unknown as { scenes: PhysicsScene[] }).scenes
      .filter(({ disposed }) => !disposed)
      .map((scene) => ({
        backend: scene.backend.name,
        step: scene.stepCount,
        ...scene.findBody('crate')?.getPosition(),
      })),
  );
}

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
  await visit(page, game('linearVelocity: [0.06, 0]', `if (globalThis.pin && !scene.joints.length) ${hinge};`));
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
  await pane(page, 'rapier').getByLabel('Engine').selectOption('arcade');
  await expect.poll(() => pane(page, 'rapier').innerText()).toContain('Cannot switch to arcade');
  expect(await pane(page, 'rapier').getByLabel('Engine').inputValue()).toBe('rapier');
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
  const { url } = await visit(page, game('linearVelocity: [0.6, 0]'));
  await page.goto(`${url}?step=130`);
  await expectCrates(page, { step: 130, x: expect.closeTo(1.3, 3) });
  expect(await page.locator('#pause').innerText()).toBe('Play');
});
