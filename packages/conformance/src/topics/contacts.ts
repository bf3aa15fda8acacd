import { Shapes } from '@anyphys/core';
import { Y } from '@anyphys/core/math';
import { check, topic } from '../harness/case.js';
import { expectEqual, expectTrue } from '../support/expect.js';
import { all, HINGES, MESHES, RESTITUTION, SLEEPING, SPHERES } from '../support/needs.js';
import { collect, logPairs } from '../support/recording.js';
import { SEPARATIONS } from '../support/separations.js';
import { BALL, CUBE, cube, flatMesh, SOLIDS, SURFACES } from '../support/shapes.js';
import { runFor, runSteps, runUntilAsleep } from '../support/stepping.js';

export const contacts = topic('contacts', [
  ...SOLIDS.map(({ name, shape, needs }) =>
    check(`a ${name} that lands and leaves gives one enter, stays, then one exit`, needs, async (context) => {
      const scene = await context.sceneWithFloor();
      const body = scene.createBody({ shape, position: [0, 1] });
      const log = logPairs(scene, 'contact');
      scene.on('contactStay', () => log.at(-1) === 'stay' || log.push('stay'));
      runFor(scene, 3);
      expectEqual(log, ['enter', 'stay'], 'the events at rest');
      body.setLinearVelocity([0, 8]);
      runFor(scene, 0.5);
      expectEqual(log, ['enter', 'stay', 'exit'], 'the events');
    }),
  ),

  ...SURFACES.map(({ name, shape, needs }) =>
    check(`sliding over the cells of a ${name} is one contact`, needs, async ({ createScene }) => {
      const scene = await createScene();
      scene.createBody({ type: 'static', shape });
      const box = scene.createBody({ shape: CUBE, position: [-5, 0.6], linearVelocity: [8, 0] });
      const log = logPairs(scene, 'contact');
      runFor(scene, 3);
      expectEqual(log, ['enter'], 'the events at rest');
      box.setLinearVelocity([0, 8]);
      runFor(scene, 0.5);
      expectEqual(log, ['enter', 'exit'], 'the events');
    }),
  ),

  check('a box that lands on the diagonal of two triangles enters once', MESHES, async ({ createScene }) => {
    const scene = await createScene();
    scene.createBody({ type: 'static', shape: flatMesh(20, 1) });
    scene.createBody({ shape: CUBE, position: [0, 2] });
    const log = logPairs(scene, 'contact');
    runFor(scene, 3);
    expectEqual(log, ['enter']);
  }),

  check('a body that is taken away after a solve and put back before the next enters again', async (context) => {
    const scene = await context.sceneWithFloor();
    const box = scene.createBody({ shape: CUBE, position: [0, 0.5], canSleep: false });
    const log = logPairs(scene, 'contact');
    runFor(scene, 0.5);
    const place = box.getPosition();
    const stop = scene.on('afterSolve', () => box.setPosition([0, 5]));
    scene.step();
    stop();
    box.setPosition(place);
    runFor(scene, 0.5);
    expectEqual(log, ['enter', 'exit', 'enter']);
  }),

  check('a body that is held against a wall as it speeds away is in contact once it stops', async ({ createScene }) => {
    const scene = await createScene({ gravity: [0, 0] });
    scene.createBody({ type: 'static', shape: CUBE });
    const box = scene.createBody({ shape: CUBE, reportContacts: true });
    for (const speed of [0, 0, 6, 6, 6, 0, 3, 3, 0]) {
      box.setPosition([0.995, 0]);
      box.setLinearVelocity([speed, 0]);
      scene.step();
      if (speed === 0) expectEqual(box.getContacts().length, 1, 'the number of contacts');
    }
  }),

  check('a door that is hinged inside a wall overlaps nothing without a contact', HINGES, async ({ createScene }) => {
    const scene = await createScene({ gravity: [0, 0] });
    scene.createBody({ type: 'static', shape: CUBE, position: [-0.6, 0] });
    const door = scene.createBody({ shape: CUBE });
    scene.createJoint({ type: 'hinge', bodyB: door, anchor: [1, 0.3], limits: { min: -0.05, max: 0.05 } });
    const box = scene.createBody({ shape: CUBE, position: [1.05, 0.4], reportContacts: true });
    let before = 0;
    for (let step = 0; step < 30; step++) {
      scene.step();
      const now = scene.queries.nearest(door, box)?.distance ?? 0;
      expectTrue(Math.max(before, now) > -0.03 || box.getContacts().length > 0, `a contact at ${now} m`);
      before = now;
    }
  }),

  check('each pair of colliders has its own events', async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    const table = scene.createBody({
      colliders: [-1, 1].map((x) => ({ shape: CUBE, offset: [x, 0] })),
      position: [0, 0.6],
    });
    const enters = collect(table, 'contactEnter');
    runFor(scene, 1);
    expectEqual(
      enters.map(({ colliderA }) => colliderA),
      [...table.colliders],
    );
  }),

  check('a contact stays while a body is awake, and sleep is no exit', SLEEPING, async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    const box = scene.createBody({ shape: CUBE, position: [0, 0.6] });
    const [log, stays] = [logPairs(scene, 'contact'), collect(scene, 'contactStay')];
    runUntilAsleep(box);
    stays.length = 0;
    runSteps(scene, 60);
    expectEqual(stays.length, 0, 'the stays while asleep');
    box.wake();
    runSteps(scene, 10);
    expectEqual([stays.length, log], [10, ['enter']], 'the stays once awake, and the other events');
  }),

  ...Object.entries(SEPARATIONS).map(([name, separate]) =>
    check(`${name} either body gives an exit by the end of the next step`, async ({ createScene }) => {
      const scene = await createScene();
      // Once while it is surely awake, and once after it has had time to sleep.
      for (const [seconds, changed] of [0.25, 2].flatMap((time) => [0, 1].map((side) => [time, side]))) {
        const pair = [
          scene.createBody({ type: 'static', shape: cube(4), position: [0, -2] }),
          scene.createBody({ shape: CUBE, position: [0, 0.55] }),
        ];
        const log = logPairs(pair[1 - changed], 'contact');
        runFor(scene, seconds);
        separate(pair[changed]);
        scene.step();
        expectEqual(log, ['enter', 'exit'], `the events for side ${changed} after ${seconds} s`);
        runSteps(scene, 5);
        expectEqual(log.length, 2, 'the number of events later');
        for (const body of pair) body.dispose();
      }
    }),
  ),

  check("an exit's disposed body can still be identified", async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    const box = scene.createBody({ shape: CUBE, position: [0, 0.6], name: 'crate', userData: 7 });
    const [id, exits] = [box.id, collect(scene.bodies[0], 'contactExit')];
    runFor(scene, 0.5);
    box.dispose();
    // A new body may take the old one's place inside the engine.
    scene.createBody({ shape: CUBE, position: [0, 9] });
    scene.step();
    expectEqual(
      exits.map(({ bodyB }) => [bodyB, bodyB.id, bodyB.name, bodyB.userData, bodyB.disposed]),
      [[box, id, 'crate', 7, true]],
    );
  }),

  check('a change that leaves a pair touching gives no event, and the exit still comes', async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    const [floor, box] = [scene.bodies[0], scene.createBody({ shape: CUBE, position: [0, 0.55] })];
    const log = logPairs(scene, 'contact');
    const changes = [
      () => box.regenerateContacts(),
      () => box.setPosition([3, box.getPosition().y]),
      () => box.colliders[0].setFilter({ group: 4 }),
      () => box.colliders[0].setShape(Shapes.box(2, 1, 2)),
      () => Object.assign(box, { mass: 9 }),
      () => Object.assign(floor, { type: 'kinematic' }),
      () => box.addCollider({ shape: CUBE, offset: Y }),
    ];
    runFor(scene, 0.3);
    for (const change of changes) {
      change();
      runSteps(scene, 6);
      expectEqual(log, ['enter'], `the events after ${change}`);
    }
    box.setLinearVelocity([0, 8]);
    runFor(scene, 0.5);
    expectEqual(log, ['enter', 'exit'], 'the events after it jumps');
  }),

  check('a contact needs a dynamic body', async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    const log = logPairs(scene, 'contact');
    scene.createBody({ type: 'static', shape: CUBE });
    for (const x of [-2, 2])
      scene.createBody({ type: 'kinematic', shape: CUBE, position: [x, 0], linearVelocity: [-x, 0] });
    const box = scene.createBody({ shape: CUBE, position: [9, 0.55] });
    runFor(scene, 2);
    expectEqual(log, ['enter'], 'the events');
    box.type = 'kinematic';
    scene.step();
    expectEqual(log, ['enter', 'exit'], 'the events once no body is dynamic');
  }),

  check('a pair that already touches gets its enter when a listener comes', async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    const settled = scene.createBody({ shape: CUBE, position: [0, 0.5] });
    runFor(scene, 2);
    const fresh = scene.createBody({ shape: CUBE, position: [5, 0.5] });
    runSteps(scene, 10);
    const logs = [settled, fresh].map((box) => logPairs(box, 'contact'));
    scene.step();
    expectEqual(logs, [['enter'], ['enter']], 'the events in the next step');
    for (const box of [settled, fresh]) box.setLinearVelocity([0, 8]);
    runFor(scene, 0.5);
    expectEqual(logs.flat(), ['enter', 'exit', 'enter', 'exit'], 'the events after both jump');
  }),

  check('every bounce gives an enter and an exit', all(SPHERES, RESTITUTION), async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    scene.createBody({ shape: BALL, position: [0, 5.5], restitution: 0.8 });
    const log = logPairs(scene, 'contact');
    // It lands at 1.0 s, 2.6 s and 3.9 s.
    runFor(scene, 3.3);
    expectEqual(log, ['enter', 'exit', 'enter', 'exit']);
  }),
]);
