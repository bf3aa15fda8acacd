import { type ContactEvent, Shapes } from '@anyphys/core';
import { ZERO } from '@anyphys/core/math';
import { check, topic } from '../harness/case.js';
import { expectAbove, expectEqual, expectError, expectNear, expectTrue, expectVector } from '../support/expect.js';
import { SPHERES } from '../support/needs.js';
import { collect, logPairs } from '../support/recording.js';
import { BALL, CUBE, cube } from '../support/shapes.js';
import { runFor, runSteps, runUntil } from '../support/stepping.js';
import { eventTolerance, tolerance } from '../tolerances.js';

export const contactDetails = topic('contact details', [
  check('an enter has the point, the normal from A to B, and the approach speed', SPHERES, async (context) => {
    const scene = await context.sceneWithFloor({}, { gravity: ZERO });
    const [floor, ball] = [
      scene.bodies[0],
      scene.createBody({ shape: BALL, position: [3, 1], linearVelocity: [0, -2] }),
    ];
    const heard = [scene, floor, ball].map((source) => collect(source, 'contactEnter'));
    runFor(scene, 0.5);
    expectEqual([heard[1][0]?.bodyA, heard[2][0]?.bodyA], [floor, ball], "side A of the bodies' own events");
    for (const [event] of heard) {
      expectVector(event.point, [3, 0, 0], tolerance.point, 'the point');
      expectVector(event.normal, [0, event.bodyA === floor ? 1 : -1, 0], tolerance.direction, 'the normal');
      expectNear(event.approachSpeed, 2, tolerance.velocity, 'the approach speed');
      expectEqual([event.other(ball), event.involves(ball), event.colliderB.body], [floor, true, event.bodyB]);
    }
  }),

  check('approach speed is relative, and along the normal', async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    scene.createBody({ type: 'kinematic', shape: Shapes.box(1, 20, 4), position: [-2, 0], linearVelocity: [1, 0] });
    scene.createBody({ shape: CUBE, linearVelocity: [-3, 4] });
    const hits = collect(scene, 'hit');
    runFor(scene, 0.5);
    expectNear(hits[0]?.approachSpeed, 4, tolerance.velocity);
  }),

  check('a hit is an enter at hitThreshold or faster', async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor({}, { gravity: ZERO, hitThreshold: 3 });
    const boxes = [2.5, 3.5].map((speed) =>
      scene.createBody({ shape: CUBE, position: [5 * speed, 1], linearVelocity: [0, -speed] }),
    );
    const hits = collect(scene.bodies[0], 'hit');
    runFor(scene, 1);
    expectEqual(
      hits.map(({ bodyB, type }) => [bodyB, type]),
      [[boxes[1], 'enter']],
    );
  }),

  check('a stay has the current point and the first speed, and an exit the last point', SPHERES, async (context) => {
    const scene = await context.sceneWithFloor();
    const ball = scene.createBody({ shape: BALL, position: [0, 0.8], linearVelocity: [3, 0] });
    const [enters, stays, exits] = (['contactEnter', 'contactStay', 'contactExit'] as const).map((type) =>
      collect(ball, type),
    );
    runFor(scene, 1.5);
    const [stay, beneath] = [stays[stays.length - 1], [ball.getPosition().x, 0, 0]];
    expectVector(stay.point, beneath, tolerance.point, "the stay's point");
    expectEqual(stay.approachSpeed, enters[0].approachSpeed, "the stay's speed");
    ball.dispose();
    scene.step();
    expectVector(exits[0].point, beneath, tolerance.point, "the exit's point");
    expectVector(exits[0].normal, [0, -1, 0], tolerance.direction, "the exit's normal");
  }),

  check('an enter and an exit come where the surfaces meet', async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    scene.createBody({ type: 'static', shape: cube(4), position: [0, -2] });
    for (const speed of [0.5, 2, 10]) {
      const box = scene.createBody({ shape: CUBE, position: [0, 1.03], linearVelocity: [0, -speed] });
      const log = logPairs(box, 'contact');
      runUntil(scene, 'an enter', () => log.length === 1);
      expectNear(box.getPosition().y, 0.5, eventTolerance(speed), `y at an enter at ${speed} m/s`);
      box.setPosition([0, 0.5]);
      box.setLinearVelocity([0, -0.1]);
      runSteps(scene, 10);
      expectEqual(log.at(-1), 'enter', 'the last event while the two touch');
      box.setLinearVelocity([0, speed]);
      runUntil(scene, 'an exit', () => log.at(-1) === 'exit');
      expectNear(box.getPosition().y, 0.5, eventTolerance(speed), `y at an exit at ${speed} m/s`);
      box.dispose();
    }
  }),

  check('getContacts lists what a tracked body touches, as side A', async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    const lower = scene.createBody({ shape: CUBE, position: [0, 0.5] });
    const upper = scene.createBody({ shape: CUBE, position: [0, 1.5] });
    expectError('invalid-argument', () => lower.getContacts(), 'reportContacts');
    lower.reportContacts = true;
    const touching = (): unknown[] =>
      lower.getContacts().map(({ bodyA, bodyB, normal }) => [bodyA, bodyB, Math.round(normal.y)]);
    runFor(scene, 2);
    expectEqual(touching(), [
      [lower, scene.bodies[0], -1],
      [lower, upper, 1],
    ]);
    upper.dispose();
    scene.step();
    expectEqual(touching(), [[lower, scene.bodies[0], -1]]);
  }),

  check('a listener changes no velocity that a game reads, to the last bit', async (context) => {
    const turns = context.backend.capabilities.features.includes('rotation');
    const play = async (listens: boolean): Promise<unknown[]> => {
      const scene = await context.createScene({ unitsPerMeter: 30 });
      const boxes = [false, { x: true, z: true }].map((fixedRotation, i) =>
        scene.createBody({ shape: cube(30), position: [90 * i, 0], linearVelocity: [0.1, 7], fixedRotation }),
      );
      if (listens) scene.on('hit', () => {});
      runFor(scene, 0.2, () => {
        for (const box of boxes) box.applyImpulse([0.3, 0], turns ? [box.getPosition().x, 1] : undefined);
      });
      return boxes.map((box) => [box.getLinearVelocity(), box.getAngularVelocity()]);
    };
    expectEqual(await play(true), await play(false));
  }),

  check('events are safe to keep', async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    const kept = new Map<ContactEvent, string>();
    const describe = ({ type, bodyB, point, normal }: ContactEvent): string =>
      JSON.stringify([type, bodyB.id, point, normal]);
    for (const type of ['contactEnter', 'contactStay'] as const) {
      scene.on(type, (event) => {
        expectTrue(!kept.has(event), 'a new object for each event');
        kept.set(event, describe(event));
      });
    }
    for (const x of [0, 5]) scene.createBody({ shape: CUBE, position: [x, 0.6], linearVelocity: [3, 0] });
    runFor(scene, 0.5);
    expectAbove(kept.size, 20, 'the number of events');
    for (const [event, text] of kept) expectEqual(describe(event), text, 'a kept event');
  }),

  check("the order of a step's events follows the colliders' creation, not their places", async (context) => {
    const scene = await context.sceneWithFloor();
    // Leaves holes, so that later bodies get the engine's slots in another order.
    const fillers = Array.from({ length: 8 }, (_, i) => scene.createBody({ shape: CUBE, position: [2 * i, 9] }));
    for (const i of [3, 0, 6, 1, 7, 4, 2, 5]) fillers[i].dispose();
    const colliders = [{ shape: CUBE }, { shape: cube(1.4), sensor: true }];
    const boxes = [9, -12, 0, 15, -3, 6, -9].map((x) => scene.createBody({ colliders, position: [x, 1] }));
    const heard = (['contactEnter', 'triggerEnter'] as const).map((type) => collect(scene.bodies[0], type));
    runFor(scene, 1);
    for (const events of heard) {
      expectEqual(
        events.map(({ bodyB }) => bodyB),
        boxes,
      );
    }
  }),
]);
