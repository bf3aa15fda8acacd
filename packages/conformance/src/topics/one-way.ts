import { type BodyDesc, loadScene, type PhysicsBody, type PhysicsScene, Shapes, saveScene } from '@anyphys/core';
import { Y, ZERO } from '@anyphys/core/math';
import { check, topic } from '../harness/case.js';
import { expectAbove, expectBelow, expectEqual, expectNear, expectVector } from '../support/expect.js';
import { CCD, CHAINS, FRICTION, ROTATION, SLEEPING } from '../support/needs.js';
import { logPairs } from '../support/recording.js';
import { CUBE, cube, SOLIDS, sampleShape } from '../support/shapes.js';
import { G, runFor, runSteps, trace } from '../support/stepping.js';
import { inUnits, tolerance } from '../tolerances.js';

/** A ledge with its top at y = 3 m, solid from above. */
function createLedge(scene: PhysicsScene, desc?: BodyDesc): PhysicsBody {
  const meter = scene.unitsPerMeter;
  const colliders = [{ shape: Shapes.scaled(Shapes.box(10, 0.2, 10), meter), oneWay: Y }];
  return scene.createBody({ type: 'static', colliders, position: [0, 2.9 * meter], ...desc });
}

const SLEEPER: BodyDesc = { name: 'crate', shape: CUBE, position: [0, 3.5], sleeping: true };

/** Each leaves a sleeper on a ledge without its having landed there. */
const WAYS_ONTO_A_LEDGE: Record<string, (scene: PhysicsScene) => PhysicsScene | Promise<PhysicsScene>> = {
  'was created asleep'(scene) {
    createLedge(scene);
    scene.step();
    return scene.createBody(SLEEPER).scene;
  },
  'was there before the ledge'(scene) {
    scene.createBody(SLEEPER);
    scene.step();
    return createLedge(scene).scene;
  },
  'had the ledge moved under it'(scene) {
    const ledge = createLedge(scene, { position: [0, -20] });
    scene.createBody(SLEEPER);
    scene.step();
    ledge.setPosition([0, 2.9]);
    return scene;
  },
  'was moved there and put to sleep'(scene) {
    createLedge(scene);
    const crate = scene.createBody({ ...SLEEPER, position: [0, 20] });
    scene.step();
    crate.setPosition([0, 3.5]);
    crate.sleep();
    return scene;
  },
  'was let collide with the ledge and put to sleep'(scene) {
    const [ledge, crate] = [createLedge(scene), scene.createBody(SLEEPER)];
    for (const collides of [false, true]) {
      scene.setPairCollides(ledge, crate, collides);
      crate.sleep();
      scene.step();
    }
    // A change of filter may wake it within the step.
    crate.sleep();
    return scene;
  },
  'was saved and loaded'(scene) {
    createLedge(scene);
    scene.createBody({ ...SLEEPER, sleeping: false });
    runFor(scene, 3);
    return loadScene(scene.backend, saveScene(scene));
  },
};

