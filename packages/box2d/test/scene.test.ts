import { Shapes } from '@anyphys/core';
import { afterEach, describe, expect, it } from 'vitest';
import { box2d } from '../src/index.js';

afterEach(() => box2d.shutdown());

const cube = Shapes.box(1, 1);
const weightless = () => box2d.createScene({ gravity: [0, 0] });
const run = (scene, steps) => {
  for (let step = 0; step < steps; step++) scene.step();
};

async function sceneWithFloor(settings = {}) {
  const scene = await box2d.createScene(settings);
  scene.createBody({ type: 'static', shape: Shapes.box(100, 1), position: [0, -0.5] });
  return scene;
}

describe('shapes', () => {
  it('stack with no gap for the skin', async () => {
    const scene = await sceneWithFloor();
    const boxes = Array.from({ length: 10 }, (_, k) => scene.createBody({ shape: cube, position: [0, k + 0.5] }));
    run(scene, 300);
    expect(Math.abs(boxes[9].getPosition().y - 9.5)).toBeLessThan(0.025);
  });

  it.each([
    [
      'a triangle 2 mm across',
      [
        [0, 0],
        [0.002, 0],
        [0, 0.002],
      ],
    ],
    [
      'a sliver',
      [
        [-1, 0],
        [1, 0],
        [0, 0.001],
      ],
    ],
    [
      'a box with a 1 mm chamfer',
      [
        [-1, 0],
        [1, 0],
        [1, 0.999],
        [0.999, 1],
        [-1, 1],
      ],
    ],
  ])('keep their size: %s', async (_, points) => {
    const scene = await sceneWithFloor();
    const body = scene.createBody({ shape: Shapes.polygon(points), position: [0, 0.5] });
    run(scene, 120);
    expect(Math.abs(body.getPosition().y)).toBeLessThan(0.02);
  });

  it.each([1, -1])('include the ends of a chain, from side %i', async (side) => {
    const scene = await weightless();
    scene.createBody({
      type: 'static',
      shape: Shapes.chain([
        [0, 0],
        [0, 3 * side],
      ]),
    });
    const ball = scene.createBody({
      shape: Shapes.circle(0.5),
      position: [0, -2 * side],
      linearVelocity: [0, 3 * side],
    });
    run(scene, 60);
    expect(ball.getPosition().y).toBeCloseTo(-0.5 * side, 1);
  });
});

describe('whole turns', () => {
  it('do not unwind when a limit is put on a hinge', async () => {
    const scene = await weightless();
    const wheel = scene.createBody({ shape: cube, angularVelocity: 4 * Math.PI });
    const hinge = scene.createJoint({ type: 'hinge', bodyB: wheel });
    run(scene, 60);
    wheel.setAngularVelocity(0);
    hinge.setLimits({ min: -1, max: 1 });
    run(scene, 10);
    expect(wheel.getAngle()).toBeCloseTo(0, 3);
  });

  it('do not spin welded bodies that are teleported across ±π', async () => {
    const scene = await weightless();
    const [a, b] = [0, 0.5].map((rotation) => scene.createBody({ shape: cube, rotation }));
    scene.createJoint({ type: 'fixed', bodyA: a, bodyB: b });
    a.setRotation(3);
    b.setRotation(3.5);
    run(scene, 10);
    expect([a.getAngle(), b.getAngle()]).toEqual([expect.closeTo(3, 3), expect.closeTo(3.5 - 2 * Math.PI, 3)]);
  });

  it('do not coarsen the angle of a body that spins for long', async () => {
    const scene = await weightless();
    const wheel = scene.createBody({ shape: cube, angularVelocity: 90 });
    run(scene, 30_000);
    const before = wheel.getAngle();
    wheel.setAngularVelocity(0.06);
    run(scene, 10);
    expect(wheel.getAngle() - before).toBeCloseTo(0.01, 3);
  });
});

it('takes a kinematic body further than Box2D moves one in a step', async () => {
  const scene = await box2d.createScene();
  const platform = scene.createBody({ type: 'kinematic', shape: Shapes.box(4, 1) });
  platform.moveTo([50, 0], Math.PI);
  scene.step();
  const box = scene.createBody({ shape: cube, position: [50, 2] });
  run(scene, 90);
  expect(box.getPosition().y).toBeCloseTo(1, 1);
});

it('replays exactly after its memory has grown', async () => {
  const scene = await sceneWithFloor({ maxBodies: 30_000 });
  for (let k = 1; k < 20; k++) scene.createBody({ shape: cube, position: [k / 9, 1.1 * k] });
  run(scene, 30);
  const snapshot = scene.snapshot();
  run(scene, 60);
  const expected = scene.checksum();
  for (let k = 0; k < 25_000; k++)
    scene.createBody({ shape: cube, position: [2 * (k % 200), 50 + 2 * Math.floor(k / 200)] });
  scene.step();
  expect(scene.stats().engineBytes).toBeGreaterThan(11 << 20);
  scene.restore(snapshot);
  run(scene, 60);
  expect(scene.checksum()).toBe(expected);
});

it("hands out the binding's own objects", async () => {
  const scene = await weightless();
  const body = scene.createBody({ shape: cube, position: [3, 4], mass: 5 });
  const hinge = scene.createJoint({ type: 'hinge', bodyB: body, limits: { min: -1, max: 2 } });
  const world = scene.native();
  expect(world).toBeInstanceOf(world.Box2D.b2World);
  expect([scene.native(body).GetPosition().y, scene.native(body).GetMass()]).toEqual([4, 5]);
  expect(scene.native(hinge).GetUpperLimit()).toBe(2);
});

it("ends a force after one step, even one that was given to the binding's own body", async () => {
  const scene = await weightless();
  const body = scene.createBody({ shape: cube, mass: 1 });
  run(scene, 2);
  const { b2Vec2 } = scene.native('module');
  scene.native(body).ApplyForceToCenter(new b2Vec2(60, 0), true);
  run(scene, 5);
  expect(body.getLinearVelocity().x).toBeCloseTo(1, 5);
});

it('knows every awake body among many sleepers, whatever woke it', async () => {
  const scene = await sceneWithFloor();
  for (let k = 0; k < 400; k++) scene.createBody({ shape: cube, position: [2 * k, 100], sleeping: true });
  let seed = 7;
  const pick = (count) => {
    seed = (seed * 48271) % 2147483647;
    return seed % count;
  };
  const drop = () => scene.createBody({ shape: cube, position: [pick(12) * 1.2, 0.5 + pick(4)] });
  const bodies = Array.from({ length: 24 }, drop);
  const changes = [
    (body) => body.setPosition([pick(12) * 1.2, 0.5 + pick(4)]),
    (body) => body.applyImpulse([pick(9) - 4, 3]),
    (body) => body.sleep(),
    (body) => body.colliders[0].setFilter({ group: -pick(2) }),
    (body, other) => other !== body && scene.createJoint({ type: 'distance', bodyA: body, bodyB: other }),
    () => scene.joints[0]?.dispose(),
    (body) => {
      body.dispose();
      bodies[bodies.indexOf(body)] = drop();
    },
  ];
  for (let round = 0; round < 200; round++) {
    for (let k = pick(3); k >= 0; k--) changes[pick(changes.length)](bodies[pick(24)], bodies[pick(24)]);
    for (let step = pick(80); step >= 0; step--) {
      scene.step();
      expect(bodies.filter((body) => body.sleeping === scene.native(body).IsAwake())).toEqual([]);
    }
  }
});
