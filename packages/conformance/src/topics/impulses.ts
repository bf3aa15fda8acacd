import { type ContactEvent, type PhysicsBody, type PhysicsScene, Shapes } from '@anyphys/core';
import { cos, sin } from '@anyphys/core/math';
import { check, topic } from '../harness/case.js';
import { expectEqual, expectNear } from '../support/expect.js';
import { all, FRICTION, HINGES, RESTITUTION, ROTATION, SLEEPING, SPHERES } from '../support/needs.js';
import { collect } from '../support/recording.js';
import { BALL, CUBE, cube, SURFACES } from '../support/shapes.js';
import { DT, G, runFor, runSteps, runUntilAsleep } from '../support/stepping.js';
import { tolerance } from '../tolerances.js';

/** A list that fills with a body's enters and stays. */
function collectTouches(body: PhysicsBody): ContactEvent[] {
  const events: ContactEvent[] = [];
  for (const type of ['contactEnter', 'contactStay'] as const) body.on(type, (event) => events.push(event));
  return events;
}

function total(events: readonly ContactEvent[]): number {
  return events.reduce((sum, { impulse }) => sum + impulse, 0);
}

/** The mean force between each body and what it touches, over ten steps. It listens only then. */
function loadsOn(scene: PhysicsScene, bodies: readonly PhysicsBody[]): number[] {
  const heard = bodies.map(collectTouches);
  runSteps(scene, 2);
  for (const events of heard) events.length = 0;
  runSteps(scene, 10);
  return heard.map((events) => total(events) / (10 * DT));
}

/** A plank of 12 kg that rests three times as near to one of two supports as to the other. */
function expectLever(scene: PhysicsScene, supports: readonly PhysicsBody[]): void {
  scene.createBody({ shape: Shapes.box(6, 0.2, 1), position: [0, 0.1], mass: 12, canSleep: false });
  runFor(scene, 1);
  const [near, far] = loadsOn(scene, supports);
  expectNear(near, 9 * G, tolerance.impulse, 'the load on the near support');
  expectNear(far, 3 * G, tolerance.impulse, 'the load on the far support');
}

