// An engine's spring pulls from where it will be after a substep of length h, which damps it by stiffness × h. These
// take that back out of the damping that the engine is given, as far as the spring stays stable.
import type { Transform } from '../../base/math/transform.js';
import { Vector } from '../../base/math/vector.js';
import type { BodyRecord, JointRecord } from '../../model/records.js';

const arm = new Vector();
const axis = new Vector();

/** The whole damping that a spring must have. `response` is at least its acceleration for a unit of force. */
export function stableDamping(stiffness: number, damping: number, response: number, h: number): number {
  if (stiffness * h === 0) return damping;
  // The small remainder keeps an engine from dividing by zero.
  return Math.max(damping, stiffness * h * Math.max(1 - 2 / (stiffness * response * h * h), 1e-3));
}

/** The most that a unit force can accelerate the anchors apart. */
export function linearResponse({ bodyA, bodyB, props }: JointRecord): number {
  return anchorResponse(bodyA, props.frameA) + anchorResponse(bodyB, props.frameB);
}

/** The same for a torque about one axis of the frames, or about any if `index` is -1. */
export function angularResponse(joint: JointRecord, index: number): number {
  const { type, bodyA, bodyB, props } = joint;
  const { axes } = props;
  const isPinned = type !== 'sixDof' || (isLocked(axes[0]) && isLocked(axes[1]) && isLocked(axes[2]));
  let sum = 0;
  for (let side = 0; side < 2; side++) {
    const body = side ? bodyB : bodyA;
    if (body?.props.type !== 'dynamic') continue;
    const { mass, inertia, axes: principal } = body.mass;
    const give = side ? anchorResponse(bodyA, props.frameA) : anchorResponse(bodyB, props.frameB);
    const frame = side ? props.frameB : props.frameA;
    if (index < 0) axis.set(1, 1, 1);
    else
      axis
        .set(+(index === 0), +(index === 1), +(index === 2))
        .rotate(frame.rotation)
        .unrotate(principal);
    // A body that turns about an anchor which holds also carries its centre round.
    const radius = isPinned && index >= 0 ? armOf(body, frame).cross(axis).length() : 0;
    const own = overInertia(inertia, axis.x * axis.x, axis.y * axis.y, axis.z * axis.z);
    sum += body.joints.length / (1 / own + (radius * radius) / (1 / mass + give));
  }
  return sum;
}

export function isLocked({ min, max }: { min: number; max: number }): boolean {
  return min === max;
}

/** Each of a body's joints may count on only its share of the mass. */
function anchorResponse(body: BodyRecord | undefined, frame: Transform): number {
  if (body?.props.type !== 'dynamic') return 0;
  const { x, y, z } = armOf(body, frame);
  const { mass, inertia } = body.mass;
  return body.joints.length * (1 / mass + overInertia(inertia, y * y + z * z, x * x + z * z, x * x + y * y));
}

/** In principal axes. */
function armOf({ mass }: BodyRecord, frame: Transform): Vector {
  return arm.copy(frame.position).sub(mass.center).unrotate(mass.axes);
}

function overInertia(inertia: BodyRecord['mass']['inertia'], x: number, y: number, z: number): number {
  return (inertia.x && x / inertia.x) + (inertia.y && y / inertia.y) + (inertia.z && z / inertia.z);
}
