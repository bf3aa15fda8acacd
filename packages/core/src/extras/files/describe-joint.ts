import { AXES, LOCKED, sameAxis } from '../../api/descs/read-axes.js';
import { listRotation, unless, withoutBlanks } from '../../base/math/plain.js';
import type { Transform } from '../../base/math/transform.js';
import type { AxisDef, MotorDef } from '../../collision/driver/defs.js';
import type { JointLimits, Motor } from '../../model/public/descs.js';
import type { JointRecord } from '../../model/records.js';
import { listPoint } from './reach.js';
import type { BodyKey } from './types.js';

/** The desc that would make a joint again, but for its `userData`. */
export function describeJoint(joint: JointRecord, bodyA: BodyKey | undefined, bodyB: BodyKey): object {
  const { type, handle, props, context } = joint;
  const describeFrame = ({ position, rotation }: Transform) =>
    withoutBlanks({ position: listPoint(context, position), rotation: listRotation(rotation) });
  return withoutBlanks({
    name: handle.name,
    type,
    bodyA,
    bodyB,
    frameA: describeFrame(props.frameA),
    frameB: describeFrame(props.frameB),
    ...describeKind(joint),
    collideConnected: unless(props.collideConnected, false),
    breakForce: unless(props.breakForce, Infinity),
    breakTorque: unless(props.breakTorque, Infinity),
  });
}

function describeKind({ type, props }: JointRecord): object {
  const [axis] = props.axes;
  switch (type) {
    case 'fixed':
      return {};
    case 'ball': {
      const { motor } = props.axes[1];
      const rotation = listRotation(props.goal) ?? [0, 0, 0, 1];
      return {
        swing: unless(props.swing, Math.PI),
        twist: describeLimits(axis),
        motor: motor ? withoutBlanks({ rotation, ...describeMotor(motor), position: undefined }) : undefined,
      };
    }
    case 'wheel': {
      const { stiffness, damping } = axis.motor as MotorDef;
      return { stiffness, damping, limits: describeLimits(axis), ...describeAxis(props.axes[5]) };
    }
    case 'distance':
      return { ...describeAxis(axis), restLength: props.length };
    case 'spring':
      return { restLength: props.length, stiffness: props.stiffness, damping: unless(props.damping, 0) };
    case 'target':
      return {
        frequency: props.frequency,
        dampingRatio: props.dampingRatio,
        maxForce: unless(props.maxForce, Infinity),
      };
    case 'sixDof': {
      const named = props.axes.flatMap((each, i) => (sameAxis(each, LOCKED) ? [] : [[AXES[i], describeAxis(each)]]));
      return { axes: Object.fromEntries(named) };
    }
    default:
      return describeAxis(axis);
  }
}

function describeAxis(axis: AxisDef): object {
  return withoutBlanks({ limits: describeLimits(axis), motor: axis.motor ? describeMotor(axis.motor) : undefined });
}

function describeLimits({ min, max }: AxisDef): JointLimits | undefined {
  return min === -Infinity && max === Infinity ? undefined : { min, max };
}

function describeMotor({ mode, target, stiffness, damping, maxForce }: MotorDef): Motor {
  const drive = mode === 'velocity' ? { velocity: target } : { position: target, stiffness, damping };
  return withoutBlanks({ ...drive, maxForce: unless(maxForce, Infinity) });
}
