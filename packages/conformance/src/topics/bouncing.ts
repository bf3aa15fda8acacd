import { loadScene, type PhysicsBody, Shapes, saveScene } from '@anyphys/core';
import { ZERO } from '@anyphys/core/math';
import { check, topic } from '../harness/case.js';
import { expectEqual, expectNear, expectRejection } from '../support/expect.js';
import { BOUNCY_BALLS } from '../support/materials.js';
import { all, SLEEPING } from '../support/needs.js';
import { BALL, CUBE } from '../support/shapes.js';
import { runFor, runUntil, runUntilAsleep } from '../support/stepping.js';
import { inUnits, tolerance } from '../tolerances.js';

const ELASTIC = { shape: BALL, restitution: 1, friction: 0 };

/** Steps through one bounce, and returns the highest y after it. `up` is -1 where Y points down. */
function nextPeak(ball: PhysicsBody, up = 1): number {
  let peak = -Infinity;
  runUntil(ball.scene, 'a bounce', () => up * ball.getLinearVelocity().y > 0);
  runUntil(ball.scene, 'the top of the bounce', () => {
    peak = Math.max(peak, up * ball.getPosition().y);
    return up * ball.getLinearVelocity().y <= 0;
  });
  return peak;
}

export const bouncing = topic('bouncing', [
  check('an elastic ball keeps its height for ten bounces, from any height', BOUNCY_BALLS, async (context) => {
    for (const settings of [{}, { timestep: 1 / 30 }, { substeps: 3 }]) {
      const scene = await context.sceneWithFloor({}, settings);
      for (const drop of [0.1, 0.37, 1, 6]) {
        const ball = scene.createBody({ ...ELASTIC, position: [0, 0.5 + drop] });
        for (let i = 1; i <= 10; i++)
          expectNear(nextPeak(ball) - 0.5, drop, tolerance.bounce, `bounce ${i} from ${drop} m`);
        ball.dispose();
      }
    }
  }),

  check('a ball bounces to e² off a heavy dynamic slab', BOUNCY_BALLS, async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    const slab = scene.createBody({ shape: Shapes.box(4, 1, 4), position: [0, 0.5], mass: 1000, canSleep: false });
    runFor(scene, 0.5);
    const rest = slab.getPosition().y + 1;
    const ball = scene.createBody({ shape: BALL, position: [0, rest + 0.3], restitution: 0.8 });
    expectNear(nextPeak(ball) - rest, 0.64 * 0.3, tolerance.bounce);
  }),

  check('a low drop bounces to e² too, in pixels with Y down, off a bouncy floor', BOUNCY_BALLS, async (context) => {
    const scene = await context.createScene({ unitsPerMeter: 50, gravity: [0, 490] });
    const floor = scene.createBody({ type: 'static', shape: Shapes.box(500, 50, 500), position: [0, 25] });
    for (const restitution of [0.5, 0.9]) {
      floor.colliders[0].restitution = restitution;
      for (const drop of [4, 11, 40]) {
        const ball = scene.createBody({ shape: Shapes.sphere(8), position: [0, -8 - drop] });
        expectNear(
          nextPeak(ball, -1) - 8,
          restitution ** 2 * drop,
          inUnits(50, tolerance.bounce),
          `a bounce from ${drop}`,
        );
        ball.dispose();
      }
    }
  }),

  check('what does not fall bounces however slowly it comes', BOUNCY_BALLS, async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    const glance = (gravityScale: number): void => {
      const speeds = [0.9, 0.3, 0.1];
      const bodies = speeds.map((speed, i) =>
        scene.createBody({
          ...ELASTIC,
          shape: i === 1 ? CUBE : BALL,
          position: [3 * i, 0.55],
          linearVelocity: [5, -speed],
          gravityScale,
        }),
      );
      runFor(scene, 1);
      bodies.forEach((body, i) => {
        expectNear(body.getLinearVelocity().y, speeds[i], tolerance.velocity, `the rebound from ${speeds[i]} m/s`);
        body.dispose();
      });
    };
    glance(0);
    scene.setGravity(ZERO);
    glance(1);
  }),

  check('a slow ball on a table bounces off a cushion, and off another ball', BOUNCY_BALLS, async (context) => {
    const scene = await context.sceneWithFloor();
    scene.createBody({ type: 'static', shape: Shapes.box(1, 4, 9), position: [2.5, 0] });
    const cue = scene.createBody({ ...ELASTIC, position: [0, 0.5], linearVelocity: [0.4, 0] });
    const struck = scene.createBody({ ...ELASTIC, position: [1.2, 0.5], canSleep: false });
    runFor(scene, 1.75);
    expectNear(cue.getLinearVelocity().x, 0, tolerance.collision, "the cue ball's velocity");
    expectNear(struck.getLinearVelocity().x, -0.4, tolerance.collision, "the struck ball's velocity");
  }),

  check('a bouncy ball comes to rest and sleeps', all(BOUNCY_BALLS, SLEEPING), async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor({}, { gravity: ZERO });
    const balls = [
      scene.createBody({ shape: BALL, position: [0, 1], restitution: 0.9 }),
      scene.createBody({ shape: BALL, position: [3, 0.5], restitution: 1 }),
    ];
    scene.step();
    scene.setGravity([0, -9.81]);
    runUntilAsleep(...balls);
    for (const ball of balls) expectNear(ball.getPosition().y, 0.5, tolerance.rest);
  }),

  check('nothing slower than restitutionThreshold bounces', BOUNCY_BALLS, async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor({}, { gravity: ZERO, restitutionThreshold: 3 });
    const [slow, fast] = [2.5, 3.5].map((speed) =>
      scene.createBody({ ...ELASTIC, position: [4 * speed, 1], linearVelocity: [0, -speed] }),
    );
    const pair = [2, 0].map((speed, i) =>
      scene.createBody({ ...ELASTIC, position: [1.5 * i, 9], linearVelocity: [speed, 0] }),
    );
    runFor(scene, 0.5);
    expectNear(slow.getPosition().y, 0.5, tolerance.rest, 'y of the slow ball');
    expectNear(fast.getLinearVelocity().y, 3.5, tolerance.collision, 'vy of the fast ball');
    for (const ball of pair)
      expectNear(ball.getLinearVelocity().x, 1, tolerance.collision, 'vx of two that met slowly');
  }),

  check('restitutionThreshold is checked, and saved in a scene file', async ({ createScene, backend, adopt }) => {
    await expectRejection('invalid-argument', () => createScene({ restitutionThreshold: -1 }), 'restitutionThreshold');
    const file = saveScene(await createScene({ restitutionThreshold: 2.5 }));
    expectEqual(saveScene(adopt(await loadScene(backend, file))).settings?.restitutionThreshold, 2.5);
  }),
]);
