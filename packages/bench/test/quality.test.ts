import { type PhysicsScene, type PhysicsSettings, Shapes } from '@anyphys/core';
import { rapier } from '@anyphys/rapier';
import { describe, expect, it } from 'vitest';
import { play } from '../src/internal/index.js';
import { Observer } from '../src/quality/observer.js';
import type { Findings } from '../src/quality/types.js';
import { judge } from '../src/quality/verdict.js';

/** Watches two seconds of a scene with a floor 10 m wide. `meddle` stands in for an engine's fault, half way through. */
async function watch(
  setup: (scene: PhysicsScene) => void,
  meddle?: (scene: PhysicsScene) => void,
  settings?: PhysicsSettings,
) {
  const scene = await rapier.createScene(settings);
  const scale = scene.unitsPerMeter;
  const down = Math.sign(scene.getGravity().y);
  scene.createBody({
    type: 'static',
    shape: Shapes.box(10 * scale, scale, 10 * scale),
    position: [0, 0.5 * down * scale],
  });
  setup(scene);
  const observer = new Observer(scene, {}, 120);
  const update = () => scene.stepCount === 59 && meddle?.(scene);
  await play({ scene, update }, 120, undefined, observer);
  const { findings } = observer.finish([]);
  scene.dispose();
  return findings;
}

function tower(scene: PhysicsScene) {
  const size = scene.unitsPerMeter;
  const up = -Math.sign(scene.getGravity().y);
  for (let level = 0; level < 4; level++) {
    scene.createBody({
      name: `box ${level}`,
      shape: Shapes.box(size, size, size),
      position: [0, up * size * (level + 0.5)],
    });
  }
}

describe('watching a run', () => {
  it('does not take a crate for a stack on what lies inside it', async () => {
    const { stack } = await watch((scene) => {
      const colliders = [-1, 1].flatMap((side) => [
        { shape: Shapes.box(0.2, 2, 2), offset: [side, 0] },
        { shape: Shapes.box(2, 0.2, 2), offset: [0, side] },
      ]);
      scene.createBody({ colliders, position: [0, 1.1] });
      scene.createBody({ shape: Shapes.box(0.4, 0.4, 0.4), position: [0, 0.8] });
    });
    expect(stack).toBeNull();
  });

  it('finds a stack by itself, and sees that it stands', async () => {
    const { stack, lost, jointStretch } = await watch(tower);
    expect({ lost, jointStretch }).toEqual({ lost: 0, jointStretch: null });
    expect(stack).toEqual({ bodies: 3, fallen: 0, sank: expect.closeTo(0, 1), drifted: expect.closeTo(0, 1) });
  });

  it('measures drift in metres, in a pixel game with Y down', async () => {
    const settings = { dimensions: 2, unitsPerMeter: 100, gravity: [0, 981] } as const;
    const { stack } = await watch(tower, (scene) => scene.findBody('box 3')?.setPosition([20, -350]), settings);
    expect(stack).toMatchObject({ bodies: 3, fallen: 0, drifted: expect.closeTo(0.2, 1) });
  });

  it('sees whether a body turned', async () => {
    expect((await watch(tower)).turned).toBe(false);
    expect((await watch(tower, (scene) => scene.findBody('box 3')?.setRotation(Math.PI / 2))).turned).toBe(true);
  });

  it('counts the bodies that fell', async () => {
    expect((await watch(tower, (scene) => scene.findBody('box 1')?.dispose())).stack).toMatchObject({
      bodies: 2,
      fallen: 2,
    });
  });

  it('counts a body that goes through the floor, but not one that goes over the edge', async () => {
    const { lost } = await watch((scene) => {
      const shape = Shapes.sphere(0.3);
      scene.createBody({ shape, position: [0, 1], collidesWith: 0 });
      scene.createBody({ shape, position: [4, 0.3], linearVelocity: [5, 0] });
      scene.createBody({ shape, position: [2, 1], sensor: true });
    });
    expect(lost).toBe(1);
  });

  it('names a lost body, with the step and the place at which it met the floor', async () => {
    const { culprits } = await watch((scene) => {
      const velocity = { linearVelocity: [1, -6, 0], gravityScale: 0, linearDamping: 0 };
      scene.createBody({
        name: 'ghost',
        shape: Shapes.sphere(0.3),
        position: [2, 3.05, 1],
        collidesWith: 0,
        ...velocity,
      });
    });
    const position = { x: expect.closeTo(2 + 3.05 / 6), y: expect.closeTo(0), z: expect.closeTo(1) };
    expect(culprits.lost).toEqual([{ label: '"ghost" (body 1)', bodies: [1], step: 31, position }]);
  });

  it('names the body that left a stack first, and the place that it left', async () => {
    const { culprits } = await watch(tower, (scene) => scene.findBody('box 2')?.setPosition([4, 0.5]));
    expect(culprits.collapse.map(({ label }) => label)).toEqual(['"box 2" (body 3)', '"box 3" (body 4)']);
    expect(culprits.collapse[0]).toMatchObject({ step: 60, position: { x: 0, y: 2.5, z: 0 } });
  });

  it('does not count a pendulum that hangs through the floor', async () => {
    const { lost } = await watch((scene) => {
      const bodyB = scene.createBody({
        shape: Shapes.sphere(0.3),
        position: [3, 0],
        collidesWith: 0,
        linearDamping: 2,
      });
      scene.createJoint({ type: 'hinge', bodyB, anchor: [0, 0] });
    });
    expect(lost).toBe(0);
  });

  it.each([
    [{ type: 'hinge', anchor: [0, 5] }, 2],
    [{ type: 'distance', anchor: [0, 5], limits: { min: 0, max: 1.5 } }, 1.5],
  ] as const)('measures the stretch of %j', async (joint, stretch) => {
    const scene = await rapier.createScene();
    const bodyB = scene.createBody({ shape: Shapes.sphere(0.3), position: [0, 4] });
    scene.createJoint({ ...joint, bodyB });
    const observer = new Observer(scene, {}, 1);
    bodyB.setPosition([0, 2]);
    observer.afterFrame(1);
    const { jointStretch, culprits } = observer.findings([]);
    expect(jointStretch).toBeCloseTo(stretch);
    const label = `the ${joint.type} joint between the world and body 0`;
    expect(culprits.joints).toEqual([{ label, bodies: [0], step: 1, position: { x: 0, y: 5, z: 0 } }]);
    scene.dispose();
  });
});

