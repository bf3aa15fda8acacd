import { type BodyDesc, loadScene, type PhysicsBody, type PhysicsScene, Shapes, saveScene } from '@anyphys/core';
import { cos, sin } from '@anyphys/core/math';
import { check, topic } from '../harness/case.js';
import { expectEqual, expectError, expectNear, expectVector } from '../support/expect.js';
import { all, EXACT_ROLLBACK, FRICTION, IN_3D, ROTATION, SLEEPING, SPHERES } from '../support/needs.js';
import { logEverything, logPairs } from '../support/recording.js';
import { BALL, CUBE, cube, SURFACES } from '../support/shapes.js';
import { G, runFor, runSteps, runUntilAsleep } from '../support/stepping.js';
import { inUnits, tolerance } from '../tolerances.js';

const BELT: BodyDesc = { surfaceVelocity: [2, 0] };
const CRATE: BodyDesc = { shape: Shapes.box(1, 0.5, 1), position: [0, 0.25] };

/** Goes by the way that it covers, since an arcade body is carried without a velocity of its own. */
function expectCarried(body: PhysicsBody, velocity: readonly number[]): void {
  const { scene } = body;
  const from = body.getPosition();
  runFor(scene, 0.5);
  const { x, y, z } = body.getPosition();
  const mean = { x: 2 * (x - from.x), y: 2 * (y - from.y), z: 2 * (z - from.z) };
  expectVector(mean, velocity, inUnits(scene.unitsPerMeter, tolerance.collision), 'its mean velocity');
}

function dropCrates(scene: PhysicsScene): void {
  for (let i = 0; i < 4; i++) scene.createBody({ shape: CUBE, position: [1.5 * i, 0.5 + i] });
}

