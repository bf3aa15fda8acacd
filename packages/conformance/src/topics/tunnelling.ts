import { type BodyDesc, type PhysicsBody, type PhysicsShape, type Requirements, Shapes } from '@anyphys/core';
import { check, topic } from '../harness/case.js';
import { expectAbove, expectBelow, expectEqual, expectNear, expectVector } from '../support/expect.js';
import {
  all,
  CAPSULES,
  CHAINS,
  COMPOUNDS,
  EXACT_ROLLBACK,
  HEIGHTFIELDS,
  HINGES,
  HULLS,
  MESHES,
  RESTITUTION,
  ROTATION,
  SLEEPING,
  SPHERES,
} from '../support/needs.js';
import { collect, motionOf } from '../support/recording.js';
import { cube, flatMesh } from '../support/shapes.js';
import { runFor, runSteps, trace } from '../support/stepping.js';
import { inUnits, tolerance } from '../tolerances.js';

const PEBBLE = Shapes.sphere(0.05);
const PROPS: readonly PhysicsShape[] = [
  PEBBLE,
  Shapes.sphere(0.005),
  Shapes.box(0.2, 0.03, 0.15),
  Shapes.box(1, 0.005, 1),
  Shapes.capsule(0.01, 0.8),
  Shapes.convexMesh([-0.2, 0, -0.05, 0.2, 0, -0.05, 0, 0, 0.1, 0.1, 0.04, 0]),
  Shapes.compound([-0.3, 0.3].map((x) => ({ shape: PEBBLE, offset: [x, 0, 0] }))),
];
const ALL_PROPS = all(SPHERES, CAPSULES, HULLS, COMPOUNDS, ROTATION);

/** Each is at y = 0 and 100 m across. */
const FLOORS: readonly (readonly [string, Requirements, PhysicsShape])[] = [
  ['thin slab', {}, Shapes.box(100, 0.002, 100)],
  ['mesh', MESHES, flatMesh(100, 2)],
  ['heightfield', HEIGHTFIELDS, Shapes.heightfield(new Float32Array(70 * 70), 70, 70, { x: 100, z: 100 })],
  ['chain', CHAINS, Shapes.chain([-50, 0, 50].map((x) => [x, 0]))],
];

const THIN_WALL: BodyDesc = { type: 'static', shape: Shapes.box(0.02, 40, 40), position: [5.3, 0] };

