import { loadScene, type PhysicsJoint, type PhysicsScene, saveScene } from '@anyphys/core';
import { angleBetween, fromAxisAngle, multiplyRotations, normalize, X, Y, Z } from '@anyphys/core/math';
import { check, topic } from '../harness/case.js';
import { expectError, expectNear, expectVector } from '../support/expect.js';
import { all, BALL_JOINTS, SIX_DOF } from '../support/needs.js';
import { CUBE } from '../support/shapes.js';
import { runFor } from '../support/stepping.js';
import { tolerance } from '../tolerances.js';

const NEEDS = all(BALL_JOINTS, SIX_DOF);
const SPRING = { stiffness: 100, damping: 20 };

/** A box of 6 kg with a moment of 1, at the origin. */
function createJoint(scene: PhysicsScene, swing?: number): PhysicsJoint {
  return scene.createJoint({ type: 'ball', bodyB: scene.createBody({ shape: CUBE, mass: 6 }), swing });
}

function expectTurned({ bodyB }: PhysicsJoint, rotation: ReturnType<typeof fromAxisAngle>): void {
  expectNear(angleBetween(bodyB.getRotation(), rotation), 0, tolerance.hingeLimit, "the rotation's error");
}

export const ballMotors = topic('ball joint motors', [
  check('it reaches any rotation, however far', NEEDS, async ({ createScene }) => {
    const scene = await createScene();
    const joint = createJoint(scene);
    for (const [x, y, z, angle] of [
      [1, 2, 3, 1],
      [0, 1, 0, -2],
      [1, -1, 0, 3.1],
      [1, 0, 0, 0],
    ]) {
      const rotation = fromAxisAngle(normalize([x, y, z]), angle);
      joint.setMotor({ rotation, ...SPRING });
      runFor(scene, 1.5);
      expectTurned(joint, rotation);
    }
  }),

  check("the rotation is in A's frame, also after a save", NEEDS, async ({ backend, createScene, adopt }) => {
    const built = await createScene();
    const [frame, rotation] = [fromAxisAngle(Y, 1), fromAxisAngle(X, 0.7)];
    const bodyB = built.createBody({ shape: CUBE, mass: 6 });
    built.createJoint({ type: 'ball', bodyB, frameA: { rotation: frame }, frameB: {}, motor: { rotation, ...SPRING } });
    const scene = adopt(await loadScene(backend, saveScene(built)));
    runFor(scene, 2);
    expectTurned(scene.joints[0], multiplyRotations(frame, rotation));
  }),

  check('it gives under a torque as its stiffness says, and stops at the cone', NEEDS, async ({ createScene }) => {
    const scene = await createScene();
    const joint = createJoint(scene, 0.6);
    joint.setMotor({ rotation: 0, ...SPRING });
    runFor(scene, 2, () => joint.bodyB.applyTorque([0, 30, 0]));
    expectTurned(joint, fromAxisAngle(Y, 0.3));
    joint.setMotor({ rotation: 1, ...SPRING });
    runFor(scene, 2);
    expectTurned(joint, fromAxisAngle(Z, 0.6));
  }),

  check('it keeps within its cap, and lets go', NEEDS, async ({ createScene }) => {
    const scene = await createScene();
    const joint = createJoint(scene);
    joint.setMotor({ rotation: 2, ...SPRING, maxForce: 1 });
    runFor(scene, 1);
    joint.setMotor(null);
    runFor(scene, 1);
    expectVector(joint.bodyB.getAngularVelocity(), [0, 0, 1], tolerance.jointForce, 'the spin');
    expectError('invalid-argument', () => joint.setMotor({ velocity: 1 }), 'motor');
  }),
]);
