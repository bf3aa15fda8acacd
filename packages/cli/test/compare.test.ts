import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { anyphys, file, folder, game, level } from './command.js';

const brief = ['--steps', '5', '--repeats', '1'];

async function compareJson(...args: string[]) {
  const { code, stdout, stderr } = await anyphys('compare', ...brief, '--json', ...args);
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  return JSON.parse(stdout);
}

it('measures a file on all four engines, and says what Box2D lacks', async () => {
  const output = await compareJson(
    file('my level.json', level()),
    '--backends',
    'jolt,physx,box2d,rapier',
    '--prefer',
    'size',
  );
  expect(Object.keys(output)).toEqual(['results', 'recommendation']);
  const [jolt, physx, box2d, rapier] = output.results;
  expect(box2d).toEqual({ scene: 'my level.json', backend: 'box2d', status: 'unsupported', message: 'box2d lacks 3D' });
  for (const result of [jolt, physx, rapier]) {
    expect(result).toMatchObject({ status: 'ok', steps: 5, bodies: 2, quality: { lost: 0, flaws: [] } });
    expect(result.frameMs.p95).toBeGreaterThanOrEqual(result.frameMs.median);
    expect(result.downloadBytes).toBeGreaterThan(300_000);
    expect(result.engineBytes).toBeGreaterThan(0);
  }
  expect([jolt.build, rapier.build]).toEqual(['simd', 'simd']);
  const [smallest] = [jolt, physx, rapier].sort((a, b) => a.downloadBytes - b.downloadBytes);
  expect(output.recommendation.backend).toBe(smallest.backend);
});

it('prints a table for each scene, recommends a backend that runs both, and writes the page', async () => {
  const scenes = [file('solid.json', level()), file('flat.json', level({ dimensions: 2 }))];
  const options = ['--backends', 'box2d,jolt', '--prefer', 'size', '--html', 'new folder/report.html'];
  const { code, stdout, stderr } = await anyphys('compare', ...scenes, ...brief, ...options);
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  expect(stdout).toMatch(/backend +build +median +p95 +load +download +memory +quality/);
  expect(stdout).toContain('Recommendation: jolt');
  expect(stdout).toContain('On flat.json alone, box2d wins.');
  expect(stdout).toContain(join('new folder', 'report.html'));
  const page = readFileSync(join(folder, 'new folder/report.html'), 'utf8');
  expect(page).toContain('Use <span>jolt</span>');
  expect(page.match(/<circle/g)).toHaveLength(3);
});

it('gives a module fresh state for each run, and keeps its prints out of the JSON', async () => {
  const noisy = `console.log('hello'); console.error('oops'); process.stdout.write('{'); process.send?.(null);
    for (const ball of balls) ball.applyForce([1, 0]);`;
  const { results } = await compareJson(file('noisy game.mjs', game(noisy)), '--backends', 'box2d');
  expect(results).toMatchObject([{ status: 'ok', bodies: 1 }]);
});

it.each([
  ['throws', "throw new Error('no ammo')", 'no ammo'],
  ['exits', 'process.exit(7)', 'its process crashed (exit code 7)'],
  [
    'throws later',
    "return new Promise(() => setTimeout(() => { throw new Error('too late'); }))",
    'crashed (too late)',
  ],
  ['leaves a rejected promise', "Promise.reject(new Error('no map'))", 'unhandled promise rejection (no map)'],
  ['hangs', 'for (;;);', 'it hung'],
])('reports a run that %s, and goes on with the other backend', async (_, fault, message) => {
  const scene = file('faulty.mjs', game(`if (scene.backend.name === 'rapier') { ${fault} }`));
  const { results, recommendation } = await compareJson(scene, '--backends', 'rapier,box2d', '--timeout', '10');
  expect(results).toMatchObject([{ status: 'failed', message: expect.stringContaining(message) }, { status: 'ok' }]);
  expect(recommendation.backend).toBe('box2d');
});

it('rules out a backend whose stack collapses, though it is the smallest', async () => {
  const scene = file(
    'tower.mjs',
    `export const settings = { dimensions: 2 };
    export function setup(scene) {
      scene.createBody({ type: 'static', shape: { type: 'box', size: [50, 1, 1] }, position: [0, -0.5] });
      for (let y = 0.5; y < 4; y++) scene.createBody({ shape: { type: 'box', size: [1, 1, 1] }, position: [0, y] });
    }
    export function update(scene) {
      if (scene.backend.name === 'box2d' && scene.stepCount === 0) scene.bodies[1].setPosition([10, 0.5]);
    }`,
  );
  const { recommendation } = await compareJson(
    scene,
    '--backends',
    'box2d,rapier',
    '--prefer',
    'size',
    '--steps',
    '60',
  );
  expect(recommendation.backend).toBe('rapier');
  expect(recommendation.reasons).toContain('box2d is ruled out: on tower.mjs its stack collapsed (3 of 3 fell).');
});

it('takes a backend from a module, under its path if its name is taken', async () => {
  const plain = file(
    'plain.mjs',
    "import { createRapier } from '@anyphys/rapier'; export default createRapier({ build: 'plain' });",
  );
  const { results } = await compareJson(file('level.json', level()), '--backends', `./${plain},rapier`);
  expect(results).toMatchObject([
    { backend: './plain.mjs', build: 'plain', downloadBytes: expect.any(Number) },
    { backend: 'rapier', build: 'simd' },
  ]);
});
