// What this adapter does beyond translating calls.
import { Shapes } from '@anyphys/core';
import { afterEach, describe, expect, it } from 'vitest';
import { RESULT } from '../src/imports.js';
import { rapier } from '../src/index.js';

afterEach(() => rapier.shutdown());

const cube = Shapes.box(1, 1, 1);

function run(scene, steps, afterEachStep = () => {}) {
  for (let step = 0; step < steps; step++) {
    scene.step();
    afterEachStep();
  }
}

async function withFloor(settings = {}) {
  const scene = await rapier.createScene(settings);
  scene.createBody({ type: 'static', shape: Shapes.box(200, 1, 200), position: [0, -0.5, 0] });
  return scene;
}

describe('a sleeper', () => {
  it('that is made on the floor stays asleep, and does not sink when it wakes', async () => {
    const scene = await withFloor();
    const box = scene.createBody({ shape: cube, position: [0, 0.5, 0], sleeping: true });
    run(scene, 5, () => expect(box.sleeping).toBe(true));
    box.wake();
    run(scene, 20, () => expect(box.getPosition().y).toBeGreaterThan(0.495));
  });

  it('is pushed by a slow kinematic body from the first touch', async () => {
    const scene = await withFloor();
    const box = scene.createBody({ shape: cube, position: [0, 0.5, 0] });
    const pusher = scene.createBody({ type: 'kinematic', shape: cube, position: [-1.2, 0.6, 0] });
    run(scene, 90);
    expect(box.sleeping).toBe(true);
    pusher.setLinearVelocity([0.5, 0, 0]);
    run(scene, 60, () => expect(box.getPosition().x - pusher.getPosition().x).toBeGreaterThan(0.99));
  });
});

describe('a distance joint', () => {
  it('keeps its minimum from whichever side the body comes, and lets it go again', async () => {
    const scene = await rapier.createScene({ gravity: [0, 0, 0] });
    const ball = scene.createBody({ shape: Shapes.sphere(0.1), position: [2, 0, 0] });
    const joint = scene.createJoint({
      type: 'distance',
      bodyB: ball,
      frameA: {},
      frameB: {},
      limits: { min: 1, max: 3 },
    });
    for (const [x, y, z] of [
      [1, 0, 0],
      [-1, 0, 0],
      [0, 0.6, -0.8],
    ]) {
      ball.setPosition([2 * x, 2 * y, 2 * z]);
      ball.setLinearVelocity([-2 * x, -2 * y, -2 * z]);
      run(scene, 60);
      expect(joint.getValue()).toBeCloseTo(1, 2);
      ball.setLinearVelocity([x, y, z]);
      run(scene, 60);
      expect(joint.getValue()).toBeCloseTo(2, 1);
    }
  });
});

it('leaves a 2D pile in its plane, with its friction', async () => {
  const scene = await withFloor({ dimensions: 2 });
  const wedge = Shapes.convexMesh([-0.5, -0.3, 0, 0.6, -0.4, 0, 0.1, 0.5, 0]);
  const bodies = Array.from({ length: 30 }, (_, k) =>
    scene.createBody({ shape: k % 2 ? wedge : cube, position: [(k % 3) * 1.5, 1 + k], rotation: k }),
  );
  run(scene, 900);
  for (const body of bodies) {
    const { api, set, handle } = scene.native(body);
    api.rawrigidbodyset_rbTranslation(set, handle, RESULT);
    expect(scene.native().imports.result[2]).toBe(0);
    expect(body.sleeping).toBe(true);
  }
});

it('does not lose the memory that it grew by when it is rolled back', async () => {
  const scene = await withFloor();
  const snapshot = scene.snapshot();
  const sizes = Array.from({ length: 5 }, () => {
    scene.restore(snapshot);
    for (let k = 0; k < 2000; k++)
      scene.createBody({ shape: cube, position: [(k % 40) * 2, 0.5, Math.floor(k / 40) * 2] });
    run(scene, 2);
    return scene.native().api.memory.buffer.byteLength;
  });
  expect(sizes[4]).toBe(sizes[1]);
});

it('keeps a panic inside its scene', async () => {
  const [broken, sound] = [await withFloor(), await withFloor()];
  const [lost, kept] = [broken, sound].map((scene) => scene.createBody({ shape: cube, position: [0, 2, 0] }));
  const { api, set, handle } = broken.native(lost);
  lost.dispose();
  expect(() => api.rawrigidbodyset_rbMass(set, handle)).toThrow(WebAssembly.RuntimeError);
  expect(() => broken.step()).toThrow(expect.objectContaining({ code: 'engine-fault' }));
  run(sound, 120);
  expect(kept.getPosition().y).toBeCloseTo(0.5, 2);
});
