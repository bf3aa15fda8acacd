import type { PhysicsBody } from '@anyphys/core';
import { toArray } from '@anyphys/core/math';
import { check, topic } from '../harness/case.js';
import { expectAbove, expectEqual, expectNear, expectTrue, expectVector } from '../support/expect.js';
import { all, RODS, ROTATION, SLEEPING } from '../support/needs.js';
import { collect } from '../support/recording.js';
import { CUBE, cube } from '../support/shapes.js';
import { G, runFor, runSteps, runUntilAsleep } from '../support/stepping.js';
import { tolerance } from '../tolerances.js';

/** Ways to take the floor from under a body. */
const UNDERMINE: Record<string, (floor: PhysicsBody) => unknown> = {
  disposed: (floor) => floor.dispose(),
  moved: (floor) => floor.setPosition([0, -50]),
  shrunk: (floor) => floor.colliders[0].setShape(cube(0.1)),
  disabled: (floor) => Object.assign(floor, { enabled: false }),
  'made intangible': (floor) => Object.assign(floor, { canCollide: false }),
  'made a sensor': (floor) => Object.assign(floor.colliders[0], { sensor: true }),
  refiltered: (floor) => floor.colliders[0].setFilter({ collidesWith: 0 }),
  'left without a collider': (floor) => floor.colliders[0].dispose(),
};

const PUSHES: Record<string, (box: PhysicsBody) => void> = {
  'an impulse': (box) => box.applyImpulse([0, 3]),
  'a force': (box) => box.applyForce([0, 180]),
  'a velocity': (box) => box.setLinearVelocity([0, 3]),
  'a teleport': (box) => box.setPosition([0, 2]),
  'a gravity scale': (box) => Object.assign(box, { gravityScale: -1 }),
};

