import { type CombineRule, loadScene, Shapes, saveScene } from '@anyphys/core';
import { check, topic } from '../harness/case.js';
import { expectEqual, expectNear } from '../support/expect.js';
import { BOUNCY_BALLS, expectBounce, expectSlide, SLAB } from '../support/materials.js';
import { all, CCD, EXACT_ROLLBACK, FRICTION, MESHES, SLEEPING } from '../support/needs.js';
import { expectRefusal } from '../support/refusal.js';
import { BALL } from '../support/shapes.js';
import { G, runFor, runUntil } from '../support/stepping.js';
import { tolerance } from '../tolerances.js';

/** What frictions of 0.8 and 0.2, and restitutions of 0.9 and 0.7, combine to. In order of precedence. */
const COMBINED: readonly [rule: CombineRule, friction: number, restitution: number][] = [
  ['average', 0.5, 0.8],
  ['min', 0.2, 0.7],
  ['max', 0.8, 0.9],
  ['multiply', 0.16, 0.63],
];

const SLIDER = { shape: SLAB, position: [0, 0.25], friction: 0.2 };

export const combining = topic('combining', [
  ...COMBINED.flatMap(([rule, friction, restitution], rank) => [
    check(`a scene's frictionCombine can be '${rule}'`, FRICTION, async ({ sceneWithFloor }) => {
      const scene = await sceneWithFloor({ friction: 0.8 }, { frictionCombine: rule });
      const box = scene.createBody(SLIDER);
      expectSlide(box, 6, friction);
      box.colliders[0].frictionCombine = 'geometric';
      expectSlide(box, 6, 0.4);
    }),

    check(`a scene's restitutionCombine can be '${rule}'`, BOUNCY_BALLS, async ({ sceneWithFloor }) => {
      const scene = await sceneWithFloor({ restitution: 0.9 }, { restitutionCombine: rule });
      const ball = scene.createBody({ shape: BALL, restitution: 0.7 });
      expectBounce(ball, 5, restitution);
      ball.colliders[0].restitutionCombine = 'average';
      expectBounce(ball, 5, 0.8);
    }),

    check(`a collider's frictionCombine of '${rule}' beats all later rules`, FRICTION, async ({ sceneWithFloor }) => {
      for (const later of [undefined, 'geometric' as const, ...COMBINED.slice(rank).map(([name]) => name)]) {
        for (const [floorRule, boxRule] of [
          [rule, later],
          [later, rule],
        ]) {
          const scene = await sceneWithFloor({ friction: 0.8, frictionCombine: floorRule });
          expectSlide(scene.createBody({ ...SLIDER, frictionCombine: boxRule }), 5, friction);
          scene.dispose();
        }
      }
    }),

    check(`a collider's restitutionCombine of '${rule}' beats all later rules`, BOUNCY_BALLS, async (context) => {
      const scene = await context.sceneWithFloor({ restitution: 0.9 });
      const ball = scene.createBody({ shape: BALL, restitution: 0.7 });
      for (const later of [undefined, ...COMBINED.slice(rank).map(([name]) => name)]) {
        for (const [floorRule, ballRule] of [
          [rule, later],
          [later, rule],
        ]) {
          scene.bodies[0].colliders[0].restitutionCombine = floorRule;
          ball.colliders[0].restitutionCombine = ballRule;
          expectBounce(ball, 5, restitution);
        }
      }
    }),
  ]),

  check("a collider's rule leaves the other pairs on its floor alone", FRICTION, async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor({ friction: 0.8 });
    const rules = [undefined, ...COMBINED.map(([rule]) => rule)];
    const frictions = [0.4, ...COMBINED.map(([, friction]) => friction)];
    const starts = Array.from({ length: 10 }, (_, i) => 9 * i - 48);
    const boxes = starts.map((x, i) => {
      const frictionCombine = rules[i % 2 && (i >> 1) % 5];
      return scene.createBody({ ...SLIDER, position: [x, 0.25], linearVelocity: [4, 0], frictionCombine });
    });
    runFor(scene, 3);
    boxes.forEach((box, i) => {
      const friction = frictions[i % 2 && (i >> 1) % 5];
      expectNear(box.getPosition().x - starts[i], 8 / (friction * G), tolerance.slide, `the slide of box ${i}`);
    });
  }),

  check('a sandbag lands dead on a floor where a ball bounces', BOUNCY_BALLS, async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor({ restitution: 0.8 });
    const sandbag = scene.createBody({ shape: BALL, position: [5, 3], restitutionCombine: 'min' });
    expectBounce(scene.createBody({ shape: BALL }), 4, 0.8);
    expectNear(sandbag.getPosition().y, 0.5, tolerance.rest, "the sandbag's y");
  }),

  check('a rule can give friction on a frictionless floor', FRICTION, async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor({ friction: 0 });
    expectSlide(scene.createBody({ ...SLIDER, friction: 0.6, frictionCombine: 'average' }), 5, 0.3);
  }),

  check('each collider of a body has its own rule', FRICTION, async ({ createScene }) => {
    const scene = await createScene();
    const thirds = ([undefined, 'max', null] as const).map((frictionCombine, i) => ({
      shape: Shapes.box(20, 1, 4),
      offset: [20 * i, -0.5],
      frictionCombine,
    }));
    const floor = scene.createBody({ type: 'static', friction: 0.8, frictionCombine: 'min', colliders: thirds });
    expectEqual(
      floor.colliders.map((collider) => collider.frictionCombine),
      ['min', 'max', undefined],
    );
    [0.2, 0.8, 0.4].forEach((friction, i) => {
      expectSlide(scene.createBody({ ...SLIDER, position: [20 * i - 8, 0.25] }), 5, friction);
    });
  }),

  check('a rule holds on a mesh', all(FRICTION, MESHES), async ({ sceneWithFloor }) => {
    const shape = Shapes.triangleMesh([-20, 0, -20, -20, 0, 20, 20, 0, 20, 20, 0, -20], [0, 1, 2, 0, 2, 3]);
    const scene = await sceneWithFloor({ shape, position: [0, 0], friction: 0.8, frictionCombine: 'min' });
    expectSlide(scene.createBody({ ...SLIDER, position: [-3, 0.25] }), 5, 0.2);
  }),

  check('a rule holds for a bullet', all(BOUNCY_BALLS, CCD), async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor({ restitution: 0.9, restitutionCombine: 'min' }, { gravity: [0, 0] });
    const desc = { position: [0, 4], linearVelocity: [0, -90], restitution: 0.5, ccd: true };
    const bullet = scene.createBody({ shape: Shapes.sphere(0.1), ...desc });
    runFor(scene, 0.2);
    expectNear(bullet.getLinearVelocity().y, 45, tolerance.collision, 'the rebound');
  }),

  check('a change of rule reaches a pair that is asleep', all(FRICTION, SLEEPING), async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor({ friction: 0.8 });
    const box = scene.createBody(SLIDER);
    for (const [rule, friction] of [
      ['min', 0.2],
      ['max', 0.8],
      [undefined, 0.4],
    ] as const) {
      runUntil(scene, 'sleep', () => box.sleeping);
      scene.bodies[0].colliders[0].frictionCombine = rule;
      runUntil(scene, 'sleep', () => box.sleeping);
      expectSlide(box, 5, friction);
    }
  }),

  check('a restore brings back a rule', FRICTION, async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor({ friction: 0.8 });
    const box = scene.createBody({ ...SLIDER, frictionCombine: 'min' });
    runFor(scene, 0.1);
    const snapshot = scene.snapshot();
    box.colliders[0].frictionCombine = undefined;
    expectSlide(box, 5, 0.4);
    scene.restore(snapshot);
    expectEqual<unknown>(box.colliders[0].frictionCombine, 'min');
    expectSlide(box, 5, 0.2);
  }),

  check('a slide under a rule replays exactly', all(FRICTION, EXACT_ROLLBACK), async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor({ friction: 0.8 });
    scene.createBody({ ...SLIDER, linearVelocity: [5, 0], frictionCombine: 'min' });
    scene.createBody({ ...SLIDER, position: [-5, 0.25], linearVelocity: [5, 0] });
    runFor(scene, 0.2);
    const snapshot = scene.snapshot();
    runFor(scene, 0.5);
    const checksum = scene.checksum();
    scene.restore(snapshot);
    runFor(scene, 0.5);
    expectEqual(scene.checksum(), checksum);
  }),

  check('rules survive a change of engine and a scene file', FRICTION, async (context) => {
    const scene = await context.sceneWithFloor({ friction: 0.8, frictionCombine: 'max' });
    const box = scene.createBody({ ...SLIDER, frictionCombine: 'min', restitutionCombine: 'average' });
    scene.bodies[0].colliders[0].frictionCombine = undefined;
    const loaded = context.adopt(await loadScene(context.backend, JSON.stringify(saveScene(scene))));
    expectEqual(
      loaded.bodies.map(({ colliders: [collider] }) => [collider.frictionCombine, collider.restitutionCombine]),
      [
        [undefined, undefined],
        ['min', 'average'],
      ],
    );
    expectSlide(loaded.bodies[1], 5, 0.2);
    for (const peer of context.peers) {
      const { dimensions, features } = peer.capabilities;
      if (!dimensions.includes(context.dimensions) || !features.includes('friction')) continue;
      await scene.switchBackend(peer);
      expectSlide(box, 4, 0.2);
    }
  }),

  check('an unknown rule is refused', async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    const [collider] = scene.bodies[0].colliders;
    expectRefusal(scene, () => scene.createBody({ frictionCombine: 'minimum' as never }), 'frictionCombine', 'minimum');
    expectRefusal(scene, () => Object.assign(collider, { restitutionCombine: 'geometric' }), 'restitutionCombine');
    expectEqual(collider.restitutionCombine, undefined);
  }),
]);
