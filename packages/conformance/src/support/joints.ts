import type { JointDesc, PhysicsBody, PhysicsJoint, Requirements } from '@anyphys/core';
import { BALL_JOINTS, HINGES, RODS, SIX_DOF, SLIDERS, SPRINGS, TARGETS, WELDS } from './needs.js';

export interface JointSample {
  readonly name: string;
  readonly needs: Requirements;
  /** Hangs a body of a few kilograms where it is, from the world or from `extra.bodyA`. */
  hang(bodyB: PhysicsBody, extra?: Partial<JointDesc>): PhysicsJoint;
}

/** One of each type that can join two bodies. */
export const JOINTS: readonly JointSample[] = [
  sample(WELDS, { type: 'fixed' }),
  sample(HINGES, { type: 'hinge' }),
  sample(SLIDERS, { type: 'slider' }),
  sample(RODS, { type: 'distance' }),
  sample(SPRINGS, { type: 'spring', stiffness: 4000, damping: 200 }),
  sample(BALL_JOINTS, { type: 'ball' }),
  sample(SIX_DOF, { type: 'sixDof', axes: { x: {}, ry: {} } }),
];

export const TARGET_JOINT = sample(TARGETS, { type: 'target', frequency: 8 });

function sample(needs: Requirements, desc: Partial<JointDesc>): JointSample {
  return {
    name: `${desc.type} joint`,
    needs,
    hang(bodyB, extra) {
      const { x, y, z } = bodyB.getPosition();
      const anchor = [x, y + bodyB.scene.unitsPerMeter, z];
      return bodyB.scene.createJoint({ ...desc, bodyB, anchor, ...extra } as JointDesc);
    },
  };
}
