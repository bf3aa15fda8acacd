import type { EffortLevers } from '@anyphys/core/driver';
import type Jolt from 'jolt-physics';
import type { Bodies } from './bodies.js';
import type { Joints } from './joints.js';

/** Jolt's own default. */
const VELOCITY_STEPS = 10;
/** Jolt keeps each count in a byte. */
const MAX_STEPS = 255;

/** `applyChanges` builds the bodies and joints that wait for the next step, so that they are the ones to be set. */
export function effortLevers(bodies: Bodies, joints: Joints, applyChanges: () => void): EffortLevers {
  return {
    setBody(id, effort) {
      applyChanges();
      override(bodies.native(id).GetMotionProperties(), effort, 2);
    },
    // A body's counts reach only its contacts. A swinging chain parts unless its positions get more than their share.
    setJoint: ({ id }, effort) => override(joints.native(id), effort, 6),
  };
}

/** An island takes the highest counts in it. 0 stands for the scene's. */
function override(target: Jolt.MotionProperties | Jolt.Constraint, effort: number, positionSteps: number): void {
  const times = effort > 1 ? effort : 0;
  target.SetNumVelocityStepsOverride(Math.min(times * VELOCITY_STEPS, MAX_STEPS));
  target.SetNumPositionStepsOverride(times * positionSteps);
}
