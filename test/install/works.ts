import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { readManifest, root } from '../../scripts/workspaces.mjs';
import { BACKEND_NAMES, ENGINE_NAMES as ENGINES } from '../backends.js';
import { useChromium } from '../browser/chromium.js';
import { startView } from '../browser/view.js';
import { env, runWith } from './game.js';

/** What must work however anyphys was installed in the folder of games/node, with the Node on `shell`'s PATH. */
export function itWorksIn(folder, shell = env) {
  const run = runWith(shell);
  const openPage = useChromium();
  const anyphys = (...args) => run(folder(), 'npx', '--no', '--', 'anyphys', ...args);

  it('a strict TypeScript game compiles, and runs on every engine', async () => {
    await run(folder(), 'npx', '--no', 'tsc');
    expect(JSON.parse(await run(folder(), 'node', 'game.js'))).toEqual(
      ENGINES.map((backend) => ({
        backend,
        crate: expect.closeTo(0.5, 1),
        hero: expect.closeTo(1.2, 1),
        sharesOneCore: true,
      })),
    );
  });

  it('anyphys knows its version', async () => {
    expect((await anyphys('--version')).trim()).toBe(readManifest(root).version);
  });

  it("anyphys compare measures the game's own level", async () => {
    const options = ['--backends', ENGINES.join(), '--steps', '30', '--repeats', '1', '--json'];
    const { results, recommendation } = JSON.parse(await anyphys('compare', 'level.js', ...options));
    expect(results).toMatchObject(ENGINES.map((backend) => ({ backend, status: 'ok' })));
    for (const { downloadBytes } of results) expect(downloadBytes).toBeGreaterThan(50_000);
    expect(ENGINES).toContain(recommendation.backend);
  });

  it('anyphys view plays it on every backend', async () => {
    const view = await startView(['level.js'], folder(), [join(folder(), 'node_modules/.bin/anyphys')], shell);
    onTestFinished(view.stop);
    const page = await openPage();
    await page.goto(view.url);
    await expect
      .poll(() => page.locator('.pane[data-status=running]').count(), { timeout: 60_000 })
      .toBe(BACKEND_NAMES.length);
  });
}
