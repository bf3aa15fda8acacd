import { Shapes } from '@anyphys/core';
import { describe, expect, it } from 'vitest';
import { addFloor, createScene, run } from './rig.js';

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
  it('parts overlaps fast enough that a pyramid of 100 rows keeps every box in its place', async () => {
    const scene = await createScene({ dimensions: 2 });
    addFloor(scene, 200);
    const shape = Shapes.box(1, 1);
    const places = Array.from({ length: 100 }, (_, row) =>
      Array.from({ length: 100 - row }, (_, i) => [i + row / 2 - 49.5, row + 0.5]),
    ).flat();
    const boxes = places.map((position) => scene.createBody({ shape, position }));
    run(scene, 60);
    expect(boxes.filter((box, i) => Math.abs(box.getPosition().x - places[i][0]) > 0.5).length).toBe(0);
  });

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

  it('keeps the spin of a tilted plank that has one locked axis', async () => {
    const scene = await createScene({ gravity: [0, 0, 0] });
    const plank = scene.createBody({
      shape: Shapes.box(2, 0.5, 0.3),
      rotation: [0.3, 0.2, 0.4, 0.8],
      fixedRotation: { x: true },
      angularVelocity: [0, 2, 0],
    });
    run(scene, 300);
    const { x, y, z } = plank.getAngularVelocity();
    expect(Math.hypot(x, y - 2, z)).toBeLessThan(0.02);
  });

  it('turns a body that has one locked axis by its tensor in the free plane', async () => {
    const scene = await createScene({ gravity: [0, 0, 0] });
    const eighthAboutX = [Math.sin(Math.PI / 8), 0, 0, Math.cos(Math.PI / 8)];
    const body = scene.createBody({ inertia: [3, 2, 4], rotation: eighthAboutX, fixedRotation: { x: true } });
    body.applyTorque([60, 60, 0]);
    scene.step();
    // In Y and Z the tensor is [3, -1; -1, 3].
    const { x, y, z } = body.getAngularVelocity();
    expect(Math.hypot(x, y - 3 / 8, z - 1 / 8)).toBeLessThan(1e-3);
  });

  it('holds a body still in the narrowest of cones', async () => {
    const scene = await createScene();
    const bodyB = scene.createBody({ shape: Shapes.box(1, 0.5, 0.3), position: [1, 0, 0], rotation: [3, 2, 1, 9] });
    scene.createJoint({ type: 'ball', bodyB, anchor: [0, 0, 0], axis: [1, 0, 0], swing: 1e-5 });
    run(scene, 120);
    const { x, y, z } = bodyB.getPosition();
    expect(Math.hypot(x - 1, y, z)).toBeLessThan(0.01);
  });

  it.each([
    { type: 'spring', anchor: [0, 5, 0], stiffness: 5, damping: 3 },
    { type: 'slider', axis: [0, 1, 0], motor: { position: 0, stiffness: 5, damping: 3 } },
  ])('lets a load on a soft $type sleep only once it has settled', async (joint) => {
    const scene = await createScene();
    const bodyB = scene.createBody({ shape: Shapes.sphere(0.5), mass: 2 });
    scene.createJoint({ ...joint, bodyB });
    run(scene, 900);
    expect(bodyB.sleeping).toBe(true);
    expect(Math.abs(bodyB.getPosition().y + 4)).toBeLessThan(0.02);
  });

  it.each([
    [true, false],
    [false, true],
  ])('parts two bodies whose joints have collideConnected %s and %s', async (...flags) => {
    const scene = await createScene();
    const bodyA = addFloor(scene);
    const bodyB = scene.createBody({ shape: Shapes.sphere(0.5), position: [0, 0.5, 0] });
    for (const collideConnected of flags) {
      scene.createJoint({ type: 'slider', bodyA, bodyB, axis: [0, 1, 0], collideConnected });
    }
    run(scene, 60);
    expect(bodyB.getPosition().y).toBeLessThan(-4);
  });
});
