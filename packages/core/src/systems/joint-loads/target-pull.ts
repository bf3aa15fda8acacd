import { Transform } from '../../base/math/transform.js';
import { Vector } from '../../base/math/vector.js';
import type { JointRecord } from '../../model/records.js';
import { divideByInertia, knownVelocityAt, leverArm } from '../../model/spin.js';

const frame = new Transform();
const arm = new Vector();
const change = new Vector();
const scratch = new Vector();
const responses = [new Vector(), new Vector(), new Vector()];

/**
 * The force, and its torque about the centre of mass, with which a target joint pulls for one solve. The anchor
 * moves as an implicitly integrated spring, which is stable at any frequency.
 */
export function targetPull(joint: JointRecord, dt: number, force: Vector, torque: Vector): void {
  const { bodyB: body, props } = joint;
  const { context } = body;
  const anchor = joint.worldFrameB(frame).position;
  const omega = 2 * Math.PI * props.frequency;
  const stiffness = omega * omega;
  const softness = 1 / (1 + dt * (2 * props.dampingRatio * omega + dt * stiffness));

  context.motion.pullVelocity(body.slot);
  knownVelocityAt(body, anchor, change).addScaled(context.getGravity(scratch), body.props.gravityScale * dt);
  change.scale(softness - 1).addScaled(scratch.copy(props.frameA.position).sub(anchor), dt * stiffness * softness);

  // The change in the anchor's velocity for a unit impulse along each axis. Cramer's rule then gives the impulse to use.
  leverArm(body, arm.copy(anchor));
  for (let axis = 0; axis < 3; axis++) {
    scratch.set(+(axis === 0), +(axis === 1), +(axis === 2));
    divideByInertia(body, responses[axis].copy(arm).cross(scratch))
      .cross(arm)
      .addScaled(scratch, 1 / body.mass.mass);
  }
  const [x, y, z] = responses;
  force.set(volume(change, y, z), volume(x, change, z), volume(x, y, change)).scale(1 / (volume(x, y, z) * dt));
  const strength = force.length();
  if (strength > props.maxForce) force.scale(props.maxForce / strength);
  torque.copy(arm).cross(force);
}

function volume(a: Vector, b: Vector, c: Vector): number {
  return scratch.copy(a).cross(b).dot(c);
}
