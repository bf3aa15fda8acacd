import type { PhysicsBody, PhysicsCollider } from '@anyphys/core';
import { X, Y, ZERO } from '@anyphys/core/math';
import { check, topic } from '../harness/case.js';
import { expectEqual, expectError, expectNear, expectTrue, expectVector, thrownBy } from '../support/expect.js';
import { collect, logPairs } from '../support/recording.js';
import { CUBE, cube } from '../support/shapes.js';
import { DT, G, runFor, runUntil } from '../support/stepping.js';
import { tolerance } from '../tolerances.js';

const MOMENTS = ['control', 'beforeSolve', 'afterSolve', 'contactEnter', 'triggerEnter', 'export'] as const;

/** Each changes the scene under a landing box, and gives the y at which the box then ends. */
const CHANGES: Record<string, (box: PhysicsBody, floor: PhysicsBody) => number> = {
  'replace the floor': ({ scene }, floor) => {
    floor.dispose();
    scene.createBody({ type: 'static', shape: cube(10), position: [0, -6] });
    return -0.5;
  },
  'move and resize a body': (box) => {
    box.colliders[0].setShape(cube(2));
    box.setPosition([5, 1.5]);
    return 1;
  },
  'change a type and a filter': (box) => {
    box.type = 'static';
    box.colliders[0].setFilter({ collidesWith: 0 });
    box.setPosition([0, 7]);
    return 7;
  },
};

