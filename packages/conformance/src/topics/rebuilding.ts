// `switchBackend` and `setUnitsPerMeter` both build the scene again, and must carry every kind of thing over.
import { type PhysicsScene, type Requirements, Shapes } from '@anyphys/core';
import { Y } from '@anyphys/core/math';
import { type Check, type Context, check, topic } from '../harness/case.js';
import { expectEqual, expectNear, expectVector } from '../support/expect.js';
import { JOINTS, TARGET_JOINT } from '../support/joints.js';
import { all, JOINT_FORCES, RODS, SLEEPING, SLIDERS } from '../support/needs.js';
import { collect, logPairs } from '../support/recording.js';
import { CUBE, SURFACES } from '../support/shapes.js';
import { G, runFor, runUntilAsleep } from '../support/stepping.js';
import { tolerance } from '../tolerances.js';

/** `setUp` fills a scene, and returns what to verify after each rebuild in turn. */
function survives(name: string, needs: Requirements, setUp: (scene: PhysicsScene) => (after: string) => void): Check {
  return check(name, needs, async ({ createScene, peers }: Context) => {
    const scene = await createScene();
    const verify = setUp(scene);
    for (const peer of peers) {
      await scene.switchBackend(peer);
      verify(`on ${peer.name}`);
    }
    scene.setUnitsPerMeter(1.5);
    verify('at another scale');
  });
}

export const rebuilding = topic('rebuilding', [
  ...[...JOINTS, TARGET_JOINT].map(({ name, needs, hang }) =>
    survives(`a ${name} goes on holding its load`, needs, (scene) => {
      const box = scene.createBody({ shape: CUBE, mass: 3 });
      hang(box);
      runFor(scene, 1);
      const position = box.getPosition();
      return (after) => {
        box.wake();
        runFor(scene, 1);
        expectVector(box.getPosition(), position, tolerance.jointGap, `the position ${after}`);
      };
    }),
  ),

  ...SURFACES.map(({ name, shape, needs }) =>
    survives(`a box stays on a ${name}, with no false events`, needs, (scene) => {
      scene.createBody({ type: 'static', shape });
      const box = scene.createBody({ shape: CUBE, position: [0.3, 0.5, 0.2] });
      const log = logPairs(scene, 'contact');
      runFor(scene, 0.25);
      return (after) => {
        box.wake();
        runFor(scene, 1);
        expectNear(box.getPosition().y, 0.5, tolerance.rest, `y ${after}`);
        expectEqual(log, ['enter'], `the events ${after}`);
      };
    }),
  ),

  survives('a one-way ledge holds its sleeper, and lets another body up', SLEEPING, (scene) => {
    const colliders = [{ shape: Shapes.box(10, 0.2, 10), oneWay: Y }];
    scene.createBody({ type: 'static', colliders, position: [0, -0.1] });
    const sleeper = scene.createBody({ shape: CUBE, position: [2, 0.5] });
    return (after) => {
      const jumper = scene.createBody({ shape: CUBE, position: [-2, -2], linearVelocity: [0, 8] });
      sleeper.wake();
      runUntilAsleep(sleeper, jumper);
      for (const box of [sleeper, jumper]) expectNear(box.getPosition().y, 0.5, tolerance.rest, `a y ${after}`);
      jumper.dispose();
    };
  }),

  survives('a capped motor keeps its force', SLIDERS, (scene) => {
    const bodyB = scene.createBody({ shape: CUBE, mass: 2 });
    scene.createJoint({ type: 'slider', bodyB, motor: { velocity: 100, maxForce: 6 } });
    return (after) => {
      const before = bodyB.getLinearVelocity().x;
      runFor(scene, 1);
      expectNear(bodyB.getLinearVelocity().x - before, 3, tolerance.jointForce, `the speed gained ${after}`);
    };
  }),

  survives('a joint that can break does not, and reports its load', all(RODS, JOINT_FORCES), (scene) => {
    const bodyB = scene.createBody({ shape: CUBE, mass: 2 });
    const rod = scene.createJoint({ type: 'distance', bodyB, anchor: Y, breakForce: 3 * G });
    const broken = collect(scene, 'jointBreak');
    return (after) => {
      runFor(scene, 1, () => bodyB.wake());
      expectEqual(broken, [], `what broke ${after}`);
      expectVector(rod.getReactionForce(), [0, 2 * G, 0], tolerance.jointForce, `the reaction ${after}`);
    };
  }),
]);
