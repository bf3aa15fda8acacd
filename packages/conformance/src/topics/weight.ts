import { type BodyDesc, type PhysicsBody, type PhysicsScene, Shapes } from '@anyphys/core';
import { length } from '@anyphys/core/math';
import { check, topic } from '../harness/case.js';
import { expectAbove, expectBelow, expectEqual, expectNear } from '../support/expect.js';
import { all, EXACT_ROLLBACK, FRICTION, HINGES, RODS, ROTATION, SLEEPING, WELDS } from '../support/needs.js';
import { CUBE, cube } from '../support/shapes.js';
import { G, runFor, runSteps, trace } from '../support/stepping.js';
import { inUnits, tolerance } from '../tolerances.js';

/** Boxes of 1 kg, and a heavy one that is `drop` above them. Returns that one. */
function createLoadedStack(scene: PhysicsScene, count: number, drop: number, desc?: BodyDesc, mass = 100): PhysicsBody {
  for (let i = 0; i < count; i++) scene.createBody({ shape: CUBE, position: [0, i + 0.5], mass: 1, ...desc });
  return scene.createBody({ shape: CUBE, position: [0.02, count + 0.5 + drop], mass });
}

function expectBorne(load: PhysicsBody, y: number): void {
  expectAbove(Math.min(...trace(load.scene, 3, () => load.getPosition().y)), y - 0.2, 'the lowest y');
  expectNear(load.getPosition().y, y, tolerance.loadedHeight, 'y');
}

/** Twenty links of 1 kg and 0.5 m from the origin along X, and a ball of 100 kg. Returns the ball. */
function createWreckingBall(scene: PhysicsScene): PhysicsBody {
  let bodyA: PhysicsBody | undefined;
  for (let i = 0; i <= 20; i++) {
    const [shape, mass] = i < 20 ? [Shapes.box(0.45, 0.1, 0.1), 1] : [cube(0.5), 100];
    const bodyB = scene.createBody({ shape, mass, position: [i / 2 + 0.25, 0] });
    scene.createJoint({ type: 'hinge', bodyA, bodyB, anchor: [i / 2, 0] });
    bodyA = bodyB;
  }
  return bodyA as PhysicsBody;
}

function expectUnstretched(ball: PhysicsBody, seconds: number): void {
  const longest = Math.max(...trace(ball.scene, seconds, () => length(ball.getPosition())));
  expectNear(longest, 10.25, tolerance.chainStretch, "the chain's greatest length");
}

