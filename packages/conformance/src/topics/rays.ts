import type { RayCastInfo } from '@anyphys/core';
import { X, Y, ZERO } from '@anyphys/core/math';
import { check, topic } from '../harness/case.js';
import { expectEqual, expectNear, expectTrue, expectVector } from '../support/expect.js';
import { ROTATION, SPHERES } from '../support/needs.js';
import { createRow, expectHit } from '../support/queries.js';
import { BALL, CUBE, cube, SOLIDS } from '../support/shapes.js';
import { tolerance } from '../tolerances.js';

const ALONG_X = { origin: ZERO, direction: X };

export const rays = topic('rays', [
  ...SOLIDS.map(({ name, shape, needs }) =>
    check(`a ray hits a ${name} once from outside, and at 0 from inside`, needs, async ({ createScene }) => {
      const scene = await createScene();
      const body = scene.createBody({ shape, position: [2, 1] });
      for (const reach of [1, 30]) {
        const hits = scene.queries.castRayAll({ origin: [2, 1.5 + reach], direction: [0, -7] });
        expectHit(hits[0], reach, Y, tolerance.ray);
        expectVector(hits[0].point, [2, 1.5, 0], tolerance.ray, 'the point');
        expectEqual(
          [hits.length, hits[0].collider, hits[0].startedInside, hits[0].depth],
          [1, body.colliders[0], false, 0],
        );
      }
      const fromInside = { origin: [2.1, 1], direction: [-3, 4] };
      const hit = scene.queries.castRay(fromInside);
      expectHit(hit, 0, [0.6, -0.8, 0], tolerance.rounding);
      expectEqual([hit.startedInside, scene.queries.castRayAll(fromInside).length], [true, 1]);
      expectEqual(scene.queries.castRay({ ...fromInside, ignoreInitialOverlap: true }), null, 'the hit when ignored');
    }),
  ),

  check('a ray is exact at 100 m, and stops at maxDistance', async ({ createScene }) => {
    const scene = await createScene();
    scene.createBody({ type: 'static', shape: CUBE, position: [100.5, 0] });
    expectHit(scene.queries.castRay({ ...ALONG_X, maxDistance: Infinity }), 100, [-1, 0, 0], tolerance.ray);
    const reaches = (maxDistance: number): boolean => scene.queries.castRayAny({ ...ALONG_X, maxDistance });
    expectEqual([reaches(99.99), reaches(100.01)], [false, true]);
    expectEqual(scene.queries.castRay({ origin: ZERO, direction: [-1, 0] }), null, 'the hit behind');
  }),

  check("a ray follows a sphere's curve", SPHERES, async ({ createScene }) => {
    const scene = await createScene();
    scene.createBody({ shape: BALL, position: [30, -0.3] });
    expectHit(scene.queries.castRay(ALONG_X), 29.6, [-0.8, 0.6, 0], tolerance.ray);
    expectEqual(scene.queries.castRay({ origin: [0, 0.21], direction: X }), null, 'a near miss');
    const fromCentre = scene.queries.castRay({ origin: [30, -0.3], direction: X });
    expectEqual([fromCentre?.distance, fromCentre?.startedInside], [0, true], 'a ray from the centre');
  }),

  check('normals are in world space', ROTATION, async ({ createScene }) => {
    const scene = await createScene();
    scene.createBody({ colliders: [{ shape: cube(2), rotation: 0.2 }], position: [5, 0], rotation: 0.3 });
    expectHit(
      scene.queries.castRay(ALONG_X),
      5 - 1 / Math.cos(0.5),
      [-Math.cos(0.5), -Math.sin(0.5), 0],
      tolerance.ray,
    );
  }),

  check('a ray sees every change at once, with no step', async ({ createScene }) => {
    const scene = await createScene();
    const reach = (y: number): number => scene.queries.castRay({ origin: [0, y], direction: X })?.distance ?? -1;
    for (const type of ['static', 'kinematic', 'dynamic'] as const) {
      const box = scene.createBody({ type, shape: CUBE, position: [5, 0] });
      expectNear(reach(0), 4.5, tolerance.ray, `the reach to a new ${type} body`);
      box.setPosition([8, 20]);
      expectEqual(reach(0), -1, 'the reach at its old place');
      expectNear(reach(20), 7.5, tolerance.ray, 'the reach at its new place');
      box.colliders[0].setShape(cube(4));
      box.colliders[0].setLocalPose({ position: X });
      expectNear(reach(21.5), 7, tolerance.ray, 'the reach to its new shape');
      box.dispose();
      expectEqual(reach(20), -1, 'the reach once it is disposed');
    }
  }),

  check('a ray sees where a step left a body', async ({ createScene }) => {
    const scene = await createScene();
    const box = scene.createBody({ shape: CUBE });
    const lift = scene.createBody({ type: 'kinematic', shape: CUBE, position: [5, 0], linearVelocity: [0, 9] });
    for (let step = 0; step < 60; step++) {
      scene.step();
      for (const { x, y } of [box.getPosition(), lift.getPosition()]) {
        expectHit(scene.queries.castRay({ origin: [x, 20], direction: [0, -1] }), 19.5 - y, Y, tolerance.ray);
      }
    }
  }),

  check('castRay gives the nearest, and castRayAll every hit in order', async ({ createScene }) => {
    const scene = await createScene();
    const { near, middle, far } = createRow(scene);
    const hits = scene.queries.castRayAll(ALONG_X);
    expectEqual(
      hits.map(({ body }) => body),
      [near, middle, far],
    );
    expectEqual(scene.queries.castRay(ALONG_X)?.body, near, 'the nearest');
    const reused = scene.queries.castRay({ origin: [20, 0], direction: [-1, 0] }, hits[1]);
    expectTrue(reused === hits[1] && reused.body === far, '`out` to be filled and returned');
    expectVector(hits[0].point, [2.5, 0, 0], tolerance.ray, 'an earlier point');
  }),

  check('a query filters by layer, body and predicate, and skips sensors unless asked', async ({ createScene }) => {
    const scene = await createScene({ layers: { names: ['glass'] } });
    const { near, middle, far } = createRow(scene);
    const zone = scene.createBody({ type: 'static', shape: CUBE, position: [1, 0], sensor: true });
    middle.colliders[0].setFilter({ layer: 'glass', collidesWith: 0 });
    far.colliders[0].setFilter({ layer: 2 ** 31 });
    const first = (filter: Partial<RayCastInfo>): unknown => scene.queries.castRay({ ...ALONG_X, ...filter })?.body;
    expectEqual([first({}), first({ sensors: true })], [near, zone], 'the hits without and with sensors');
    expectEqual([first({ layers: 'glass' }), first({ layers: 2 ** 31 })], [middle, far], 'the hits by layer');
    expectEqual([first({ exclude: near }), first({ exclude: [near, middle] })], [middle, far], 'the hits by exclusion');
    expectEqual(first({ predicate: ({ body }) => body === far }), far, 'the hit by predicate');
  }),

  check('castRays writes a distance for each ray, and Infinity for a miss', async ({ createScene }) => {
    const scene = await createScene();
    const { near } = createRow(scene);
    const batch = Float32Array.of(0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 1, 0, 6, 4, 0, 0, -1, 0, 9, 30, 0, 0, -1, 0);
    const distances = new Float32Array(4);
    scene.queries.castRays(batch, distances, { exclude: near, maxDistance: 20 });
    expectNear(distances[0], 5.5, tolerance.ray, 'the first');
    expectNear(distances[2], 3.5, tolerance.ray, 'the third');
    expectEqual([distances[1], distances[3]], [Infinity, Infinity], 'the misses');
  }),
]);
