import { type PhysicsScene, saveScene } from '@anyphys/core';
import { type Context, check, topic } from '../harness/case.js';
import { expectEqual } from '../support/expect.js';
import { logPairs } from '../support/recording.js';
import { CUBE, cube } from '../support/shapes.js';
import { runFor, runSteps } from '../support/stepping.js';

/** Steps two piles side by side, of which `observe` may look at one, and expects the same bits. */
async function expectUnmoved(context: Context, observe: (scene: PhysicsScene, step: number) => void): Promise<void> {
  const restitution = context.backend.capabilities.features.includes('restitution') ? 0.6 : 0;
  const [quiet, watched] = [await context.sceneWithFloor(), await context.sceneWithFloor()];
  for (const scene of [quiet, watched]) {
    for (let i = 0; i < 12; i++) {
      const position = [(i % 3) * 0.8 + i / 16, 0.6 + Math.floor(i / 3)];
      scene.createBody({ shape: cube(0.75), position, restitution: i % 4 ? 0 : restitution });
    }
  }
  for (let step = 1; step <= 150; step++) {
    observe(watched, step);
    quiet.step();
    watched.step();
    if (step % 50 === 0) expectEqual(watched.checksum(), quiet.checksum(), `the checksum at step ${step}`);
  }
}

export const observing = topic('observing', [
  check('listeners that come and go change nothing', (context) => {
    const types = ['hit', 'contactEnter', 'contactStay', 'contactExit', 'sleep'] as const;
    let stop = (): void => {};
    return expectUnmoved(context, (scene, step) => {
      const source = step % 2 ? scene : (scene.bodies[step % 13] as unknown as PhysicsScene);
      if (step % 11 === 0) stop = source.on(types[step % types.length], () => {});
      if (step % 11 === 7) stop();
    });
  }),

  check('queries, getters and saves change nothing', (context) =>
    expectUnmoved(context, (scene, step) => {
      const body = scene.bodies[1 + (step % 12)];
      body.getLinearVelocity();
      scene.queries.castRay({ origin: [step / 60, 9], direction: [0, -1] });
      if (step % 9) return;
      body.reportContacts = true;
      body.getContacts();
      scene.stats();
      scene.snapshot();
      saveScene(scene);
    }),
  ),

  check('a late listener hears the pairs that were close before it came, each time they meet', async (context) => {
    const scene = await context.sceneWithFloor();
    const resting = scene.createBody({ shape: CUBE, position: [0, 0.5], canSleep: false });
    const hopper = scene.createBody({ shape: CUBE, position: [3, 0.5], canSleep: false });
    for (let round = 0; round < 2; round++) {
      runSteps(scene, 10);
      const logs = [[], []] as string[][];
      const stops = [resting, hopper].flatMap((body, i) =>
        (['contactEnter', 'contactExit'] as const).map((type) => body.on(type, (event) => logs[i].push(event.type))),
      );
      runSteps(scene, 3);
      hopper.setLinearVelocity([0, 2]);
      runFor(scene, 1);
      expectEqual(logs, [['enter'], ['enter', 'exit', 'enter']]);
      for (const stop of stops) stop();
    }
  }),

  check('a late listener hears a body meet a level whose bounds it was already in', async (context) => {
    const scene = await context.sceneWithoutGravity();
    const turns = context.backend.capabilities.features.includes('rotation');
    scene.createBody({ type: 'static', shape: cube(10), rotation: turns ? Math.PI / 4 : 0 });
    const box = scene.createBody({ shape: CUBE, position: [6.5, 4], linearVelocity: [-2, 0], fixedRotation: true });
    runSteps(scene, 5);
    const log = logPairs(box, 'contact');
    runFor(scene, 1.5);
    expectEqual(log[0], 'enter');
  }),
]);
