import type { Vec3Like as Point } from '@anyphys/core';
import { type BodyDesc, type PhysicsBody, type PhysicsShape, type Requirements, Shapes } from '@anyphys/core';
import { dot, rotate, scale, X, Y, Z, ZERO } from '@anyphys/core/math';
import { check, topic } from '../harness/case.js';
import { expectBelow, expectNear, expectVector } from '../support/expect.js';
import { all, IN_3D, ROTATION } from '../support/needs.js';
import { CUBE, cube } from '../support/shapes.js';
import { G, runFor } from '../support/stepping.js';
import { tolerance } from '../tolerances.js';

const { PI } = Math;

/** The moment of inertia about one of the body's own axes, however the principal axes are ordered. */
function momentAbout(body: PhysicsBody, axis: Point): number {
  const { inertia, inertiaRotation } = body.getMassProperties();
  return dot(
    inertia,
    [X, Y, Z].map((principal) => dot(rotate(inertiaRotation, principal), axis) ** 2),
  );
}

/** At density 1: the mass, and the moment about Z. */
type Formula = readonly [mass: number, moment: number];

const BOX_CORNERS = [-1, 1].flatMap((x) => [-1.5, 1.5].flatMap((y) => [x, y, -2, x, y, 2]));

const FORMULAS: readonly { shape: PhysicsShape; 2?: Formula; 3: Formula }[] = [
  { shape: Shapes.box(2, 3, 4), 2: [6, 6.5], 3: [24, 26] },
  { shape: Shapes.convexMesh(BOX_CORNERS), 2: [6, 6.5], 3: [24, 26] },
  { shape: Shapes.sphere(2), 2: [4 * PI, 8 * PI], 3: [(32 * PI) / 3, (256 * PI) / 15] },
  { shape: Shapes.cylinder(1, 2), 3: [2 * PI, (7 * PI) / 6] },
  // The straight part, plus the caps moved out by the parallel axis theorem.
  {
    shape: Shapes.capsule(1, 2),
    2: [4 + PI, 8 / 3 + PI * (1 / 2 + 1 + 8 / (3 * PI))],
    3: [(10 * PI) / 3, (7 * PI) / 6 + ((4 * PI) / 3) * (2 / 5 + 1 + 3 / 4)],
  },
  { shape: Shapes.compound([-2, 2].map((x) => ({ shape: CUBE, offset: [x, 0] }))), 2: [2, 25 / 3], 3: [2, 25 / 3] },
];

