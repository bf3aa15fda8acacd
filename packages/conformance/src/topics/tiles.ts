import {
  type BodyDesc,
  Geometry,
  loadScene,
  type PhysicsCollider,
  type PhysicsScene,
  Shapes,
  saveScene,
} from '@anyphys/core';
import { check, topic } from '../harness/case.js';
import { expectAbove, expectBelow, expectEqual, expectNear, expectVector } from '../support/expect.js';
import { all, EXACT_ROLLBACK, FRICTION, HULLS, RODS, ROTATION, SLEEPING, SPHERES, TILES } from '../support/needs.js';
import { collect, logEverything, logPairs } from '../support/recording.js';
import { BALL, cube } from '../support/shapes.js';
import { G, runFor, runSteps, runUntilAsleep, trace } from '../support/stepping.js';
import { tolerance } from '../tolerances.js';

const CRATE = cube(0.8);
const [SOLID, OTHER_SOLID, LEDGE, SLOPE] = [1, 2, 3, 4];
const KINDS = {
  [LEDGE]: { oneWay: [0, 1] },
  [SLOPE]: {
    polygon: [
      [0, 0],
      [1, 0],
      [1, 1],
    ],
  },
};

type Paint = (column: number, row: number) => number | false;
const floor: Paint = (column, row) => row === 0 && (column % 3 ? SOLID : OTHER_SOLID);

/** Cells of 1 m. */
function addMap(scene: PhysicsScene, paint: Paint, desc: BodyDesc = {}, columns = 80, rows = 40): PhysicsCollider {
  const cells = Array.from({ length: columns * rows }, (_, i) => paint(i % columns, Math.floor(i / columns)) || 0);
  const shape = Shapes.tiles(cells, { columns, size: 1, tiles: KINDS });
  return scene.createBody({ type: 'static', shape, ...desc }).colliders[0];
}

