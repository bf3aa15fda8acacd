import { atan2 } from '../base/math/elementary.js';
import { Quaternion } from '../base/math/quaternion.js';
import { Transform } from '../base/math/transform.js';
import type { AxisDef } from '../collision/driver/defs.js';
import type { JointRecord } from './records.js';

const frame = new Transform();
const turn = new Quaternion();
const twist = new Quaternion();
const angles = new Float64Array(3);

/** The limits and motor about X, Y or Z. Undefined unless the joint has that axis of its own. */
export function angularAxis({ type, props: { axes } }: JointRecord, index: number): AxisDef | undefined {
  return axes.length === 6 ? axes[3 + index] : type === 'hinge' || type === 'ball' ? axes[index] : undefined;
}

/** The middle of an axis's limits, or 0 if it has none. */
export function middleOf(axis: AxisDef | undefined): number {
  return (axis && (axis.min + axis.max) / 2) || 0;
}

/** The same direction, within ±π. */
export function wrap(angle: number): number {
  return angle - 2 * Math.PI * Math.round(angle / (2 * Math.PI));
}

/**
 * How B's frame is turned in A's: a twist about X, and then a swing about Y and Z together. In 2D the twist is about Z.
 * An angle that has limits goes on past ±π rather than wrapping. The result is overwritten by the next call.
 */
export function anglesOf(joint: JointRecord): Float64Array {
  const { dimensions, state } = joint.context;
  turn.copy(joint.worldFrameA(frame).rotation).invert().setProduct(turn, joint.worldFrameB(frame).rotation);
  for (let index = 0; index < 3; index++) {
    const axis = angularAxis(joint, index);
    const sine = index === 2 || dimensions === 2 ? turn.z : index ? turn.y : turn.x;
    const near = axis && axis.max < Infinity ? middleOf(axis) + state.jointLeans[3 * joint.slot + index] : 0;
    angles[index] = near + wrap(2 * atan2(sine, turn.w) - near);
    if (index > 0) continue;
    // At half a turn of swing, rounding would decide the twist. A locked one is known.
    if (axis && axis.min === axis.max) twist.setAngle(axis.min).set(-twist.z, 0, 0, twist.w);
    else twist.set(-turn.x, 0, 0, turn.w || 1e-30);
    turn.setProduct(turn, twist);
  }
  return angles;
}
