import { X, Y, ZERO } from '@anyphys/core/math';
import { check, topic } from '../harness/case.js';
import { expectEqual, expectNear, expectVector } from '../support/expect.js';
import { ROTATION, SPHERES } from '../support/needs.js';
import { createRow, expectHit } from '../support/queries.js';
import { BALL, CUBE, SOLIDS, SURFACES } from '../support/shapes.js';
import { tolerance } from '../tolerances.js';

const DOWN = [0, -1, 0];
const CONVEX = SOLIDS.filter(({ shape }) => shape.type !== 'compound');

export const sweeps = topic('sweeps', [
  ...CONVEX.map(({ name, shape, needs }) =>
    check(`a swept ${name} stops at the surface, or gives the way out`, needs, async ({ sceneWithFloor }) => {
      const { queries } = await sceneWithFloor();
      const hit = queries.castShape({ shape, origin: [3, 4], direction: [0, -2] });
      expectHit(hit, 3.5, Y, tolerance.sweep);
      expectNear(hit.point.y, 0, tolerance.sweep, "the point's y");
      expectEqual([hit.startedInside, hit.depth], [false, 0]);
      expectHit(queries.castShape({ shape, origin: [0, 4.5], direction: [3, -4] }), 5, Y, tolerance.sweep);
      expectEqual(
        queries.castShape({ shape, origin: [3, 4], direction: DOWN, maxDistance: 3.4 }),
        null,
        'a short sweep',
      );

      const sunk = { shape, origin: [3, 0.3], direction: X };
      const inside = queries.castShape(sunk);
      expectHit(inside, 0, Y, tolerance.rounding);
      expectNear(inside.depth, 0.2, tolerance.sweep, 'the depth');
      expectEqual([inside.startedInside, queries.castShape({ ...sunk, ignoreInitialOverlap: true })], [true, null]);
    }),
  ),

  ...[...SOLIDS.slice(1), ...SURFACES].map((sample) =>
    check(`a sweep hits a ${sample.name} once`, sample.needs, async ({ createScene }) => {
      const scene = await createScene();
      scene.createBody({ type: 'static', shape: sample.shape });
      const hits = scene.queries.castShapeAll({ shape: CUBE, origin: [0, 5], direction: DOWN });
      expectHit(hits[0], SURFACES.includes(sample) ? 4.5 : 4, Y, tolerance.sweep);
      expectEqual(hits.length, 1, 'the number of hits');
    }),
  ),

  check('a swept shape can be turned', ROTATION, async ({ sceneWithFloor }) => {
    const { queries } = await sceneWithFloor();
    const hit = queries.castShape({ shape: CUBE, rotation: Math.PI / 4, origin: [0, 4], direction: DOWN });
    expectHit(hit, 4 - Math.SQRT1_2, Y, tolerance.sweep);
  }),

  check('a swept sphere catches an edge that a ray misses', SPHERES, async ({ createScene }) => {
    const scene = await createScene();
    createRow(scene);
    const hit = scene.queries.castShape({ shape: BALL, origin: [0, 0.8], direction: X });
    expectHit(hit, 2.1, [-0.8, 0.6, 0], tolerance.sweep);
    expectVector(hit.point, [2.5, 0.5, 0], tolerance.sweep, 'the point');
  }),

  check('a sweep slides past what it only runs beside', async ({ sceneWithFloor }) => {
    const { queries } = await sceneWithFloor();
    expectEqual(queries.castShape({ shape: CUBE, origin: [-20, 0.52], direction: X }), null);
  }),

  check('castShapeAll is in order, filtered, and up to date', async ({ createScene }) => {
    const scene = await createScene();
    const { near, middle, far } = createRow(scene);
    near.setPosition([12, 0.9]);
    const hits = scene.queries.castShapeAll({ shape: CUBE, origin: ZERO, direction: X, exclude: far });
    expectEqual(
      hits.map(({ body }) => body),
      [middle, near],
    );
    expectHit(hits[1], 11, [-1, 0, 0], tolerance.sweep);
  }),
]);
