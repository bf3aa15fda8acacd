import { type PhysicsShape, Shapes } from '@anyphys/core';
import { X, Y, ZERO } from '@anyphys/core/math';
import { check, topic } from '../harness/case.js';
import { expectEqual, expectNear, expectRejection, expectVector } from '../support/expect.js';
import { HULLS, MESHES, ROTATION } from '../support/needs.js';
import { expectRefusal } from '../support/refusal.js';
import { CUBE } from '../support/shapes.js';
import { runFor } from '../support/stepping.js';
import { tolerance } from '../tolerances.js';

const NOT_FINITE = [NaN, Infinity, -Infinity];

/** For what a type checker would stop, but JavaScript lets through. */
function untyped(value: unknown): never {
  return value as never;
}

export const errors = topic('errors', [
  check('a body is refused a number that is not finite, by field and value', async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    const { id } = scene.createBody({});
    for (const bad of NOT_FINITE) {
      for (const field of ['position', 'linearVelocity', 'centerOfMass']) {
        expectRefusal(scene, () => scene.createBody({ shape: CUBE, [field]: [0, bad] }), field, `${bad}`);
      }
      for (const field of [
        'mass',
        'density',
        'gravityScale',
        'linearDamping',
        'friction',
        'rotation',
        'angularVelocity',
      ]) {
        expectRefusal(scene, () => scene.createBody({ shape: CUBE, [field]: bad }), field, `${bad}`);
      }
      const colliders = [{ shape: CUBE }, { shape: CUBE, offset: [bad, 0] }];
      expectRefusal(scene, () => scene.createBody({ colliders }), 'offset', `${bad}`);
    }
    expectEqual(scene.createBody({}).id, id + 1, 'the next id');
  }),

  check('a command is refused a number that is not finite, and none spreads', async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    const [box, upper] = [0.5, 1.5].map((y) => scene.createBody({ shape: CUBE, position: [0, y] }));
    const lift = scene.createBody({ type: 'kinematic', shape: CUBE, position: [9, 9] });
    for (const bad of NOT_FINITE) {
      const vector = [1, bad];
      const calls = [
        () => box.setPosition(vector),
        () => box.setRotation(bad),
        () => box.setLinearVelocity(vector),
        () => box.setAngularVelocity(bad),
        () => box.applyForce(vector),
        () => box.applyForce([900, 0], vector),
        () => box.applyTorque(bad),
        () => box.applyImpulse(vector),
        () => box.applyImpulse([9, 0], vector),
        () => box.applyAngularImpulse(bad),
        () => lift.moveTo(X, bad),
        () => box.colliders[0].setLocalPose({ position: vector }),
        () => scene.setGravity(vector),
        () => scene.step(bad),
        () => scene.update(bad),
        ...['mass', 'gravityScale', 'linearDamping'].map((field) => () => Object.assign(box, { [field]: bad })),
        ...['friction', 'density'].map((field) => () => Object.assign(box.colliders[0], { [field]: bad })),
      ];
      for (const call of calls) expectRefusal(scene, call, `${bad}`);
    }
    runFor(scene, 1);
    expectVector(box.getPosition(), [0, 0.5, 0], tolerance.rest, 'the position');
    expectVector(upper.getLinearVelocity(), ZERO, tolerance.still, "the upper box's velocity");
    expectVector(lift.getPosition(), [9, 9, 0], tolerance.rounding, "the lift's position");
  }),

  check('a value out of range is refused', async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    for (const field of ['density', 'mass', 'friction', 'restitution', 'linearDamping', 'angularDamping']) {
      expectRefusal(scene, () => scene.createBody({ shape: CUBE, [field]: -2 }), field, '-2');
    }
    expectRefusal(scene, () => scene.createBody({ shape: CUBE, mass: 0 }), 'mass');
    expectRefusal(scene, () => scene.createBody({ shape: CUBE, group: 1.5 }), 'group');
    expectRefusal(scene, () => scene.step(-1));
    expectRefusal(scene, () => scene.update(-1));
    expectRefusal(scene, () => scene.interpolate(2));
  }),

  check('a shape with no size is refused, however it is made', async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    for (const bad of [0, -1, NaN, Infinity]) {
      expectRefusal(scene, () => scene.createBody({ shape: Shapes.box(1, bad, 1) }), `${bad}`);
      expectRefusal(scene, () => scene.createBody({ shape: { type: 'box', size: [bad, 1, 1] } }), 'size', `${bad}`);
      expectRefusal(scene, () => scene.bodies[0].colliders[0].setShape({ type: 'box', size: [bad, 1, 1] }), 'size');
      expectRefusal(scene, () => scene.createBody({ shape: Shapes.sphere(bad) }), 'radius', `${bad}`);
    }
  }),

  check('a degenerate hull is refused', HULLS, async ({ createScene, dimensions }) => {
    const scene = await createScene();
    const line = [0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3];
    const squareOnEdge = [0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 1];
    const edgeOnInThePlane = [0, 0, 0, 1, 1, 0, 0, 0, 1, 1, 1, 1];
    for (const vertices of [[], [0, 0, 0], line, squareOnEdge, dimensions === 2 ? edgeOnInThePlane : [1, 2]]) {
      expectRefusal(scene, () => scene.createBody({ shape: Shapes.convexMesh(vertices) }), 'vertices');
    }
  }),

  check('a mesh with an index out of range is refused', MESHES, async ({ createScene }) => {
    const scene = await createScene();
    const vertices = [0, 0, 0, 0, 0, 1, 1, 0, 0];
    for (const index of [3, -1, 0.5]) {
      const shape: PhysicsShape = { type: 'triangleMesh', vertices, indices: [0, 1, index] };
      expectRefusal(scene, () => scene.createBody({ type: 'static', shape }), 'indices', `${index}`);
    }
  }),

  check('an unknown key, layer, type or event is refused by name', async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    const [floor] = scene.bodies;
    expectRefusal(scene, () => scene.createBody(untyped({ shape: CUBE, postion: X })), 'postion');
    expectRefusal(scene, () => floor.addCollider(untyped({ shape: CUBE, isSensor: true })), 'isSensor');
    expectRefusal(scene, () => scene.queries.castRay(untyped({ origin: Y, direction: X, length: 3 })), 'length');
    expectRefusal(scene, () => scene.createBody({ shape: CUBE, layer: 'enemy' }), 'enemy');
    expectRefusal(scene, () => floor.colliders[0].setFilter({ group: 3, collidesWith: ['default', 'enemy'] }), 'enemy');
    expectRefusal(scene, () => scene.queries.overlapPoint(X, { layers: 'enemy' }), 'enemy');
    expectRefusal(scene, () => scene.createBody({ type: untyped('fixed') }), 'type', 'fixed');
    expectRefusal(scene, () => scene.createBody({ shape: untyped({ type: 'torus' }) }), 'torus');
    expectRefusal(scene, () => scene.on(untyped('collide'), () => {}), 'collide');
    for (const junk of [undefined, null, 'up', [], { x: '1', y: 2 }])
      expectRefusal(scene, () => floor.setPosition(untyped(junk)));
  }),

  check("another scene's body is refused", async ({ sceneWithFloor }) => {
    const [scene, other] = [await sceneWithFloor(), await sceneWithFloor()];
    const [[own], [foreign]] = [scene.bodies, other.bodies];
    expectRefusal(scene, () => scene.queries.nearest(own, foreign));
    expectRefusal(scene, () => scene.queries.castRay({ origin: Y, direction: X, exclude: foreign }), 'exclude');
    expectRefusal(scene, () => scene.setPairCollides(own, foreign, false));
    expectRefusal(scene, () => scene.readPoses([foreign], new Float32Array(7)));
  }),

  check('a query is refused a bad ray, or too short an array', async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    const { queries } = scene;
    expectRefusal(scene, () => queries.castRay({ origin: [NaN, 0], direction: X }), 'origin', 'NaN');
    expectRefusal(scene, () => queries.castRayAny({ origin: Y, direction: ZERO }), 'direction');
    expectRefusal(
      scene,
      () => queries.castShape({ shape: CUBE, origin: Y, direction: X, maxDistance: -1 }),
      'maxDistance',
    );
    expectRefusal(scene, () => queries.castRays(Float32Array.of(0, 1, 0, 0, NaN, 0), new Float32Array(1)), 'rays');
    expectRefusal(scene, () => queries.castRays(Float32Array.of(0, 1, 0, 0, -1, 0), new Float32Array(0)), 'distances');
    expectRefusal(scene, () => scene.readPoses(scene.bodies, new Float32Array(6)));
  }),

  check('a quaternion is normalised, and a zero one is refused', ROTATION, async ({ createScene }) => {
    const scene = await createScene();
    const box = scene.createBody({ shape: CUBE, rotation: [0, 0, 3, 3] });
    expectRefusal(scene, () => box.setRotation([0, 0, 0, 0]), 'rotation');
    scene.step();
    expectNear(box.getRotation().w, Math.SQRT1_2, tolerance.rounding, 'w');
  }),

  check('bad settings are refused by name', async ({ createScene }) => {
    const bad = {
      timestep: 0,
      substeps: 1.5,
      unitsPerMeter: -1,
      gravity: [NaN, 0],
      maxBodies: 0,
      frictionCombine: 'sum',
      gravty: X,
    };
    for (const [field, value] of Object.entries(bad)) {
      await expectRejection('invalid-argument', () => createScene({ [field]: value }), field);
    }
  }),
]);
