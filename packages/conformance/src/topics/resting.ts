import { type PhysicsBody, type PhysicsScene, type Requirements, Shapes } from '@anyphys/core';
import { check, topic } from '../harness/case.js';
import { expectBelow, expectEqual, expectNear } from '../support/expect.js';
import {
  all,
  BALL_JOINTS,
  CAPSULES,
  FRICTION,
  HINGES,
  IN_2D,
  RODS,
  ROTATION,
  SLEEPING,
  SPHERES,
  SPRINGS,
} from '../support/needs.js';
import { createRagdoll } from '../support/ragdoll.js';
import { collect } from '../support/recording.js';
import { CUBE } from '../support/shapes.js';
import { runFor, runUntilAsleep } from '../support/stepping.js';

const turned = (angle: number): number[] => [0, 0, Math.sin(angle / 2), Math.cos(angle / 2)];

function createMotor(scene: PhysicsScene, velocity: number): void {
  const bodyB = scene.createBody({ shape: CUBE });
  scene.createJoint({ type: 'hinge', bodyB, anchor: [0, 0], motor: { velocity, maxForce: 100 } });
}

/** Each moves too slowly for some engine's own rule, at least at times. */
const SLOW_MOTIONS: Record<string, [Requirements, (scene: PhysicsScene) => unknown]> = {
  'a swing of 5 cm on a rod of 10 m': [
    RODS,
    (scene) => {
      const bodyB = scene.createBody({ shape: CUBE, position: [0.05, -10] });
      scene.createJoint({ type: 'distance', bodyB, anchor: [0, 0] });
    },
  ],
  'a spring with a period of 20 s': [
    SPRINGS,
    (scene) => {
      const bodyB = scene.createBody({ shape: CUBE, position: [2.2, 0], mass: 1, gravityScale: 0 });
      scene.createJoint({ type: 'spring', bodyB, anchor: [0, 0], restLength: 2, stiffness: 0.1, damping: 0 });
    },
  ],
  'a ball on a slope of 1 in 500': [
    all(SPHERES, ROTATION),
    (scene) => {
      scene.createBody({ type: 'static', shape: Shapes.box(20, 1, 20), position: [0, -1], rotation: turned(0.002) });
      scene.createBody({ shape: Shapes.sphere(0.5) });
    },
  ],
  'a drift of 5 mm/s': [{}, (scene) => scene.createBody({ shape: CUBE, gravityScale: 0, linearVelocity: [0.005, 0] })],
  'a spin of 0.01 rad/s': [
    ROTATION,
    (scene) => scene.createBody({ shape: CUBE, gravityScale: 0, angularVelocity: 0.01 }),
  ],
  'a motor at 0.01 rad/s': [HINGES, (scene) => createMotor(scene, 0.01)],
  "a clock's hour hand": [HINGES, (scene) => createMotor(scene, Math.PI / 21600)],
};

export const resting = topic('resting', [
  ...Object.entries(SLOW_MOTIONS).map(([name, [needs, create]]) =>
    check(`${name} stays awake`, all(SLEEPING, needs), async ({ createScene }) => {
      const scene = await createScene();
      const sleeps = collect(scene, 'sleep');
      create(scene);
      runFor(scene, 12);
      expectEqual(sleeps.length, 0, 'the number of sleeps');
    }),
  ),

  check('a wheel at four turns a second stays awake', all(SLEEPING, ROTATION), async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const wheel = scene.createBody({ shape: CUBE, angularVelocity: 8 * Math.PI });
    runFor(scene, 5);
    expectEqual(wheel.sleeping, false, 'sleeping');
  }),

  check('a box just past its balance topples', all(SLEEPING, ROTATION, FRICTION), async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    const rotation = turned(Math.atan(1 / 4) + 0.005);
    const box = scene.createBody({ shape: Shapes.box(1, 4, 1), position: [0, Math.hypot(0.5, 2)], rotation });
    runFor(scene, 8);
    expectBelow(box.getPosition().y, 0.6, 'y');
  }),

  check('a still box sleeps after the same time on every engine', SLEEPING, async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    runUntilAsleep(scene.createBody({ shape: CUBE }));
    expectNear(scene.stepCount * scene.timestep, 0.65, { absolute: 0.15 }, 'the time');
  }),

  check('a stack sleeps, also beside a body that never does', all(SLEEPING, FRICTION), async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    scene.createBody({ shape: CUBE, position: [1.04, 0.5], canSleep: false });
    const stacks = [0, 5].flatMap((x) =>
      Array.from({ length: x ? 15 : 3 }, (_, i) => scene.createBody({ shape: CUBE, position: [x, i + 0.5] })),
    );
    runUntilAsleep(...stacks);
  }),

  check('a stack rides a platform at 5 mm/s without sleeping', all(SLEEPING, FRICTION), async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor({ type: 'kinematic', linearVelocity: [0.005, 0] });
    const sleeps = collect(scene, 'sleep');
    const [box] = [0.5, 1.5].map((y) => scene.createBody({ shape: CUBE, position: [0, y] }));
    runFor(scene, 8);
    expectNear(box.getPosition().x, 0.04, { absolute: 0.01 }, 'x');
    expectEqual(sleeps.length, 0, 'the number of sleeps');
  }),

  check('a heap sleeps', all(SLEEPING, ROTATION, FRICTION), async ({ sceneWithFloor }) => {
    const scene = await sceneWithFloor();
    const boxes: PhysicsBody[] = [];
    for (let i = 0; i < 30; i++) {
      const position = [1.5 * (i % 5) + 0.4 * Math.sin(7 * i), 1 + 1.5 * Math.floor(i / 5), 0.4 * Math.sin(5 * i)];
      boxes.push(scene.createBody({ shape: CUBE, position, rotation: turned(i) }));
    }
    runFor(scene, 3);
    runUntilAsleep(...boxes);
  }),

  ...[all(HINGES, IN_2D), all(HINGES, BALL_JOINTS)].map((needs) =>
    check('ragdolls sleep where they fell', all(needs, SLEEPING, CAPSULES, FRICTION), async ({ sceneWithFloor }) => {
      for (const turn of [1, 3, 4]) {
        const scene = await sceneWithFloor();
        const { parts } = createRagdoll(scene, 0.5 + turn / 3);
        parts[0].applyImpulse([40 * Math.cos(turn), 0, 25 * Math.sin(2 * turn + 1)]);
        runFor(scene, 5);
        runUntilAsleep(...parts);
      }
    }),
  ),
]);
