// Where the adapter makes up for Box2D v3, beyond what the conformance suite asks.
import { Shapes } from '@anyphys/core';
import { afterEach, describe, expect, it } from 'vitest';
import { box2d3 } from '../src/index.js';

afterEach(() => box2d3.shutdown());

const cube = Shapes.box(1, 1);
const weightless = (settings = {}) => box2d3.createScene({ gravity: [0, 0], ...settings });
const run = (scene, steps) => {
  for (let step = 0; step < steps; step++) scene.step();
};

async function sceneWithFloor(settings = {}) {
  const scene = await box2d3.createScene(settings);
  scene.createBody({ type: 'static', shape: Shapes.box(100, 1), position: [0, -0.5] });
  return scene;
}

it.each([20, -90, 500])('a body that spins at %i rad/s turns by all of that', async (spin) => {
  const scene = await weightless();
  const wheel = scene.createBody({ shape: cube, angularVelocity: spin });
  run(scene, 6);
  expect(Math.cos(wheel.getAngle() - spin / 10)).toBeCloseTo(1, 6);
});

it.each([1, 3, 7, 40])('damping is exponential with %i substeps', async (velocityIterations) => {
  const scene = await weightless({ solver: { velocityIterations } });
  const body = scene.createBody({ shape: cube, linearVelocity: [10, 0], linearDamping: 3 });
  run(scene, 60);
  expect(body.getLinearVelocity().x).toBeCloseTo(10 * Math.exp(-3), 3);
});

it.each([0, 0.04, 0.08, 0.12])('a rope reports the whole jerk, with %f m more slack', async (slack) => {
  const scene = await weightless();
  const bodyB = scene.createBody({ shape: cube, mass: 2, position: [1, 0], linearVelocity: [10, 0] });
  const rope = scene.createJoint({ type: 'distance', bodyB, anchor: [0, 0], limits: { min: 0, max: 2 + slack } });
  let impulse = 0;
  for (let step = 0; step < 20; step++) {
    scene.step();
    impulse += rope.getReactionForce().x / 60;
  }
  expect(impulse).toBeCloseTo(2 * (bodyB.getLinearVelocity().x - 10), 2);
  expect(impulse).toBeLessThan(-19.9);
});

describe('ccd bodies', () => {
  const shapes = { box: Shapes.box(0.1, 0.1), circle: Shapes.circle(0.05), capsule: Shapes.capsule(0.03, 0.2) };
  const pairs = Object.keys(shapes).flatMap((a) => Object.keys(shapes).map((b) => [a, b]));
  async function shoot(a, b, desc = {}) {
    const scene = await weightless();
    const left = scene.createBody({
      shape: shapes[a],
      position: [-4.1, 0],
      linearVelocity: [200, 0],
      ccd: true,
      mass: 1,
    });
    const right = scene.createBody({
      shape: shapes[b],
      position: [4, 0],
      linearVelocity: [-200, 0],
      ccd: true,
      mass: 1,
      ...desc,
    });
    return { scene, left, right };
  }

  it.each(pairs)('meet head on: a %s and a %s', async (a, b) => {
    const { scene, left, right } = await shoot(a, b);
    run(scene, 4);
    expect(left.getPosition().x).toBeLessThan(right.getPosition().x);
  });

  it('meet when one is still', async () => {
    const { scene, right } = await shoot('box', 'box', { linearVelocity: [0, 0] });
    run(scene, 5);
    expect(right.getLinearVelocity().x).toBeGreaterThan(95);
  });

  it.each(Object.keys(shapes))('a %s stops at a thin dynamic wall at full speed', async (name) => {
    const scene = await weightless();
    const wall = scene.createBody({ shape: Shapes.box(0.05, 4), position: [12, 0], mass: 1000 });
    const bullet = scene.createBody({ shape: shapes[name], linearVelocity: [490, 0], ccd: true, mass: 1 });
    run(scene, 10);
    expect(bullet.getPosition().x).toBeLessThan(wall.getPosition().x);
  });

  it('lose no ground when they just miss, or may not collide', async () => {
    const miss = await shoot('circle', 'circle', { position: [4, 0.13] });
    const ghost = await shoot('circle', 'circle');
    ghost.scene.setPairCollides(ghost.left, ghost.right, false);
    for (const { scene, left } of [miss, ghost]) {
      run(scene, 3);
      expect(left.getPosition().x).toBeCloseTo(5.9, 3);
    }
  });
});

it('a body that is put to sleep does not freeze one that slides on it', async () => {
  const scene = await sceneWithFloor();
  const base = scene.createBody({ shape: Shapes.box(20, 1), position: [0, 0.5] });
  const slider = scene.createBody({ shape: cube, position: [0, 1.5], friction: 0, linearVelocity: [2, 0] });
  run(scene, 10);
  base.sleep();
  run(scene, 10);
  expect(slider.getLinearVelocity().x).toBeCloseTo(2, 2);
});

it.each([1, -1])('the ends of a chain are solid, from side %i', async (side) => {
  for (const shape of [Shapes.circle(0.5), cube]) {
    const scene = await weightless();
    const points = [0, 3 * side].map((y) => [0, y]);
    scene.createBody({ type: 'static', shape: Shapes.chain(points) });
    const body = scene.createBody({ shape, position: [0, -2 * side], linearVelocity: [0, 3 * side] });
    run(scene, 60);
    expect(body.getPosition().y).toBeCloseTo(-0.5 * side, 1);
  }
});

it('a triangle 2 mm across keeps its size', async () => {
  const scene = await sceneWithFloor();
  const shape = Shapes.polygon([0, 1, 2].map((k) => [0.002 * (k & 1), 0.001 * (k & 2)]));
  const body = scene.createBody({ shape, position: [0, 0.5] });
  run(scene, 120);
  expect(Math.abs(body.getPosition().y)).toBeLessThan(0.01);
});

it('takes a kinematic body further than Box2D moves one in a step', async () => {
  const scene = await box2d3.createScene();
  const platform = scene.createBody({ type: 'kinematic', shape: Shapes.box(4, 1) });
  platform.moveTo([50, 0], Math.PI);
  scene.step();
  const box = scene.createBody({ shape: cube, position: [50, 2] });
  run(scene, 90);
  expect(box.getPosition().y).toBeCloseTo(1, 1);
});

it('replays exactly after its memory has grown', async () => {
  const scene = await sceneWithFloor();
  for (let k = 1; k < 20; k++) scene.createBody({ shape: cube, position: [k / 9, 1.1 * k] });
  run(scene, 30);
  const snapshot = scene.snapshot();
  run(scene, 60);
  const expected = scene.checksum();
  for (let k = 0; k < 5000; k++)
    scene.createBody({ shape: cube, position: [2 * (k % 200), 50 + 2 * Math.floor(k / 200)] });
  scene.step();
  expect(scene.stats().engineBytes).toBeGreaterThan(2 << 20);
  scene.restore(snapshot);
  run(scene, 60);
  expect(scene.checksum()).toBe(expected);
});
