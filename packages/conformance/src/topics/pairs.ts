import { Shapes } from '@anyphys/core';
import { check, topic } from '../harness/case.js';
import { expectEqual, expectNear } from '../support/expect.js';
import { logPairs } from '../support/recording.js';
import { expectRefusal } from '../support/refusal.js';
import { CUBE } from '../support/shapes.js';
import { G, runFor } from '../support/stepping.js';
import { tolerance } from '../tolerances.js';

export const pairs = topic('pairs', [
  check('setPairCollides separates one pair and no other', async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    const table = scene.createBody({ type: 'static', shape: Shapes.box(10, 1, 10), position: [0, 2] });
    const [dropped, kept] = [-2, 2].map((x) => scene.createBody({ shape: CUBE, position: [x, 3] }));
    const log = logPairs(table, 'contact');
    runFor(scene, 2);
    scene.setPairCollides(table, dropped, false);
    scene.step();
    expectEqual(log, ['enter', 'enter', 'exit'], 'the events');
    runFor(scene, 2);
    expectNear(dropped.getPosition().y, 0.5, tolerance.rest, 'the dropped y');
    expectNear(kept.getPosition().y, 3, tolerance.rest, 'the kept y');
    scene.setPairCollides(dropped, table, true);
    dropped.setPosition([-2, 3.2]);
    runFor(scene, 1);
    expectNear(dropped.getPosition().y, 3, tolerance.rest, 'y once they collide again');
  }),

  check('it covers colliders added later, and overrides a positive group', async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const [left, right] = [-2, 2].map((x) =>
      scene.createBody({ shape: CUBE, position: [x, 0], linearVelocity: [-x, 0], group: 1 }),
    );
    scene.setPairCollides(left, right, false);
    left.addCollider({ shape: CUBE, offset: [0, 0.5] });
    runFor(scene, 2);
    expectNear(right.getPosition().x, -2, tolerance.velocity);
  }),

  check('true returns a pair to the layer rule, and does not override it', async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    const ghost = scene.createBody({ shape: CUBE, position: [0, 0.5], collidesWith: 0 });
    scene.setPairCollides(scene.bodies[0], ghost, true);
    runFor(scene, 1);
    expectNear(ghost.getLinearVelocity().y, -G, tolerance.velocity);
  }),

  check("a new body does not inherit a disposed one's pairs", async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    const gone = scene.createBody({ shape: CUBE, position: [0, 0.6] });
    scene.setPairCollides(scene.bodies[0], gone, false);
    scene.step();
    gone.dispose();
    scene.step();
    const box = scene.createBody({ shape: CUBE, position: [0, 0.6] });
    runFor(scene, 1);
    expectNear(box.getPosition().y, 0.5, tolerance.rest);
    expectRefusal(scene, () => scene.setPairCollides(box, box, false));
  }),
]);
