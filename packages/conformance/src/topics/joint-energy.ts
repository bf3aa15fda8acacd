import { type JointDesc, type PhysicsBody, type PhysicsScene, type Requirements, Shapes } from '@anyphys/core';
import { ZERO } from '@anyphys/core/math';
import { check, topic } from '../harness/case.js';
import { energyOf } from '../support/energy.js';
import { expectBelow, expectNear } from '../support/expect.js';
import { all, BALL_JOINTS, HINGES, RODS, ROTATION, SIX_DOF, SLIDERS, SPRINGS, TARGETS } from '../support/needs.js';
import { createRagdoll } from '../support/ragdoll.js';
import { CUBE, cube } from '../support/shapes.js';
import { G, runFor, trace } from '../support/stepping.js';
import { tolerance } from '../tolerances.js';

/** 2 Hz. */
const OMEGA = 4 * Math.PI;
const gains = (mass: number, ratio: number) => ({ stiffness: mass * OMEGA ** 2, damping: 2 * ratio * OMEGA * mass });

/** Makes something that swings at `OMEGA` with this damping ratio, and returns how far it is from rest. */
type Oscillator = (scene: PhysicsScene, ratio: number) => () => number;

const onArm =
  (axis?: 'rz'): Oscillator =>
  (scene, ratio) => {
    const bodyB = scene.createBody({ shape: Shapes.box(2, 0.2, 0.2), mass: 3, position: [1, 0] });
    const motor = { position: 0.2, ...gains(4.01, ratio) };
    const kind = axis ? ({ type: 'sixDof', axes: { rz: { motor } } } as const) : ({ type: 'hinge', motor } as const);
    const joint = scene.createJoint({ ...kind, bodyB, anchor: ZERO });
    return () => joint.getValue(axis) - 0.2;
  };

const OSCILLATORS: [string, Requirements, Oscillator][] = [
  [
    'a spring between two bodies',
    SPRINGS,
    (scene, ratio) => {
      const [bodyA, bodyB] = [3, 6].map((mass) => scene.createBody({ shape: CUBE, mass, position: [mass, 0] }));
      const ends = { anchor: [3.5, 0], anchorB: [5.5, 0] };
      const spring = scene.createJoint({ type: 'spring', bodyA, bodyB, ...ends, restLength: 1.7, ...gains(2, ratio) });
      return () => spring.getValue() - 1.7;
    },
  ],
  [
    "a slider's servo",
    SLIDERS,
    (scene, ratio) => {
      const bodyB = scene.createBody({ shape: CUBE, mass: 3 });
      const slider = scene.createJoint({ type: 'slider', bodyB, motor: { position: 0.4, ...gains(3, ratio) } });
      return () => slider.getValue() - 0.4;
    },
  ],
  ["a hinge's servo", HINGES, onArm()],
  ["a sixDof joint's servo", SIX_DOF, onArm('rz')],
  [
    'a target joint',
    TARGETS,
    (scene, dampingRatio) => {
      const bodyB = scene.createBody({ shape: CUBE });
      scene.createJoint({ type: 'target', bodyB, frequency: 2, dampingRatio }).setTarget([1, 0]);
      return () => bodyB.getPosition().x - 1;
    },
  ],
];

/** From how much weaker the swing is after one second, which is two whole periods. */
function measureDampingRatio(scene: PhysicsScene, rate: number, read: () => number): number {
  const [first, second] = [0, 1].map(() => {
    let sum = 0;
    for (let step = 0; step < rate; step++) {
      scene.step(1 / rate);
      sum += read() ** 2;
    }
    return sum;
  });
  return Math.log(first / second) / (2 * OMEGA);
}

function mostEnergy(scene: PhysicsScene, seconds: number, bodies: readonly PhysicsBody[]): number {
  return Math.max(...trace(scene, seconds, () => energyOf(...bodies)));
}