export const mass = topic('mass', [
  ...FORMULAS.map(({ shape, ...formulas }) => {
    const needs: Requirements = { shapes: [shape.type], dimensions: formulas[2] ? undefined : 3 };
    return check(`a ${shape.type} has the mass and inertia of its formula`, needs, async (context) => {
      const scene = await context.sceneWithoutGravity();
      const [unitMass, unitMoment] = formulas[context.dimensions] as Formula;
      const body = scene.createBody({ shape, density: 3 });
      expectNear(body.mass, 3 * unitMass, tolerance.mass, 'the mass');
      expectNear(momentAbout(body, Z), 3 * unitMoment, tolerance.mass, 'the moment about Z');
      body.applyForce([180 * unitMass, 0]);
      scene.step();
      expectVector(body.getLinearVelocity(), X, tolerance.velocity, 'the velocity from a force');
    });
  }),

  check('the centre of mass leans to the denser collider', async ({ createScene }) => {
    const scene = await createScene();
    const body = scene.createBody({ colliders: [{ shape: CUBE }, { shape: CUBE, offset: [4, 0], density: 3 }] });
    expectNear(body.mass, 4, tolerance.mass, 'the mass');
    expectVector(body.getMassProperties().centerOfMass, [3, 0, 0], tolerance.mass, 'the centre');
    expectNear(momentAbout(body, Z), 4 / 6 + 9 + 3, tolerance.mass, 'the moment');
  }),

  check('a sensor weighs nothing', async ({ createScene }) => {
    const scene = await createScene();
    const box = scene.createBody({ colliders: [{ shape: CUBE }, { shape: cube(10), offset: [3, 0], sensor: true }] });
    expectNear(box.mass, 1, tolerance.mass, 'the mass');
    expectVector(box.getMassProperties().centerOfMass, ZERO, tolerance.mass, 'the centre');
    box.colliders[1].sensor = false;
    expectNear(box.mass, 1 + 10 ** scene.dimensions, tolerance.mass, 'the mass once it is solid');
  }),

  check('a body with no mass of its own gets 1 kg and unit inertia, and falls', async ({ createScene }) => {
    const scene = await createScene();
    const descs: BodyDesc[] = [{}, { shape: cube(2), sensor: true }, { shape: cube(2), density: 0 }];
    const bodies = descs.map((desc, i) => scene.createBody({ ...desc, position: [5 * i, 0] }));
    runFor(scene, 1);
    for (const body of bodies) {
      expectNear(body.mass, 1, tolerance.mass, 'the mass');
      expectNear(momentAbout(body, Z), 1, tolerance.mass, 'the moment');
      expectNear(body.getLinearVelocity().y, -G, tolerance.velocity, 'vy');
    }
  }),

  check('a given mass scales inertia, and survives changes of type and colliders', async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const box = scene.createBody({ shape: CUBE, mass: 12 });
    expectNear(momentAbout(box, Z), 2, tolerance.mass, 'the moment');
    for (const type of ['kinematic', 'static', 'dynamic'] as const) box.type = type;
    box.addCollider({ shape: cube(3) }).dispose();
    box.colliders[0].density = 50;
    box.colliders[0].setShape(cube(2));
    expectNear(box.mass, 12, tolerance.mass, 'the mass');
    runFor(scene, 1, () => box.applyForce([12, 0]));
    expectNear(box.getLinearVelocity().x, 1, tolerance.velocity, 'vx');
  }),

  check('a change of mass or density keeps the velocity, and is felt at once', async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const box = scene.createBody({ shape: CUBE, linearVelocity: [1, 0] });
    box.colliders[0].density = 4;
    box.applyImpulse([4, 0]);
    expectNear(box.getLinearVelocity().x, 2, tolerance.mass, 'vx at 4 kg');
    box.mass = 10;
    runFor(scene, 1, () => box.applyForce([10, 0]));
    expectNear(box.getLinearVelocity().x, 3, tolerance.velocity, 'vx at 10 kg');
  }),

  check('a body topples when its centre of mass is set outside its base', ROTATION, async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    const steady = scene.createBody({ shape: CUBE, position: [-5, 0.5], centerOfMass: [0.3, 0] });
    const toppling = scene.createBody({ shape: CUBE, position: [5, 0.5], centerOfMass: [0.9, 0] });
    runFor(scene, 1);
    expectNear(steady.getAngle(), 0, tolerance.direction, 'the steady angle');
    expectBelow(toppling.getAngle(), -0.5, 'the toppled angle');
  }),

  check('a zero moment of inertia means no turning about that axis', ROTATION, async (context) => {
    const scene = await context.sceneWithoutGravity();
    const box = scene.createBody({ shape: CUBE, inertia: [1, 1, 0] });
    box.applyAngularImpulse(5);
    runFor(scene, 0.5, () => box.applyTorque(5));
    expectVector(box.getAngularVelocity(), ZERO, tolerance.rounding, 'the spin about Z');
    runFor(scene, 0.5, () => box.applyTorque([2, 0, 0]));
    expectVector(box.getAngularVelocity(), context.dimensions === 3 ? X : ZERO, tolerance.velocity, 'the spin about X');
  }),

  check('inertiaRotation turns the principal axes', all(ROTATION, IN_3D), async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const box = scene.createBody({ shape: CUBE, inertia: [2, 4, 5], inertiaRotation: Math.PI / 6 });
    const firstAxis = [Math.cos(Math.PI / 6), 0.5, 0];
    runFor(scene, 1, () => box.applyTorque(scale(firstAxis, 2)));
    expectVector(box.getAngularVelocity(), firstAxis, tolerance.velocity);
  }),

  check('fixedRotation keeps a body level on an edge until it is lifted', ROTATION, async ({ createScene }) => {
    const scene = await createScene();
    scene.createBody({ type: 'static', shape: CUBE });
    const box = scene.createBody({ shape: CUBE, position: [0.8, 1], fixedRotation: true });
    box.applyAngularImpulse(3);
    runFor(scene, 1, () => box.applyTorque(1));
    expectNear(box.getAngle(), 0, tolerance.rounding, 'the angle');
    expectVector(box.getPosition(), [0.8, 1, 0], tolerance.rest, 'the position');
    box.fixedRotation = false;
    runFor(scene, 0.5);
    expectBelow(box.getAngle(), -0.3, 'the angle once free');
  }),

  check('fixedRotation can lock single world axes', all(ROTATION, IN_3D), async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const box = scene.createBody({ shape: CUBE, mass: 6, rotation: Math.PI / 2, fixedRotation: { x: true, z: true } });
    runFor(scene, 1, () => box.applyTorque([1, 1, 1]));
    expectVector(box.getAngularVelocity(), Y, tolerance.velocity);
  }),

  check(
    'a body that met one with next to no inertia still falls and lands',
    all(IN_3D, ROTATION),
    async ({ sceneWithFloor }) => {
      const scene = await sceneWithFloor();
      const box = scene.createBody({ shape: CUBE, position: [0, 3] });
      const spinner = scene.createBody({ shape: CUBE, position: [0.6, 3.3, 0.1], inertia: [1e-30, 0, 0] });
      // A solver may fail on it, and then there is a warning.
      scene.on('warning', () => {});
      scene.step();
      spinner.dispose();
      box.setPosition([0, 3]);
      box.setRotation([0, 0, 0, 1]);
      box.setLinearVelocity([0, 0]);
      box.setAngularVelocity([0, 0, 0]);
      runFor(scene, 2);
      expectNear(box.getPosition().y, 0.5, tolerance.rest, 'y');
    },
  ),
]);
