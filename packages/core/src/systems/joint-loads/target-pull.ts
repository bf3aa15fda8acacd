import { Quaternion } from '../../base/math/quaternion.js';
import { Transform } from '../../base/math/transform.js';
import { Vector } from '../../base/math/vector.js';
import type { JointRecord } from '../../model/records.js';
import { divideByInertia, leverArm, solveLinear } from '../../model/spin.js';
import { stableDamping } from '../../services/engine/springs.js';

const frame = new Transform();
const turn = new Quaternion();
const arm = new Vector();
const linear = new Vector();
const angular = new Vector();
const scratch = new Vector();
let pulled: JointRecord['bodyB'] | undefined;

/**
 * The force, and its torque about the centre of mass, with which a target joint pulls for one solve. The anchor
 * moves as a spring that is stable at any frequency.
 *
 * An engine with substeps spreads the force over the solve, so it must be the force of `lead` seconds from now. One that
 * lagged would feed the body's swing.
 */
export function targetPull(joint: JointRecord, dt: number, lead: number, force: Vector, torque: Vector): void {
  const { bodyB: body, props } = joint;
  const { context } = body;
  const omega = 2 * Math.PI * props.frequency;
  const stiffness = omega * omega;
  const damping = stableDamping(stiffness, 2 * props.dampingRatio * omega, 2, dt);

  context.motion.getVelocity(body.slot, linear, angular);
  const anchor = joint.worldFrameB(frame).position;
  anchor.sub(leverArm(body, arm.copy(anchor))).addScaled(linear, lead);
  anchor.add(arm.rotate(turn.setTurn(scratch.copy(angular).scale(lead))));
  linear.add(scratch.copy(angular).cross(arm));

  // The change in the anchor's velocity that is wanted, less what gravity will make.
  force.copy(props.frameA.position).sub(anchor).scale(stiffness).addScaled(linear, -damping);
  force.scale(1 / (1 + damping * dt)).addScaled(context.getGravity(scratch), -body.props.gravityScale);
  pulled = body;
  solveLinear(respond, force);
  pulled = undefined;
  const strength = force.length();
  if (strength > props.maxForce) force.scale(props.maxForce / strength);
  torque.copy(arm).cross(force);
}

/** Turns a force on the anchor into its acceleration. */
function respond(force: Vector): void {
  const body = pulled as JointRecord['bodyB'];
  divideByInertia(body, scratch.copy(arm).cross(force)).cross(arm);
  force.scale(1 / body.mass.mass).add(scratch);
}