export const tiles = topic('tile maps', [
  ...[
    { name: 'box', shape: cube(1), needs: TILES },
    { name: 'ball', shape: BALL, needs: all(TILES, SPHERES) },
  ].map(({ name, shape, needs }) =>
    check(`a ${name} slides along a floor, a ledge and a wall as if each were one piece`, needs, async (context) => {
      const scene = await context.createScene();
      addMap(scene, (column, row) => floor(column, row) || (row === 10 && LEDGE) || (column === 79 && SOLID));
      const sliders = [1.5, 11.5].map((y) =>
        scene.createBody({ shape, position: [10, y], linearVelocity: [8, 0], friction: 0 }),
      );
      const faller = scene.createBody({ shape, position: [78.5, 38], friction: 0 });
      const log = logPairs(sliders[0], 'contact');
      runFor(scene, 2.2, () => faller.applyForce([10 * faller.mass, 0]));
      expectNear(faller.getLinearVelocity().y, -2.2 * G, tolerance.edgeSpeed, 'the speed down the wall');
      runFor(scene, 2);
      for (const slider of sliders) expectVector(slider.getLinearVelocity(), [8, 0, 0], tolerance.edgeSpeed);
      expectEqual(log, ['enter']);
    }),
  ),

  check('a fast body stops at a wall far from where it began', TILES, async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    addMap(scene, (column) => column === 70 && SOLID);
    const box = scene.createBody({ shape: cube(0.2), position: [2, 5.5], linearVelocity: [100, 0] });
    runFor(scene, 1);
    expectBelow(box.getPosition().x, 70);
  }),

  check('a row of slopes is one ramp', all(TILES, HULLS, ROTATION), async ({ createScene }) => {
    const scene = await createScene();
    addMap(scene, (column, row) => (row === column ? SLOPE : row < column && SOLID));
    const lift = 0.4 * Math.SQRT1_2;
    const box = scene.createBody({
      shape: CRATE,
      position: [19 - lift, 19 + lift],
      rotation: Math.PI / 4,
      friction: 0,
    });
    runFor(scene, 1.5);
    expectVector(box.getLinearVelocity(), [-0.75 * G, -0.75 * G, 0], tolerance.collision);
  }),

  check('a body rises through ledges and lands on one, with no false contact', TILES, async ({ createScene }) => {
    for (const isWhole of [false, true]) {
      const scene = await createScene();
      const paint: Paint = (_, row) => (row === 3 || row === 5) && (isWhole ? SOLID : LEDGE);
      const { shape } = addMap(scene, paint, { enabled: !isWhole });
      if (isWhole) scene.createBody({ type: 'static', colliders: [{ shape, oneWay: [0, 1] }] });
      const box = scene.createBody({ shape: CRATE, position: [16, 1], linearVelocity: [0, 11] });
      const enters = collect(box, 'contactEnter');
      const top = Math.max(...trace(scene, 2, () => box.getPosition().y));
      expectNear(top, 1 + (11 * 11) / (2 * G), { absolute: 0.15 }, 'the top of the jump');
      expectVector(box.getPosition(), [16, 6.4, 0], tolerance.rest);
      expectEqual(
        enters.map(({ child }) => Math.floor(child / 80)),
        [5],
        'the rows that it met',
      );
    }
  }),

  check('Y may point down, with cells of any size in pixels', TILES, async ({ createScene }) => {
    const scene = await createScene({ unitsPerMeter: 32, gravity: [0, 600] });
    const polygon = [0, 16, 16, 0].map((x, corner) => [x, corner < 2 ? 0 : 4]);
    const shape = Shapes.tiles([0, 0, 0, 7, 1, 1], {
      columns: 2,
      size: [16, 24],
      tiles: { 7: { polygon, oneWay: [0, -1] } },
    });
    scene.createBody({ type: 'static', shape, position: [100, 200] });
    const boxes = [106, 125].map((x) => scene.createBody({ shape: cube(10), position: [x, 150] }));
    runFor(scene, 1.5);
    expectNear(boxes[0].getPosition().y, 243, { absolute: 0.8 }, 'the y of the box on the floor');
    expectNear(boxes[1].getPosition().y, 219, { absolute: 0.8 }, 'the y of the box on the ledge');
  }),

  check('an edit drops what stood on the tile, and the rest hear nothing', TILES, async ({ createScene }) => {
    const scene = await createScene();
    const map = addMap(scene, floor);
    const [dropped, ...others] = [5.5, 8.5, 40.5].map((x) => scene.createBody({ shape: CRATE, position: [x, 1.4] }));
    const log = logEverything(scene);
    runFor(scene, 3);
    log.length = 0;
    map.setTile(5, 0, 0);
    runFor(scene, 1);
    expectBelow(dropped.getPosition().y, 0, 'the y of the box whose tile went');
    for (const other of others) expectNear(other.getPosition().y, 1.4, tolerance.rest);
    expectEqual(
      log.map((line) => line.replace(/^\d+ /, '')).filter((line) => line !== `wake ${dropped.id}`),
      [`contactExit 0 ${dropped.id}`],
    );
  }),

  check('a sleeper on an edited chunk still has its ground when it wakes', all(TILES, SLEEPING), async (context) => {
    const scene = await context.createScene();
    const map = addMap(scene, floor);
    const stack = [1.4, 2.2].map((y) => scene.createBody({ shape: CRATE, position: [10.5, y] }));
    scene.createBody({ shape: CRATE, position: [1, 1.4], canSleep: false });
    runFor(scene, 3);
    runUntilAsleep(...stack);
    const wakes = collect(scene, 'wake');
    runFor(scene, 1, () => map.setTile(4, 0, map.getTile(4, 0) ? 0 : SOLID));
    expectEqual(wakes.length, 0, 'the number of wakes');
    stack[1].wake();
    runFor(scene, 0.5);
    expectNear(stack[1].getPosition().y, 2.2, tolerance.loadedHeight);
  }),

  check('a new tile holds, and a sensor map sees only its filled cells', TILES, async ({ createScene }) => {
    const scene = await createScene();
    const map = addMap(scene, () => false);
    const water = addMap(scene, (_, row) => row === 8 && SOLID, { sensor: true });
    const box = scene.createBody({ shape: CRATE, position: [20.5, 10] });
    const log = logPairs(box, 'trigger');
    runSteps(scene, 5);
    expectEqual(log, []);
    map.setTile(20, 5, SOLID);
    runFor(scene, 3);
    expectNear(box.getPosition().y, 6.4, tolerance.rest);
    for (const value of [SOLID, 0]) {
      water.setTile(20, 6, value);
      scene.step();
    }
    expectEqual(log, ['enter', 'exit', 'enter', 'exit']);
  }),

  check('one map meets another only where both have tiles', TILES, async ({ createScene }) => {
    const scene = await createScene();
    // Two L shapes, each in the empty corner of the other's bounds, and 1 m from it.
    const pool = addMap(scene, (column, row) => (column === 0 || row === 0) && SOLID, { sensor: true }, 4, 4);
    const desc = { type: 'kinematic', position: [2, 2] } as const;
    const { body, shape } = addMap(scene, (column, row) => (column === 2 || row === 2) && SOLID, desc, 3, 3);
    const log = logPairs(body, 'trigger');
    scene.step();
    expectEqual(log, []);
    expectNear(Geometry.nearest({ shape: pool.shape }, { shape, position: [2, 2] }, 2).distance, 1, tolerance.ray);
    body.setPosition([1.5, 0.9]);
    scene.step();
    expectEqual(log, ['enter']);
  }),

  check(
    'a kinematic map carries its load, and a map can be a conveyor',
    all(TILES, FRICTION),
    async ({ createScene }) => {
      for (const desc of [{ type: 'kinematic', linearVelocity: [2, 0] }, { surfaceVelocity: [2, 0] }] as const) {
        const scene = await createScene();
        addMap(scene, floor, desc);
        const box = scene.createBody({ shape: Shapes.box(1, 0.5), position: [12, 1.25] });
        runFor(scene, 1);
        const { x } = box.getPosition();
        runFor(scene, 2);
        expectVector(box.getPosition(), [x + 4, 1.25, 0], tolerance.point);
      }
    },
  ),

  check('a map that is moved, filtered or disposed takes its tiles with it', TILES, async ({ createScene }) => {
    const scene = await createScene({ maxBodies: 2 });
    const map = addMap(scene, (_, row) => row % 10 === 0 && SOLID);
    const box = scene.createBody({ shape: CRATE, position: [16, 31.4] });
    const changes = [
      () => map.body.setPosition([0, -1]),
      () => map.setFilter({ collidesWith: [] }),
      () => map.setFilter({ collidesWith: 'default' }),
      () => map.dispose(),
    ];
    runFor(scene, 1);
    const heights = changes.map((change) => {
      change();
      runFor(scene, 1);
      return box.getPosition().y;
    });
    expectNear(heights[0], 30.4, tolerance.rest, 'its y on the moved map');
    expectBelow(heights[1], 27, 'its y once filtered out');
    expectNear(heights[2], 20.4, tolerance.rest, 'its y on the next floor');
    expectBelow(heights[3], 17, 'its y with no map');
  }),

  check('a body that is jointed to the map passes through it', all(TILES, RODS), async ({ createScene }) => {
    const scene = await createScene();
    const bodyA = addMap(scene, floor).body;
    const bodyB = scene.createBody({ shape: CRATE, position: [5, 1.4] });
    runSteps(scene, 5);
    const rope = scene.createJoint({ type: 'distance', bodyA, bodyB, anchor: [5, 3], limits: { min: 0, max: 6 } });
    runFor(scene, 2);
    expectNear(bodyB.getPosition().y, -3, tolerance.rest);
    rope.collideConnected = true;
    bodyB.setPosition([5, 2]);
    runFor(scene, 1);
    expectNear(bodyB.getPosition().y, 1.4, tolerance.rest);
  }),

  check('edits roll back, and a replay is exact', all(TILES, EXACT_ROLLBACK), async ({ createScene }) => {
    const scene = await createScene();
    const empty = scene.snapshot();
    const map = addMap(scene, (column, row) => floor(column, row) || (row === 3 && column < 20 && LEDGE));
    for (let i = 0; i < 6; i++)
      scene.createBody({ shape: CRATE, position: [8 + 3 * i, 2 + i], linearVelocity: [9, 5] });
    runSteps(scene, 20);
    const snapshot = scene.snapshot();
    const play = (): number => {
      runFor(scene, 2, () => map.setTile(scene.stepCount % 50, scene.stepCount % 2 ? 0 : 9, scene.stepCount % 3));
      return scene.checksum();
    };
    const before = map.shape;
    const first = play();
    scene.restore(snapshot);
    expectEqual(map.shape, before, 'the restored shape');
    expectEqual(play(), first, 'the checksum');
    scene.restore(empty);
    const box = scene.createBody({ shape: CRATE, position: [5, 1.4] });
    runFor(scene, 1);
    expectBelow(box.getPosition().y, 0, 'the y of a box where the map was');
  }),

  check("a large map adds little to a snapshot, and a body's way leaves nothing behind", TILES, async (context) => {
    const sizes: number[] = [];
    for (const columns of [40, 1000]) {
      const scene = await context.createScene();
      addMap(scene, (column, row) => (row === 0 || (row > 2 && (column + row) % 2 === 0)) && SOLID, {}, columns, 100);
      const box = scene.createBody({ shape: CRATE, position: [5, 1.4], canSleep: false });
      for (let x = 5; x < Math.min(columns, 400); x += 16) {
        box.setPosition([x, 1.4]);
        runSteps(scene, 32);
      }
      sizes.push(scene.snapshot().byteLength);
    }
    expectBelow(sizes[1], 1.2 * sizes[0] + 20_000, "the large map's snapshot");
  }),

  check('edits outlast a switch of backend and a scene file', TILES, async ({ createScene, backend, adopt }) => {
    const scene = await createScene();
    addMap(scene, floor).setTile(7, 4, LEDGE);
    scene.createBody({ shape: CRATE, position: [7.5, 5.5] });
    runFor(scene, 2);
    await scene.switchBackend(backend);
    for (const each of [scene, adopt(await loadScene(backend, JSON.stringify(saveScene(scene))))]) {
      const [map, box] = each.bodies;
      box.wake();
      runFor(each, 0.5);
      expectAbove(box.getPosition().y, 5.3, 'the y of the box on the ledge');
      expectEqual(map.colliders[0].getTile(7, 4), LEDGE);
    }
  }),
]);