export const sleeping = topic('sleeping', [
  check('a resting body falls asleep and stays put, unless it may not', SLEEPING, async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    const box = scene.createBody({ shape: CUBE, position: [0, 1] });
    const restless = scene.createBody({ shape: CUBE, position: [5, 1], canSleep: false });
    runUntilAsleep(box);
    const position = toArray(box.getPosition());
    runFor(scene, 3);
    expectEqual(toArray(box.getPosition()), position, 'the position');
    expectEqual(toArray(box.getLinearVelocity()), [0, 0, 0], 'the velocity');
    expectEqual([box.sleeping, restless.sleeping, scene.bodies[0].sleeping], [true, false, false], 'sleeping');
    expectEqual([scene.stats().awakeBodies, scene.movedBodies.includes(box)], [1, false], 'what is awake');
    box.canSleep = false;
    restless.canSleep = true;
    runUntilAsleep(restless);
    expectEqual(box.sleeping, false, 'sleeping, once forbidden');
  }),

  check('a body made asleep hangs until woken, then lands and sleeps', SLEEPING, async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    const box = scene.createBody({ shape: CUBE, position: [0, 5], sleeping: true });
    const [wakes, sleeps] = [collect(scene, 'wake'), collect(box, 'sleep')];
    runFor(scene, 1);
    expectVector(box.getPosition(), [0, 5, 0], tolerance.rounding, 'the position while asleep');
    box.wake();
    expectEqual(box.sleeping, false, 'sleeping');
    runFor(scene, 5);
    expectNear(box.getPosition().y, 0.5, tolerance.rest, 'y');
    expectEqual([box.sleeping, wakes, sleeps], [true, [box], [box]], 'sleeping, the wakes and the sleeps');
  }),

  check('sleep() stops a body dead', SLEEPING, async ({ createScene }) => {
    const scene = await createScene();
    const box = scene.createBody({ shape: CUBE, linearVelocity: [3, 0] });
    runFor(scene, 0.5);
    box.sleep();
    const position = box.getPosition();
    runFor(scene, 0.5);
    expectVector(box.getPosition(), position, tolerance.rounding, 'the position');
    box.wake();
    runFor(scene, 1);
    expectVector(box.getLinearVelocity(), [0, -G, 0], tolerance.velocity, 'the velocity after waking');
  }),

  check('sleep() does not last while another body pushes', SLEEPING, async ({ createScene }) => {
    for (const type of ['dynamic', 'kinematic'] as const) {
      // Already touching, about to, and a little way off.
      for (const gap of [0, 0.1, 0.2]) {
        const scene = await createScene({ gravity: [0, 0, 0] });
        const pusher = scene.createBody({ type, shape: CUBE });
        const row = [1, 2].map((x) => scene.createBody({ shape: CUBE, position: [x + gap, 0] }));
        scene.on('control', () => pusher.setLinearVelocity([1, 0]));
        runSteps(scene, 5);
        for (const box of row) box.sleep();
        runFor(scene, 1);
        const what = `${gap} m ahead of a ${type} body`;
        expectAbove(row[0].getPosition().x, 1.8, `x of a box that slept ${what}`);
        expectAbove(row[1].getPosition().x, 2.8, `x of the box behind one that slept ${what}`);
        scene.dispose();
      }
    }
  }),

  check('sleep() does not last while a joint pulls', all(SLEEPING, RODS), async ({ createScene }) => {
    const scene = await createScene({ gravity: [0, 0, 0] });
    const [tug, barge] = [3, 0].map((x) => scene.createBody({ shape: CUBE, position: [x, 0] }));
    scene.createJoint({ type: 'distance', bodyA: tug, bodyB: barge });
    scene.on('control', () => tug.setLinearVelocity([1, 0]));
    runSteps(scene, 5);
    barge.sleep();
    runFor(scene, 1);
    expectAbove(barge.getPosition().x, 0.8, 'x');
    expectNear(tug.getPosition().x - barge.getPosition().x, 3, tolerance.rest, 'the length');
  }),

  check('a joint holds if one end sleeps as it is made', all(SLEEPING, RODS), async ({ createScene }) => {
    for (const type of ['dynamic', 'kinematic'] as const) {
      const scene = await createScene({ gravity: [0, 0, 0] });
      const post = scene.createBody({ type, shape: CUBE });
      runFor(scene, 3);
      const box = scene.createBody({ shape: CUBE, position: [3, 0] });
      for (const y of [3, 6, 9]) scene.createBody({ shape: CUBE, position: [0, y], canSleep: false });
      scene.step();
      scene.createJoint({ type: 'distance', bodyA: post, bodyB: box });
      if (type === 'dynamic') post.sleep();
      box.sleep();
      runSteps(scene, 5);
      box.setLinearVelocity([1, 0]);
      runFor(scene, 1);
      expectNear(box.getPosition().x - post.getPosition().x, 3, tolerance.rest, `the length to a ${type} body`);
      scene.dispose();
    }
  }),

  check('any push wakes a sleeper', SLEEPING, async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    for (const [name, push] of Object.entries(PUSHES)) {
      const box = scene.createBody({ shape: CUBE, position: [0, 0.5] });
      runUntilAsleep(box);
      const asleepAt = box.getPosition().y;
      push(box);
      runFor(scene, 0.25);
      expectTrue(!box.sleeping && box.getPosition().y > asleepAt + 0.2, `${name} to wake and lift it`);
      box.dispose();
    }
  }),

  check('a torque wakes a sleeper', all(SLEEPING, ROTATION), async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const box = scene.createBody({ shape: CUBE, mass: 6, sleeping: true });
    runFor(scene, 1, () => box.applyTorque(2));
    expectNear(box.getAngularVelocity().z, 2, tolerance.velocity);
  }),

  check('a change of gravity wakes a sleeper', SLEEPING, async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const box = scene.createBody({ shape: CUBE });
    runUntilAsleep(box);
    scene.setGravity([0, -10]);
    runFor(scene, 1);
    expectNear(box.getLinearVelocity().y, -10, tolerance.velocity);
  }),

  ...Object.entries(UNDERMINE).map(([name, undermine]) =>
    check(`a sleeping stack falls when its floor is ${name}`, SLEEPING, async ({ sceneWithFloor }) => {
      const scene = await sceneWithFloor({}, { gravity: [0, -10] });
      const boxes = [0.5, 1.5].map((y) => scene.createBody({ shape: CUBE, position: [5, y] }));
      runUntilAsleep(...boxes);
      const heights = boxes.map((box) => box.getPosition().y);
      undermine(scene.bodies[0]);
      runFor(scene, 1);
      for (const [i, box] of boxes.entries()) {
        expectNear(box.getLinearVelocity().y, -10, tolerance.velocity, `the vy of box ${i}`);
        expectNear(heights[i] - box.getPosition().y, 5, tolerance.fall, `the fall of box ${i}`);
      }
    }),
  ),

  check('a sleeper falls when the sleeper under it is disposed or teleported', SLEEPING, async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    const [bottom, middle, top] = [0.5, 1.5, 2.5].map((y) => scene.createBody({ shape: CUBE, position: [0, y] }));
    runUntilAsleep(bottom, middle, top);
    bottom.dispose();
    runUntilAsleep(middle, top);
    expectNear(middle.getPosition().y, 0.5, tolerance.rest, "the middle box's y");
    middle.setPosition([5, 0.5]);
    runFor(scene, 1.5);
    expectNear(top.getPosition().y, 0.5, tolerance.rest, "the top box's y");
  }),

  check('a sleeper that a joint wakes falls with the body that woke it', all(SLEEPING, RODS), async (context) => {
    const scene = await context.createScene();
    const [bodyA, bodyB] = [0, 3].map((x) => scene.createBody({ shape: CUBE, position: [x, 0] }));
    scene.createJoint({ type: 'distance', bodyA, bodyB });
    for (const box of [bodyA, bodyB]) box.sleep();
    runSteps(scene, 2);
    bodyA.wake();
    runFor(scene, 1);
    for (const box of [bodyA, bodyB]) expectNear(box.getLinearVelocity().y, -G, tolerance.velocity, `body ${box.id}`);
  }),

  check('a body made or teleported into a sleeper pushes it out', SLEEPING, async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const boxes = [0, 5, 10].map((y) => scene.createBody({ shape: CUBE, position: [0, y], sleeping: true }));
    const intruder = scene.createBody({ type: 'kinematic', shape: CUBE, position: [-9, 0] });
    scene.step();
    intruder.setPosition([-0.7, 0]);
    scene.createBody({ type: 'static', shape: CUBE, position: [-0.7, 5] });
    scene.createBody({ type: 'static', position: [-0.7, 10] }).addCollider({ shape: CUBE });
    runFor(scene, 1);
    for (const box of boxes) expectAbove(box.getPosition().x, 0.3 - tolerance.rest.absolute, `the x of body ${box.id}`);
  }),

  check('a body falls if its support goes just as it would have slept', SLEEPING, async ({ createScene }) => {
    const scene = await createScene();
    const table = scene.createBody({ type: 'static', shape: CUBE });
    const box = scene.createBody({ shape: CUBE, position: [0, 1] });
    let lastAwake = scene.snapshot();
    for (let step = 0; step < 300 && !box.sleeping; step++) {
      lastAwake = scene.snapshot(lastAwake);
      scene.step();
    }
    scene.restore(lastAwake);
    table.dispose();
    runFor(scene, 0.5);
    expectNear(box.getLinearVelocity().y, -G / 2, tolerance.velocity);
  }),

  check('a body that runs into a sleeper wakes it', SLEEPING, async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const [struck, rammed] = [0, 5].map((y) => scene.createBody({ shape: CUBE, position: [0, y], sleeping: true }));
    const wakes = collect(scene, 'wake');
    scene.createBody({ shape: CUBE, position: [-2, 0], linearVelocity: [4, 0] });
    scene.createBody({ type: 'kinematic', shape: CUBE, position: [-2, 5], linearVelocity: [2, 0] });
    runFor(scene, 1);
    for (const box of [struck, rammed]) expectNear(box.getLinearVelocity().x, 2, tolerance.collision, `body ${box.id}`);
    expectEqual(wakes, [struck, rammed], 'the wakes');
  }),

  check('writing what a body already has wakes nothing', SLEEPING, async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    const box = scene.createBody({ shape: CUBE, position: [0, 0.5] });
    runUntilAsleep(box);
    const [checksum, wakes] = [scene.checksum(), collect(scene, 'wake')];
    scene.setGravity(scene.getGravity());
    for (const body of scene.bodies) {
      const [collider] = body.colliders;
      const { type, gravityScale, linearDamping, fixedRotation, ccd, canSleep, enabled, canCollide } = body;
      const { friction, restitution, density, sensor } = collider;
      Object.assign(body, { type, gravityScale, linearDamping, fixedRotation, ccd, canSleep, enabled, canCollide });
      Object.assign(collider, { friction, restitution, density, sensor });
      body.setPosition(body.getPosition());
      body.setRotation(body.getRotation());
      body.setLinearVelocity(body.getLinearVelocity());
      body.setAngularVelocity(body.getAngularVelocity());
      collider.setFilter(collider.getFilter());
      collider.setShape(collider.shape);
      collider.setLocalPose(collider.getLocalPose());
    }
    runSteps(scene, 2);
    expectEqual([box.sleeping, wakes.length, scene.checksum()], [true, 0, checksum]);
  }),

  check('changes elsewhere, listeners and sensors leave a sleeper asleep', SLEEPING, async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    const box = scene.createBody({ shape: CUBE, position: [0, 0.5] });
    runUntilAsleep(box);
    const wakes = collect(box, 'wake');
    collect(scene, 'contactEnter');
    scene.createBody({ type: 'static', shape: cube(3), sensor: true });
    const stranger = scene.createBody({ shape: CUBE, position: [9, 1] });
    runFor(scene, 0.5);
    stranger.dispose();
    runSteps(scene, 2);
    expectEqual([box.sleeping, wakes.length], [true, 0]);
  }),

  check("turning off a sleeper's own canCollide leaves it asleep", SLEEPING, async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    const box = scene.createBody({ shape: CUBE, position: [0, 0.5] });
    runUntilAsleep(box);
    box.canCollide = false;
    runFor(scene, 1);
    expectEqual(box.sleeping, true, 'sleeping');
    expectNear(box.getPosition().y, 0.5, tolerance.rest, 'y');
  }),
]);