export const oneWay = topic('one-way platforms', [
  ...SOLIDS.map(({ name, shape, needs }) =>
    check(
      `a ${name} jumps up through a ledge and lands on it, beside one that stands there`,
      needs,
      async (context) => {
        const scene = await context.sceneWithFloor();
        const ledge = createLedge(scene);
        const jumper = scene.createBody({ shape, position: [-2, 0.5] });
        const bystander = scene.createBody({ shape: CUBE, position: [2, 3.5] });
        const [jumperLog, bystanderLog] = [logPairs(jumper, 'contact'), logPairs(bystander, 'contact')];
        runFor(scene, 0.25);
        jumper.setLinearVelocity([0, 9]);
        const heights = trace(scene, 0.75, () => bystander.getPosition().y);
        expectVector(jumper.getLinearVelocity(), [0, 9 - 0.75 * G, 0], tolerance.velocity, 'the velocity once through');
        expectEqual(jumperLog, ['enter', 'exit'], 'the events on the way up, all with the floor');
        heights.push(...trace(scene, 2, () => bystander.getPosition().y));
        expectNear(jumper.getPosition().y, 3.5, tolerance.rest, 'y');
        expectEqual(
          [jumper.getContacts().map(({ bodyB }) => bodyB), bystanderLog],
          [[ledge], ['enter']],
          'the contacts',
        );
        for (const y of heights) expectNear(y, 3.5, tolerance.rest, "the bystander's y");
      },
    ),
  ),

  ...Object.entries(WAYS_ONTO_A_LEDGE).map(([how, prepare]) =>
    check(`a sleeper that ${how} stays on the ledge when another lands on it`, SLEEPING, async (context) => {
      const scene = await prepare(await context.createScene());
      context.adopt(scene);
      const crate = scene.findBody('crate') as PhysicsBody;
      scene.createBody({ shape: CUBE, position: [0, 6] });
      runFor(scene, 0.25);
      expectEqual(crate.sleeping, true, 'whether it sleeps before the hit');
      runFor(scene, 2);
      expectNear(crate.getPosition().y, 3.5, tolerance.rest, 'y');
    }),
  ),

  check('a jump that does not clear the ledge falls back', async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    createLedge(scene);
    // Its centre gets above the ledge, but its feet do not.
    const box = scene.createBody({ shape: CUBE, position: [0, 0.5], linearVelocity: [0, Math.sqrt(2 * G * 2.7)] });
    runFor(scene, 3);
    expectNear(box.getPosition().y, 0.5, tolerance.rest);
  }),

  check('a ledge catches a fast fall, and lets a body through from the side', async ({ createScene }) => {
    const scene = await createScene();
    createLedge(scene);
    const fallers = [8, 10.1, 12.2].map((y, i) => scene.createBody({ shape: CUBE, position: [3 * i - 3, y] }));
    runFor(scene, 3);
    for (const box of fallers) expectNear(box.getPosition().y, 3.5, tolerance.rest, 'y after a fall');
    const passer = scene.createBody({ shape: CUBE, position: [-7, 2.4], linearVelocity: [7, 0], gravityScale: 0 });
    runFor(scene, 2);
    expectVector(passer.getPosition(), [7, 2.4, 0], tolerance.rest, 'the position after passing');
  }),

  check('setPairCollides drops one body through, and it can come back', async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    const ledge = createLedge(scene);
    const [dropper, bystander] = [-2, 2].map((x) => scene.createBody({ shape: CUBE, position: [x, 3.5] }));
    runFor(scene, 2);
    scene.setPairCollides(dropper, ledge, false);
    runFor(scene, 0.3);
    scene.setPairCollides(dropper, ledge, true);
    runFor(scene, 1.5);
    expectNear(dropper.getPosition().y, 0.5, tolerance.rest, 'y after the drop');
    dropper.setLinearVelocity([0, 9]);
    runFor(scene, 3);
    for (const box of [dropper, bystander])
      expectNear(box.getPosition().y, 3.5, tolerance.rest, `the y of body ${box.id}`);
  }),

  check('a body teleported above or below a ledge is on that side', async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    createLedge(scene);
    const box = scene.createBody({ shape: CUBE, position: [0, 2.8] });
    runSteps(scene, 2);
    box.setPosition([0, 3.5]);
    runFor(scene, 1);
    expectNear(box.getPosition().y, 3.5, tolerance.rest, 'y from above');
    box.setPosition([0, 2.8]);
    runFor(scene, 1.5);
    expectNear(box.getPosition().y, 0.5, tolerance.rest, 'y from below');
  }),

  check('the direction turns with the body', ROTATION, async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    // A wall at x = 0 that is solid from -X.
    createLedge(scene, { position: ZERO, rotation: Math.PI / 2 });
    const [stopped, through] = [-2, 2].map((x) =>
      scene.createBody({ shape: CUBE, position: [x, x], linearVelocity: [-2 * x, 0] }),
    );
    runFor(scene, 1);
    expectBelow(stopped.getPosition().x, -0.6 + tolerance.rest.absolute, 'x from the solid side');
    expectNear(through.getPosition().x, -2, tolerance.velocity, 'x from the other');
  }),

  check('a moving ledge passes down over a body, then picks it up', async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    const lift = createLedge(scene, { type: 'kinematic', linearVelocity: [0, -2] });
    const box = scene.createBody({ shape: CUBE, position: [0, 0.5] });
    for (const y of trace(scene, 2, () => box.getPosition().y)) expectNear(y, 0.5, tolerance.rest, 'y on the way down');
    lift.setLinearVelocity([0, 1]);
    runFor(scene, 3);
    expectNear(box.getPosition().y, 2.5, tolerance.rest, 'y on the way up');
  }),

  check('a ledge works in pixels, with substeps', async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor({}, { unitsPerMeter: 100, substeps: 2 });
    createLedge(scene);
    const box = scene.createBody({ shape: cube(100), position: [0, 50], linearVelocity: [0, 900] });
    runFor(scene, 3);
    expectNear(box.getPosition().y, 350, inUnits(100, tolerance.rest));
  }),

  check('a ccd bullet passes up through a ledge, and is stopped on its way down', CCD, async (context) => {
    const scene = await context.sceneWithoutGravity();
    createLedge(scene);
    const bullet = scene.createBody({ shape: cube(0.1), linearVelocity: [0, 100], ccd: true });
    runSteps(scene, 6);
    expectNear(bullet.getPosition().y, 10, tolerance.velocity, 'y on the way up');
    bullet.setLinearVelocity([0, -100]);
    runSteps(scene, 12);
    expectAbove(bullet.getPosition().y, 3, 'y on the way down');
  }),

  check('a body slides from one ledge on to the next', FRICTION, async ({ createScene }) => {
    const scene = await createScene();
    for (const x of [-5, 5]) createLedge(scene, { position: [x, 2.9] });
    const box = scene.createBody({ shape: CUBE, position: [-3, 3.5], friction: 0 });
    runFor(scene, 2, () => box.setLinearVelocity([3, box.getLinearVelocity().y]));
    expectVector(box.getPosition(), [3, 3.5, 0], tolerance.point);
  }),

  check('a chain can be one-way', CHAINS, async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    scene.createBody({ type: 'static', colliders: [{ shape: sampleShape('chain'), oneWay: Y }], position: [0, 3] });
    const box = scene.createBody({ shape: CUBE, position: [0, 0.5], linearVelocity: [0, 9] });
    runFor(scene, 3);
    expectNear(box.getPosition().y, 3.5, tolerance.rest);
  }),
]);
