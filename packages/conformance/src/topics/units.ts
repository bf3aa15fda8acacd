import { Shapes, type Vec3 } from '@anyphys/core';
import { scale, ZERO } from '@anyphys/core/math';
import { check, topic } from '../harness/case.js';
import { expectBelow, expectEqual, expectNear, expectVector } from '../support/expect.js';
import { ROTATION } from '../support/needs.js';
import { collect } from '../support/recording.js';
import { cube, SOLIDS, SURFACES } from '../support/shapes.js';
import { G, runFor } from '../support/stepping.js';
import { inUnits, tolerance } from '../tolerances.js';

const PIXELS = { unitsPerMeter: 100 };
const PIXEL_CUBE = cube(100);

export const units = topic('units', [
  check('default gravity scales, and density stays per metre', async ({ createScene }) => {
    const scene = await createScene(PIXELS);
    const box = scene.createBody({ shape: PIXEL_CUBE, density: 3 });
    runFor(scene, 1);
    expectVector(scene.getGravity(), [0, -100 * G, 0], tolerance.rounding, 'gravity');
    expectNear(box.mass, 3, tolerance.mass, 'the mass');
    expectNear(box.getLinearVelocity().y, -100 * G, tolerance.velocity, 'vy');
    expectNear(box.getPosition().y, -50 * G, tolerance.fall, 'y');
  }),

  check('forces and impulses are in game units', async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity(PIXELS);
    const box = scene.createBody({ shape: PIXEL_CUBE, mass: 2 });
    box.applyImpulse([0, 600]);
    runFor(scene, 1, () => box.applyForce([800, 0]));
    expectVector(box.getLinearVelocity(), [400, 300, 0], tolerance.velocity);
  }),

  check('inertia and torque are in game units', ROTATION, async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity(PIXELS);
    const computed = scene.createBody({ shape: PIXEL_CUBE, mass: 6 });
    const given = scene.createBody({ shape: PIXEL_CUBE, position: [500, 0], inertia: [1e4, 1e4, 1e4] });
    expectNear(computed.getMassProperties().inertia.z, 1e4, tolerance.mass, 'the moment');
    for (const box of [computed, given]) {
      box.applyAngularImpulse(1e4);
      runFor(scene, 1, () => box.applyTorque(2e4));
      expectNear(box.getAngularVelocity().z, 3, tolerance.velocity, 'the spin');
    }
  }),

  check('a scene moves alike at any scale', async ({ sceneWithFloor }) => {
    const ends: Vec3[] = [];
    for (const unitsPerMeter of [1, 100, 0.01]) {
      const scene = await sceneWithFloor({}, { unitsPerMeter });
      const box = scene.createBody({
        colliders: [{ shape: cube(unitsPerMeter), offset: [0, -unitsPerMeter] }],
        position: [0, 2 * unitsPerMeter],
        linearVelocity: [3 * unitsPerMeter, 0],
      });
      runFor(scene, 2);
      ends.push(scale(box.getPosition(), 1 / unitsPerMeter));
    }
    expectNear(ends[0].y, 1.5, tolerance.rest, 'y in metres');
    for (const end of ends.slice(1)) expectVector(end, ends[0], tolerance.rest, 'the end, in metres');
  }),

  ...SOLIDS.slice(1).map(({ name, shape, needs }) =>
    check(`a ${name} in pixels rests at its size`, needs, async ({ sceneWithFloor }) => {
      const scene = await sceneWithFloor({}, PIXELS);
      const body = scene.createBody({ shape: Shapes.scaled(shape, 100), position: [0, 70] });
      runFor(scene, 1);
      expectNear(body.getPosition().y, 50, inUnits(100, tolerance.rest));
    }),
  ),

  ...SURFACES.map(({ name, shape, needs }) =>
    check(`a ${name} in pixels carries a box`, needs, async ({ createScene }) => {
      const scene = await createScene(PIXELS);
      scene.createBody({ type: 'static', shape: Shapes.scaled(shape, 100), position: [0, 200] });
      const boxes = [1300, 1700].map((x) => scene.createBody({ shape: PIXEL_CUBE, position: [x, 270] }));
      runFor(scene, 1);
      expectNear(boxes[0].getPosition().y, 250, inUnits(100, tolerance.rest), 'y on it');
      expectBelow(boxes[1].getPosition().y, 0, 'y beyond its edge');
    }),
  ),

  check('one shape serves scenes of different scales', async ({ sceneWithFloor }) => {
    const shape = cube(4);
    for (const unitsPerMeter of [1, 4]) {
      const scene = await sceneWithFloor({}, { unitsPerMeter });
      const box = scene.createBody({ shape, position: [0, 2.5] });
      runFor(scene, 1);
      expectNear(box.getPosition().y, 2, inUnits(unitsPerMeter, tolerance.rest));
    }
  }),

  check('queries, contacts and the hit threshold are in game units', async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor({}, { ...PIXELS, gravity: ZERO });
    const hits = collect(scene, 'hit');
    const down = { origin: [-900, 400], direction: [0, -1] };
    expectNear(scene.queries.castRay(down)?.distance ?? NaN, 400, inUnits(100, tolerance.ray), 'a ray');
    const swept = scene.queries.castShape({ ...down, shape: PIXEL_CUBE });
    expectNear(swept?.distance ?? NaN, 350, inUnits(100, tolerance.sweep), 'a sweep');
    scene.createBody({ shape: PIXEL_CUBE, position: [0, 70], linearVelocity: [0, -50] });
    scene.createBody({ shape: PIXEL_CUBE, position: [900, 100], linearVelocity: [0, -200] });
    runFor(scene, 1);
    expectEqual(hits.length, 1, 'the number of hits');
    expectNear(hits[0].approachSpeed, 200, tolerance.velocity, 'the approach speed');
    expectNear(hits[0].point.x, 900, inUnits(100, { absolute: 0.5 + tolerance.point.absolute }), "the point's x");
  }),
]);
