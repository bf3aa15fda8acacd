import { box2d } from '@anyphys/box2d';
import { nullBackend } from '@anyphys/core';
import { jolt } from '@anyphys/jolt';
import { rapier } from '@anyphys/rapier';
import { expect, it } from 'vitest';
import { type BenchScene, compare, createTrial, sceneFromModule, standardScenes } from '../src/index.js';
import { play, withScene } from '../src/internal/index.js';
import { runChecks } from '../src/quality/checks.js';

const named = (wanted: string) => standardScenes.find(({ name }) => name === wanted) as BenchScene;

it.each([
  ['pyramid', 1240, 1, 0],
  ['pyramid-2d', 5050, 1, 0],
  ['convex-vs-mesh', 484, 1, 0],
  ['balls', 7600, 400, 0],
  ['tumbler-2d', 45 * 45 + 1, 0, 1],
  ['joint-grid-2d', 9993, 7, 19_800],
  ['ragdolls', 36 * 11, 1, 360],
  ['sensors', 200, 1001, 0],
])('%s has %i dynamic bodies, %i others and %i joints', async (name, dynamic, others, joints) => {
  const { scene } = await named(name).open(nullBackend);
  const moving = scene.bodies.filter(({ type }) => type === 'dynamic').length;
  expect([moving, scene.bodies.length - moving, scene.joints.length]).toEqual([dynamic, others, joints]);
  scene.dispose();
});

it.each(standardScenes)('$name runs on a real engine', async (source) => {
  await withScene(source.requires.dimensions === 2 ? box2d : jolt, source, async (live) => {
    await play(live, 2);
    expect(live.scene.movedBodies.length).toBeGreaterThan(0);
  });
});

it('keeps the sleeping world asleep', async () => {
  await withScene(jolt, named('sleeping-world'), async (live) => {
    await play(live, 60);
    expect(live.scene.stats().awakeBodies).toBe(50);
  });
});

it('keeps the fountain at 600 bodies', async () => {
  await withScene(jolt, named('spawning'), async (live) => {
    await play(live, 70);
    expect(live.scene.bodies.length).toBe(601);
  });
});

it('says what a backend lacks', async () => {
  await expect(withScene(box2d, named('pyramid'), async () => {})).rejects.toMatchObject({
    code: 'unsupported',
    message: 'box2d lacks 3D',
  });
});

it.each([jolt, rapier])('passes the checks of the driving scene on $name', async (backend) => {
  await withScene(backend, named('driving'), async (live) => {
    await play(live, 600);
    expect((await runChecks(live)).map(({ passed }) => passed)).toEqual([true, true, true]);
    for (let step = 0; step < 180; step++) {
      live.update({ throttle: 1, steer: 0 });
      live.scene.step();
    }
    expect((await runChecks(live)).map(({ passed }) => passed)).toEqual([true, false, true]);
  });
});

it('rules out a backend that fails a check of a module, and gives the message of one that throws', async () => {
  const checks = {
    'has joint forces': (scene) => Boolean(scene.joints[0].getReactionForce()),
    'has a body': async (scene) => scene.bodies.length === 1,
  };
  const setup = (scene) => scene.createJoint({ type: 'ball', bodyB: scene.createBody({}) });
  const scenes = [await sceneFromModule('game', () => ({ setup, checks }))];
  const { results, recommendation } = await compare({
    scenes,
    backends: [rapier, jolt],
    createTrial,
    steps: 2,
    repeats: 1,
  });
  expect(results.map(({ quality }) => Object.values(quality.checks))).toEqual([
    [false, true],
    [true, true],
  ]);
  expect(recommendation.backend).toBe('jolt');
  expect(recommendation.reasons.join()).toMatch(/rapier is ruled out.*"has joint forces".*jointForces/);
  await expect(sceneFromModule('game', () => ({ setup, checks: { fast: true } }))).rejects.toThrow("checks['fast']");
});
