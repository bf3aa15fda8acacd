import { type PhysicsScene, Shapes } from '@anyphys/core';
import { X, ZERO } from '@anyphys/core/math';
import { check, topic } from '../harness/case.js';
import {
  expectBelow,
  expectEqual,
  expectError,
  expectNear,
  expectRejection,
  expectVector,
  thrownBy,
} from '../support/expect.js';
import { all, FRICTION, HINGES, HULLS } from '../support/needs.js';
import { CUBE, cube } from '../support/shapes.js';
import { G, runFor, runSteps } from '../support/stepping.js';
import { tolerance } from '../tolerances.js';

/** Expects the engine's memory to be no larger after many rounds than after the first few. */
function expectFlatMemory(scene: PhysicsScene, rounds: number, round: (index: number) => void): void {
  const run = (count: number): number => {
    for (let index = 0; index < count; index++) {
      round(index);
      if (index % 100 === 99) scene.step();
    }
    return scene.stats().engineBytes;
  };
  const warm = run(1000);
  expectBelow(run(rounds) - warm, tolerance.memory.absolute, 'the growth in bytes');
}

export const lifetime = topic('lifetime', [
  check('a disposed body throws, and the others go on', async ({ createScene }) => {
    const scene = await createScene({ gravity: [0, -10] });
    const gone = scene.createBody({ shape: CUBE, name: 'gone', userData: 1 });
    const [collider] = gone.colliders;
    scene.step();
    gone.dispose();
    const other = scene.createBody({ shape: CUBE });
    gone.dispose();
    collider.dispose();
    const calls = [
      () => gone.getPosition(),
      () => gone.getLinearVelocity(),
      () => gone.mass,
      () => gone.setPosition(X),
      () => gone.applyImpulse(X),
      () => gone.wake(),
      () => gone.addCollider({ shape: CUBE }),
      () => Object.assign(gone, { enabled: false }),
      () => collider.setShape(cube(2)),
      () => collider.getAabb(),
      () => scene.queries.nearest(gone, other),
      () => scene.setPairCollides(gone, other, false),
    ];
    for (const call of calls) expectError('disposed', call);
    expectEqual([gone.name, gone.userData, gone.disposed, collider.disposed], ['gone', 1, true, true]);
    runFor(scene, 1);
    expectVector(other.getLinearVelocity(), [0, -10, 0], tolerance.velocity, "the other's velocity");
  }),

  check('a body can be disposed with a force or a target pending', async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const [pushed, led] = [scene.createBody({ shape: CUBE }), scene.createBody({ type: 'kinematic', shape: CUBE })];
    pushed.applyForce([100, 0]);
    led.moveTo([0, 1]);
    pushed.dispose();
    led.dispose();
    const heirs = [scene.createBody({ type: 'kinematic' }), scene.createBody({ shape: CUBE })];
    runSteps(scene, 2);
    for (const heir of heirs) expectVector(heir.getPosition(), ZERO, tolerance.rounding);
  }),

  check('a disposed scene throws, and takes its handles with it', async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    const { queries, bodies } = scene;
    scene.dispose();
    scene.dispose();
    bodies[0].dispose();
    expectEqual([scene.disposed, bodies[0].disposed], [true, true]);
    expectError('disposed', () => scene.step());
    expectError('disposed', () => scene.createBody({}));
    expectError('disposed', () => scene.snapshot());
    expectError('disposed', () => queries.overlapPoint(ZERO));
    expectError('disposed', () => bodies[0].getPosition());
  }),

  check('one body more than maxBodies throws capacity, and the rest still step', async ({ createScene }) => {
    const scene = await createScene({ maxBodies: 100 });
    const boxes = Array.from({ length: 100 }, (_, i) => scene.createBody({ shape: CUBE, position: [2 * i, 0] }));
    expectError('capacity', () => scene.createBody({ shape: CUBE }), 'maxBodies');
    boxes[0].dispose();
    boxes[0] = scene.createBody({ shape: CUBE });
    runFor(scene, 1);
    for (const box of boxes) expectNear(box.getLinearVelocity().y, -G, tolerance.velocity);
  }),

  check('too small a maxContacts throws capacity, or is not a limit', async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor({}, { maxContacts: 8 });
    const boxes = Array.from({ length: 40 }, (_, i) => scene.createBody({ shape: CUBE, position: [2 * i - 40, 0.5] }));
    const error = thrownBy(() => runFor(scene, 1));
    if (error === undefined) {
      for (const box of boxes) expectNear(box.getPosition().y, 0.5, tolerance.rest, 'y, with no error thrown');
    } else {
      await expectRejection('capacity', () => Promise.reject(error), 'maxContacts');
    }
  }),

  check('a game that steps on after that error loses no body through the floor', async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor({}, { maxContacts: 8 });
    const boxes = Array.from({ length: 40 }, (_, i) => scene.createBody({ shape: CUBE, position: [2 * i - 40, 0.5] }));
    for (let step = 0; step < 90; step++) thrownBy(() => scene.step());
    for (const box of boxes) expectNear(box.getPosition().y, 0.5, tolerance.rest, 'y');
    for (const box of boxes.slice(1)) box.dispose();
    boxes[0].setLinearVelocity([0, G]);
    runFor(scene, 0.5);
    expectNear(boxes[0].getLinearVelocity().y, G / 2, tolerance.velocity, 'vy once there is room again');
  }),

  check('16 scenes made at once all step, each on its own', async ({ createScene }) => {
    const scenes = await Promise.all(
      Array.from({ length: 16 }, (_, i) => createScene({ gravity: [0, -i], maxBodies: 10 })),
    );
    const boxes = scenes.map((scene) => scene.createBody({ shape: CUBE }));
    scenes[0].dispose();
    for (let step = 0; step < 60; step++) for (const scene of scenes.slice(1)) scene.step();
    for (let i = 1; i < 16; i++) expectNear(boxes[i].getLinearVelocity().y, -i, tolerance.velocity, `vy in scene ${i}`);
  }),

  check("creating, querying and disposing leaves the engine's memory flat", async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    expectFlatMemory(scene, 20_000, (index) => {
      const box = scene.createBody({ shape: cube(1 + Math.sin(index) / 2), position: [0, 0.5], group: index });
      scene.queries.castRay({ origin: [0, 5], direction: [0, -1] });
      if (index % 100 === 0) scene.step();
      box.dispose();
    });
  }),

  check(
    'churning joints, hulls and materials leaves it flat too',
    all(HINGES, HULLS, FRICTION),
    async ({ createScene }) => {
      const scene = await createScene();
      const anchor = scene.createBody({ shape: CUBE, gravityScale: 0 });
      expectFlatMemory(scene, 2000, (index) => {
        const shape = Shapes.convexMesh([0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 2 + Math.sin(index)]);
        const bodyB = scene.createBody({ shape, friction: 1 + Math.cos(index) });
        scene.createJoint({ type: 'hinge', bodyA: anchor, bodyB });
        bodyB.dispose();
      });
    },
  ),
]);
