import { Transform } from '../../base/math/transform.js';
import { Vector } from '../../base/math/vector.js';
import type { BodyRecord, JointRecord } from '../../model/records.js';
import { knownVelocityAt, leverArm } from '../../model/spin.js';
import { linearResponse } from '../../services/engine/springs.js';
import type { Forces } from '../forces/forces.js';

/** In metres. */
const SHORTEST = 0.01;

const frameA = new Transform();
const frameB = new Transform();
const line = new Vector();
const force = new Vector();
const scratch = new Vector();

/**
 * For an engine that pulls along the line that a distance joint or a spring had when the solve began. That lags the
 * swing by `lead` seconds and so feeds it. This adds the sideways force that the line would have by then.
 */
export function sidePull(joint: JointRecord, reaction: Vector, dt: number, lead: number, forces: Forces): void {
  const { bodyA, bodyB } = joint;
  const stiffness = sideStiffness(joint, reaction);
  if (stiffness === 0) return;
  const a = frameA.position;
  const b = frameB.position;
  velocityAt(bodyB, b, force);
  if (bodyA) force.sub(velocityAt(bodyA, a, scratch));
  force.addScaled(line, -force.dot(line)).scale(-Math.min(stiffness * lead, 1 / (linearResponse(joint) * dt)));
  forces.add(bodyB, force, leverArm(bodyB, b).cross(force));
  if (bodyA) forces.add(bodyA, force.scale(-1), leverArm(bodyA, a).cross(force));
}

/** In rad/s, at most: how fast the ends of a distance joint or a spring sway across its line. */
export function swayRate(joint: JointRecord, reaction: Vector): number {
  return Math.sqrt(sideStiffness(joint, reaction) * linearResponse(joint));
}

/** The tension over the length. Also sets the frames and `line`. Ends that all but meet have no line. */
function sideStiffness(joint: JointRecord, reaction: Vector): number {
  const length = line.copy(joint.worldFrameB(frameB).position).sub(joint.worldFrameA(frameA).position).length();
  const tension = -reaction.dot(line.normalize());
  return tension > 0 && length > SHORTEST * joint.context.unitsPerMeter ? tension / length : 0;
}

function velocityAt(body: BodyRecord, point: Vector, out: Vector): Vector {
  body.context.motion.pullVelocity(body.slot);
  return knownVelocityAt(body, point, out);
}
