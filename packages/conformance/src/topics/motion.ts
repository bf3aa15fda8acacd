import { scale, X, Z, ZERO } from '@anyphys/core/math';
import { check, topic } from '../harness/case.js';
import { expectNear, expectVector } from '../support/expect.js';
import { all, IN_3D, ROTATION } from '../support/needs.js';
import { CUBE } from '../support/shapes.js';
import { G, runFor } from '../support/stepping.js';
import { tolerance } from '../tolerances.js';

export const motion = topic('motion', [
  check('gravity is 9.81 m/s² down Y, and a body falls gt² / 2', async ({ createScene }) => {
    const scene = await createScene();
    const box = scene.createBody({ shape: CUBE });
    runFor(scene, 1);
    expectVector(scene.getGravity(), [0, -G, 0], tolerance.rounding, 'gravity');
    expectVector(box.getLinearVelocity(), [0, -G, 0], tolerance.velocity, 'the velocity');
    expectVector(box.getPosition(), [0, -G / 2, 0], tolerance.fall, 'the position');
  }),

  check('gravity can point anywhere, and change', async ({ createScene, dimensions }) => {
    const gravity = [3, 4, dimensions === 3 ? -5 : 0];
    const scene = await createScene({ gravity });
    const box = scene.createBody({ shape: CUBE, mass: 1000 });
    runFor(scene, 1);
    expectVector(box.getLinearVelocity(), gravity, tolerance.velocity);
    scene.setGravity(scale(gravity, -2));
    runFor(scene, 1);
    expectVector(box.getLinearVelocity(), scale(gravity, -1), tolerance.velocity);
  }),

  check('gravityScale multiplies gravity, given at creation or later', async ({ createScene }) => {
    const scene = await createScene();
    const factors = [0, 0.5, 2, -1];
    const given = factors.map((gravityScale, i) =>
      scene.createBody({ shape: CUBE, position: [3 * i, 0], gravityScale }),
    );
    const changed = scene.createBody({ shape: CUBE, position: [-3, 0], gravityScale: 3, mass: 7 });
    changed.gravityScale = 0.25;
    runFor(scene, 1);
    for (const [i, box] of given.entries()) expectNear(box.getLinearVelocity().y, -G * factors[i], tolerance.velocity);
    expectNear(changed.getLinearVelocity().y, -G / 4, tolerance.velocity);
  }),

  check('a free body keeps its velocity', async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const box = scene.createBody({ shape: CUBE, linearVelocity: [2, -1, 0] });
    runFor(scene, 3);
    expectVector(box.getLinearVelocity(), [2, -1, 0], tolerance.rounding, 'the velocity');
    expectVector(box.getPosition(), [6, -3, 0], tolerance.velocity, 'the position');
  }),

  check('a free body keeps its spin, and positive is counter-clockwise', ROTATION, async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const box = scene.createBody({ shape: CUBE, angularVelocity: 1 });
    runFor(scene, 1);
    expectVector(box.localToWorld(X), [Math.cos(1), Math.sin(1), 0], tolerance.velocity);
    runFor(scene, 3);
    expectVector(box.getAngularVelocity(), Z, tolerance.rounding, 'the spin');
    expectNear(box.getAngle(), 4 - 2 * Math.PI, tolerance.velocity, 'the wrapped angle');
  }),

  check('angular velocity is in world axes', all(ROTATION, IN_3D), async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const box = scene.createBody({ shape: CUBE, rotation: Math.PI / 2, angularVelocity: [Math.PI / 2, 0, 0] });
    runFor(scene, 1);
    expectVector(box.localToWorld(X), Z, tolerance.velocity);
  }),

  check('a body turns about its centre of mass', ROTATION, async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const box = scene.createBody({ colliders: [{ shape: CUBE, offset: [2, 0, 0] }], angularVelocity: Math.PI });
    runFor(scene, 1);
    expectVector(box.getPosition(), [4, 0, 0], tolerance.velocity, 'the origin');
    expectVector(box.getLinearVelocity(), ZERO, tolerance.rounding, 'the velocity');
  }),

  check('linear damping is e^(-ct), however strong', async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const boxes = [0.5, 2, 5].map((linearDamping, i) =>
      scene.createBody({ shape: CUBE, position: [0, 3 * i], linearVelocity: [50, 0], linearDamping }),
    );
    runFor(scene, 1);
    for (const box of boxes)
      expectNear(box.getLinearVelocity().x, 50 * Math.exp(-box.linearDamping), tolerance.velocity);
  }),

  check('angular damping is e^(-ct), and can change', ROTATION, async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const box = scene.createBody({ shape: CUBE, angularVelocity: 20, angularDamping: 1 });
    runFor(scene, 1);
    expectNear(box.getAngularVelocity().z, 20 * Math.exp(-1), tolerance.velocity);
    box.angularDamping = 4;
    runFor(scene, 0.5);
    expectNear(box.getAngularVelocity().z, 20 * Math.exp(-3), tolerance.velocity);
  }),

  check('damping holds for substeps and for steps of any length', async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity({ substeps: 3 });
    const box = scene.createBody({ shape: CUBE, linearVelocity: [40, 0], linearDamping: 4 });
    for (let round = 0; round < 10; round++) for (const dt of [0.01, 0.06, 0.03]) scene.step(dt);
    expectNear(box.getLinearVelocity().x, 40 * Math.exp(-4), tolerance.velocity);
  }),

  check('a collision conserves momentum', async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const heavy = scene.createBody({ shape: CUBE, mass: 3, position: [-2, 0], linearVelocity: [4, 0] });
    const light = scene.createBody({ shape: CUBE, mass: 1 });
    runFor(scene, 1);
    const [heavySpeed, lightSpeed] = [heavy, light].map((box) => box.getLinearVelocity().x);
    expectNear(3 * heavySpeed + lightSpeed, 12, tolerance.velocity, 'the momentum');
    expectNear(heavySpeed, 3, tolerance.collision, 'the shared speed');
  }),

  check('a static body ignores gravity, pushes and velocities', async ({ createScene }) => {
    const scene = await createScene();
    const wall = scene.createBody({ type: 'static', shape: CUBE, position: [1, 2] });
    scene.createBody({ shape: CUBE, mass: 100, position: [1, 4] });
    wall.applyImpulse([5, 0]);
    wall.setLinearVelocity([5, 0]);
    runFor(scene, 1, () => wall.applyForce([100, 0]));
    expectVector(wall.getPosition(), [1, 2, 0], tolerance.rounding, 'the position');
    expectVector(wall.getLinearVelocity(), ZERO, tolerance.rounding, 'the velocity');
  }),
]);
