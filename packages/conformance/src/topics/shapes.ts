import { Shapes } from '@anyphys/core';
import { Y } from '@anyphys/core/math';
import { check, topic } from '../harness/case.js';
import { expectEqual, expectNear, expectVector } from '../support/expect.js';
import { all, CAPSULES, COMPOUNDS, HULLS, IN_2D, IN_3D, ROTATION } from '../support/needs.js';
import { collect } from '../support/recording.js';
import { CUBE, cube, SOLIDS } from '../support/shapes.js';
import { runFor } from '../support/stepping.js';
import { tolerance } from '../tolerances.js';

const CUP = [
  [-2, 0],
  [2, 0],
  [2, 3],
  [1, 3],
  [1, 1],
  [-1, 1],
  [-1, 3],
  [-2, 3],
];

export const shapes = topic('shapes', [
  ...SOLIDS.map(({ name, shape, needs }) =>
    check(`a ${name} rests on the floor, and a static one carries a load`, needs, async ({ sceneWithFloor }) => {
      const scene = await sceneWithFloor();
      const dropped = scene.createBody({ shape, position: [0, 1] });
      scene.createBody({ type: 'static', shape, position: [5, 2] });
      const load = scene.createBody({ shape: CUBE, position: [5, 3.1] });
      runFor(scene, 1);
      expectNear(load.getPosition().y, 3, tolerance.rest, "the load's y");
      runFor(scene, 1);
      expectNear(dropped.getPosition().y, 0.5, tolerance.rest, 'y');
      expectNear(dropped.getLinearVelocity().y, 0, tolerance.still, 'vy');
    }),
  ),

  check('a heap of capsules is solved in every step', all(CAPSULES, ROTATION), async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    const warnings = collect(scene, 'warning');
    for (let i = 0; i < 60; i++) {
      const position = [(i % 6) * 1.5, 2 + Math.floor(i / 6) * 2.3];
      scene.createBody({ shape: Shapes.capsule(0.2 + (i % 3) * 0.15, 1.3), position, rotation: Math.PI / 2 });
    }
    runFor(scene, 5);
    expectEqual(
      warnings.map(({ message }) => message),
      [],
    );
  }),

  check('a 2 m box dropped from 4 m is at rest and level after 1.5 s', async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor({}, { gravity: [0, -10] });
    const box = scene.createBody({ shape: cube(2), position: [0, 4] });
    runFor(scene, 1.5);
    expectVector(box.getPosition(), Y, tolerance.rest, 'the position');
    expectNear(box.getAngle(), 0, tolerance.direction, 'the angle');
  }),

  check('a tilted box settles on a face', ROTATION, async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    const box = scene.createBody({ shape: Shapes.box(2, 1, 1), position: [0, 1.5], rotation: 0.4 });
    runFor(scene, 3);
    expectNear(box.getPosition().y, 0.5, tolerance.rest, 'y');
    expectNear(box.getAngle(), 0, tolerance.direction, 'the angle');
  }),

  check('a capsule lies along Y, and its height leaves out the caps', all(CAPSULES, ROTATION), async (context) => {
    const scene = await context.sceneWithFloor();
    const shape = Shapes.capsule(0.3, 2);
    const standing = scene.createBody({ shape, position: [0, 1.5], fixedRotation: true });
    const lying = scene.createBody({ shape, position: [5, 0.5], rotation: Math.PI / 2 });
    runFor(scene, 1.5);
    expectNear(standing.getPosition().y, 1.3, tolerance.rest, 'y standing');
    expectNear(lying.getPosition().y, 0.3, tolerance.rest, 'y lying');
  }),

  check('a cylinder lies along Y', all({ shapes: ['cylinder'] }, IN_3D, ROTATION), async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    const shape = Shapes.cylinder(0.6, 2);
    const standing = scene.createBody({ shape, position: [0, 1.2] });
    const lying = scene.createBody({ shape, position: [5, 0.8], rotation: Math.PI / 2 });
    runFor(scene, 1.5);
    expectNear(standing.getPosition().y, 1, tolerance.rest, 'y standing');
    expectNear(lying.getPosition().y, 0.6, tolerance.rest, 'y lying');
  }),

  check('a hull keeps all of its many corners, and its own origin', HULLS, async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    // A prism of 20 sides, flat at top and bottom, with its centre 3 m above the origin.
    const corners = Array.from({ length: 20 }, (_, i) => ((i + 0.5) * Math.PI) / 10).flatMap((angle) =>
      [-1, 1].flatMap((z) => [Math.cos(angle), 3 + Math.sin(angle), z]),
    );
    const body = scene.createBody({ shape: Shapes.convexMesh(corners), position: [0, -1.8] });
    runFor(scene, 1.5);
    expectNear(body.getPosition().y, Math.cos(Math.PI / 20) - 3, tolerance.rest);
  }),

  check('a concave polygon keeps its hollow, in either winding', all(HULLS, COMPOUNDS, IN_2D), async (context) => {
    const scene = await context.createScene();
    const boxes = [CUP, CUP.toReversed()].map((points, i) => {
      scene.createBody({ type: 'static', shape: Shapes.polygon(points), position: [10 * i, 0] });
      return scene.createBody({ shape: CUBE, position: [10 * i, 3] });
    });
    runFor(scene, 2);
    for (const box of boxes) expectNear(box.getPosition().y, 1.5, tolerance.rest);
  }),

  check('nested compounds add their offsets and rotations', all(COMPOUNDS, ROTATION), async ({ createScene }) => {
    const scene = await createScene();
    const inner = Shapes.compound([{ shape: Shapes.box(1, 4, 2), offset: [2, 0] }]);
    scene.createBody({
      type: 'static',
      shape: Shapes.compound([{ shape: inner, offset: [5, 0], rotation: Math.PI / 2 }]),
    });
    const box = scene.createBody({ shape: CUBE, position: [6.5, 3.5] });
    runFor(scene, 1.5);
    expectNear(box.getPosition().y, 3, tolerance.rest);
  }),

  check('a scaled or cooked shape collides at its size', async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    const shape = Shapes.scaled(CUBE, [4, 3, 4]);
    scene.cook(shape);
    const box = scene.createBody({ shape, position: [0, 2] });
    runFor(scene, 1.5);
    expectNear(box.getPosition().y, 1.5, tolerance.rest);
  }),
]);
