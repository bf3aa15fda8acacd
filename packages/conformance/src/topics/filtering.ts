import type { FilterDesc, PhysicsScene } from '@anyphys/core';
import { ZERO } from '@anyphys/core/math';
import { check, topic } from '../harness/case.js';
import { expectAbove, expectEqual, expectNear } from '../support/expect.js';
import { collect } from '../support/recording.js';
import { CUBE, cube } from '../support/shapes.js';
import { G, runFor, runSteps } from '../support/stepping.js';
import { tolerance } from '../tolerances.js';

/** Throws one box at another in a lane of their own. The returned function says whether it was stopped. */
function throwAt(scene: PhysicsScene, thrown: FilterDesc, wall: FilterDesc): () => boolean {
  const y = 3 * scene.bodies.length;
  scene.createBody({ type: 'static', shape: CUBE, position: [0, y], ...wall });
  const box = scene.createBody({ shape: CUBE, position: [-1.5, y], linearVelocity: [4, 0], ...thrown });
  return () => box.getPosition().x < 0;
}

type Trial = readonly [a: FilterDesc, b: FilterDesc, collide: boolean];

function expectTrials(scene: PhysicsScene, trials: readonly Trial[]): void {
  const outcomes = trials.map(([a, b]) => throwAt(scene, a, b));
  runFor(scene, 0.75);
  for (const [i, [a, b, collide]] of trials.entries()) {
    expectEqual(outcomes[i](), collide, `whether ${JSON.stringify(a)} and ${JSON.stringify(b)} collide`);
  }
}

const LAYERS = { layers: { names: ['ghost', 'wall', 'player'], ignore: [['ghost', 'wall']] } } as const;

