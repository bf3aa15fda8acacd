import type { PhysicsScene } from '@anyphys/core';
import { check, topic } from '../harness/case.js';
import { expectEqual, expectNear, expectTrue } from '../support/expect.js';
import { EXACT_ROLLBACK, SLEEPING } from '../support/needs.js';
import { logPairs } from '../support/recording.js';
import { CUBE } from '../support/shapes.js';
import { DT, runSteps, runUntilAsleep } from '../support/stepping.js';
import { tolerance } from '../tolerances.js';

/** Few bodies, so that an engine which sizes its pools by this starts with small ones. */
const SMALL = { maxBodies: 170 };

/** 160 boxes inside each other, which is 12,720 pairs. */
function addKnot(scene: PhysicsScene): void {
  for (let i = 0; i < 160; i++) scene.createBody({ shape: CUBE, position: [20 + i / 400, 10 + (i % 13) / 50] });
}

/** 6,000 boxes that touch nothing. */
function addCloud(scene: PhysicsScene): void {
  for (let i = 0; i < 6000; i++)
    scene.createBody({ shape: CUBE, position: [2 * (i % 80), 20 + 2 * Math.floor(i / 80)] });
}

export const growth = topic('growth', [
  check('a scene with default settings takes thousands of bodies, and all of them move', async (context) => {
    const scene = await context.sceneWithFloor();
    const box = scene.createBody({ shape: CUBE, position: [0, 0.5] });
    const log = logPairs(box, 'contact');
    runSteps(scene, 3);
    addCloud(scene);
    runSteps(scene, 2);
    expectTrue(
      scene.bodies.slice(2).every((body) => body.getLinearVelocity().y < -0.3),
      'that every box falls',
    );
    expectNear(box.getPosition().y, 0.5, tolerance.rest, 'y of the box on the floor');
    expectEqual(log, ['enter']);
  }),

  check('a step with a flood of contacts is a whole step for everything else', async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor({}, SMALL);
    const stack = [0.5, 1.5].map((y) => scene.createBody({ shape: CUBE, position: [0, y], canSleep: false }));
    const pushed = scene.createBody({ shape: CUBE, position: [-10, 9], mass: 1, gravityScale: 0 });
    const lift = scene.createBody({ type: 'kinematic', shape: CUBE, position: [-20, 9], linearVelocity: [0, 3] });
    const rider = scene.createBody({ shape: CUBE, position: [-20, 10], linearVelocity: [0, 3] });
    const log = logPairs(stack[0], 'contact');
    runSteps(scene, 20);
    pushed.setLinearVelocity([6, 0]);
    pushed.applyForce([0, 1 / DT]);
    const gap = (): number => rider.getPosition().y - lift.getPosition().y;
    const gapBefore = gap();
    addKnot(scene);
    runSteps(scene, 2);
    expectNear(pushed.getPosition().x + 10, 12 * DT, tolerance.velocity, 'the travel of a free body');
    expectNear(pushed.getLinearVelocity().y, 1, tolerance.velocity, 'what a force gave it');
    expectNear(gap(), gapBefore, tolerance.rest, "a rider's height on its lift");
    for (const box of stack) expectNear(box.getLinearVelocity().y, 0, tolerance.still, 'vy in the stack');
    expectEqual(log, ['enter', 'enter']);
  }),

  check('sleepers sleep on through a flood of contacts', SLEEPING, async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor({}, SMALL);
    const box = scene.createBody({ shape: CUBE, position: [0, 0.5] });
    runUntilAsleep(box);
    const position = box.getPosition();
    addKnot(scene);
    scene.step();
    expectEqual([box.sleeping, box.getPosition()], [true, position]);
  }),

  ...Object.entries({ bodies: addCloud, contacts: addKnot }).map(([pool, fill]) =>
    check(`a replay across a growth in ${pool} is exact`, EXACT_ROLLBACK, async (context) => {
      const scene = await context.sceneWithFloor({}, fill === addKnot ? SMALL : {});
      scene.createBody({ shape: CUBE, position: [0, 0.6], linearVelocity: [3, 0] });
      runSteps(scene, 10);
      const play = (): number => {
        runSteps(scene, 2);
        return scene.checksum();
      };
      const before = scene.snapshot();
      const quiet = play();
      scene.restore(before);
      fill(scene);
      const grown = play();
      const after = scene.snapshot();
      const later = play();
      scene.restore(before);
      expectEqual(play(), quiet, 'the checksum with no growth');
      scene.restore(after);
      expectEqual(play(), later, 'the checksum from after the growth');
      scene.restore(before);
      fill(scene);
      expectEqual(play(), grown, 'the checksum with the same growth');
    }),
  ),
]);
