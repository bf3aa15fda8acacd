import { type PhysicsBody, Shapes, type Vec3 } from '@anyphys/core';
import { fromAxisAngle, length, rotate, scale, Y, Z, ZERO } from '@anyphys/core/math';
import { check, topic } from '../harness/case.js';
import { momentumOf, spinEnergyOf } from '../support/energy.js';
import { expectBelow, expectEqual, expectNear, expectVector } from '../support/expect.js';
import { all, BALL_JOINTS, EXACT_ROLLBACK, FRICTION, HINGES, IN_3D, ROTATION, SPHERES } from '../support/needs.js';
import { collect } from '../support/recording.js';
import { CUBE } from '../support/shapes.js';
import { G, runFor, runSteps, trace } from '../support/stepping.js';
import { tolerance } from '../tolerances.js';

const TUMBLING = all(ROTATION, IN_3D);
const BRICK = Shapes.box(1, 0.2, 0.5);
/** Of 1 kg, it has a moment of 1/6 about Y. */
const PLATE = Shapes.box(1, 0.1, 1);

const upOf = (body: PhysicsBody): Vec3 => rotate(body.getRotation(), Y);

export const spin = topic('spin', [
  check('a body keeps a spin of hundreds of radians a second', ROTATION, async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const warnings = collect(scene, 'warning');
    // The third is one whole turn in each step, which looks like rest.
    const rates = [60, -150, 120 * Math.PI, 450];
    const bodies = rates.map((rate) => scene.createBody({ shape: BRICK, position: [rate, 0], angularVelocity: rate }));
    runFor(scene, 3);
    for (const [i, body] of bodies.entries()) expectNear(body.getAngularVelocity().z, rates[i], tolerance.velocity);
    expectEqual(warnings, [], 'the warnings');
  }),

  check('a torque spins a body up to the limit and no further', ROTATION, async ({ sceneWithoutGravity, backend }) => {
    const scene = await sceneWithoutGravity();
    const warnings = collect(scene, 'warning');
    const box = scene.createBody({ shape: CUBE, mass: 6 });
    const limit = backend.capabilities.maxAngularSpeed;
    runFor(scene, 1, () => box.applyTorque(2 * limit));
    expectNear(box.getAngularVelocity().z, limit, tolerance.velocity, 'the spin');
    expectEqual(warnings.length, 1, 'the number of warnings');
  }),

  check('a car reaches the speed of its wheels', all(HINGES, SPHERES, FRICTION), async ({ createScene }) => {
    const scene = await createScene();
    scene.createBody({ type: 'static', shape: Shapes.box(2000, 1, 200), position: [900, -0.5], friction: 1 });
    const bodyA = scene.createBody({ shape: Shapes.box(3, 0.3, 1.2), position: [0, 0.5], mass: 200 });
    const sides = scene.dimensions === 3 ? [-0.9, 0.9] : [0];
    const motor = { velocity: -150, maxForce: 300 / sides.length };
    for (const position of [-1.2, 1.2].flatMap((x) => sides.map((z) => [x, 0.3, z]))) {
      const bodyB = scene.createBody({ shape: Shapes.sphere(0.3), position, mass: 25, friction: 1 });
      scene.createJoint({ type: 'hinge', bodyA, bodyB, motor });
    }
    runFor(scene, 10);
    expectNear(length(bodyA.getLinearVelocity()), 150 * 0.3, tolerance.slide, 'the speed');
    expectNear(bodyA.getPosition().y, 0.5, tolerance.point, 'the height');
  }),

  check('a tumbling body keeps its angular momentum and its energy', TUMBLING, async ({ sceneWithoutGravity }) => {
    for (const meter of [1, 100]) {
      const scene = await sceneWithoutGravity({ unitsPerMeter: meter });
      const throws = [
        { shape: BRICK, angularVelocity: [0.2, 0.1, 0.3] },
        { shape: BRICK, angularVelocity: [0.1, 0.1, 10] },
        { shape: BRICK, angularVelocity: [24, 30, 36] },
        { shape: Shapes.box(2, 0.05, 0.1), angularVelocity: [150, 3, 1] },
        { shape: PLATE, angularVelocity: [10, 250, 0] },
      ].map(({ shape, angularVelocity }, i) => {
        const body = scene.createBody({ shape: Shapes.scaled(shape, meter), position: [5 * i * meter, 0], mass: 1 });
        body.setAngularVelocity(angularVelocity);
        return { body, momentum: momentumOf(body), energy: spinEnergyOf(body) };
      });
      runFor(scene, 5);
      for (const { body, momentum, energy } of throws) {
        expectVector(momentumOf(body), momentum, tolerance.velocity, 'the momentum');
        expectNear(spinEnergyOf(body), energy, tolerance.velocity, 'the energy');
      }
    }
  }),

  check('a spin about the middle axis flips the body over', TUMBLING, async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const brick = scene.createBody({ shape: BRICK, angularVelocity: [0.1, 0.1, 10] });
    expectBelow(
      Math.min(...trace(scene, 3, () => rotate(brick.getRotation(), Z).z)),
      -0.95,
      'the lowest z of its axis',
    );
  }),

  ...[40, 300].map((rate) =>
    check(`a top at ${rate} rad/s stays up, and precesses at mgr / Iω`, BALL_JOINTS, async ({ createScene }) => {
      const scene = await createScene();
      const rotation = fromAxisAngle(Z, 0.2);
      const axis = rotate(rotation, Y);
      const [position, angularVelocity] = [scale(axis, 0.3), scale(axis, rate)];
      const bodyB = scene.createBody({ shape: PLATE, position, rotation, angularVelocity, mass: 1 });
      scene.createJoint({ type: 'ball', bodyB, anchor: ZERO });
      const tilts = trace(scene, 6, () => Math.acos(upOf(bodyB).y));
      for (const tilt of tilts) expectNear(tilt, 0.2, tolerance.direction, 'the tilt');
      const { x, z } = upOf(bodyB);
      expectNear(Math.atan2(z, -x), (6 * G * 0.3) / (rate / 6), tolerance.slide, 'the precession');
    }),
  ),

  check('a crooked rotor on a fixed axle keeps its speed', all(HINGES, IN_3D), async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const bodyB = scene.createBody({ shape: BRICK, rotation: fromAxisAngle(Y, 0.4), angularVelocity: 30 });
    scene.createJoint({ type: 'hinge', bodyB });
    runFor(scene, 3);
    expectVector(bodyB.getAngularVelocity(), [0, 0, 30], tolerance.velocity);
  }),

  check('a fast spinner leaves kinematic moves and forces as they were', ROTATION, async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    scene.createBody({ type: 'kinematic', shape: CUBE, position: [0, 9], angularVelocity: 400 });
    const lift = scene.createBody({ type: 'kinematic', shape: CUBE, position: [0, -9] });
    const pushed = scene.createBody({ shape: CUBE, mass: 1 });
    lift.moveTo([0.1, -9]);
    pushed.applyForce([60, 0]);
    scene.step();
    expectNear(lift.getPosition().x, 0.1, tolerance.rounding, "the lift's x");
    expectNear(lift.getLinearVelocity().x, 6, tolerance.velocity, "the lift's speed");
    expectNear(pushed.getLinearVelocity().x, 1, tolerance.velocity, 'the speed from the force');
  }),

  check('a fast kinematic roller drags the way that it turns', all(SPHERES, FRICTION, ROTATION), async (context) => {
    const scene = await context.createScene();
    scene.createBody({ type: 'kinematic', shape: Shapes.sphere(1), angularVelocity: -300 });
    const box = scene.createBody({ shape: CUBE, position: [0, 1.5], fixedRotation: true });
    runFor(scene, 0.2);
    expectNear(box.getLinearVelocity().x, 0.5 * G * 0.2, { relative: 0.3 });
  }),

  check('a tumble replays exactly', all(BALL_JOINTS, EXACT_ROLLBACK), async ({ createScene }) => {
    const scene = await createScene();
    const bodyB = scene.createBody({ shape: BRICK, angularVelocity: [20, 130, 5] });
    scene.createJoint({ type: 'ball', bodyB, anchor: [0, -0.3] });
    runSteps(scene, 5);
    const snapshot = scene.snapshot();
    const first = trace(scene, 1, () => bodyB.getRotation());
    scene.restore(snapshot);
    const second = trace(scene, 1, () => ({ spin: bodyB.getAngularVelocity(), rotation: bodyB.getRotation() }));
    expectEqual(
      second.map(({ rotation }) => rotation),
      first,
    );
  }),
]);
