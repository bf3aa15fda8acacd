import { type BodyDesc, type PhysicsScene, Shapes } from '@anyphys/core';
import { check, topic } from '../harness/case.js';
import { expectAbove, expectBelow, expectNear, expectVector } from '../support/expect.js';
import { SLEEPING } from '../support/needs.js';
import { CUBE } from '../support/shapes.js';
import { runFor, trace } from '../support/stepping.js';
import { tolerance } from '../tolerances.js';

function expectStanding(scene: PhysicsScene, desc: BodyDesc): void {
  const boxes = Array.from({ length: 10 }, (_, i) =>
    scene.createBody({ shape: CUBE, position: [0, i + 0.5], ...desc }),
  );
  runFor(scene, 30);
  const { x, y, z } = boxes[9].getPosition();
  expectNear(y, 9.5, tolerance.stackHeight, "the top box's y");
  expectNear(Math.hypot(x, z), 0, tolerance.stackDrift, "the top box's drift");
}

export const stacking = topic('stacking', [
  check('ten boxes stand for 30 s', async ({ sceneWithFloor }) => {
    expectStanding(await sceneWithFloor(), {});
  }),

  check('ten boxes that may not sleep stand for 30 s', SLEEPING, async ({ sceneWithFloor }) => {
    expectStanding(await sceneWithFloor(), { canSleep: false });
  }),

  check('a pyramid stands, with more solver iterations too', async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor({}, { solver: { velocityIterations: 12, positionIterations: 6 } });
    for (let row = 0; row < 6; row++) {
      for (let i = row; i < 6; i++) scene.createBody({ shape: CUBE, position: [1.1 * (i - row / 2), row + 0.5] });
    }
    const top = scene.bodies[scene.bodies.length - 1];
    runFor(scene, 4);
    expectVector(top.getPosition(), [2.75, 5.5, 0], tolerance.stackDrift);
  }),

  check('a box made half inside the floor comes out without being flung', async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    const box = scene.createBody({ shape: CUBE, position: [0, 0.1] });
    expectBelow(Math.max(...trace(scene, 3, () => box.getPosition().y)), 1.5, 'the highest y');
    expectNear(box.getPosition().y, 0.5, tolerance.rest, 'y');
  }),

  check('a tall box that is dropped flat stays upright', async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    const shape = Shapes.box(1, 3, 1);
    // Each lands at another moment of a step, and so sinks in by another depth.
    const boxes = Array.from({ length: 12 }, (_, i) =>
      scene.createBody({ shape, position: [3 * i - 17, 4.5 + i / 10] }),
    );
    runFor(scene, 5);
    for (const box of boxes) expectNear(box.getPosition().y, 1.5, tolerance.rest, `the y of body ${box.id}`);
  }),

  check('no box of a dense pile falls through the floor', async ({ sceneWithFloor, dimensions }) => {
    const scene = await sceneWithFloor({}, { maxBodies: 301 });
    const [across, deep] = dimensions === 3 ? [10, 10] : [60, 1];
    const boxes = Array.from({ length: 300 }, (_, i) => {
      const position = [
        (i % across) - across / 2,
        0.5 + Math.floor(i / (across * deep)),
        Math.floor(i / across) % deep,
      ];
      return scene.createBody({ shape: CUBE, position });
    });
    runFor(scene, 0.75);
    expectAbove(Math.min(...boxes.map((box) => box.getPosition().y)), 0.4, 'the lowest y');
  }),
]);