export const listeners = topic('listeners', [
  ...Object.entries(CHANGES).map(([name, change]) =>
    check(`any listener may ${name}`, async ({ sceneWithFloor }) => {
      const scene = await sceneWithFloor({}, { substeps: 2 });
      const floorShape = scene.bodies[0].colliders[0].shape;
      for (const moment of MOMENTS) {
        for (const body of scene.bodies) body.dispose();
        const floor = scene.createBody({ type: 'static', shape: floorShape, position: [0, -0.5] });
        const box = scene.createBody({
          colliders: [{ shape: CUBE }, { shape: cube(2), sensor: true }],
          position: [0, 0.6],
        });
        let restingAt = NaN;
        const stop = scene.on(moment, () => {
          stop();
          restingAt = change(box, floor);
        });
        runFor(scene, 1.5);
        expectNear(box.getPosition().y, restingAt, tolerance.rest, `y after a change in ${moment}`);
      }
    }),
  ),

  check('a contact listener may dispose the body that landed', async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    const box = scene.createBody({ shape: CUBE, position: [0, 1] });
    const log = logPairs(scene, 'contact');
    scene.on('contactEnter', () => box.dispose());
    runFor(scene, 1);
    expectEqual([log, box.disposed], [['enter', 'exit'], true]);
  }),

  check('a trigger listener may dispose the sensor', async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const coin = scene.createBody({ type: 'static', shape: CUBE, sensor: true });
    const player = scene.createBody({ shape: CUBE, position: [-2, 0], linearVelocity: [4, 0] });
    const log = logPairs(player, 'trigger');
    scene.on('triggerEnter', () => coin.dispose());
    runFor(scene, 1);
    expectEqual(log, ['enter', 'exit']);
  }),

  check('an enter whose body is disposed before delivery is dropped, with its exit', async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    const [first, second] = [0, 5].map((x) => scene.createBody({ shape: CUBE, position: [x, 1] }));
    const [enters, stays, exits] = (['contactEnter', 'contactStay', 'contactExit'] as const).map((type) =>
      collect(scene, type),
    );
    scene.on('contactEnter', () => second.dispose());
    runFor(scene, 1);
    expectTrue(enters.length === 1 && enters[0].involves(first), 'one enter, for the older box');
    expectTrue(![...stays, ...exits].some((event) => event.involves(second)), 'no stay or exit for the disposed box');
  }),

  check('an impulse from a listener is seen at once and kept', async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    const box = scene.createBody({ shape: CUBE, position: [0, 1], mass: 2 });
    const speeds: number[] = [];
    box.on('contactEnter', () => {
      box.setLinearVelocity(ZERO);
      box.applyImpulse([0, 20]);
      speeds.push(box.getLinearVelocity().y);
    });
    runUntil(scene, 'a landing', () => speeds.length > 0);
    runFor(scene, 0.5);
    expectNear(speeds[0], 10, tolerance.mass, 'vy in the listener');
    expectNear(box.getLinearVelocity().y, 10 - G / 2, tolerance.velocity, 'vy later');
  }),

  check('a listener that throws stops neither the step nor other listeners', async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    for (const [i, moment] of MOMENTS.entries()) {
      const colliders = [{ shape: CUBE }, { shape: cube(2), sensor: true }];
      const box = scene.createBody({ colliders, position: [3 * i, 0.6] });
      const [mistake, heard] = [new Error('a mistake in the game'), [] as string[]];
      const stops = ['first', 'second', 'third'].map((name, order) =>
        scene.on(moment, () => {
          stops[order]();
          heard.push(name);
          if (order === 0) throw mistake;
        }),
      );
      const [exports, before] = [collect(scene, 'export'), scene.stepCount];
      const errors = Array.from({ length: 30 }, () => thrownBy(() => scene.step())).filter(Boolean);
      expectEqual([errors, heard], [[mistake], ['first', 'second', 'third']], `the errors and calls of ${moment}`);
      expectEqual([exports.length, scene.stepCount - before], [30, 30], 'the whole steps');
      expectNear(box.getPosition().y, 0.5, tolerance.rest, 'y');
    }
  }),

  check('unsubscribing stops one listener, and twice is harmless', async ({ createScene }) => {
    const scene = await createScene();
    const heard: string[] = [];
    const stops = ['first', 'second'].map((name) => scene.on('export', () => heard.push(name)));
    scene.step();
    stops[0]();
    stops[0]();
    scene.step();
    expectEqual(heard, ['first', 'second', 'second']);
  }),

  check('a listener may dispose the scene', async ({ sceneWithFloor }) => {
    for (const moment of ['beforeSolve', 'contactEnter'] as const) {
      const scene = await sceneWithFloor({}, { substeps: 2 });
      for (const x of [0, 5]) scene.createBody({ shape: CUBE, position: [x, 0.6] });
      scene.on(moment, () => scene.dispose());
      for (let frame = 0; frame < 30 && !scene.disposed; frame++) scene.update(3 * DT);
      expectError('disposed', () => scene.step());
    }
  }),

  check("a query's predicate may push, create, dispose and query", async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const [box, doomed] = [3, 6].map((x) => scene.createBody({ shape: CUBE, mass: 1, position: [x, 0] }));
    const predicate = ({ body }: PhysicsCollider): boolean => {
      if (body !== box) return true;
      box.applyImpulse([0, 2]);
      doomed.dispose();
      scene.createBody({ shape: CUBE, position: [0, -9] });
      return scene.queries.castRayAny({ origin: ZERO, direction: [0, -1] });
    };
    const hits = scene.queries.castRayAll({ origin: ZERO, direction: X, predicate });
    expectTrue(hits.length === 1 && hits[0].body === box, 'a hit on the living box only');
    expectNear(hits[0].distance, 2.5, tolerance.ray, 'the distance');
    scene.step();
    expectVector(box.getLinearVelocity(), [0, 2, 0], tolerance.mass, 'the velocity');
  }),

  check('a predicate that throws leaves queries working', async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    const mistake = new Error('a mistake in the game');
    const down = { origin: Y, direction: [0, -1] };
    const predicate = (): never => {
      throw mistake;
    };
    for (let i = 0; i < 5000; i++)
      expectEqual<unknown>(
        thrownBy(() => scene.queries.castRay({ ...down, predicate })),
        mistake,
      );
    scene.step();
    expectEqual(scene.queries.castRay(down)?.body.name, 'floor');
  }),
]);
