import { readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { anyphys, file, folder, game } from './command.js';

const brief = ['--steps', '60', '--repeats', '1'];
const read = (name: string) => readFileSync(join(folder, name), 'utf8');

/** A ball drops on a floor, and goes through it on the backend named. */
const dropping = (leaky: string) => `import { Shapes } from '@anyphys/core';
  export const settings = { dimensions: 2, gravity: [0, -10] };
  export function setup(scene) {
    scene.createBody({ type: 'static', shape: Shapes.box(10, 1), position: [0, -0.5] });
    const filter = scene.backend.name === '${leaky}' ? { collidesWith: 0 } : {};
    scene.createBody({ name: '<b>@ball', shape: Shapes.circle(0.2), position: [2, 1.25], ...filter });
  }`;

it('explains a flaw in the terminal, the page and the Markdown', async () => {
  const outputs = ['--html', 'flaw.html', '--markdown', 'flaw.md'];
  const scene = file('my game.mjs', dropping('box2d'));
  const { code, stdout } = await anyphys('compare', scene, ...brief, '--backends', 'box2d,box2d3', ...outputs);
  expect(code).toBe(0);
  expect(stdout).toContain(
    '"<b>@ball" (body 1) was lost in step 30, at (2, 0)\n    anyphys view "my game.mjs" --step 29',
  );
  expect(read('flaw.html')).toContain('<li value="1">&#34;&#60;b&#62;@ball&#34; (body 1) was lost in step 30');
  expect(read('flaw.html').match(/<circle class="spot"/g)).toHaveLength(1);
  expect(read('flaw.md')).toContain('  - `"<b>@ball"` (body 1) was lost in step 30, at (2, 0)');
});

it('exits with 1 on a flaw that the baseline lacks, even with one backend', async () => {
  const run = (leaky: string, ...args: string[]) =>
    anyphys('compare', `./${file('ci.mjs', dropping(leaky))}`, ...brief, '--backends', 'box2d', ...args);
  // As Windows PowerShell saves it.
  file('earlier.json', Buffer.from(`\ufeff${(await run('none', '--json')).stdout}`, 'utf16le'));
  expect(await run('none', '--baseline', 'earlier.json')).toMatchObject({ code: 0, stderr: '' });
  const whole = [join(realpathSync(folder), 'ci.mjs'), ...brief, '--backends', 'box2d', '--baseline', 'earlier.json'];
  expect(await anyphys('compare', ...whole)).toMatchObject({ code: 0, stderr: '' });
  const { code, stdout, stderr } = await run('box2d', '--baseline', 'earlier.json', '--markdown');
  expect({ code, stderr }).toEqual({ code: 1, stderr: 'anyphys: 1 new fault since earlier.json\n' });
  expect(stdout).toMatch(/^## Use box2d.*### New since the baseline\n\n- box2d on .\/ci.mjs: it lost 1 body/s);
  expect((await run('none', '--baseline', 'earlier.json', '--steps', '9')).stderr).toContain('pass --steps 60');
});

it('prints the settings that pass a check, with progress in a log', async () => {
  // One solve a step drops the ball 8 cm too far in a second.
  const check = 'export const checks = { exact: () => Math.abs(balls[0].getPosition().y + 9.81 / 2) < 0.05 };';
  const slow = 'if (scene.stepCount === 0) return new Promise((resolve) => setTimeout(resolve, 200));';
  const scene = file('exact.mjs', `${game(slow)}\n${check}`);
  const { code, stdout, progress } = await anyphys('compare', scene, ...brief, '--backends', 'box2d', '--budget', '30');
  expect(code).toBe(0);
  expect(stdout).toContain('passed 1 check');
  expect(stdout).toMatch(/box2d +\{ substeps: [2-9].* the scene's own have a flaw/);
  expect(progress[0]).toContain('exact.mjs on box2d');
});

it('prints a scoreboard, with what a backend lacks', async () => {
  const rows = ['--only', 'bullet,bullet-with-ccd,energy-drift'];
  const { code, stdout } = await anyphys('scoreboard', 'box2d', 'arcade', ...rows, '--markdown');
  expect(code).toBe(0);
  // Box2D moves a body 2 m in a step at most.
  expect(stdout).toMatch(/^\| Fastest bullet at a wall \(m\/s\) +\| 120 +\| n\/a +\|$/m);
  expect(stdout.trim().split('\n')).toHaveLength(5);
});
