import { Shapes } from '@anyphys/core';
import { ZERO } from '@anyphys/core/math';
import { check, topic } from '../harness/case.js';
import { expectNear, expectVector } from '../support/expect.js';
import { BOUNCY_BALLS, expectBounce, expectSlide, SLAB } from '../support/materials.js';
import { all, FRICTION, ROTATION, SPHERES } from '../support/needs.js';
import { BALL, CUBE } from '../support/shapes.js';
import { G, runFor, trace } from '../support/stepping.js';
import { tolerance } from '../tolerances.js';

export const materials = topic('materials', [
  check('a sliding box stops after v² / 2μg', FRICTION, async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor({ friction: 0.5 });
    const box = scene.createBody({ shape: CUBE, position: [0, 0.5], friction: 0.5 });
    runFor(scene, 0.25);
    for (const speed of [2.5, 5, 10]) expectSlide(box, speed, 0.5);
  }),

  check('friction combines as √(ab)', FRICTION, async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor({ friction: 0.9 });
    expectSlide(scene.createBody({ shape: SLAB, position: [0, 0.25], friction: 0.1 }), 5, 0.3);
  }),

  check('nothing slows on a frictionless floor', FRICTION, async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor({ friction: 0 });
    const box = scene.createBody({ shape: CUBE, position: [0, 0.5], linearVelocity: [4, 0], friction: 1 });
    runFor(scene, 3);
    expectNear(box.getLinearVelocity().x, 4, tolerance.velocity);
  }),

  check('a change of friction reaches a pair that already touches', FRICTION, async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor({ friction: 0.8 });
    const box = scene.createBody({ shape: SLAB, position: [0, 0.25], friction: 0.8 });
    runFor(scene, 0.25);
    box.colliders[0].friction = 0.2;
    expectSlide(box, 5, 0.4);
    scene.bodies[0].colliders[0].friction = 0.2;
    expectSlide(box, 5, 0.2);
  }),

  check('each collider has its own friction', FRICTION, async ({ createScene }) => {
    const scene = await createScene();
    const halves = [0.1, 0.9].map((friction, i) => ({ shape: Shapes.box(20, 1, 4), offset: [20 * i, -0.5], friction }));
    scene.createBody({ type: 'static', colliders: halves });
    expectSlide(scene.createBody({ shape: SLAB, position: [-8, 0.25], friction: 0.4 }), 5, 0.2);
    expectSlide(scene.createBody({ shape: SLAB, position: [12, 0.25], friction: 0.4 }), 5, 0.6);
  }),

  check('a box holds on a slope below atan μ, and slides on a steeper one', FRICTION, async ({ sceneWithFloor }) => {
    const tilted = (angle: number): number[] => [G * Math.sin(angle), -G * Math.cos(angle)];
    const scene = await sceneWithFloor({}, { gravity: tilted(0.35) });
    const box = scene.createBody({ shape: SLAB, position: [0, 0.25] });
    runFor(scene, 2);
    expectNear(box.getPosition().x, 0, tolerance.rest, 'x on the gentle slope');
    scene.setGravity(tilted(0.8));
    runFor(scene, 2);
    expectNear(
      box.getPosition().x,
      2 * G * (Math.sin(0.8) - 0.5 * Math.cos(0.8)),
      tolerance.slide,
      'x on the steep one',
    );
  }),

  check(
    'a skidding ball rolls on at 5/7 of its speed, a disc at 2/3',
    all(SPHERES, FRICTION, ROTATION),
    async (context) => {
      const scene = await context.sceneWithFloor();
      const ball = scene.createBody({ shape: BALL, position: [0, 0.5], linearVelocity: [6, 0] });
      runFor(scene, 1.5);
      const speed = 6 * (context.dimensions === 3 ? 5 / 7 : 2 / 3);
      expectNear(ball.getLinearVelocity().x, speed, tolerance.collision, 'the speed');
      expectNear(ball.getAngularVelocity().z, -speed / 0.5, tolerance.collision, 'the spin');
    },
  ),

  check('a ball bounces to e² of its drop', BOUNCY_BALLS, async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    const ball = scene.createBody({ shape: BALL });
    for (const restitution of [0.5, 0.8]) {
      ball.colliders[0].restitution = restitution;
      for (const drop of [2, 3, 4, 6]) expectBounce(ball, drop, restitution);
    }
  }),

  check('restitution combines as the larger', BOUNCY_BALLS, async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor({ restitution: 0.8 });
    expectBounce(scene.createBody({ shape: BALL, restitution: 0.2 }), 4, 0.8);
  }),

  check('nothing bounces by default', async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    const box = scene.createBody({ shape: CUBE, position: [0, 3] });
    runFor(scene, 0.75);
    expectNear(Math.max(...trace(scene, 1, () => box.getPosition().y)), 0.5, tolerance.rest, 'the highest y');
  }),

  check('equal elastic balls swap velocities', BOUNCY_BALLS, async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const cue = scene.createBody({ shape: BALL, position: [-2, 0], linearVelocity: [4, 0], restitution: 1 });
    const struck = scene.createBody({ shape: BALL, restitution: 1 });
    runFor(scene, 1);
    expectVector(cue.getLinearVelocity(), ZERO, tolerance.collision, "the cue ball's velocity");
    expectVector(struck.getLinearVelocity(), [4, 0, 0], tolerance.collision, "the struck ball's velocity");
  }),
]);
