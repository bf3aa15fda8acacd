import { Shapes } from '@anyphys/core';
import { scale, ZERO } from '@anyphys/core/math';
import { check, topic } from '../harness/case.js';
import { expectBelow, expectEqual, expectVector } from '../support/expect.js';
import { JOINTS, TARGET_JOINT } from '../support/joints.js';
import { all, HINGES, IN_2D, JOINT_FORCES, RODS, ROTATION, SPHERES, WELDS } from '../support/needs.js';
import { collect } from '../support/recording.js';
import { CUBE, cube } from '../support/shapes.js';
import { G, runFor } from '../support/stepping.js';
import { tolerance } from '../tolerances.js';

export const jointForces = topic('joint forces', [
  ...[...JOINTS, TARGET_JOINT].map(({ name, needs, hang }) =>
    check(
      `a ${name} reports the weight it holds, and breaks under too much`,
      all(needs, JOINT_FORCES),
      async (context) => {
        const scene = await context.createScene();
        const box = scene.createBody({ shape: CUBE, mass: 3 });
        const joint = hang(box, { breakForce: 8 * G });
        const broken = collect(scene, 'jointBreak');
        runFor(scene, 1, () => box.wake());
        expectVector(joint.getReactionForce(), [0, 3 * G, 0], tolerance.jointForce, 'the reaction');
        expectEqual(broken, [], 'what broke under its own weight');
        runFor(scene, 0.5, () => box.applyForce([0, -9 * G]));
        expectEqual([broken, joint.disposed, scene.joints], [[joint], true, []], 'what broke under the load');
        expectBelow(box.getPosition().y, -1, 'y');
      },
    ),
  ),

  check(
    'a disc of radius 1 held still has a reaction of 10π',
    all(HINGES, SPHERES, JOINT_FORCES, IN_2D),
    async (context) => {
      const scene = await context.createScene({ gravity: [0, -10] });
      const joint = scene.createJoint({ type: 'hinge', bodyB: scene.createBody({ shape: Shapes.circle(1) }) });
      scene.step();
      expectVector(joint.getReactionForce(), [0, 10 * Math.PI, 0], tolerance.jointForce);
    },
  ),

  check('the reaction is on B, in world axes and game units', all(WELDS, ROTATION, JOINT_FORCES), async (context) => {
    const scene = await context.createScene({ unitsPerMeter: 100, substeps: 3, gravity: [300, -400] });
    const wall = scene.createBody({ type: 'static', rotation: 1 });
    const [first, second] = [500, 900].map((x) =>
      scene.createBody({ shape: cube(100), position: [x, 0], rotation: -2, mass: 2 }),
    );
    const onBox = scene.createJoint({ type: 'fixed', bodyA: wall, bodyB: first });
    const onWall = scene.createJoint({ type: 'fixed', bodyA: second, bodyB: wall, anchor: [900, 0] });
    runFor(scene, 0.25);
    expectVector(onBox.getReactionForce(), [-600, 800, 0], tolerance.jointForce, 'the reaction on a box');
    expectVector(onWall.getReactionForce(), [600, -800, 0], tolerance.jointForce, 'the reaction on the wall');
  }),

  check('a whirled body is held by mv² / r', all(RODS, JOINT_FORCES), async ({ sceneWithoutGravity }) => {
    const scene = await sceneWithoutGravity();
    const bodyB = scene.createBody({ shape: CUBE, mass: 2, position: [4, 0], linearVelocity: [0, 2] });
    const rod = scene.createJoint({ type: 'distance', bodyB, anchor: ZERO });
    runFor(scene, 2);
    expectVector(rod.getReactionForce(), scale(bodyB.getPosition(), -2 / 4), tolerance.jointForce);
  }),

  check('breakTorque is about the anchor', all(WELDS, ROTATION, JOINT_FORCES), async ({ createScene }) => {
    const scene = await createScene();
    const broken = collect(scene, 'jointBreak');
    // Side by side, so that the beam that falls does not land on the other.
    const [, weak] = [1.2, 0.8].map((share, i) => {
      const bodyB = scene.createBody({ shape: Shapes.box(2, 1, 1), mass: 3, position: [5 * i + 1, 0] });
      return scene.createJoint({ type: 'fixed', bodyB, anchor: [5 * i, 0], breakTorque: share * 3 * G });
    });
    runFor(scene, 1);
    expectEqual(broken, [weak]);
  }),

  check('a chain breaks at the link that is overloaded', all(RODS, JOINT_FORCES), async ({ createScene }) => {
    const scene = await createScene();
    const links = [1, 2, 3].map((i) => scene.createBody({ shape: CUBE, mass: 1, position: [0, -2 * i] }));
    const [top, ...lower] = links.map((bodyB, i) =>
      scene.createJoint({ type: 'distance', bodyA: links[i - 1], bodyB, anchor: [0, -2 * i], breakForce: 2.6 * G }),
    );
    const broken = collect(scene, 'jointBreak');
    runFor(scene, 1);
    expectEqual([broken, scene.joints], [[top], lower]);
  }),
]);
