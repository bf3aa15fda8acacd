import { type PhysicsCollider, Shapes } from '@anyphys/core';
import { X } from '@anyphys/core/math';
import { check, topic } from '../harness/case.js';
import { expectEqual, expectNear, expectTrue, expectVector } from '../support/expect.js';
import { SPHERES } from '../support/needs.js';
import { createRow } from '../support/queries.js';
import { namesOf } from '../support/recording.js';
import { CUBE, cube, SOLIDS, SURFACES } from '../support/shapes.js';
import { tolerance } from '../tolerances.js';

export const overlaps = topic('overlaps', [
  ...SOLIDS.map(({ name, shape, needs }) =>
    check(`a ${name} overlaps what reaches into it, and nothing else`, needs, async ({ createScene }) => {
      const scene = await createScene();
      const body = scene.createBody({ shape, position: [3, 0] });
      const { queries } = scene;
      const found = (gap: number): PhysicsCollider[][] => [
        queries.overlapPoint([3, 0.5 + gap]),
        queries.overlapShape({ shape: CUBE, position: [3, 1 + gap] }),
        queries.overlapShape({ shape, position: [3, 1 + gap] }),
        queries.overlapAabb({ min: [2, 0.5 + gap, -1], max: [4, 2, 1] }),
      ];
      expectEqual(found(-0.02), Array(4).fill(body.colliders), 'what is found 2 cm inside');
      expectEqual(found(0.02), Array(4).fill([]), 'what is found 2 cm outside');
    }),
  ),

  ...SURFACES.map(({ name, shape, needs }) =>
    check(`a shape overlaps a ${name} once`, needs, async ({ createScene }) => {
      const scene = await createScene();
      scene.createBody({ type: 'static', shape });
      const count = (y: number): number => scene.queries.overlapShape({ shape: cube(4), position: [0, y] }).length;
      expectEqual([count(1.9), count(2.1)], [1, 0]);
    }),
  ),

  check('overlapShape goes by shape, and overlapAabb by bounds', SPHERES, async ({ createScene }) => {
    const scene = await createScene();
    scene.createBody({ shape: Shapes.sphere(3) });
    const { queries } = scene;
    expectEqual(queries.overlapShape({ shape: CUBE, position: [3, 3] }).length, 0, 'shapes in the corner');
    expectEqual(queries.overlapPoint([2.5, 2.5]).length, 0, 'points in the corner');
    expectEqual(queries.overlapAabb({ min: [2.5, 2.5, -1], max: [4, 4, 1] }).length, 1, 'bounds in the corner');
  }),

  check('overlaps are filtered, and up to date', async ({ createScene }) => {
    const scene = await createScene();
    const { near, middle, far } = createRow(scene);
    const everything = { shape: cube(30) };
    middle.colliders[0].sensor = true;
    expectEqual(namesOf(scene.queries.overlapShape(everything)), ['far', 'near']);
    expectEqual(namesOf(scene.queries.overlapShape({ ...everything, sensors: true, exclude: near })), [
      'far',
      'middle',
    ]);
    far.setPosition([50, 0]);
    expectEqual(namesOf(scene.queries.overlapShape(everything)), ['near']);
    expectEqual(namesOf(scene.queries.overlapPoint([50, 0])), ['far']);
  }),

  check('nearest gives the gap between solids, or minus the depth', async ({ createScene }) => {
    const scene = await createScene();
    const { near, middle, far } = createRow(scene);
    near.addCollider({ shape: cube(20), sensor: true });
    const apart = scene.queries.nearest(near, middle);
    expectTrue(apart, 'a separation');
    expectNear(apart.distance, 2, tolerance.sweep, 'the gap');
    expectVector(apart.normal, X, tolerance.direction, 'the normal');
    expectNear(apart.pointA.x, 3.5, tolerance.sweep, 'the x of point A');
    expectNear(apart.pointB.x, 5.5, tolerance.sweep, 'the x of point B');
    middle.setPosition([3.7, 0]);
    expectNear(scene.queries.nearest(near, middle)?.distance ?? NaN, -0.3, tolerance.sweep, 'the depth');
    far.colliders[0].sensor = true;
    expectEqual(scene.queries.nearest(near, far), null, 'the separation from a sensor');
  }),

  check('closestPoint is on the surface', async ({ createScene }) => {
    const scene = await createScene();
    const point = scene.queries.closestPoint(createRow(scene).near, [0, 5]);
    expectTrue(point, 'a point');
    expectVector(point, [2.5, 0.5, 0], tolerance.ray);
    expectEqual(scene.queries.closestPoint(scene.createBody({}), X), null, 'the point on a body with no collider');
  }),
]);
