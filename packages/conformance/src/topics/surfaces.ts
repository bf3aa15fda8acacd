import { type PhysicsShape, Shapes } from '@anyphys/core';
import { check, topic } from '../harness/case.js';
import { expectAbove, expectBelow, expectNear, expectTrue, expectVector } from '../support/expect.js';
import { all, CHAINS, FRICTION, HEIGHTFIELDS, HULLS, MESHES, ROTATION, SPHERES } from '../support/needs.js';
import { expectRefusal } from '../support/refusal.js';
import { BALL, CUBE, cube, flatMesh, SURFACES } from '../support/shapes.js';
import { runFor, trace } from '../support/stepping.js';
import { tolerance } from '../tolerances.js';

const CROSSERS = [CUBE, BALL, Shapes.capsule(0.4, 0.2)];

type Mesh = Extract<PhysicsShape, { type: 'triangleMesh' }>;

const WINDINGS: Record<string, (corners: number[], index: number) => number[]> = {
  'face both ways': (corners, index) => (index % 3 ? corners : corners.toReversed()),
  'are repeated for their backs': (corners) => [...corners, ...corners.toReversed()],
};

export const surfaces = topic('surfaces', [
  ...SURFACES.flatMap(({ name, shape, needs }) => [
    check(`bodies rest on a ${name}, static or kinematic`, all(needs, SPHERES), async ({ createScene }) => {
      const scene = await createScene();
      scene.createBody({ type: 'static', shape, position: [0, 2] });
      scene.createBody({ type: 'kinematic', shape, position: [40, 0], linearVelocity: [0, 1] });
      const box = scene.createBody({ shape: CUBE, position: [0.3, 3, 0.2] });
      const ball = scene.createBody({ shape: BALL, position: [3.3, 3, 0.2] });
      const lifted = scene.createBody({ shape: CUBE, position: [40.3, 1, 0.2] });
      runFor(scene, 2);
      for (const body of [box, ball, lifted]) expectNear(body.getPosition().y, 2.5, tolerance.rest, `body ${body.id}`);
    }),

    check(`a ${name} cannot be on a dynamic body`, needs, async ({ createScene }) => {
      const scene = await createScene();
      const ground = scene.createBody({ type: 'static', shape });
      const box = scene.createBody({ shape: CUBE });
      expectRefusal(scene, () => scene.createBody({ shape }), 'convex', 'compound');
      expectRefusal(scene, () => box.addCollider({ shape }), 'convex');
      expectRefusal(scene, () => box.colliders[0].setShape(shape), 'convex');
      expectRefusal(scene, () => Object.assign(ground, { type: 'dynamic' }), 'convex');
    }),

    check(`rays hit both faces of a ${name}`, needs, async ({ createScene }) => {
      const scene = await createScene();
      scene.createBody({ type: 'static', shape });
      for (const side of [1, -1]) {
        const hit = scene.queries.castRay({ origin: [0.3, 4 * side, 0.2], direction: [0, -side, 0] });
        expectTrue(hit, `a hit from y = ${4 * side}`);
        expectNear(hit.distance, 4, tolerance.ray, 'the distance');
        expectVector(hit.normal, [0, side, 0], tolerance.direction, 'the normal');
      }
    }),

    check(`frictionless bodies cross a ${name} in a straight line`, all(needs, SPHERES, FRICTION), async (context) => {
      const scene = await context.createScene({ gravity: [0, -10] });
      scene.createBody({ type: 'static', shape, friction: 0 });
      const ball = scene.createBody({ shape: BALL, position: [0, 0.5], linearVelocity: [5, 0], friction: 0 });
      const box = scene.createBody({ shape: cube(0.2), position: [-3, 0.1], linearVelocity: [3, 0], friction: 0 });
      runFor(scene, 2);
      expectVector(ball.getPosition(), [10, 0.5, 0], tolerance.edgeSpeed, "the ball's position");
      expectNear(ball.getPosition().z, 0, tolerance.rest, "the ball's drift");
      expectNear(box.getPosition().x + 3, 6, tolerance.edgeSpeed, "the box's travel");
    }),

    ...CROSSERS.map((crosser) => {
      const required = all(needs, { shapes: [crosser.type] }, FRICTION, ROTATION);
      return check(`a ${crosser.type} does not feel the inner edges of a ${name}`, required, async (context) => {
        const scene = await context.sceneWithFloor({ position: [0, -10.5] });
        scene.createBody({ type: 'static', shape });
        // The sphere grips and rolls. The others slide upright.
        const gait = crosser === BALL ? {} : { friction: 0.02, fixedRotation: crosser !== CUBE };
        const [onEdges, onSolid] = [0.5, -9.5].map((y) =>
          scene.createBody({ shape: crosser, position: [-12.3, y, 0.4], canSleep: false, ...gait }),
        );
        runFor(scene, 0.5);
        for (const body of [onEdges, onSolid]) body.setLinearVelocity([8, 0]);
        const hops = trace(scene, 2, () => Math.abs(onEdges.getLinearVelocity().y));
        expectNear(Math.max(...hops), 0, tolerance.edgeHop, 'the fastest hop');
        expectNear(onEdges.getLinearVelocity().x, onSolid.getLinearVelocity().x, tolerance.edgeSpeed, 'the speed');
      });
    }),
  ]),

  ...[6, 7, 12, 32].map((sides) =>
    check(
      `a ${sides}-sided barrel stands on a mesh, wherever it lands`,
      all(MESHES, HULLS),
      async ({ createScene }) => {
        const scene = await createScene();
        scene.createBody({ type: 'static', shape: flatMesh(20, 1) });
        const rim = Array.from({ length: sides }, (_, side) => (2 * Math.PI * side) / sides);
        const shape = Shapes.convexMesh(
          rim.flatMap((at) => [-0.5, 0.5].flatMap((y) => [Math.cos(at) / 2, y, Math.sin(at) / 2])),
        );
        const barrels = [-3, 0, 3].map((x) => scene.createBody({ shape, position: [x, 0.8, 0.1] }));
        runFor(scene, 3);
        for (const barrel of barrels) expectNear(barrel.getPosition().y, 0.5, tolerance.rest, 'y');
      },
    ),
  ),

  ...[false, true].map((oneSided) =>
    check(`a mesh is solid on ${oneSided ? 'its front only, if one-sided' : 'both faces'}`, MESHES, async (context) => {
      const scene = await context.sceneWithoutGravity();
      const { vertices, indices } = flatMesh(20, 1) as Mesh;
      // A mirror image along X has the same front.
      const shape = Shapes.scaled(Shapes.triangleMesh(vertices, indices, { oneSided }), [-1, 1, 1]);
      scene.createBody({ type: 'static', shape });
      const shots = [3, 60].map((speed, z) =>
        [1, -1].map((side) =>
          scene.createBody({
            shape: CUBE,
            position: [4 * side, 2.2 * side, 3 * z + 1],
            linearVelocity: [0, -speed * side],
          }),
        ),
      );
      runFor(scene, 2);
      for (const [fromAbove, fromBelow] of shots) {
        expectAbove(fromAbove.getPosition().y, 0.45, 'y from above');
        if (oneSided) expectAbove(fromBelow.getPosition().y, 3.5, 'y from below');
        else expectBelow(fromBelow.getPosition().y, -0.45, 'y from below');
      }
    }),
  ),

  ...Object.entries(WINDINGS).map(([name, wind]) =>
    check(`a mesh whose triangles ${name} is smooth`, all(MESHES, SPHERES, FRICTION), async ({ createScene }) => {
      const scene = await createScene();
      const { vertices, indices } = flatMesh(30, 30) as Mesh;
      const triangles = Array.from({ length: indices.length / 3 }, (_, i) => [0, 1, 2].map((k) => indices[3 * i + k]));
      // No two triangles share a vertex, as in a flat-shaded model.
      const soup = triangles.flatMap(wind).flatMap((index) => [0, 1, 2].map((k) => vertices[3 * index + k]));
      scene.createBody({ type: 'static', shape: Shapes.triangleMesh(soup), friction: 0 });
      const sliders = [CUBE, BALL].map((shape, z) =>
        scene.createBody({ shape, position: [-12.3, 0.5, 3 * z + 0.4], friction: 0, canSleep: false }),
      );
      runFor(scene, 0.5);
      for (const body of sliders) body.setLinearVelocity([8, 0]);
      runFor(scene, 2);
      for (const body of sliders) expectNear(body.getLinearVelocity().x, 8, tolerance.edgeSpeed, 'the speed');
    }),
  ),

  check('a chain is solid on both sides, and a loop closes it', CHAINS, async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const corners = [-1, 1].flatMap((y) => [-y, y].map((x) => [5 * x, 5 * y]));
    // The edge at x = 5 is the one that closes the loop.
    scene.createBody({ type: 'static', shape: Shapes.chain(corners, { loop: true }) });
    const inside = scene.createBody({ shape: CUBE, position: [3, 2], linearVelocity: [3, 0] });
    const outside = scene.createBody({ shape: CUBE, position: [7, -2], linearVelocity: [-3, 0] });
    runFor(scene, 1.5);
    expectBelow(inside.getPosition().x, 4.55, 'x inside');
    expectAbove(outside.getPosition().x, 5.45, 'x outside');
  }),

  check('a heightfield has columns along X and rows along Z', all(HEIGHTFIELDS, ROTATION), async ({ createScene }) => {
    const scene = await createScene();
    // Terraces 4 m square: 1 m higher at +X, and 2 m higher at +Z.
    const heights = [0, 0, 2, 2].flatMap((rise) => [0, 0, 0, 1, 1].map((height) => height + rise));
    scene.createBody({ type: 'static', shape: Shapes.heightfield(heights, 4, 5, { x: 16, z: 12 }) });
    const spots = [-1, 1].flatMap((x) => [-1, 1].map((z) => [6 * x, (x > 0 ? 1 : 0) + (z > 0 ? 2 : 0) + 0.5, 4 * z]));
    const boxes = spots.map(([x, y, z]) => scene.createBody({ shape: CUBE, position: [x, y + 0.2, z] }));
    runFor(scene, 1);
    for (const [i, box] of boxes.entries()) expectVector(box.getPosition(), spots[i], tolerance.rest);
  }),

  check('a heightfield cell splits from (x + 1, z) to (x, z + 1)', HEIGHTFIELDS, async ({ createScene }) => {
    const scene = await createScene();
    // With only the far corner raised, this split leaves the near triangle flat. The other would tilt it.
    scene.createBody({ type: 'static', shape: Shapes.heightfield([0, 0, 0, 4], 2, 2, { x: 10, z: 10 }) });
    const box = scene.createBody({ shape: CUBE, position: [-2, 2.5, -2] });
    const hit = scene.queries.castRay({ origin: [-2, 10, -2], direction: [0, -1, 0], exclude: box });
    expectNear(hit?.distance ?? Infinity, 10, tolerance.ray, "a ray's distance");
    runFor(scene, 2);
    expectNear(box.getPosition().y, 0.5, tolerance.rest, "a box's y");
  }),
]);