export const jointEnergy = topic('joint energy', [
  ...OSCILLATORS.map(([name, needs, create]) =>
    check(`${name} has the damping asked for, at any step rate`, needs, async ({ sceneWithoutGravity }) => {
      for (const [rate, ratio] of [
        [60, 0],
        [30, 0.05],
        [240, 0.05],
      ]) {
        const scene = await sceneWithoutGravity();
        const measured = measureDampingRatio(scene, rate, create(scene, ratio));
        expectNear(measured, ratio, tolerance.dampingRatio, `the ratio at ${rate} Hz`);
      }
    }),
  ),

  check('so has a spring in pixels, beside a heavy chain', all(SPRINGS, HINGES), async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity({ unitsPerMeter: 100 });
    const [light, heavy] = [1, 60].map((mass, i) =>
      scene.createBody({ shape: cube(50), mass, position: [100 * i, 900], canSleep: false }),
    );
    scene.createJoint({ type: 'hinge', bodyB: light });
    scene.createJoint({ type: 'hinge', bodyA: light, bodyB: heavy });
    const bodyB = scene.createBody({ shape: cube(100), mass: 3, position: [250, 0] });
    const spring = scene.createJoint({ type: 'spring', bodyB, anchor: ZERO, restLength: 200, ...gains(3, 0.05) });
    const measured = measureDampingRatio(scene, 60, () => spring.getValue() - 200);
    expectNear(measured, 0.05, tolerance.dampingRatio);
  }),

  check('stiff springs in a row stay stable and hold their load', SPRINGS, async ({ createScene }) => {
    for (const stiffness of [2e3, 2e4, 1e9]) {
      const scene = await createScene();
      const bobs = [1, 2, 3, 4, 5, 6].map((y) => scene.createBody({ shape: cube(0.2), mass: 1, position: [0, -y] }));
      const [top] = bobs.map((bodyB, i) =>
        scene.createJoint({ type: 'spring', bodyA: bobs[i - 1], bodyB, anchor: [0, -i], stiffness }),
      );
      bobs[5].setLinearVelocity([0.5, 0]);
      const lengths = trace(scene, 10, () => top.getValue());
      const stretch = lengths.reduce((sum, value) => sum + value - 1, 0) / lengths.length;
      expectNear(stretch, (6 * G) / stiffness, { absolute: 1e-3, relative: 0.03 }, `the stretch at ${stiffness} N/m`);
      expectBelow(
        Math.max(...lengths) - 1,
        tolerance.sliderLimit.absolute + (2.5 * 6 * G) / stiffness,
        'the greatest stretch',
      );
    }
  }),

  check('a spring stays stable when its load becomes light', SPRINGS, async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const bodyB = scene.createBody({ shape: CUBE, mass: 1000, position: [2.1, 0] });
    const spring = scene.createJoint({ type: 'spring', bodyB, anchor: ZERO, restLength: 2, stiffness: 1e5 });
    scene.step();
    bodyB.mass = 0.01;
    for (const value of trace(scene, 1, () => spring.getValue())) expectNear(value, 2, { absolute: 0.15 });
  }),

  ...(
    [
      ['rod', RODS, { type: 'distance' }],
      ['rope', RODS, { type: 'distance', limits: { min: 0, max: 1 } }],
      ['stiff spring', SPRINGS, { type: 'spring', stiffness: 2e4 }],
      ['hinge', HINGES, { type: 'hinge' }],
    ] as const
  ).map(([name, needs, kind]) =>
    check(`a pendulum on a ${name} swings no higher with time`, needs, async ({ createScene }) => {
      const scene = await createScene();
      const bodyB = scene.createBody({ shape: cube(0.2), mass: 1, position: [0, -1], linearVelocity: [0.5, 0] });
      scene.createJoint({ ...kind, bodyB, anchor: ZERO } as JointDesc);
      const speeds = trace(scene, 15, () => Math.abs(bodyB.getLinearVelocity().x));
      expectBelow(Math.max(...speeds), 0.52, 'the greatest speed');
    }),
  ),

  check('a weight that whirls on a hinge gains no speed', HINGES, async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    for (const [size, spin] of [
      [0.2, 8],
      [0.5, 15],
      [1, 30],
    ]) {
      const bodyB = scene.createBody({
        shape: cube(size),
        position: [1, 0],
        linearVelocity: [0, spin],
        angularVelocity: spin,
      });
      scene.createJoint({ type: 'hinge', bodyB, anchor: ZERO });
      const before = energyOf(bodyB);
      expectBelow(mostEnergy(scene, 5, [bodyB]) / before, 1.1, `the greatest share of its energy at ${spin} rad/s`);
      bodyB.dispose();
    }
  }),

  check('a crate that hangs by a corner from a target joint gains nothing', all(TARGETS, ROTATION), async (context) => {
    for (const options of [{}, { frequency: 15 }, { maxForce: 1000 }]) {
      const scene = await context.createScene();
      const bodyB = scene.createBody({ shape: Shapes.box(1, 0.6, 0.8), mass: 10 });
      scene.createJoint({ type: 'target', bodyB, anchor: [0.5, 0.3, 0.4], ...options });
      // That of a drop of 1 cm.
      expectBelow(mostEnergy(scene, 15, [bodyB]), 0.1 * G, 'the greatest energy');
    }
  }),

  ...(['hinge', 'ball'] as const).map((type) =>
    check(
      `a chain of thin links on ${type} joints gains nothing`,
      type === 'ball' ? BALL_JOINTS : HINGES,
      async (context) => {
        const scene = await context.createScene();
        const links = Array.from({ length: 10 }, (_, i) =>
          scene.createBody({ shape: Shapes.box(0.4, 0.04, 0.06), mass: 1, position: [0.25 + i / 2, 0] }),
        );
        for (const [i, bodyB] of links.entries())
          scene.createJoint({ type, bodyA: links[i - 1], bodyB, anchor: [i / 2, 0] });
        links[9].setAngularVelocity([3, 1, 0]);
        expectBelow(mostEnergy(scene, 8, links), 0.1 * G, 'the greatest energy');
      },
    ),
  ),

  check('a heavy ball on a chain of rods or ropes gains nothing', RODS, async ({ createScene }) => {
    for (const limits of [undefined, { min: 0, max: 0.5 }]) {
      const scene = await createScene();
      const links = Array.from({ length: 10 }, (_, i) =>
        scene.createBody({ shape: cube(0.05), mass: i === 9 ? 100 : 1, position: [(i + 1) / 2, 0] }),
      );
      for (const [i, bodyB] of links.entries()) {
        scene.createJoint({ type: 'distance', bodyA: links[i - 1], bodyB, anchor: [i / 2, 0], limits });
      }
      // A hundredth of what its fall gives.
      expectBelow(mostEnergy(scene, 5, links), 5 * G, 'the greatest energy');
    }
  }),

  check('a rod does not brake the spin of its body A', all(RODS, ROTATION), async ({ createScene }) => {
    const scene = await createScene();
    const bodyA = scene.createBody({ shape: CUBE, position: [0, -2], angularVelocity: 20 });
    scene.createJoint({ type: 'distance', bodyA, bodyB: scene.createBody({ type: 'static' }) });
    runFor(scene, 2);
    expectNear(bodyA.getAngularVelocity().z, 20, tolerance.velocity);
  }),

  check('a ragdoll that tumbles in space gains nothing', all(HINGES, { shapes: ['capsule'] }), async (context) => {
    const scene = await context.sceneWithoutGravity();
    const { parts } = createRagdoll(scene, 0);
    for (const [i, part] of parts.entries()) {
      part.angularDamping = 0;
      part.setAngularVelocity([20 * Math.sin(3 * i), 20 * Math.cos(5 * i), 20 * Math.sin(7 * i + 1)]);
    }
    runFor(scene, 0.5);
    const before = energyOf(...parts);
    expectBelow(mostEnergy(scene, 6, parts), 1.02 * before, 'the greatest energy');
  }),
]);