export const conveyors = topic('conveyors', [
  check('a belt carries a crate at its speed, and stays where it is', FRICTION, async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor(BELT);
    const [belt] = scene.bodies;
    const place = belt.getPosition();
    const crate = scene.createBody(CRATE);
    runFor(scene, 1);
    expectCarried(crate, [2, 0, 0]);
    runFor(scene, 3);
    expectCarried(crate, [2, 0, 0]);
    expectEqual([belt.getPosition(), belt.getLinearVelocity().x], [place, 0], "the belt's place and speed");
    expectNear(crate.getPosition().y, 0.25, tolerance.rest);
  }),

  check('friction sets how fast a stack gets up to speed', FRICTION, async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor({ surfaceVelocity: [4, 0], friction: 0.2 }, { frictionCombine: 'min' });
    const crates = [0.25, 0.75].map((y) => scene.createBody({ ...CRATE, position: [0, y], friction: 1, mass: 4 * y }));
    runFor(scene, 0.5);
    const speed = crates[1].getLinearVelocity().x;
    runFor(scene, 1);
    expectNear(crates[1].getLinearVelocity().x - speed, 0.2 * G, tolerance.slide, 'the speed gained in a second');
    runFor(scene, 1);
    for (const crate of crates) expectNear(crate.getLinearVelocity().x, 4, tolerance.collision);
  }),

  check('a ball rolls back as it is drawn along', all(SPHERES, FRICTION, ROTATION), async (context) => {
    const scene = await context.sceneWithFloor(BELT);
    const ball = scene.createBody({ shape: BALL, position: [0, 0.5] });
    runFor(scene, 1);
    expectNear(ball.getLinearVelocity().x, 2 * (context.dimensions === 3 ? 2 / 7 : 1 / 3), tolerance.collision);
  }),

  check('a change turns the belt round or stops it, with no events', FRICTION, async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    const [belt] = scene.bodies[0].colliders;
    const crate = scene.createBody(CRATE);
    const log = logPairs(crate, 'contact');
    runFor(scene, 2);
    for (const speed of [1, -1.5, 0]) {
      belt.surfaceVelocity = [speed, 0];
      expectEqual(belt.surfaceVelocity, { x: speed, y: 0, z: 0 });
      runFor(scene, 1);
      expectCarried(crate, [speed, 0, 0]);
    }
    crate.setLinearVelocity([0, 5]);
    runSteps(scene, 10);
    expectEqual(log, ['enter', 'exit']);
  }),

  check('a creeping belt keeps its load awake, and a stopped one lets it sleep', SLEEPING, async (context) => {
    const scene = await context.sceneWithFloor({ surfaceVelocity: [0.01, 0] });
    const crate = scene.createBody({ ...CRATE, sleeping: true });
    runFor(scene, 5);
    expectNear(crate.getPosition().x, 0.05, { absolute: 0.005 });
    scene.bodies[0].colliders[0].surfaceVelocity = [0, 0];
    runUntilAsleep(crate);
  }),

  check("it runs in the collider's frame, here uphill", all(ROTATION, FRICTION), async ({ createScene }) => {
    const scene = await createScene();
    const collider = { shape: Shapes.box(40, 1, 9), rotation: 0.1, surfaceVelocity: [2, 0] };
    scene.createBody({ type: 'static', rotation: 0.2, friction: 1, colliders: [collider] });
    const position = [-0.75 * sin(0.3), 0.75 * cos(0.3)];
    const crate = scene.createBody({ ...CRATE, position, rotation: 0.3, friction: 1 });
    runFor(scene, 1);
    expectCarried(crate, [2 * cos(0.3), 2 * sin(0.3), 0]);
  }),

  check('only its own collider runs, and in game units', FRICTION, async ({ createScene }) => {
    const scene = await createScene({ unitsPerMeter: 50, gravity: [0, 490] });
    const shape = Shapes.box(1000, 50, 400);
    scene.createBody({
      type: 'static',
      colliders: [
        { shape, surfaceVelocity: [-80, 0] },
        { shape, offset: [1000, 0] },
      ],
    });
    const [carried, still] = [0, 1000].map((x) => scene.createBody({ shape: cube(50), position: [x, -50] }));
    runFor(scene, 1);
    expectCarried(carried, [-80, 0, 0]);
    expectCarried(still, [0, 0, 0]);
  }),

  check('one belt hands a crate to the next', FRICTION, async ({ createScene }) => {
    const scene = await createScene();
    for (const [i, speed] of [2, 1].entries())
      scene.createBody({
        type: 'static',
        shape: Shapes.box(6, 1, 4),
        position: [6 * i, -0.5],
        surfaceVelocity: [speed, 0],
      });
    const crate = scene.createBody(CRATE);
    runFor(scene, 3.5);
    expectCarried(crate, [1, 0, 0]);
    expectNear(crate.getAngle(), 0, tolerance.direction, 'its angle');
  }),

  check('nothing is pushed into or out of a face', async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor({ friction: 0, surfaceVelocity: [0, 3] });
    scene.createBody({ ...BELT, type: 'static', shape: Shapes.box(4, 2, 9), position: [0, 1] });
    const [behind, ahead] = [-2.5, 2.5].map((x) => scene.createBody({ shape: CUBE, position: [x, 0.5], friction: 0 }));
    runFor(scene, 1, () => behind.applyForce([3 * behind.mass, 0]));
    expectVector(behind.getPosition(), [-2.5, 0.5, 0], tolerance.rest, 'the place of the box behind');
    expectVector(ahead.getPosition(), [2.5, 0.5, 0], tolerance.rest, 'the place of the box ahead');
  }),

  check('a wall holds a crate against the belt', FRICTION, async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor(BELT);
    scene.createBody({ type: 'static', shape: Shapes.box(1, 2, 9), position: [2, 1] });
    const crate = scene.createBody(CRATE);
    runFor(scene, 2);
    expectVector(crate.getPosition(), [1, 0.25, 0], tolerance.rest);
    scene.bodies[1].dispose();
    runFor(scene, 1);
    expectCarried(crate, [2, 0, 0]);
  }),

  check("a moving platform adds its own speed to its belt's", FRICTION, async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor({ ...BELT, type: 'kinematic', linearVelocity: [-0.5, 0.25] });
    const crate = scene.createBody(CRATE);
    runFor(scene, 1);
    expectCarried(crate, [1.5, 0.25, 0]);
  }),

  check('a dynamic track drives itself the other way', FRICTION, async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    const track = scene.createBody({ ...CRATE, ...BELT });
    runFor(scene, 1);
    expectCarried(track, [-2, 0, 0]);
  }),

  check('it runs sideways too', all(IN_3D, FRICTION), async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor({ surfaceVelocity: [1, 0, -2] });
    const crate = scene.createBody(CRATE);
    runFor(scene, 1);
    expectCarried(crate, [1, 0, -2]);
  }),

  ...SURFACES.map(({ name, shape, needs }) =>
    check(`a ${name} can be a belt`, all(needs, FRICTION), async ({ createScene }) => {
      const scene = await createScene();
      scene.createBody({ ...BELT, type: 'static', shape });
      const crate = scene.createBody({ ...CRATE, position: [0, 0.3] });
      runFor(scene, 1);
      expectCarried(crate, [2, 0, 0]);
    }),
  ),

  check('a replay is exact across a change, whoever listens', EXACT_ROLLBACK, async ({ sceneWithFloor }) => {
    const [scene, twin] = [await sceneWithFloor(BELT), await sceneWithFloor(BELT)];
    const play = (played: PhysicsScene): number => {
      runFor(played, 0.5);
      played.bodies[0].colliders[0].surfaceVelocity = [-1, 0];
      runFor(played, 0.5);
      return played.checksum();
    };
    logEverything(twin);
    for (const each of [scene, twin]) {
      dropCrates(each);
      runSteps(each, 20);
    }
    const snapshot = scene.snapshot();
    const first = play(scene);
    scene.restore(snapshot);
    expectEqual(scene.bodies[0].colliders[0].surfaceVelocity.x, 2, 'the restored speed');
    expectEqual([play(scene), play(twin)], [first, first], 'the checksums');
  }),

  check('it outlasts a switch of backend and a scene file', FRICTION, async ({ sceneWithFloor, backend, adopt }) => {
    const scene = await sceneWithFloor(BELT);
    const crate = scene.createBody(CRATE);
    runFor(scene, 1);
    await scene.switchBackend(backend);
    expectCarried(crate, [2, 0, 0]);
    expectCarried(adopt(await loadScene(backend, JSON.stringify(saveScene(scene)))).bodies[1], [2, 0, 0]);
  }),

  check('a bad velocity is refused', async ({ sceneWithFloor }) => {
    const [belt] = (await sceneWithFloor(BELT)).bodies[0].colliders;
    for (const surfaceVelocity of [[Number.NaN, 0], [1e4, 0], 3 as never])
      expectError('invalid-argument', () => Object.assign(belt, { surfaceVelocity }), 'surfaceVelocity');
    expectEqual(belt.surfaceVelocity.x, 2);
  }),
]);
