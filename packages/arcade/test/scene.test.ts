import { Shapes } from '@anyphys/core';
import { afterEach, describe, expect, it } from 'vitest';
import { arcade, createArcade } from '../src/index.js';

afterEach(() => arcade.shutdown());

const cube = Shapes.box(1, 1);
const run = (scene, steps) => {
  for (let step = 0; step < steps; step++) scene.step();
};

async function sceneWithFloor() {
  const scene = await arcade.createScene();
  scene.createBody({ type: 'static', shape: Shapes.box(100, 1), position: [0, -0.5] });
  return scene;
}

describe('tiles', () => {
  const cases = [0.3, 2.17, 15, 60].flatMap((speed) => [0.1, 1].map((tile) => [speed, tile]));

  it.each(cases)('never catch a box that lands and runs at %f m/s on tiles of %f m', async (speed, tile) => {
    const scene = await arcade.createScene();
    for (let x = -1; x < 2 * speed + 2; x += tile) {
      scene.createBody({ type: 'static', shape: Shapes.box(tile, tile), position: [x, -tile / 2] });
    }
    const box = scene.createBody({ shape: Shapes.box(0.3, 0.3), position: [0, 1], linearVelocity: [speed, -20] });
    run(scene, 120);
    expect(box.getLinearVelocity().x).toBeCloseTo(speed, 5);
    expect(box.getPosition().x).toBeCloseTo(2 * speed, 4);
    expect(box.getPosition().y).toBeCloseTo(0.15, 5);
  });

  it('never catch a box that is pressed to a wall of them, in pixels with Y down', async () => {
    const scene = await arcade.createScene({ unitsPerMeter: 100, gravity: [0, 980] });
    for (let y = -32; y < 600; y += 16)
      scene.createBody({ type: 'static', shape: Shapes.box(16, 16), position: [16, y] });
    const box = scene.createBody({ shape: Shapes.box(16, 16) });
    for (let step = 0; step < 60; step++) {
      box.setLinearVelocity([200, box.getLinearVelocity().y]);
      scene.step();
    }
    expect(box.getLinearVelocity().y).toBeCloseTo(980, 1);
    expect(box.getPosition().x).toBeCloseTo(0, 3);
  });
});

describe('separation', () => {
  it('takes the axis of least penetration, and the velocity on it', async () => {
    const scene = await arcade.createScene({ gravity: [0, 0] });
    scene.createBody({ type: 'static', shape: cube });
    const box = scene.createBody({ shape: cube, position: [0.8, 0.3], linearVelocity: [-1, 0.6] });
    scene.step();
    expect(box.getPosition()).toEqual({ x: expect.closeTo(1, 5), y: expect.closeTo(0.31, 5), z: 0 });
    expect(box.getLinearVelocity()).toEqual({ x: 0, y: expect.closeTo(0.6, 5), z: 0 });
  });

  it('holds up 200 boxes that get heavier towards the top', async () => {
    const scene = await sceneWithFloor();
    const boxes = Array.from({ length: 200 }, (_, k) =>
      scene.createBody({ shape: cube, position: [0, 199.5 - k], mass: 2000 - 10 * k }),
    );
    run(scene, 120);
    expect(boxes[0].getPosition().y).toBeCloseTo(199.5, 3);
    expect(boxes[0].getLinearVelocity().y).toBeCloseTo(0, 5);
  });

  it('stops a row of boxes at a wall', async () => {
    const scene = await sceneWithFloor();
    scene.createBody({ type: 'static', shape: cube, position: [10, 0.5] });
    const boxes = [0, 2, 4, 6].map((x) => scene.createBody({ shape: cube, position: [x, 0.5] }));
    for (let step = 0; step < 240; step++) {
      boxes[0].applyForce([10, 0]);
      scene.step();
    }
    expect(boxes.map((box) => box.getPosition().x)).toEqual([6, 7, 8, 9].map((x) => expect.closeTo(x, 3)));
  });

  it('does not lift a compound with a box jammed in its jaws', async () => {
    const scene = await sceneWithFloor();
    const jaws = (gap) => Shapes.compound([0, gap].map((y) => ({ shape: cube, offset: [0, y] })));
    const outer = scene.createBody({ shape: jaws(1.8), position: [0, 0.5] });
    scene.createBody({ shape: cube, position: [0, 1.4] });
    run(scene, 120);
    // The box is 0.2 m too tall for the jaws.
    expect(Math.abs(outer.getPosition().y - 0.5)).toBeLessThan(0.2);
  });
});

it('carries a stack on a moving platform', async () => {
  const scene = await arcade.createScene();
  scene.createBody({ type: 'kinematic', shape: Shapes.box(4, 1), linearVelocity: [2, 1] });
  const boxes = [1, 2].map((y) => scene.createBody({ shape: cube, position: [0, y] }));
  run(scene, 60);
  expect(boxes[1].getPosition()).toEqual({ x: expect.closeTo(2, 3), y: expect.closeTo(3, 3), z: 0 });
});

it('refuses options, since it has none', () => {
  expect(() => createArcade({ build: 'simd' })).toThrow(expect.objectContaining({ code: 'invalid-argument' }));
});