export const weight = topic('weight', [
  ...[
    [1, 2],
    [3, 1],
    [5, 0],
  ].map(([count, drop]) =>
    check(`a stack of ${count} bears 100 times a box's mass, dropped ${drop} m`, async ({ sceneWithFloor }) => {
      expectBorne(createLoadedStack(await sceneWithFloor(), count, drop), count + 0.5);
    }),
  ),

  ...[
    [2, 10],
    [3, 20],
    [5, 26],
    [5, 50],
  ].map(([count, mass]) =>
    check(`a stack of ${count} does not throw off ${mass} times a box's mass`, async ({ sceneWithFloor }) => {
      const scene = await sceneWithFloor();
      const load = createLoadedStack(scene, count, 1, {}, mass);
      runFor(scene, 4);
      expectNear(load.getPosition().y, count + 0.5, tolerance.stackHeight, 'y');
    }),
  ),

  check('sleeping boxes bear a load that comes later', SLEEPING, async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    runSteps(scene, 5);
    expectBorne(createLoadedStack(scene, 2, 1, { sleeping: true }), 2.5);
  }),

  check('a box bears a load in pixels, with Y down', async ({ createScene }) => {
    const scene = await createScene({ unitsPerMeter: 100, gravity: [0, 100 * G] });
    scene.createBody({ type: 'static', shape: Shapes.box(2000, 100, 2000), position: [0, 50] });
    scene.createBody({ shape: cube(100), position: [0, -50], mass: 1 });
    const load = scene.createBody({ shape: cube(100), position: [0, -300], mass: 100 });
    runFor(scene, 3);
    expectNear(load.getPosition().y, -150, inUnits(100, tolerance.loadedHeight), 'y');
  }),

  check('twenty boxes that may not sleep stand for a minute', SLEEPING, async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    const boxes = Array.from({ length: 20 }, (_, i) =>
      scene.createBody({ shape: CUBE, position: [0.01 * Math.sin(2.4 * i), i + 0.5], canSleep: false }),
    );
    runFor(scene, 60);
    const { x, y, z } = boxes[19].getPosition();
    expectNear(y, 19.5, tolerance.stackHeight, "the top box's y");
    expectNear(Math.hypot(x, z), 0, tolerance.stackDrift, "the top box's drift");
  }),

  check('twenty links hold a swinging ball of 100 times their mass', HINGES, async ({ createScene }) => {
    expectUnstretched(createWreckingBall(await createScene()), 4);
  }),

  check('a loaded chain holds from the first step on another backend', HINGES, async ({ createScene, backend }) => {
    const scene = await createScene();
    const ball = createWreckingBall(scene);
    runSteps(scene, 92);
    await scene.switchBackend(backend);
    expectUnstretched(ball, 1);
  }),

  check('twenty rods hold a swinging ball of 100 times their mass', RODS, async ({ createScene }) => {
    const scene = await createScene();
    let bodyA = scene.createBody({ type: 'static' });
    for (let i = 1; i <= 20; i++) {
      const bodyB = scene.createBody({ shape: cube(0.2), mass: i < 20 ? 1 : 100, position: [(i * 10.25) / 20, 0] });
      scene.createJoint({ type: 'distance', bodyA, bodyB });
      bodyA = bodyB;
    }
    expectUnstretched(bodyA, 3);
  }),

  check('a taut bridge neither drops nor flings a heavy crate', all(HINGES, FRICTION), async ({ createScene }) => {
    const scene = await createScene();
    let bodyA: PhysicsBody | undefined;
    for (let i = 0; i <= 20; i++) {
      const type = i < 20 ? 'dynamic' : 'static';
      const bodyB = scene.createBody({ type, shape: Shapes.box(0.48, 0.1, 1), mass: 1, position: [i / 2 + 0.25, 0] });
      scene.createJoint({ type: 'hinge', bodyA, bodyB, anchor: [i / 2, 0] });
      bodyA = bodyB;
    }
    const crate = scene.createBody({ shape: CUBE, mass: 100, position: [5, 1] });
    const heights = trace(scene, 3, () => crate.getPosition().y);
    expectBelow(Math.max(...heights), 1.1, 'the highest y');
    // Where a stretch of 5% would leave it.
    expectAbove(Math.min(...heights), -1.1, 'the lowest y');
  }),

  check('a beam of six welded bars stays straight', all(WELDS, ROTATION), async ({ createScene }) => {
    const scene = await createScene();
    let bodyA: PhysicsBody | undefined;
    for (let i = 0; i < 6; i++) {
      const bodyB = scene.createBody({ shape: Shapes.box(1, 0.25, 0.25), position: [i + 0.5, 0], mass: 10 });
      scene.createJoint({ type: 'fixed', bodyA, bodyB, anchor: [i, 0] });
      bodyA = bodyB;
    }
    const sag = Math.max(...trace(scene, 3, () => -scene.bodies[5].getPosition().y));
    expectNear(sag, 0, tolerance.beamSag, "the tip's greatest sag");
  }),

  check('posts and doors that land flat stay upright', async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    const shapes = [Shapes.box(0.5, 2, 0.5), Shapes.box(0.1, 2, 0.1), Shapes.box(0.05, 2, 1)];
    // Each lands at another moment of a step, and so sinks in by another depth.
    const boxes = Array.from({ length: 21 }, (_, i) =>
      scene.createBody({ shape: shapes[i % 3], position: [4 * i - 40, 1.25 + i / 4] }),
    );
    runFor(scene, 4);
    for (const box of boxes) expectNear(box.getPosition().y, 1, tolerance.rest, `the y of body ${box.id}`);
  }),

  check('a post that lands tilted, or on its edge, is spun', all(ROTATION, FRICTION), async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    const shape = Shapes.box(0.5, 2, 0.5);
    scene.createBody({ type: 'static', shape: cube(2), position: [6.15, 1] });
    const tilted = scene.createBody({ shape, position: [0, 3], rotation: [0, 0, Math.sin(0.01), Math.cos(0.01)] });
    const overhanging = scene.createBody({ shape, position: [5, 5] });
    const spins = trace(scene, 0.75, () => [tilted, overhanging].map((post) => length(post.getAngularVelocity())));
    for (const i of [0, 1]) expectAbove(Math.max(...spins.map((both) => both[i])), 0.05, `the spin of post ${i}`);
    runFor(scene, 2);
    expectBelow(overhanging.getPosition().y, 2, 'the y of the post that was over the edge');
  }),

  check('a load that lands, settles and sleeps replays exactly', EXACT_ROLLBACK, async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    createLoadedStack(scene, 2, 1);
    scene.createBody({ shape: Shapes.box(0.2, 2, 0.2), position: [5, 2] });
    for (const steps of [7, 20, 40]) {
      runSteps(scene, steps);
      const snapshot = scene.snapshot();
      const first = trace(scene, 4, () => scene.checksum());
      scene.restore(snapshot);
      expectEqual(
        trace(scene, 4, () => scene.checksum()),
        first,
        'the checksums',
      );
      scene.restore(snapshot);
    }
  }),
]);