describe('judging a run against its rivals', () => {
  const sound: Findings = {
    dynamicBodies: 200,
    lost: 0,
    stack: null,
    mustStand: false,
    jointStretch: 0.01,
    turned: false,
    checks: [],
    steps: 100,
    culprits: { collapse: [], lost: [], joints: [], rotation: [] },
  };
  const withFallen = (fallen: number, mustStand = false) => ({
    ...sound,
    mustStand,
    stack: { bodies: 100, fallen, sank: 0, drifted: 0 },
  });
  const flaws = (own: Findings, rival: Findings) => judge(own, [own, rival]).flaws.join();

  it('blames a collapse that another backend avoids', () => {
    expect(flaws(withFallen(80), withFallen(0))).toBe('its stack collapsed (80 of 100 fell)');
    expect(flaws(withFallen(5), withFallen(0))).toBe('');
  });

  it('excuses a stack that falls everywhere, unless the scene says it should stand', () => {
    expect(judge(withFallen(90), [withFallen(90), withFallen(60)])).toMatchObject({ stack: null, flaws: [] });
    expect(flaws(withFallen(60, true), withFallen(90, true))).toContain('collapsed');
  });

  it('blames a backend without rotation only in a scene where bodies turn', () => {
    expect(flaws({ ...sound, turned: null }, { ...sound, turned: true })).toContain('cannot turn');
    expect(flaws({ ...sound, turned: null }, sound)).toBe('');
  });

  it('blames only the losses and stretch that a rival avoids', () => {
    const leaky = { ...sound, lost: 10, jointStretch: 0.5 };
    expect(flaws(leaky, sound)).toBe('it lost 10 bodies through the floor,its joints came apart by 50.0 cm');
    expect(flaws(leaky, { ...leaky, lost: 9, jointStretch: 0.2 })).toBe('');
  });
});
