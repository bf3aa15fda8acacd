import {
  type BodyDesc,
  type PhysicsBody,
  type PhysicsScene,
  type PhysicsShape,
  type Requirements,
  Shapes,
} from '@anyphys/core';
import { check, topic } from '../harness/case.js';
import { expectBelow, expectEqual, expectNear } from '../support/expect.js';
import {
  all,
  CAPSULES,
  CHAINS,
  COMPOUNDS,
  EXACT_ROLLBACK,
  FRICTION,
  HEIGHTFIELDS,
  HULLS,
  MESHES,
  ROTATION,
  SLEEPING,
  SPHERES,
} from '../support/needs.js';
import { collect, motionOf } from '../support/recording.js';
import { BALL, CUBE, cube, flatMesh, sampleShape } from '../support/shapes.js';
import { G, runFor, runUntilAsleep, trace } from '../support/stepping.js';
import { inUnits, tolerance } from '../tolerances.js';

const ICE = { type: 'static', friction: 0 } as const;
const COLUMNS = Array.from({ length: 24 }, (_, x) => x);

/** Where cubes go to make a floor at y = 0. In 3D a seam also runs along it, at z = 0. */
function tileSpots({ dimensions }: PhysicsScene): number[][] {
  return COLUMNS.flatMap((x) => (dimensions === 2 ? [0] : [-0.5, 0.5]).map((z) => [x, -0.5, z]));
}

function layTiles(scene: PhysicsScene, desc: BodyDesc = ICE): PhysicsBody[] {
  return tileSpots(scene).map((position) => scene.createBody({ ...desc, shape: CUBE, position }));
}

function layChunks(scene: PhysicsScene, shape: PhysicsShape): void {
  for (let x = 0; x < 24; x += 4) scene.createBody({ ...ICE, shape, position: [x, 0] });
}

const FLOORS: readonly (readonly [string, Requirements, (scene: PhysicsScene) => unknown])[] = [
  ['tiles that are bodies', {}, layTiles],
  [
    'hulls that are colliders',
    HULLS,
    (scene) =>
      scene.createBody({
        ...ICE,
        colliders: tileSpots(scene).map((offset) => ({ shape: sampleShape('convexMesh'), offset })),
      }),
  ],
  [
    'the children of a compound',
    COMPOUNDS,
    (scene) =>
      scene.createBody({ ...ICE, shape: Shapes.compound(tileSpots(scene).map((offset) => ({ shape: CUBE, offset }))) }),
  ],
  [
    'one-way ledges',
    {},
    (scene) =>
      COLUMNS.map((x) =>
        scene.createBody({
          ...ICE,
          position: [x, -0.1],
          colliders: [{ shape: Shapes.box(1, 0.2, 2), oneWay: [0, 1] }],
        }),
      ),
  ],
  ['mesh chunks', MESHES, (scene) => layChunks(scene, flatMesh(4, 4))],
  [
    'terrain chunks',
    HEIGHTFIELDS,
    (scene) => layChunks(scene, Shapes.heightfield(new Float32Array(25), 5, 5, { x: 4, z: 4 })),
  ],
  ['chains laid end to end', CHAINS, (scene) => layChunks(scene, Shapes.chain([-2, 0, 2].map((x) => [x, 0])))],
];

const OCTAGON = Array.from({ length: 8 }, (_, side) => ((side + 0.5) * Math.PI) / 4).flatMap((angle) =>
  [-0.3, 0.3].flatMap((z) => [0.54 * Math.cos(angle), 0.54 * Math.sin(angle), z]),
);
const SLED = Shapes.compound([-0.6, 0.6].map((x) => ({ shape: Shapes.box(0.3, 0.2, 0.6), offset: [x, 0, 0] })));
const SLIDERS: readonly (readonly [string, Requirements, BodyDesc[]])[] = [
  ['boxes', {}, [{ shape: CUBE }, { shape: CUBE, fixedRotation: true }, { shape: Shapes.box(0.15, 0.1, 0.15) }]],
  [
    'other shapes',
    all(SPHERES, CAPSULES, HULLS, COMPOUNDS),
    [
      { shape: BALL },
      { shape: Shapes.capsule(0.3, 0.4), fixedRotation: true },
      { shape: Shapes.convexMesh(OCTAGON), fixedRotation: true },
      { shape: SLED },
    ],
  ],
];

