import { type PhysicsScene, type PhysicsShape, Shapes } from '@anyphys/core';
import { type Context, check, topic } from '../harness/case.js';
import { expectAbove, expectEqual, expectNear, expectVector } from '../support/expect.js';
import { all, COMPOUNDS, EXACT_ROLLBACK, FRICTION, ROTATION, SPHERES } from '../support/needs.js';
import { collect, logPairs } from '../support/recording.js';
import { BALL, CUBE, cube } from '../support/shapes.js';
import { G, runFor, runSteps } from '../support/stepping.js';
import { inUnits, tolerance } from '../tolerances.js';

/** A floor with its top at y = 0, and a wall with its face at x = 3. */
const CORNER = Shapes.compound([
  { shape: Shapes.box(40, 1, 9), offset: [0, -0.5] },
  { shape: Shapes.box(1, 9, 9), offset: [3.5, 4.5] },
]);

/** A chain through the points, or in 3D the mesh that it sweeps along Z. */
function surface({ dimensions }: Context, points: number[][]): PhysicsShape {
  if (dimensions === 2) return Shapes.chain(points);
  return Shapes.triangleMesh(
    points
      .slice(1)
      .flatMap((to, i) => [...points[i], -5, ...points[i], 5, ...to, -5, ...to, -5, ...points[i], 5, ...to, 5]),
  );
}

const SURFACES = [
  { dimensions: 2, shapes: ['chain'] },
  { dimensions: 3, shapes: ['triangleMesh'] },
] as const;

function expectCrash(scene: PhysicsScene, shape: PhysicsShape, speed: number): void {
  const m = scene.unitsPerMeter;
  const body = scene.createBody({ shape, position: [0, m / 2], friction: 0 });
  const hits = collect(body, 'hit');
  const log = logPairs(body, 'contact');
  runSteps(scene, 10);
  body.setLinearVelocity([speed * m, 0]);
  runFor(scene, 2.5 / speed + 0.1);
  const onWall = hits.filter(({ normal }) => normal.x > 0.5);
  expectEqual([onWall.length, hits[0], log[0]], [1, onWall[0], 'enter'], `the hits at ${speed} m/s`);
  expectNear(hits[0].approachSpeed, speed * m, inUnits(m, tolerance.collision), 'the approach speed');
  expectNear(hits[0].point.x, 3 * m, inUnits(m, tolerance.point), "the point's x");
  expectVector(hits[0].normal, [1, 0, 0], tolerance.direction, 'the normal');
  body.dispose();
}

export const hits = topic('hits', [
  check('a crash into the wall of the collider that a box slides on is one hit', COMPOUNDS, async ({ createScene }) => {
    for (const m of [1, 100]) {
      const scene = await createScene({ unitsPerMeter: m });
      scene.createBody({ type: 'static', shape: Shapes.scaled(CORNER, m) });
      for (const speed of [2, 5, 14]) expectCrash(scene, cube(m), speed);
    }
  }),

  ...SURFACES.map((needs) =>
    check('so is a crash into the wall of a one-piece level', all(needs, SPHERES), async (context) => {
      const scene = await context.createScene();
      const points = [
        [-20, 0],
        [3, 0],
        [3, 9],
      ];
      scene.createBody({ type: 'static', shape: surface(context, points) });
      for (const shape of [CUBE, BALL]) for (const speed of [3, 14]) expectCrash(scene, shape, speed);
    }),
  ),

  check('a plank that topples hits with its far end', all(ROTATION, FRICTION), async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor({ friction: 1 });
    const tilt = 0.2;
    const position = [Math.sin(tilt), Math.cos(tilt) + 0.05 * Math.sin(tilt)];
    const plank = scene.createBody({ shape: Shapes.box(0.1, 2, 0.5), position, rotation: -tilt, friction: 1 });
    const heard = collect(plank, 'hit');
    runFor(scene, 2);
    // The end of a rod that turns about its foot lands at √(3gL). This one's foot slips, and a step passes in which it speeds up.
    expectNear(heard[0]?.approachSpeed, Math.sqrt(3 * G * 2), { relative: 0.15 }, 'the approach speed');
    expectAbove(heard[0].point.x - plank.getPosition().x, 0.8, "the point's distance from the middle");
    expectVector(heard[0].normal, [0, -1, 0], tolerance.direction, 'the normal');
    expectEqual(heard.filter(({ point }) => point.x > 1).length, 1, 'the number of hits at the far end');
  }),

  check("each of a compound's feet hits as it lands", ROTATION, async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    const shape = Shapes.compound([-1, 1].map((x) => ({ shape: Shapes.box(0.2, 0.2, 1), offset: [x, 0] })));
    const heard = collect(scene.createBody({ shape, position: [0, 0.8], rotation: 0.4 }), 'hit');
    runFor(scene, 2);
    expectEqual(
      heard.map(({ point }) => Math.round(point.x)),
      [-1, 1],
    );
  }),

  check('a landing is one hit, wherever in a step it comes', async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    const drops = Array.from({ length: 12 }, (_, i) => 0.5 + i / 70);
    const heard = drops.map((drop, i) =>
      collect(scene.createBody({ shape: CUBE, position: [2 * i, 0.5 + drop] }), 'hit'),
    );
    runFor(scene, 1);
    drops.forEach((drop, i) => {
      expectEqual(heard[i].length, 1, `the hits from ${drop} m`);
      expectNear(heard[i][0].approachSpeed, Math.sqrt(2 * G * drop), { absolute: (2 * G) / 60 }, 'the approach speed');
    });
  }),

  check('a box that is driven against a wall in every step hits it once', COMPOUNDS, async ({ createScene }) => {
    const scene = await createScene();
    scene.createBody({ type: 'static', shape: CORNER });
    const box = scene.createBody({ shape: CUBE, position: [0, 0.5], friction: 0 });
    const heard = collect(box, 'hit');
    runFor(scene, 2, () => box.setLinearVelocity([3, 0]));
    expectEqual(heard.length, 1);
  }),

  ...SURFACES.map((needs) =>
    check('resting, sliding and rolling give no hit', all(needs, SPHERES, FRICTION), async (context) => {
      const scene = await context.createScene({ hitThreshold: 0.5 });
      const points = Array.from({ length: 31 }, (_, i) => [2 * i - 20, 0]);
      scene.createBody({ type: 'static', shape: surface(context, points) });
      for (const y of [0.5, 1.5, 2.5]) scene.createBody({ shape: CUBE, position: [-15, y], canSleep: false });
      scene.createBody({ shape: Shapes.box(1, 0.5, 1), position: [-10, 0.25], linearVelocity: [4, 0], friction: 0.1 });
      scene.createBody({ shape: BALL, position: [0, 0.5], linearVelocity: [10, 0] });
      const heard = collect(scene, 'hit');
      runFor(scene, 2);
      expectEqual(heard.length, 0);
    }),
  ),

  check('a replay from the middle of an impact gives the same hits', EXACT_ROLLBACK, async (context) => {
    const scene = await context.createScene();
    scene.createBody({ type: 'static', shape: CORNER });
    const box = scene.createBody({ shape: CUBE, position: [2, 0.5], friction: 0 });
    const heard = collect(box, 'hit');
    const push = (): void => box.setLinearVelocity([3, 0]);
    runFor(scene, 0.25, push);
    const snapshot = scene.snapshot();
    box.setPosition([0, 5]);
    runFor(scene, 0.1);
    scene.restore(snapshot);
    runFor(scene, 0.25, push);
    expectEqual(heard.length, 1);
  }),
]);
