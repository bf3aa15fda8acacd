import { Shapes } from '@anyphys/core';
import { length } from '@anyphys/core/math';
import { check, topic } from '../harness/case.js';
import { watchConsole } from '../support/console.js';
import { expectAbove, expectBelow, expectEqual, expectError, expectNear, expectVector } from '../support/expect.js';
import { all, CCD, ROTATION, SPHERES } from '../support/needs.js';
import { collect } from '../support/recording.js';
import { CUBE, cube, SURFACES } from '../support/shapes.js';
import { DT, runFor, runSteps, trace } from '../support/stepping.js';
import { tolerance } from '../tolerances.js';

const BULLETS = all(CCD, SPHERES);
const BULLET = Shapes.sphere(0.05);

export const speed = topic('speed', [
  check('a body that the engine cannot solve spoils no number and no other body', ROTATION, async (context) => {
    const scene = await context.sceneWithFloor();
    collect(scene, 'warning');
    const spinning = { shape: CUBE, angularVelocity: [3, 4, 5] };
    const bodies = [
      scene.createBody({ ...spinning, position: [0, 0.5], inertia: [1, 1e-34, 1e-39] }),
      scene.createBody({ ...spinning, position: [3, 0.5], mass: 1e-15, inertia: [0, 0, 1e-39] }),
    ];
    expectError('invalid-argument', () => scene.createBody({ shape: CUBE, density: 1e-30 }));
    const bystander = scene.createBody({ shape: CUBE, position: [-8, 2] });
    runFor(scene, 2, () => {
      for (const body of bodies)
        expectBelow(length(body.getPosition()) + length(body.getAngularVelocity()), 1e8, 'motion');
    });
    expectVector(bystander.getPosition(), [-8, 0.5, 0], tolerance.rest);
  }),

  check('a speed above the declared limit is clamped, with one warning', async ({ sceneWithoutGravity, backend }) => {
    const limit = backend.capabilities.maxLinearSpeed;
    const scene = await sceneWithoutGravity();
    const warnings = collect(scene, 'warning');
    const box = scene.createBody({ shape: CUBE });
    runFor(scene, 3 * DT, () => box.setLinearVelocity([3 * limit, 4 * limit]));
    expectVector(box.getLinearVelocity(), [0.6 * limit, 0.8 * limit, 0], tolerance.velocity, 'the velocity');
    expectNear(length(box.getPosition()), 3 * DT * limit, tolerance.velocity, 'the distance');
    expectEqual(
      warnings.map(({ code, body }) => [code, body]),
      [['speed-clamped', box]],
      'the warnings',
    );
  }),

  check('the limit is in metres, and holds for impulses and new bodies', async ({ sceneWithoutGravity, backend }) => {
    const limit = 100 * backend.capabilities.maxLinearSpeed;
    const scene = await sceneWithoutGravity({ unitsPerMeter: 100 });
    const warnings = collect(scene, 'warning');
    const legal = scene.createBody({ shape: cube(100), linearVelocity: [0.95 * limit, 0] });
    scene.step();
    expectEqual(warnings, [], 'the warnings below the limit');
    const born = scene.createBody({ shape: cube(100), position: [0, 500], linearVelocity: [9 * limit, 0] });
    const struck = scene.createBody({ shape: cube(100), position: [0, 1000], mass: 1 });
    struck.applyImpulse([9 * limit, 0]);
    scene.step();
    expectNear(legal.getLinearVelocity().x, 0.95 * limit, tolerance.velocity, 'the legal speed');
    for (const box of [born, struck])
      expectNear(box.getLinearVelocity().x, limit, tolerance.velocity, 'the clamped speed');
  }),

  check('a spin above the declared limit is clamped', ROTATION, async ({ sceneWithoutGravity, backend }) => {
    const limit = backend.capabilities.maxAngularSpeed;
    const scene = await sceneWithoutGravity();
    const warnings = collect(scene, 'warning');
    const box = scene.createBody({ shape: CUBE, angularVelocity: -5 * limit });
    runSteps(scene, 3);
    expectNear(box.getAngularVelocity().z, -limit, tolerance.velocity, 'the spin');
    expectEqual(warnings.length, 1, 'the number of warnings');
  }),

  check('a warning goes to the console only if nobody listens', async ({ sceneWithoutGravity, backend }) => {
    const [unheard, heard] = [await sceneWithoutGravity(), await sceneWithoutGravity()];
    collect(heard, 'warning');
    const linesPrinted = [unheard, heard].map((scene) => {
      const watch = watchConsole();
      try {
        scene.createBody({ shape: CUBE, linearVelocity: [2 * backend.capabilities.maxLinearSpeed, 0] });
        runSteps(scene, 2);
      } finally {
        watch.stop();
      }
      return watch.lines.length;
    });
    expectEqual(linesPrinted, [1, 0], 'the lines printed');
  }),

  check('a ccd bullet stops at a thin wall of any type', BULLETS, async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const shots = (['static', 'kinematic', 'dynamic'] as const).map((type, i) => ({
      wall: scene.createBody({ type, shape: Shapes.box(0.1, 4, 4), position: [5.8, 10 * i], mass: 1000 }),
      bullet: scene.createBody({ shape: BULLET, position: [0, 10 * i], linearVelocity: [100, 0], mass: 1, ccd: true }),
    }));
    runFor(scene, 0.5);
    for (const { wall, bullet } of shots) {
      expectBelow(bullet.getPosition().x, wall.getPosition().x, `the x of the bullet at a ${wall.type} wall`);
    }
  }),

  ...[
    { name: 'ball', shape: BULLET, needs: BULLETS },
    { name: 'box', shape: cube(0.1), needs: CCD },
  ].map(({ name, shape, needs }) =>
    check(`a ccd ${name} stops at a dynamic plate, however near to it a step ends`, needs, async (context) => {
      for (const wanted of [60, 200]) {
        const speed = Math.min(wanted, context.backend.capabilities.maxLinearSpeed);
        const scene = await context.sceneWithoutGravity();
        const shots = [-0.002, 0, 0.002, 0.007, 0.015, 0.025, 0.04, 0.1].flatMap((gap, lane) =>
          [0, 2].map((steps) => {
            const y = 20 * lane + 5 * steps;
            const position = [-0.1 - gap - steps * speed * DT, y];
            return {
              label: `at ${speed} m/s, ${gap} m short after ${steps} steps`,
              plate: scene.createBody({ shape: Shapes.box(0.1, 2, 2), position: [0, y], mass: 100 }),
              bullet: scene.createBody({ shape, position, linearVelocity: [speed, 0], mass: 0.1, ccd: true }),
            };
          }),
        );
        runFor(scene, 0.25);
        for (const { label, plate, bullet } of shots) {
          expectBelow(bullet.getPosition().x, plate.getPosition().x, `the bullet's x ${label}`);
          const momentum = 100 * plate.getLinearVelocity().x + 0.1 * bullet.getLinearVelocity().x;
          expectNear(momentum, 0.1 * speed, tolerance.collision, `the momentum ${label}`);
        }
      }
    }),
  ),

  check('ccd can be turned on later, and its hit is reported', CCD, async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    scene.createBody({ type: 'static', shape: Shapes.box(0.1, 4, 4), position: [5.8, 0] });
    const bullet = scene.createBody({ shape: cube(0.1) });
    const hits = collect(bullet, 'hit');
    scene.step();
    bullet.ccd = true;
    bullet.setLinearVelocity([100, 0]);
    runFor(scene, 0.5);
    expectBelow(bullet.getPosition().x, 5.8, 'x');
    expectEqual(hits.length, 1, 'the number of hits');
    expectNear(hits[0].approachSpeed, 100, tolerance.collision, 'the approach speed');
  }),

  ...SURFACES.map(({ name, shape, needs }) =>
    check(`a ccd bullet stops at a ${name}`, all(BULLETS, needs), async ({ createScene }) => {
      const scene = await createScene();
      scene.createBody({ type: 'static', shape });
      const bullet = scene.createBody({
        shape: BULLET,
        position: [0.3, 5.8, 0.2],
        linearVelocity: [0, -100],
        ccd: true,
      });
      runFor(scene, 0.5);
      expectAbove(bullet.getPosition().y, 0);
    }),
  ),

  check('two ccd boxes closing at full speed do not pass each other', CCD, async ({ sceneWithoutGravity, backend }) => {
    const fastest = Math.min(120, backend.capabilities.maxLinearSpeed);
    const scene = await sceneWithoutGravity();
    const [left, right] = [-1, 1].map((x) =>
      scene.createBody({ shape: CUBE, position: [x, 0], linearVelocity: [-x * fastest, 0], ccd: true }),
    );
    const gaps = trace(scene, 0.25, () => right.getPosition().x - left.getPosition().x);
    expectAbove(Math.min(...gaps), 0, 'the least distance from left to right');
  }),
]);