export const impulses = topic('impulses', [
  check('a landing gives the momentum that it takes, whatever the mass, speed and units', async (context) => {
    for (const [m, substeps] of [
      [1, 1],
      [100, 3],
    ]) {
      const scene = await context.sceneWithoutGravity({ unitsPerMeter: m, substeps });
      scene.createBody({ type: 'static', shape: Shapes.box(90 * m, m, 9 * m), position: [0, -m / 2] });
      const drops = [0.1, 500].flatMap((mass) => [2, 7.3, 40].map((speed) => ({ mass, speed: speed * m })));
      const heard = drops.map(({ mass, speed }, i) => {
        const box = scene.createBody({ shape: cube(m), mass, position: [3 * i * m, m], linearVelocity: [0, -speed] });
        return [collectTouches(box), collect(box, 'hit')];
      });
      runFor(scene, 0.5);
      for (const [i, { mass, speed }] of drops.entries()) {
        const [touches, hits] = heard[i];
        expectNear(total(touches), mass * speed, tolerance.impulse, `the contacts of ${mass} kg at ${speed}`);
        expectNear(total(hits), mass * speed, tolerance.impulse, `the hits of ${mass} kg at ${speed}`);
      }
    }
  }),

  check("each step's impulse is that step's change of momentum", async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    const box = scene.createBody({ shape: CUBE, mass: 3, position: [0, 1.7], canSleep: false });
    const events = collectTouches(box);
    for (let step = 0; step < 60; step++) {
      const before = box.getLinearVelocity().y;
      box.applyForce([0, -6]);
      scene.step();
      const change = 3 * (box.getLinearVelocity().y - before + G * DT) + 6 * DT;
      expectNear(
        total(events.splice(0)),
        change,
        { ...tolerance.impulse, absolute: 0.01 },
        `the impulse in step ${step}`,
      );
    }
  }),

  check('a bounce gives more than a stop', all(SPHERES, RESTITUTION), async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor({}, { gravity: [0, 0] });
    const speeds = [3, 4.1, 9, 60];
    const heard = speeds.map((speed, i) => {
      const desc = { shape: BALL, mass: 2, restitution: 0.8 };
      return collect(scene.createBody({ ...desc, position: [2 * i, 1.3], linearVelocity: [0, -speed] }), 'hit');
    });
    runFor(scene, 0.5);
    for (const [i, speed] of speeds.entries()) expectNear(total(heard[i]), 2 * 1.8 * speed, tolerance.impulse);
  }),

  check('two free bodies share a blow by their masses', async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    scene.createBody({ shape: CUBE, mass: 2, linearVelocity: [6, 0] });
    scene.createBody({ shape: CUBE, mass: 6, position: [2, 0] });
    const hits = collect(scene, 'hit');
    const exits = collect(scene, 'contactExit');
    runFor(scene, 0.5);
    expectNear(total(hits), (6 * 2 * 6) / (2 + 6), tolerance.impulse);
    scene.bodies[0].dispose();
    scene.step();
    expectEqual(total(exits), 0, "an exit's impulse");
  }),

  check('a box that slides into a wall gives it its momentum', async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor({ friction: 0 });
    const wall = scene.createBody({ type: 'static', shape: Shapes.box(1, 4, 9), position: [4, 2] });
    scene.createBody({ shape: CUBE, mass: 5, friction: 0, position: [0, 0.5], linearVelocity: [20, 0] });
    const hits = collect(wall, 'hit');
    runFor(scene, 0.5);
    expectNear(total(hits), 100, tolerance.impulse);
  }),

  check('a stack weighs on the floor, however few of its bodies listen', async ({ sceneWithFloor }) => {
    for (const count of [1, 3, 9]) {
      const scene = await sceneWithFloor({}, { substeps: count === 3 ? 2 : 1 });
      for (let i = 0; i < count; i++)
        scene.createBody({ shape: CUBE, mass: 2, position: [0, i + 0.5], canSleep: false });
      runFor(scene, 1.5);
      expectNear(loadsOn(scene, [scene.bodies[0]])[0], 2 * count * G, tolerance.impulse, `the load of ${count}`);
    }
  }),

  check('the floor bears the whole of a pyramid', async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    for (let y = 0; y < 4; y++)
      for (let x = 0; x < 4 - y; x++)
        scene.createBody({ shape: CUBE, mass: 1 + x, position: [1.05 * x + 0.52 * y, y + 0.5], canSleep: false });
    runFor(scene, 1);
    expectNear(loadsOn(scene, [scene.bodies[0]])[0], 20 * G, tolerance.impulse);
  }),

  check('getContacts gives the weight of a body that is awake or asleep', SLEEPING, async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor({ reportContacts: true });
    const [floor] = scene.bodies;
    const boxes = [0.5, 1.5].map((y) => scene.createBody({ shape: CUBE, mass: 4, position: [0, y] }));
    runFor(scene, 0.4);
    expectNear(total(floor.getContacts()), 8 * G * DT, tolerance.impulse, 'the impulse while awake');
    runUntilAsleep(...boxes);
    runSteps(scene, 5);
    expectNear(total(floor.getContacts()), 8 * G * DT, tolerance.impulse, 'the impulse while asleep');
  }),

  check('a sleeper that was never asked before gives its weight, not its landing', SLEEPING, async (context) => {
    const scene = await context.sceneWithFloor({ reportContacts: true });
    const [floor] = scene.bodies;
    runUntilAsleep(scene.createBody({ shape: CUBE, mass: 4, position: [0, 1.5] }));
    runSteps(scene, 5);
    expectNear(total(floor.getContacts()), 4 * G * DT, tolerance.impulse);
  }),

  check('a pyramid that has gone to sleep weighs what its boxes do', SLEEPING, async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor({ reportContacts: true });
    const [floor] = scene.bodies;
    const boxes = [4, 3, 2, 1].flatMap((count, row) =>
      Array.from({ length: count }, (_, i) =>
        scene.createBody({ shape: CUBE, mass: 1, position: [1.05 * i + 0.52 * row, 0.55 + 1.05 * row] }),
      ),
    );
    runUntilAsleep(...boxes);
    runSteps(scene, 5);
    expectNear(total(floor.getContacts()), 10 * G * DT, tolerance.impulse);
  }),

  check('a slope bears only the weight along its normal', all(ROTATION, FRICTION), async ({ createScene }) => {
    const scene = await createScene();
    const slope = scene.createBody({ type: 'static', shape: Shapes.box(20, 1, 9), rotation: 0.6, friction: 1 });
    const position = [-sin(0.6), cos(0.6)];
    scene.createBody({ shape: Shapes.box(3, 1, 1), mass: 2, rotation: 0.6, position, friction: 1, canSleep: false });
    runFor(scene, 0.5);
    expectNear(loadsOn(scene, [slope])[0], 2 * G * cos(0.6), tolerance.impulse);
  }),

  check('two supports share a plank by its levers', all(ROTATION, SPHERES), async ({ createScene }) => {
    const scene = await createScene();
    const supports = [-0.7, 2.1].map((x) =>
      scene.createBody({
        type: 'static',
        colliders: [-0.3, 0.3].map((z) => ({ shape: Shapes.sphere(0.1), offset: [x, -0.1, z] })),
      }),
    );
    expectLever(scene, supports);
  }),

  ...SURFACES.map(({ name, shape, needs }) =>
    check(`a ${name} bears its share of a hinged beam`, all(needs, HINGES, SPHERES), async ({ createScene }) => {
      const scene = await createScene();
      const ground = scene.createBody({ type: 'static', shape });
      const bodyB = scene.createBody({
        colliders: [{ shape: Shapes.sphere(0.25), offset: [2, 0] }],
        mass: 10,
        centerOfMass: [0, 0],
        inertia: [10, 10, 10],
        position: [0.3, 0.25, 0.4],
        canSleep: false,
      });
      scene.createJoint({ type: 'hinge', bodyB, anchor: [-1.7, 0.25, 0.4] });
      runFor(scene, 1);
      expectNear(loadsOn(scene, [ground])[0], 5 * G, tolerance.impulse);
    }),
  ),
]);
