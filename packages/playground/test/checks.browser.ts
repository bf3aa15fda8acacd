import { expect, test } from 'vitest';
import { BACKEND_NAMES as ALL, NAMES_3D } from '../../../test/backends.js';
import { useChromium } from '../../../test/browser/chromium.js';
import { FULL_MATRIX } from '../../../test/matrix.js';
import { currentStep, expectRunning, file, level, paneStates, press, visit, visitAt } from './page.js';

const newPage = useChromium();

test('the comparison measures a module in this browser, and its report can be saved', async () => {
  const module = `import { Shapes } from '@anyphys/core';
    export default { setup: (scene) => scene.createBody({ shape: Shapes.sphere(1), gravityScale: 0 }) };`;
  const page = await newPage();
  await visit(page, file('ball.mjs', module));
  await expectRunning(page, NAMES_3D);
  await page.route(/rapier-.*\.js$/, (route) => route.abort());
  await press(page, 'Compare');
  await page.getByLabel('Prefer').selectOption('size');
  await page.getByLabel('Steps').selectOption('60');
  await page.getByLabel('Repeats').selectOption('1');
  await press(page, 'Run');

  const report = page.frameLocator('iframe');
  // Havok's download is the smallest of those that loaded.
  expect(await report.locator('h1').innerText()).toBe('Use havok');
  const row = (name: string) => report.getByRole('row').filter({ hasText: name }).first().innerText();
  expect(await row('physx')).toMatch(/\d ms.*\d\.\d MB/s);
  expect(await row('box2d')).toContain('lacks 3D');
  expect(await row('rapier')).toMatch(/failed: .*fetch/i);
  expect(await report.locator('dl').innerText()).toContain('Chrome');

  const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Save report').click()]);
  expect(download.suggestedFilename()).toBe('comparison.html');

  await report.locator('h1').click();
  await page.keyboard.press('Escape');
  await expect.poll(() => page.getByRole('dialog').count()).toBe(0);
});

test('Stop keeps what a comparison or the suite has found so far', async () => {
  const module = `import { Shapes } from '@anyphys/core';
    export function setup(scene) {
      scene.createBody({ shape: Shapes.sphere(1), gravityScale: 0 });
      const { name } = scene.backend;
      if (globalThis.document) return;
      // Each backend has one turn to warm up, and one for each timed run.
      const turns = (globalThis.turns ??= []);
      if (turns.at(-1) !== name) turns.push(name);
      if (turns.length > ${2 * NAMES_3D.length + 1}) { console.log('hung'); for (;;); }
    }`;
  const page = await newPage();
  await visitAt(page, '?panes=jolt&step=0', file('slow.mjs', module));
  await expectRunning(page, ['jolt']);
  await press(page, 'Compare');
  await page.getByLabel('Steps').selectOption('60');
  await page.getByLabel('Repeats').selectOption('10');
  await Promise.all([page.waitForEvent('console', (line) => line.text() === 'hung'), press(page, 'Run')]);
  await press(page, 'Stop');
  const status = () => page.getByRole('dialog').getByRole('status').innerText();
  await expect.poll(status).toMatch(/^Stopped\. The report has 1 timed run of each backend\.$/);
  const rows = page.frameLocator('iframe').getByRole('row');
  for (const name of NAMES_3D) expect(await rows.filter({ hasText: name }).first().innerText()).toMatch(/\d [mµ]s/);
  await press(page, 'Close');

  await press(page, 'Conformance');
  await page.getByRole('dialog').getByLabel('Backend').selectOption('box2d');
  await press(page, 'Run');
  await page.locator('.matrix .passed').first().waitFor();
  await press(page, 'Stop');
  await expect.poll(status).toMatch(/^Stopped: [1-9]\d* passed, 0 failed/);
  expect(await page.locator('.matrix .passed').count()).toBeGreaterThan(0);
  await expect.poll(() => page.workers()).toEqual([]);
});

test('the conformance suite runs in this browser, and leaves the panes running', async () => {
  const page = await newPage();
  await visit(page, file('level.json', level(2, 1)));
  await expectRunning(page, ALL);
  await press(page, 'Conformance');
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Backend').selectOption('box2d');
  if (!FULL_MATRIX) await dialog.getByLabel('Topic').selectOption('loading');
  await press(page, 'Run');
  await expect.poll(() => dialog.getByRole('status').innerText()).toContain('Finished');
  expect(await dialog.getByRole('listitem').allInnerTexts()).toEqual([]);
  expect(await dialog.getByRole('status').innerText()).toMatch(
    FULL_MATRIX ? /\d{3} passed, 0 failed/ : /: [1-9] passed, 0 failed/,
  );
  expect(await dialog.getByRole('row', { name: 'loading' }).innerText()).toMatch(/([1-9]\d*)\/\1/);

  const step = await currentStep(page);
  await press(page, 'Close');
  await expect.poll(() => currentStep(page)).toBeGreaterThan(step + 5);
  expect(await paneStates(page)).toEqual(ALL.map((name) => `${name} running`));
});

test('closing the dialog ends a comparison that has hung', async () => {
  const module = 'export function setup() { while (!globalThis.document); }';
  const page = await newPage();
  await visit(page, file('hang.mjs', module));
  await expectRunning(page, NAMES_3D);
  await press(page, 'Compare');
  await press(page, 'Run');
  await expect.poll(() => page.getByRole('dialog').innerText()).toContain('jolt: warming up');
  expect(page.workers()).toHaveLength(1);
  await press(page, 'Close');
  await expect.poll(() => page.workers()).toEqual([]);
});

test.each([
  ['a rejected promise', "Promise.reject(new Error('no map'))"],
  ['a timer that throws', "setTimeout(() => { throw new Error('no map'); })"],
])('%s in a module is shown, and stops a comparison', async (_, fault) => {
  const page = await newPage();
  // The error is expected, so it must not fail the test.
  page.removeAllListeners('pageerror');
  await visit(page, file('late.mjs', `export function setup() { ${fault}; }`));
  await expect.poll(() => page.locator('#problem').innerText()).toContain('no map');
  await press(page, 'Compare');
  await press(page, 'Run');
  await expect.poll(() => page.getByRole('dialog').getByRole('status').innerText()).toMatch(/It stopped: .*no map/);
});
