import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import { arcade } from '@anyphys/arcade';
import { Shapes } from '@anyphys/core';
import { connectInspector } from '@anyphys/inspector';
import { physx } from '@anyphys/physx';
import { build, type Rolldown } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { ENGINE_NAMES } from '../../../test/backends.js';
import { useChromium } from '../../../test/browser/chromium.js';
import { expectRunning, file, level, pane, press, visit, visitAt, vividPixels } from './page.js';

const newPage = useChromium();

test('a headless game shows its shapes, sleep, contacts and step time', async () => {
  const page = await newPage();
  const { port } = await visit(page, '--listen');
  await expect.poll(() => page.innerText('main')).toContain('Waiting for a game');

  const scene = await physx.createScene({ unitsPerMeter: 100 });
  onTestFinished(() => scene.dispose());
  scene.createBody({ type: 'static', shape: Shapes.box(2000, 100, 2000), position: [0, -50, 0] });
  scene.createBody({ shape: Shapes.box(200, 200, 200), position: [0, 150, 0] });
  const inspector = await connectInspector(scene, { port });
  const game = pane(page, 'physx');
  await expect.poll(() => game.innerText()).toContain('2 bodies · 1 awake');
  await expect.poll(async () => (await vividPixels(game)).count).toBeGreaterThan(1000);

  for (let step = 0; step < 200; step++) scene.step();
  await expect.poll(() => game.innerText()).toMatch(/step 200.*0 awake · 1 contact.*\d ms/s);
  // The crate is dimmed, which leaves the mark of its contact.
  await expect.poll(async () => (await vividPixels(game)).count).toSatisfy((count: number) => count > 0 && count < 100);

  await page.reload();
  await expect.poll(() => game.innerText()).toMatch(/step 200.*2 bodies/s);
  await page.getByLabel('Scene').selectOption({ label: 'small-pyramid-2d' });
  await expect.poll(() => page.locator('.pane').count()).toBe(ENGINE_NAMES.length);
  scene.step();
  await page.getByLabel('Scene').selectOption({ label: 'Live games' });
  await expect.poll(() => game.innerText()).toContain('step 201');

  await press(page, 'Pause');
  inspector.dispose();
  await expect.poll(() => game.innerText()).toContain('The game has disconnected.');
});

test('a game that joins leaves the open scene alone, and each game has a camera of its own', async () => {
  const page = await newPage();
  const { port } = await visitAt(page, '?panes=box2d&step=0', '--listen', file('level.json', level(2, 1)));
  await expectRunning(page, ['box2d']);

  const flat = await arcade.createScene({ unitsPerMeter: 100, gravity: [0, 980] });
  const deep = await physx.createScene();
  onTestFinished(() => [flat, deep].forEach((scene) => void scene.dispose()));
  flat.createBody({ shape: Shapes.box(200, 200), position: [4000, 3000] });
  deep.createBody({ shape: Shapes.box(2, 2, 2), position: [-500, 0, 300] });
  await connectInspector(flat, { port });
  await page.getByRole('button', { name: 'Watch the live game' }).waitFor();
  await expectRunning(page, ['box2d']);

  await press(page, 'Watch the live game');
  await expectRunning(page, ['arcade']);
  await connectInspector(deep, { port });
  await expectRunning(page, ['arcade', 'physx']);
  for (const name of ['arcade', 'physx']) {
    await expect.poll(async () => (await vividPixels(pane(page, name))).count).toBeGreaterThan(500);
  }
});

test('a bundled game on another port of this machine connects, and outlives the viewer', async () => {
  const entry = fileURLToPath(new URL('browser-game.js', import.meta.url));
  const { output } = (await build({
    configFile: false,
    logLevel: 'error',
    build: { write: false, rolldownOptions: { input: entry, output: { codeSplitting: false } } },
  })) as Rolldown.RolldownOutput;
  expect(output[0].code).not.toMatch(/permessage-deflate/i);
  const server = createServer((_, response) => response.writeHead(200, { 'content-type': 'text/html' }).end());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());

  const [viewer, game] = [await newPage(), await newPage()];
  const view = await visit(viewer, '--listen');
  await game.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/#${view.port}`);
  await game.addScriptTag({ type: 'module', content: output[0].code });
  await expect.poll(() => pane(viewer, 'arcade').innerText()).toMatch(/step [1-9].*1 contact/s);

  await view.stop();
  await expect.poll(() => game.title()).toBe('running alone');
  await expect.poll(() => viewer.innerText('main')).toContain('The viewer has stopped.');
});