const SLIDER = { friction: 0, group: -1, canSleep: false } as const;

export const seams = topic('seams', [
  ...FLOORS.flatMap(([floor, floorNeeds, lay]) =>
    SLIDERS.map(([kind, needs, descs]) =>
      check(`${kind} slide over ${floor} with no hop, loss or hit`, all(floorNeeds, needs), async ({ createScene }) => {
        const scene = await createScene();
        lay(scene);
        const sliders = descs.flatMap((desc) =>
          [3, 12].map((speed) => ({
            speed,
            body: scene.createBody({ ...SLIDER, ...desc, position: [1.03, 0.55, 0.17] }),
          })),
        );
        runFor(scene, 0.6);
        const hits = collect(scene, 'hit');
        for (const { body, speed } of sliders) body.setLinearVelocity([speed, 0]);
        const hops = trace(scene, 1.5, () =>
          Math.max(...sliders.map(({ body }) => Math.abs(body.getLinearVelocity().y))),
        );
        expectNear(Math.max(...hops), 0, tolerance.edgeHop, 'the fastest hop');
        for (const { body, speed } of sliders) {
          expectNear(body.getLinearVelocity().x, speed, tolerance.edgeSpeed, `the speed of body ${body.id}`);
        }
        expectEqual(hits.length, 0, 'the number of hits');
      }),
    ),
  ),

  check('a hero in pixels, with Y down, runs over tiles and falls along a wall of them', async ({ createScene }) => {
    const scene = await createScene({ unitsPerMeter: 16, gravity: [0, 900] });
    for (let i = 0; i < 40; i++) {
      for (const position of [
        [16 * i, 8],
        [-200, 16 * i],
      ])
        scene.createBody({ ...ICE, shape: cube(16), position });
    }
    const hero = { ...SLIDER, shape: Shapes.box(12, 16, 12), fixedRotation: true };
    const runner = scene.createBody({ ...hero, position: [30, -9] });
    const clinger = scene.createBody({ ...hero, position: [-186, 20] });
    runFor(scene, 1, () => {
      runner.setLinearVelocity([150, runner.getLinearVelocity().y]);
      clinger.setLinearVelocity([-100, clinger.getLinearVelocity().y]);
    });
    expectNear(runner.getPosition().x, 180, inUnits(16, tolerance.rest), "the runner's x");
    expectNear(clinger.getLinearVelocity().y, 900, tolerance.velocity, 'the speed of the fall');
  }),

  check('a box that rests against a seam moves off under a gentle force', async ({ createScene }) => {
    const scene = await createScene();
    layTiles(scene);
    const box = scene.createBody({ ...SLIDER, shape: CUBE, position: [2, 0.7, 0.5], mass: 1 });
    runFor(scene, 0.6);
    runFor(scene, 2, () => box.applyForce([1, 0]));
    expectNear(box.getPosition().x - 2, 2, tolerance.fall, 'the travel');
  }),

  check('an upright box slides down a slope of tiles on its corner', ROTATION, async ({ createScene }) => {
    const scene = await createScene();
    const [sine, cosine] = [Math.sin(0.3), Math.cos(0.3)];
    for (const i of COLUMNS)
      scene.createBody({ ...ICE, shape: CUBE, position: [i * cosine, -i * sine], rotation: -0.3 });
    const box = scene.createBody({ ...SLIDER, shape: cube(0.8), position: [1, 0.75], fixedRotation: true });
    runFor(scene, 3);
    expectNear(box.getLinearVelocity().x, 3 * G * sine * cosine, tolerance.collision, 'the speed');
  }),

  check('a wall or a low kerb on tiles still stops a box', async ({ createScene }) => {
    const scene = await createScene();
    layTiles(scene);
    const boxes = [1, 0.05].map((height, i) => {
      scene.createBody({ ...ICE, shape: Shapes.box(1, height, 2), position: [12 * i + 6, height / 2] });
      return scene.createBody({ ...SLIDER, shape: CUBE, position: [12 * i + 1, 0.5], fixedRotation: true });
    });
    runFor(scene, 3, () => {
      for (const box of boxes) box.setLinearVelocity([2, box.getLinearVelocity().y]);
    });
    for (const [i, box] of boxes.entries()) expectNear(box.getPosition().x, 12 * i + 5, tolerance.rest, 'x');
  }),

  check('what rests on seams or across a gap stays up, and sleeps', all(SLEEPING, SPHERES, HULLS), async (context) => {
    const scene = await context.createScene();
    const tiles = layTiles(scene, { type: 'static' });
    for (const tile of tiles) if (tile.getPosition().x === 12) tile.dispose();
    const spike = Shapes.convexMesh([0, -0.5, 0, -0.3, 0.5, -0.3, -0.3, 0.5, 0.3, 0.3, 0.5, -0.3, 0.3, 0.5, 0.3]);
    const bodies = [
      scene.createBody({ shape: BALL, position: [1.52, 0.6] }),
      scene.createBody({ shape: CUBE, position: [4.02, 0.6] }),
      scene.createBody({ shape: spike, position: [7.5, 0.6], fixedRotation: true }),
      // It has 4 cm on the far side.
      scene.createBody({ shape: Shapes.box(1.3, 1, 1), position: [11.89, 0.51] }),
    ];
    runUntilAsleep(...bodies);
    for (const body of bodies) expectNear(body.getPosition().y, 0.5, tolerance.rest, `the y of body ${body.id}`);
  }),

  check('the next tile holds a box up once the one under it is gone', async ({ createScene }) => {
    const scene = await createScene();
    const [under] = [0, 1].map((x) => scene.createBody({ type: 'static', shape: CUBE, position: [x, -0.5] }));
    const box = scene.createBody({ shape: CUBE, position: [0.05, 0.5], fixedRotation: true });
    runFor(scene, 0.2);
    under.dispose();
    runFor(scene, 1);
    expectNear(box.getPosition().y, 0.5, tolerance.rest, 'y');
  }),

  check('each tile keeps its own friction and its own contacts', all(FRICTION), async ({ createScene }) => {
    const scene = await createScene({ frictionCombine: 'min' });
    const tiles = COLUMNS.map((x) =>
      scene.createBody({ ...ICE, shape: CUBE, position: [x, -0.5], friction: x < 6 ? 0 : 0.5 }),
    );
    const box = scene.createBody({ shape: Shapes.box(0.3, 0.1, 0.3), position: [0, 0.05], linearVelocity: [5, 0] });
    const entered = collect(box, 'contactEnter');
    runFor(scene, 3);
    expectNear(box.getPosition().x - 5.5, 25 / G, tolerance.slide, 'the slide over the rough tiles');
    expectEqual(
      entered.map(({ bodyB }) => bodyB),
      tiles.slice(0, 9),
      'the tiles entered',
    );
    expectBelow(Math.abs(box.getLinearVelocity().x), tolerance.still.absolute, 'the speed');
  }),

  check('a body buried in a seam touches both sides, even if only in the first substep', async ({ createScene }) => {
    const scene = await createScene({ substeps: 2 });
    const blocks = [-2, 2].map((x) =>
      scene.createBody({ type: 'static', shape: Shapes.box(4, 8, 8), position: [x, 0] }),
    );
    const box = scene.createBody({ shape: CUBE, reportContacts: true });
    const places = [9, 0];
    scene.on('afterSolve', () => box.setPosition([0, places.shift() ?? 0]));
    scene.step();
    expectEqual(
      box.getContacts().map(({ bodyB }) => bodyB),
      blocks,
      'what it touches',
    );
  }),

  check('a slide over tiles replays exactly', EXACT_ROLLBACK, async ({ createScene }) => {
    const scene = await createScene();
    layTiles(scene);
    scene.createBody({ ...SLIDER, shape: CUBE, position: [0, 0.5], linearVelocity: [7, 0] });
    scene.step();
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