export const tunnelling = topic('tunnelling', [
  ...FLOORS.map(([name, needs, floor]) =>
    check(`no prop falls through a ${name}, however small, thin or fast`, all(needs, ALL_PROPS), async (context) => {
      const scene = await context.createScene();
      collect(scene, 'warning');
      scene.createBody({ type: 'static', shape: floor });
      const props = PROPS.flatMap((shape, kind) =>
        [0, 6, 25, 100].map((speed, i) =>
          scene.createBody({
            shape,
            group: -1,
            position: [kind - 3, 1.5 + 0.07 * kind, i],
            rotation: context.dimensions === 2 ? kind + i : [kind, 1, i, 3],
            linearVelocity: [0, -speed],
          }),
        ),
      );
      // What a hard landing flings off the edge has not fallen through.
      const isUnder = (body: PhysicsBody): boolean => {
        const { x, y, z } = body.getPosition();
        return y < -0.1 && Math.max(Math.abs(x), Math.abs(z)) < 49;
      };
      const lost = trace(scene, 2, () => props.filter(isUnder).length);
      expectEqual(Math.max(...lost), 0, 'the props under the floor');
    }),
  ),

  ...[1, 100].map((m) =>
    check(`a bullet stops at a thin wall with one hit (${m} units a metre)`, async ({ sceneWithoutGravity }) => {
      const scene = await sceneWithoutGravity({ unitsPerMeter: m });
      scene.createBody({ type: 'static', shape: Shapes.box(0.02 * m, 4 * m, 4 * m), position: [5.3 * m, 0] });
      const bullet = scene.createBody({ shape: cube(0.1 * m), linearVelocity: [100 * m, 0] });
      const hits = collect(bullet, 'hit');
      const furthest = Math.max(...trace(scene, 0.2, () => bullet.getPosition().x));
      expectNear(furthest, 5.24 * m, inUnits(m, tolerance.rest), 'the furthest x');
      expectEqual(hits.length, 1, 'the number of hits');
      expectNear(hits[0].approachSpeed, 100 * m, inUnits(m, tolerance.collision), 'the approach speed');
    }),
  ),

  check('a fast ball bounces off a thin wall at the mirrored angle', all(SPHERES, RESTITUTION), async (context) => {
    const scene = await context.sceneWithoutGravity();
    scene.createBody({ ...THIN_WALL, friction: 0 });
    const ball = scene.createBody({ shape: PEBBLE, linearVelocity: [60, 30], restitution: 0.5, friction: 0 });
    runFor(scene, 0.2);
    expectVector(ball.getLinearVelocity(), [-30, 30, 0], tolerance.collision, 'the velocity');
  }),

  check('a fast plank is caught by a post at its very end', all(HULLS, ROTATION), async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    collect(scene, 'warning');
    const corners = [-0.05, 0.05].flatMap((x) => [-1, 1].flatMap((y) => [x, y, -0.05, x, y, 0.05]));
    const planks = [Shapes.box(0.1, 2, 0.1), Shapes.convexMesh(corners)].map((shape, i) => {
      scene.createBody({ type: 'static', shape: Shapes.box(0.02, 0.1, 1), position: [2.3, 10 * i + 0.9] });
      return scene.createBody({ shape, position: [0, 10 * i], linearVelocity: [30, 0] });
    });
    runFor(scene, 0.2);
    for (const plank of planks) expectAbove(plank.getAngularVelocity().z, 10, 'the spin');
  }),

  check('a plank that spins on the spot is stopped by a thin post', ROTATION, async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const planks = [0.6, 0.7, 0.8, 0.9].map((angle, i) => {
      const position = [0.9 * Math.cos(angle), 10 * i + 0.9 * Math.sin(angle)];
      scene.createBody({ type: 'static', shape: Shapes.box(0.04, 0.04, 1), position });
      return scene.createBody({ shape: Shapes.box(2, 0.04, 0.1), position: [0, 10 * i], angularVelocity: 30 });
    });
    runSteps(scene, 3);
    // It keeps its angular momentum about the post, and then turns about that.
    const spin = 30 / (1 + 3 * 0.88 * 0.88);
    for (const plank of planks) expectBelow(plank.getAngularVelocity().z, 1.5 * spin, 'the spin');
  }),

  check('a ring spins freely round a post', all(COMPOUNDS, SPHERES, ROTATION), async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    scene.createBody({ type: 'static', shape: Shapes.sphere(0.8) });
    const sides = Array.from({ length: 12 }, (_, side) => (side * Math.PI) / 6).map((rotation) => ({
      shape: Shapes.box(0.1, 0.5, 0.1),
      offset: [Math.cos(rotation), Math.sin(rotation)],
      rotation,
    }));
    const ring = scene.createBody({ shape: Shapes.compound(sides), angularVelocity: 80 });
    runFor(scene, 0.5);
    expectNear(ring.getAngularVelocity().z, 80, tolerance.velocity, 'the spin');
  }),

  check('no tumbling rod is left stuck through a fine mesh', all(MESHES, ALL_PROPS), async ({ createScene }) => {
    const scene = await createScene();
    collect(scene, 'warning');
    scene.createBody({ type: 'static', shape: flatMesh(30, 100) });
    const rods = Array.from({ length: 24 }, (_, i) =>
      scene.createBody({
        shape: i % 2 ? Shapes.box(2, 0.04, 0.1) : Shapes.capsule(0.02, 2),
        group: -1,
        linearDamping: 1,
        position: [0, 2, 0],
        rotation: [Math.sin(i), 1, Math.cos(3 * i), 1],
        linearVelocity: [0, -i],
        angularVelocity: [40 * Math.sin(5 * i), 0, 40 * Math.cos(7 * i)],
      }),
    );
    runFor(scene, 3);
    for (const rod of rods) expectAbove(rod.getAabb().min.y, -0.025, `the lowest point of body ${rod.id}`);
  }),

  check('a fast body that clears a corner by a hair is left alone', async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    scene.createBody({ type: 'static', shape: cube(1), position: [5.3, -0.58] });
    const box = scene.createBody({ shape: cube(0.1), linearVelocity: [90, 0] });
    runSteps(scene, 6);
    expectVector(box.getPosition(), [9, 0, 0], tolerance.rounding);
  }),

  check('a fast body passes what it does not collide with, or is put beyond', async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const wall = scene.createBody({ ...THIN_WALL, group: -1 });
    scene.createBody({ ...THIN_WALL, position: [6, 0], sensor: true });
    scene.createBody({
      type: 'static',
      position: [7, 0],
      colliders: [{ shape: Shapes.box(0.02, 40, 40), oneWay: [1, 0] }],
    });
    const [grouped, excepted, teleported] = [-1, 0, 0].map((group, y) =>
      scene.createBody({ shape: cube(0.1), position: [0, y], linearVelocity: [60, 0], group }),
    );
    scene.setPairCollides(wall, excepted, false);
    runSteps(scene, 5);
    teleported.setPosition([6, 2]);
    runSteps(scene, 5);
    for (const box of [grouped, excepted]) expectNear(box.getPosition().x, 10, tolerance.rounding, 'x');
    expectNear(teleported.getPosition().x, 11, tolerance.rounding, 'x after a teleport');
  }),

  check('a fast body lands on a thin one-way ledge', async ({ createScene }) => {
    const scene = await createScene();
    scene.createBody({ type: 'static', colliders: [{ shape: Shapes.box(4, 0.02, 4), oneWay: [0, 1] }] });
    const box = scene.createBody({ shape: cube(0.1), position: [0, 3.4], linearVelocity: [0, -60] });
    runFor(scene, 0.5);
    expectNear(box.getPosition().y, 0.06, tolerance.rest, 'y');
  }),

  ...FLOORS.map(([name, needs, floor]) =>
    check(`a press cannot squeeze a body through a ${name}`, needs, async ({ createScene }) => {
      const scene = await createScene();
      scene.createBody({ type: 'static', shape: floor });
      const box = scene.createBody({ shape: cube(0.2), position: [3, 0.1, 1] });
      scene.createBody({ type: 'kinematic', shape: cube(4), position: [3, 2.3, 1], linearVelocity: [0, -0.5] });
      expectAbove(Math.min(...trace(scene, 2, () => box.getPosition().y)), 0, 'the lowest y');
    }),
  ),

  check('a fast chain stops at a thin wall, and holds together', HINGES, async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    collect(scene, 'warning');
    scene.createBody(THIN_WALL);
    const shape = Shapes.box(0.1, 0.4, 0.1);
    const links = [0, 1, 2, 3].map((i) => scene.createBody({ shape, position: [0, i / 2], linearVelocity: [40, 10] }));
    for (let i = 1; i < links.length; i++) {
      scene.createJoint({
        type: 'hinge',
        bodyA: links[i - 1],
        bodyB: links[i],
        anchor: [0, i / 2 - 0.25],
        axis: [0, 0, 1],
      });
    }
    runFor(scene, 0.5);
    for (const link of links) expectBelow(link.getPosition().x, 5.3, 'x');
    expectBelow(links[3].getPosition().y - links[0].getPosition().y, 1.6, 'the length');
  }),

  ...[false, true].map((sleeping) =>
    check(
      `a fast bat hits a box that is ${sleeping ? 'asleep' : 'awake'}`,
      sleeping ? SLEEPING : {},
      async (context) => {
        const scene = await context.sceneWithoutGravity();
        const hits = collect(scene, 'hit');
        const boxes = [0, 1, 2, 3, 4].map((i) => {
          scene.createBody({
            type: 'kinematic',
            shape: Shapes.box(0.1, 1, 1),
            position: [0, 5 * i],
            linearVelocity: [30, 0],
          });
          return scene.createBody({ shape: cube(0.1), position: [2 + 0.1 * i, 5 * i], sleeping });
        });
        runSteps(scene, 10);
        for (const box of boxes) expectAbove(box.getPosition().x, 5, 'x');
        for (const box of boxes) expectNear(box.getLinearVelocity().x, 30, tolerance.collision, 'the speed');
        expectEqual(hits.length, boxes.length, 'the number of hits');
        for (const hit of hits) expectNear(hit.approachSpeed, 30, tolerance.collision, 'the approach speed');
      },
    ),
  ),

  check(
    'a bat that stops at once still returns a pitch',
    all(SPHERES, RESTITUTION),
    async ({ sceneWithoutGravity }) => {
      const scene = await sceneWithoutGravity();
      const bat = scene.createBody({ type: 'kinematic', shape: Shapes.box(0.05, 1, 1) });
      const ball = scene.createBody({ shape: PEBBLE, position: [0.4, 0], linearVelocity: [-40, 0], restitution: 0.5 });
      bat.moveTo([0.5, 0]);
      runSteps(scene, 4);
      // The bat's 30 m/s, and half of the 70 at which they met.
      expectNear(ball.getLinearVelocity().x, 65, tolerance.collision, 'the speed');
    },
  ),

  check('a flipper sends a ball off square to its face', all(SPHERES, RESTITUTION, ROTATION), async (context) => {
    const scene = await context.sceneWithoutGravity();
    const colliders = [{ shape: Shapes.box(1.5, 0.04, 1), offset: [0.75, 0] }];
    for (const [i, angle] of [0.5, 0.8, 1.2].entries()) {
      scene.createBody({ type: 'kinematic', colliders, position: [0, 50 * i], angularVelocity: 20 });
      const position = [1.2 * Math.cos(angle), 50 * i + 1.2 * Math.sin(angle)];
      scene.createBody({ name: `${angle}`, shape: Shapes.sphere(0.02), position, restitution: 1, friction: 0 });
    }
    runSteps(scene, 5);
    for (const ball of scene.bodies.filter(({ name }) => name)) {
      const { x, y } = ball.getLinearVelocity();
      expectNear(Math.hypot(x, y), 48, tolerance.bounce, 'the speed');
      // They meet when the flipper is 4 cm short of the ball's centre.
      expectNear(Math.atan2(-x, y), Number(ball.name) - 0.04 / 1.2, tolerance.point, 'the direction');
    }
  }),

  check('stopping fast bodies replays exactly', all(EXACT_ROLLBACK, ALL_PROPS), async ({ createScene }) => {
    const scene = await createScene();
    collect(scene, 'warning');
    scene.createBody({ type: 'static', shape: FLOORS[0][2] });
    scene.createBody({ type: 'kinematic', shape: Shapes.box(8, 0.05, 8), position: [0, 2], angularVelocity: 9 });
    for (const [i, shape] of PROPS.entries())
      scene.createBody({ shape, position: [i - 3, 7], linearVelocity: [0, -20] });
    runSteps(scene, 10);
    const snapshot = scene.snapshot();
    const first = trace(scene, 1, () => motionOf(scene));
    scene.restore(snapshot);
    expectEqual(
      trace(scene, 1, () => motionOf(scene)),
      first,
      'the replay',
    );
  }),
]);
