import { type BodyDesc, type PhysicsBody, type PhysicsScene, Shapes, type TriggerEvent } from '@anyphys/core';
import { X } from '@anyphys/core/math';
import { check, topic } from '../harness/case.js';
import { expectEqual, expectNear, expectVector } from '../support/expect.js';
import { SLEEPING, SPHERES } from '../support/needs.js';
import { collect, logPairs } from '../support/recording.js';
import { SEPARATIONS } from '../support/separations.js';
import { CUBE, cube, SOLIDS, SURFACES } from '../support/shapes.js';
import { DT, runFor, runSteps } from '../support/stepping.js';
import { eventTolerance, tolerance } from '../tolerances.js';

const ZONE: BodyDesc = { type: 'static', shape: CUBE, sensor: true };

/** Sends `desc` from x = -3 through a zone at 1 m/s. Their faces meet at 2 s and separate at 4 s. */
function expectCrossing(scene: PhysicsScene, desc: BodyDesc): void {
  const zone = scene.createBody(ZONE);
  const mover = scene.createBody({ shape: CUBE, position: [-3, 0], linearVelocity: X, ...desc });
  const events: TriggerEvent[] = [];
  const places: number[] = [];
  for (const type of ['triggerEnter', 'triggerExit'] as const) {
    scene.on(type, (event) => {
      events.push(event);
      places.push(mover.getPosition().x);
    });
  }
  runFor(scene, 5);
  expectEqual(
    events.map(({ type, bodyA, bodyB }) => [type, bodyA, bodyB]),
    (['enter', 'exit'] as const).map((type) => [type, zone, mover]),
    'the events',
  );
  expectNear(places[0], -1, eventTolerance(1), 'x at the enter');
  expectNear(places[1], 1, eventTolerance(1), 'x at the exit');
  expectVector(mover.getPosition(), [2, 0, 0], tolerance.velocity, 'the end');
}

