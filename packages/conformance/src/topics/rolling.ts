import { type PhysicsBody, type PhysicsScene, type PhysicsShape, type Requirements, Shapes } from '@anyphys/core';
import { fromAxisAngle, X } from '@anyphys/core/math';
import { check, topic } from '../harness/case.js';
import { expectBelow, expectNear } from '../support/expect.js';
import { all, CAPSULES, FRICTION, HULLS, IN_3D, MESHES, ROTATION } from '../support/needs.js';
import { runFor, runUntil } from '../support/stepping.js';
import { tolerance } from '../tolerances.js';

const ROLLING = all(FRICTION, ROTATION, IN_3D);
const CYLINDERS = all(ROLLING, { shapes: ['cylinder'] });
const CORNERS = [-30, 0, -20, -30, 0, 20, 30, 0, 20, 30, 0, -20];

/** Each has its top at y = 0. */
const GROUNDS: [string, Requirements, PhysicsShape, number][] = [
  ['box', {}, Shapes.box(60, 1, 40), -0.5],
  ['hull', HULLS, Shapes.convexMesh([...CORNERS, 0, -3, 0]), 0],
  ['mesh', MESHES, Shapes.triangleMesh(CORNERS, [0, 1, 2, 0, 2, 3]), 0],
];

function roll(scene: PhysicsScene, shape: PhysicsShape, radius: number, speed: number, z: number): PhysicsBody {
  const motion = { linearVelocity: [speed, 0], angularVelocity: -speed / radius };
  return scene.createBody({ shape, position: [-15, radius, z], rotation: fromAxisAngle(X, Math.PI / 2), ...motion });
}

export const rolling = topic('rolling', [
  ...GROUNDS.map(([name, needs, shape, y]) =>
    check(`a cylinder rolls straight over a ${name} without slowing`, all(CYLINDERS, needs), async (context) => {
      const scene = await context.createScene();
      scene.createBody({ type: 'static', shape, position: [0, y] });
      const runs = [
        [0.5, 1, 3, -3],
        [0.3, 0.2, 5, 3],
      ].map(([radius, height, speed, z]) => ({
        body: roll(scene, Shapes.cylinder(radius, height), radius, speed, z),
        speed,
        z,
      }));
      runFor(scene, 5);
      for (const { body, speed, z } of runs) {
        expectNear(body.getLinearVelocity().x, speed, tolerance.slide, 'the speed');
        expectNear((body.getPosition().z - z) / (5 * speed), 0, tolerance.direction, 'the angle of its path');
      }
    }),
  ),

  check('a cylinder or capsule that rolls slowly gains no speed', all(CYLINDERS, CAPSULES), async (context) => {
    const scene = await context.sceneWithFloor();
    const bodies = [Shapes.cylinder(0.5, 1), Shapes.capsule(0.5, 1)].map((shape, i) =>
      roll(scene, shape, 0.5, 0.25, 4 * i),
    );
    runFor(scene, 8);
    for (const body of bodies) expectBelow(body.getLinearVelocity().x, 0.3, 'the speed');
  }),

  check('a cylinder rolls off a ledge', CYLINDERS, async ({ createScene }) => {
    const scene = await createScene();
    scene.createBody({ type: 'static', shape: Shapes.box(2, 1, 4), position: [-15.5, -0.5] });
    const barrel = roll(scene, Shapes.cylinder(0.5, 1), 0.5, 0.5, 0);
    runUntil(scene, 'the edge', () => barrel.getPosition().x > -14.3);
    const { x, y } = barrel.getPosition();
    expectNear(Math.hypot(x + 14.5, y), 0.5, tolerance.rest, 'its distance from the edge');
  }),
]);
