import { Shapes } from '@anyphys/core';
import { afterEach, describe, expect, it } from 'vitest';
import { physx } from '../src/index.js';

const scenes = [];
afterEach(() => {
  for (const scene of scenes.splice(0)) scene.dispose();
});

async function createScene(settings) {
  const scene = await physx.createScene({ gravity: [0, -10, 0], ...settings });
  scenes.push(scene);
  return scene;
}

function addFloor(scene, width = 100) {
  return scene.createBody({ type: 'static', shape: Shapes.box(width, 1, width), position: [0, -0.5, 0] });
}

function run(scene, steps) {
  for (let step = 0; step < steps; step++) scene.step();
}

describe("PhysX's own objects", () => {
  it('come wrapped in the classes of the binding', async () => {
    const scene = await createScene();
    const floor = addFloor(scene);
    const ball = scene.createBody({ shape: Shapes.sphere(0.5), position: [1, 2, 3], mass: 4 });
    const hinge = scene.createJoint({ type: 'hinge', bodyB: ball });
    const rod = scene.createJoint({ type: 'distance', bodyB: ball, anchor: [1, 5, 3] });
    scene.step();
    expect(scene.native().getGravity().y).toBe(-10);
    expect(scene.native(floor).getGlobalPose().p.y).toBe(-0.5);
    expect(scene.native(ball).getMass()).toBe(4);
    expect(scene.native(hinge).getTwistAngle()).toBeCloseTo(0, 3);
    expect(scene.native(rod).getMaxDistance()).toBeCloseTo(3, 5);
  });

  it("hold no shape in PhysX's query trees", async () => {
    const scene = await createScene();
    const floor = addFloor(scene);
    const before = scene.native().getSceneQueryStaticTimestamp();
    floor.setPosition([0, -3, 0]);
    addFloor(scene);
    scene.step();
    expect(scene.native().getSceneQueryStaticTimestamp()).toBe(before);
  });
});

describe('what the adapter makes up for', () => {
  it('lands cylinders on a very large box', async () => {
    const scene = await createScene();
    addFloor(scene, 1000);
    const shape = Shapes.cylinder(0.3, 0.2);
    const wheels = Array.from({ length: 20 }, (_, i) => scene.createBody({ shape, position: [i, 1 + 0.1 * i, 0] }));
    run(scene, 120);
    for (const wheel of wheels) expect(wheel.getPosition().y).toBeCloseTo(0.1, 2);
  });

  it('keeps the shape of a very thin hull', async () => {
    const scene = await createScene();
    const corners = [-2, 0, -2, 2, 0, -2, 2, 0, 2, -2, 0, 2, 0, -0.001, 0];
    scene.createBody({ type: 'static', shape: Shapes.convexMesh(corners) });
    const balls = [-1.8, 1.8].flatMap((x) =>
      [-1.8, 1.8].map((z) => scene.createBody({ shape: Shapes.sphere(0.1), position: [x, 0.2, z] })),
    );
    run(scene, 60);
    for (const ball of balls) expect(ball.getPosition().y).toBeCloseTo(0.1, 2);
  });

  it('turns a body that has one free axis by its moment about that axis, after a teleport too', async () => {
    const scene = await createScene({ gravity: [0, 0, 0] });
    const body = scene.createBody({ shape: Shapes.sphere(1), inertia: [2, 4, 8], fixedRotation: { x: true, z: true } });
    const spinUp = () => {
      body.setAngularVelocity([0, 0, 0]);
      body.applyTorque([60, 60, 60]);
      scene.step();
      return body.getAngularVelocity().y;
    };
    expect(spinUp()).toBeCloseTo(1 / 4, 4);
    body.setRotation(Math.PI / 2);
    expect(spinUp()).toBeCloseTo(1 / 2, 4);
  });

  it('holds a level rod with a motor at its end', async () => {
    const scene = await createScene();
    const rod = scene.createBody({ shape: Shapes.box(2, 0.1, 0.1), position: [1, 0, 0], mass: 1, canSleep: false });
    const hinge = scene.createJoint({ type: 'hinge', bodyB: rod, anchor: [0, 0, 0], motor: { velocity: 0 } });
    run(scene, 60);
    expect(Math.abs(hinge.getValue())).toBeLessThan(0.02);
  });

  it('gives a sleeper its scaled gravity again when a collision wakes it', async () => {
    const scene = await createScene();
    const shape = Shapes.sphere(0.5);
    const balloon = scene.createBody({ shape, gravityScale: -0.5, sleeping: true });
    scene.createBody({ shape, position: [-2, 0, 0], linearVelocity: [4, 0, 0], gravityScale: 0 });
    run(scene, 60);
    const before = balloon.getLinearVelocity().y;
    run(scene, 60);
    expect(balloon.getLinearVelocity().y - before).toBeCloseTo(5, 2);
  });
});

describe("PhysX's limits", () => {
  it('refuses one material too many, and takes it once another is unused', async () => {
    const scene = await createScene({ maxBodies: 70_000 });
    const shape = Shapes.sphere(0.1);
    const add = (i) => scene.createBody({ type: 'static', shape, position: [i % 300, 0, i / 300], friction: i / 1e5 });
    const bodies = Array.from({ length: 65_000 }, (_, i) => add(i));
    expect(() => add(65_000)).toThrow(expect.objectContaining({ code: 'capacity' }));
    expect(scene.bodies).toHaveLength(65_000);
    bodies[0].dispose();
    add(65_000);
    scene.step();
  });

  it('rolls back across a growth of the memory, which 100,000 bodies cause', async () => {
    const scene = await createScene({ maxBodies: 100_001 });
    addFloor(scene, 1000);
    const shape = Shapes.box(1, 1, 1);
    const add = (i) => scene.createBody({ shape, position: [2 * (i % 320) - 320, 0.5, 2 * Math.floor(i / 320) - 320] });
    add(0).setAngularVelocity([3, 4, 5]);
    const snapshot = scene.snapshot();
    run(scene, 30);
    const expected = scene.checksum();
    for (let i = 1; i < 100_000; i++) add(i);
    run(scene, 3);
    expect(scene.stats().engineBytes).toBeGreaterThan(64 * 2 ** 20);
    expect(scene.bodies.at(-1).getPosition().y).toBeCloseTo(0.5, 3);
    scene.restore(snapshot);
    run(scene, 30);
    expect(scene.checksum()).toBe(expected);
  });
});