export const triggers = topic('triggers', [
  ...(['dynamic', 'kinematic'] as const).flatMap((type) =>
    [false, true].map((sensor) =>
      check(`a static sensor detects a ${type} ${sensor ? 'sensor' : 'solid'}`, async ({ sceneWithoutGravity }) => {
        expectCrossing(await sceneWithoutGravity(), { type, sensor });
      }),
    ),
  ),

  ...SOLIDS.slice(1).map(({ name, shape, needs }) =>
    check(`a ${name} is one pair, as a sensor or in one`, needs, async ({ sceneWithoutGravity }) => {
      const scene = await sceneWithoutGravity();
      scene.createBody({ ...ZONE, shape });
      scene.createBody({ shape, position: [-2, 0], linearVelocity: [4, 0] });
      const log = logPairs(scene, 'trigger');
      runFor(scene, 1);
      expectEqual(log, ['enter', 'exit']);
    }),
  ),

  ...SURFACES.map(({ name, shape, needs }) =>
    check(`a moving sensor detects a ${name}`, needs, async ({ createScene }) => {
      const scene = await createScene();
      scene.createBody({ type: 'static', shape });
      scene.createBody({ shape: cube(2), sensor: true, position: [0, 2] });
      const log = logPairs(scene, 'trigger');
      runFor(scene, 1.5);
      expectEqual(log, ['enter', 'exit']);
    }),
  ),

  check('a sensor ignores its own body, and two static bodies ignore each other', async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    scene.createBody(ZONE);
    scene.createBody(ZONE);
    const player = scene.createBody({
      colliders: [{ shape: CUBE }, { shape: cube(0.5), offset: [0, -0.5], sensor: true, name: 'foot' }],
      position: [5, 1],
    });
    const enters = collect(scene, 'triggerEnter');
    runFor(scene, 1);
    expectEqual(
      enters.map(({ bodyA, colliderA, bodyB }) => [bodyA, colliderA.name, bodyB.name]),
      [[player, 'foot', 'floor']],
    );
  }),

  check('a box at rest in a sensor enters once and stays on every step, asleep or not', async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    scene.createBody({ ...ZONE, shape: cube(4) });
    scene.createBody({ shape: CUBE, position: [0, 0.5] });
    const [triggerLog, contactLog] = [logPairs(scene, 'trigger'), logPairs(scene, 'contact')];
    const stays = collect(scene, 'triggerStay');
    runSteps(scene, 300);
    expectEqual([triggerLog, contactLog, stays.length], [['enter'], ['enter'], 299]);
  }),

  check('a sensor made or teleported onto a sleeper detects it', SLEEPING, async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const box = scene.createBody({ shape: CUBE, sleeping: true });
    const far = scene.createBody({ ...ZONE, position: [9, 0] });
    const enters = collect(box, 'triggerEnter');
    scene.step();
    far.setPosition([0.5, 0]);
    const made = scene.createBody(ZONE);
    scene.step();
    expectEqual([enters.map(({ bodyB }) => bodyB), box.sleeping], [[far, made], true]);
  }),

  check('a sensor goes by its shape, not its bounds', SPHERES, async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const zone = scene.createBody({ ...ZONE, shape: Shapes.sphere(3) });
    const [inside] = [2.4, 2.8].map((at) => scene.createBody({ type: 'kinematic', shape: CUBE, position: [at, at] }));
    const enters = collect(zone, 'triggerEnter');
    runSteps(scene, 2);
    expectEqual(
      enters.map(({ bodyB }) => bodyB),
      [inside],
    );
  }),

  ...Object.entries(SEPARATIONS).map(([name, separate]) =>
    check(`${name} either body gives an exit by the end of the next step`, async ({ sceneWithoutGravity }) => {
      const scene = await sceneWithoutGravity();
      for (const changed of [0, 1]) {
        const pair = [scene.createBody(ZONE), scene.createBody({ shape: CUBE })];
        const log = logPairs(pair[1 - changed], 'trigger');
        runFor(scene, 2);
        separate(pair[changed]);
        scene.step();
        expectEqual(log, ['enter', 'exit'], `the events for side ${changed}`);
        for (const body of pair) body.dispose();
      }
    }),
  ),

  check('a solid that becomes a sensor swaps its contact for a trigger', async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    scene.createBody({ shape: CUBE, position: [0, 0.55] });
    const logs = [logPairs(scene, 'contact'), logPairs(scene, 'trigger')];
    runFor(scene, 0.5);
    scene.bodies[0].colliders[0].sensor = true;
    runFor(scene, 0.25);
    expectEqual(logs, [['enter', 'exit'], ['enter']]);
  }),

  check('a body that crosses a sensor within a step enters and exits', SPHERES, async (context) => {
    const scene = await context.sceneWithoutGravity();
    const crossed = scene.createBody({ ...ZONE, shape: Shapes.box(0.1, 2, 2), position: [5.8, 0] });
    const missed = scene.createBody({ ...ZONE, shape: Shapes.box(0.1, 2, 2), position: [5.8, 1.2] });
    const bullet = scene.createBody({ shape: Shapes.sphere(0.05), linearVelocity: [100, 0] });
    const logs = [crossed, missed].map((zone) => logPairs(zone, 'trigger'));
    runSteps(scene, 10);
    expectEqual(logs, [['enter', 'exit'], []], 'the events');
    bullet.setPosition([-20, 0]);
    runSteps(scene, 2);
    expectEqual(logs[0].length, 2, 'the number of events after a teleport back across it');
  }),

  check('getTriggerEvents gives those of the last step or update', async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const zone = scene.createBody(ZONE);
    const stranger = scene.createBody({ shape: CUBE, position: [0, 9] });
    const runner = scene.createBody({ shape: CUBE, position: [-2.5, 0], linearVelocity: [1 / DT, 0] });
    const changes = (body?: PhysicsBody): string[] =>
      scene.getTriggerEvents(body).flatMap(({ type }) => (type === 'stay' ? [] : [type]));
    scene.update(4.5 * DT);
    expectEqual([changes(), changes(zone), changes(runner)].flat(), [
      'enter',
      'exit',
      'enter',
      'exit',
      'enter',
      'exit',
    ]);
    expectEqual(changes(stranger), [], "a stranger's events");
    scene.step();
    expectEqual(changes(), [], "the next step's events");
  }),
]);