export const filtering = topic('filtering', [
  check('the layer table decides, either way round', async ({ sceneWithoutGravity }) => {
    expectTrials(await sceneWithoutGravity(LAYERS), [
      [{ layer: 'ghost' }, { layer: 'wall' }, false],
      [{ layer: 'wall' }, { layer: 'ghost' }, false],
      [{ layer: 'ghost' }, { layer: 'ghost' }, true],
      [{ layer: 'ghost' }, {}, true],
      [{ layer: 'player' }, { layer: 'wall' }, true],
    ]);
  }),

  check('each side must admit the other', async ({ sceneWithoutGravity }) => {
    expectTrials(await sceneWithoutGravity(LAYERS), [
      [{ layer: 'player', collidesWith: 'wall' }, { layer: 'wall' }, true],
      [{ layer: 'player', collidesWith: 'default' }, { layer: 'wall' }, false],
      [{ layer: 'player' }, { layer: 'wall', collidesWith: ['default', 'wall'] }, false],
      [{ collidesWith: 0 }, {}, false],
      [{ layer: 0 }, {}, false],
    ]);
  }),

  check('of several layers, one admitted pair that collides is enough', async ({ sceneWithoutGravity }) => {
    expectTrials(await sceneWithoutGravity(LAYERS), [
      [{ layer: ['ghost', 'player'] }, { layer: 'wall' }, true],
      [{ layer: ['ghost', 'player'] }, { layer: 'wall', collidesWith: 'player' }, true],
      [{ layer: ['ghost', 'player'] }, { layer: 'wall', collidesWith: 'ghost' }, false],
    ]);
  }),

  check('a shared group overrides layers: positive always, negative never', async ({ sceneWithoutGravity }) => {
    expectTrials(await sceneWithoutGravity(LAYERS), [
      [{ group: -1 }, { group: -1 }, false],
      [{ group: -1 }, { group: -2 }, true],
      [{ group: -1 }, { group: -65_537 }, true],
      [{ group: 3, layer: 'ghost' }, { group: 3, layer: 'wall' }, true],
      [{ group: 3, collidesWith: 0 }, { group: 3, collidesWith: 0 }, true],
      [{ group: 3, layer: 'ghost' }, { group: 4, layer: 'wall' }, false],
    ]);
  }),

  check('all 32 layers work at once', async ({ sceneWithoutGravity }) => {
    const bit = (index: number): number => 2 ** (index % 32);
    const trials = Array.from({ length: 32 }, (_, i): Trial[] => [
      [{ layer: bit(i) }, { collidesWith: bit(i) }, true],
      [{ layer: bit(i) }, { collidesWith: bit(i + 16) }, false],
    ]);
    expectTrials(await sceneWithoutGravity(), trials.flat());
  }),

  check('hundreds of different filters work at once', async ({ sceneWithoutGravity }) => {
    const trials = Array.from(
      { length: 150 },
      (_, i): Trial => [{ group: -1 - i }, { group: -1 - i - (i % 2) }, i % 2 > 0],
    );
    expectTrials(await sceneWithoutGravity(), trials);
  }),

  check('each collider of a body has its own filter', async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor({ layer: 'wall' }, LAYERS);
    const colliders = [{ shape: CUBE }, { shape: CUBE, offset: [0, -1], layer: 'ghost' }];
    const body = scene.createBody({ colliders, position: [0, 1.6] });
    runFor(scene, 1.5);
    expectNear(body.getPosition().y, 0.5, tolerance.rest);
  }),

  check('a change to the table parts a resting pair in the next step', async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor({ layer: 'wall' }, LAYERS);
    const box = scene.createBody({ shape: CUBE, position: [0, 0.5], layer: 'player' });
    const bystander = scene.createBody({ shape: CUBE, position: [5, 0.5] });
    runFor(scene, 2);
    scene.layers.setCollides('player', 'wall', false);
    runFor(scene, 0.5);
    expectNear(box.getLinearVelocity().y, -G / 2, tolerance.velocity, 'vy');
    expectNear(bystander.getPosition().y, 0.5, tolerance.rest, "a bystander's y");
  }),

  check('setFilter separates a resting pair in the next step, and changes only what it is given', async (context) => {
    const scene = await context.sceneWithFloor({ layer: 'wall' }, LAYERS);
    const box = scene.createBody({ shape: CUBE, position: [0, 0.5], group: 5, collidesWith: 'wall' });
    runFor(scene, 0.25);
    box.colliders[0].setFilter({ layer: 'ghost' });
    const filter = { layer: scene.layers.mask('ghost'), collidesWith: scene.layers.mask('wall'), group: 5 };
    expectEqual({ ...box.colliders[0].getFilter() }, filter, 'the filter');
    runFor(scene, 0.5);
    expectNear(box.getLinearVelocity().y, -G / 2, tolerance.velocity, 'vy');
  }),

  check('a pair that already overlaps collides from the step after it is allowed', async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor({ layer: 'wall' }, { ...LAYERS, gravity: ZERO });
    const boxes = [0, 5].map((x) => scene.createBody({ shape: CUBE, position: [x, 0.495], layer: 'ghost' }));
    const allow = [
      () => boxes[0].colliders[0].setFilter({ layer: 'player' }),
      () => scene.layers.setCollides('ghost', 'wall', true),
    ];
    for (const [i, box] of boxes.entries()) {
      runSteps(scene, 3);
      allow[i]();
      box.setLinearVelocity([0, -3]);
      scene.step();
      expectAbove(box.getLinearVelocity().y, -1, `the vy of box ${i}`);
    }
  }),

  check('sensors obey the same rule', async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity(LAYERS);
    const entered = collect(scene, 'triggerEnter');
    scene.createBody({ type: 'static', shape: cube(20), sensor: true, layer: 'wall', group: -1 });
    const filters: FilterDesc[] = [{ layer: 'ghost' }, { group: -1 }, { collidesWith: 'player' }, { layer: 'player' }];
    const boxes = filters.map((filter, i) => scene.createBody({ shape: CUBE, position: [2 * i, 0], ...filter }));
    runSteps(scene, 2);
    scene.layers.setCollides('ghost', 'wall', true);
    scene.step();
    expectEqual(
      entered.map(({ bodyB }) => bodyB),
      [boxes[3], boxes[0]],
    );
  }),
]);
