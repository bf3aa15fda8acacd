import { checkChoice, checkKeys } from '../../base/checks/names.js';
import {
  checkBoolean,
  checkCap,
  checkNonNegative,
  checkObject,
  checkPositive,
  checkString,
  invalid,
  optional,
  within,
} from '../../base/checks/values.js';
import { POSE_KEYS, readDirection, readPose, readVector } from '../../base/checks/vectors.js';
import { PhysicsError } from '../../base/errors.js';
import { Quaternion } from '../../base/math/quaternion.js';
import { IDENTITY, Transform } from '../../base/math/transform.js';
import type { PoseLike } from '../../base/math/types.js';
import { Vector } from '../../base/math/vector.js';
import type { JointType } from '../../collision/driver/capabilities.js';
import type { AxisDef } from '../../collision/driver/defs.js';
import type { SceneContext } from '../../model/context.js';
import { checkReach } from '../../model/limits.js';
import type { JointProps } from '../../model/props.js';
import type { JointDesc } from '../../model/public/handles.js';
import type { BodyRecord } from '../../model/records.js';
import { JOINT_TYPES, requireFeature, requireRotationMotor, unsupported } from '../../model/support.js';
import type { JointSpec } from '../../simulation/edits/specs.js';
import {
  AXES,
  checkAngle,
  FREE,
  LOCKED,
  readAxis,
  readLimits,
  readRotationMotor,
  readWheelMotor,
} from './read-axes.js';

const SHARED_KEYS = [
  ...['type', 'bodyA', 'bodyB', 'anchor', 'axis', 'frameA', 'frameB', 'collideConnected', 'breakForce'],
  ...['breakTorque', 'name', 'userData'],
];
const keys = (...own: string[]) => new Set([...SHARED_KEYS, ...own]);
const KEYS: Record<JointType, ReadonlySet<string>> = {
  fixed: keys(),
  hinge: keys('limits', 'motor'),
  slider: keys('limits', 'motor'),
  ball: keys('swing', 'twist', 'motor'),
  distance: keys('anchorB', 'limits'),
  spring: keys('anchorB', 'restLength', 'stiffness', 'damping'),
  target: keys('frequency', 'dampingRatio', 'maxForce'),
  sixDof: keys('axes'),
  wheel: keys('axle', 'stiffness', 'damping', 'limits', 'motor'),
};
const AXIS_NAMES = new Set(AXES);
const AXIS_KEYS = new Set(['limits', 'motor']);
/** In rad/s: how a chassis would bounce on one default wheel. On two it sinks 5.5 cm, and is damped at 0.7 of critical. */
const WHEEL_RATE = 3 * Math.PI;

/** `bodyOf` gives the record of a handle, or throws. */
export function readJointDesc(
  context: SceneContext,
  desc: JointDesc,
  bodyOf: (handle: unknown, field: string) => BodyRecord,
): JointSpec {
  const { backend } = context;
  const type = checkChoice(checkObject(desc, 'joint').type, 'type', JOINT_TYPES);
  checkKeys(desc, 'joint', KEYS[type]);
  if (context.dimensions === 2 && (type === 'ball' || type === 'sixDof')) {
    throw new PhysicsError('unsupported', `type '${type}' is for 3D scenes: use a hinge or a slider`);
  }
  if (!backend.capabilities.joints.includes(type)) unsupported(backend, 'type', `${type} joints`);
  const bodyA = desc.bodyA === undefined ? undefined : bodyOf(desc.bodyA, 'bodyA');
  const bodyB = bodyOf(desc.bodyB, 'bodyB');
  if (bodyA === bodyB) invalid('bodyA', 'is bodyB too: leave it out to join bodyB to the world');
  const poseA = bodyA && type !== 'target' ? context.motion.getPose(bodyA.slot, new Transform()) : IDENTITY;
  const poseB = context.motion.getPose(bodyB.slot, new Transform());
  const [frameA, frameB] = readFrames(context, desc, poseA, poseB);
  const span = poseA.clone().append(frameA).position.sub(poseB.append(frameB).position).length();
  const spring = desc.type === 'spring' ? desc : undefined;
  const target = desc.type === 'target' ? desc : undefined;
  const [drive, goal] = readRotationMotor(desc.type === 'ball' ? desc.motor : null);
  if (drive.motor) requireRotationMotor(backend);
  const props: JointProps = {
    frameA,
    frameB,
    axes: readAxes(desc, span, drive, (bodyA?.props.type === 'dynamic' ? bodyA : bodyB).mass.mass),
    goal,
    swing: desc.type === 'ball' && desc.swing !== undefined ? readSwing(desc.swing) : Math.PI,
    length: optional(spring?.restLength, 'restLength', checkNonNegative, span),
    stiffness: spring ? checkNonNegative(spring.stiffness, 'stiffness') : 0,
    damping: optional(spring?.damping, 'damping', checkNonNegative, 0),
    frequency: optional(target?.frequency, 'frequency', checkPositive, 5),
    dampingRatio: optional(target?.dampingRatio, 'dampingRatio', checkNonNegative, 0.7),
    maxForce: optional(target?.maxForce, 'maxForce', checkCap, Infinity),
    collideConnected: optional(desc.collideConnected, 'collideConnected', checkBoolean, false),
    breakForce: optional(desc.breakForce, 'breakForce', checkCap, Infinity),
    breakTorque: optional(desc.breakTorque, 'breakTorque', checkCap, Infinity),
  };
  for (const key of ['breakForce', 'breakTorque'] as const) {
    if (props[key] < Infinity) requireFeature(backend, 'jointForces', key);
  }
  return {
    type,
    bodyA,
    bodyB,
    props,
    name: optional(desc.name, 'name', checkString, undefined),
    userData: desc.userData,
  };
}

function readSwing(swing: number): number {
  return Math.min(swing === Infinity ? swing : checkNonNegative(checkAngle(swing, 'swing'), 'swing'), Math.PI);
}

function readAxes(desc: JointDesc, span: number, drive: AxisDef, mass: number): AxisDef[] {
  switch (desc.type) {
    case 'hinge':
    case 'slider':
      return [readAxis(desc, desc.type === 'hinge' ? 'angle' : 'travel')];
    case 'ball':
      return [desc.twist === undefined ? FREE : { ...FREE, ...readLimits(desc.twist, 'twist', 'angle') }, drive];
    case 'wheel': {
      const stiffness = optional(desc.stiffness, 'stiffness', checkNonNegative, mass * WHEEL_RATE * WHEEL_RATE);
      const damping = optional(desc.damping, 'damping', checkNonNegative, Math.sqrt(stiffness * mass));
      const motor = { position: 0, stiffness, damping };
      const spin = { ...FREE, motor: desc.motor === undefined ? null : readWheelMotor(desc.motor) };
      return [readAxis({ limits: desc.limits, motor }, 'travel'), LOCKED, LOCKED, LOCKED, LOCKED, spin];
    }
    case 'distance':
      return [desc.limits === undefined ? { min: span, max: span, motor: null } : readAxis(desc, 'length')];
    case 'sixDof':
      checkKeys(desc.axes, 'axes', AXIS_NAMES);
      return AXES.map((name, index) => {
        const axis = desc.axes[name];
        if (axis === undefined) return LOCKED;
        checkKeys(axis, `axes.${name}`, AXIS_KEYS);
        return within(`axes.${name}`, () => readAxis(axis, index < 3 ? 'travel' : 'angle'));
      });
    default:
      return [];
  }
}

function readFrames(context: SceneContext, desc: JointDesc, poseA: Transform, poseB: Transform): Transform[] {
  const { dimensions } = context;
  const { type, anchor, anchorB, axis, frameA, frameB } = desc;
  const axle = desc.type === 'wheel' ? desc.axle : undefined;
  if (frameA !== undefined || frameB !== undefined) {
    if ([anchor, anchorB, axis, axle].some((value) => value !== undefined)) {
      invalid('frameA', 'and frameB cannot be mixed with anchor, anchorB or axis: use one way');
    }
    return [readFrame(context, frameA, 'frameA'), readFrame(context, frameB, 'frameB')];
  }
  const hasTwoEnds = type === 'distance' || type === 'spring';
  const frame = new Transform();
  if (type === 'hinge' && dimensions === 2) {
    if (axis !== undefined) readDirection(axis, 'axis', 3);
  } else if (type === 'wheel') {
    aimWheel(frame.rotation.setXAxis(readDirection(axis ?? [0, 1], 'axis', dimensions)), axle, dimensions);
  } else if (axis !== undefined) {
    frame.rotation.setXAxis(readDirection(axis, 'axis', dimensions));
  } else if (type === 'hinge') {
    frame.rotation.setXAxis(new Vector(0, 0, 1));
  }
  const place = (point: unknown, field: string, fallback: Readonly<Vector>, owner: Transform) => {
    frame.position.copy(point === undefined ? fallback : readVector(point, field, dimensions));
    checkReach(context, frame.position, field);
    return owner.clone().invert().append(frame);
  };
  return [
    place(anchor, 'anchor', (hasTwoEnds ? poseA : poseB).position, poseA),
    place(anchorB, 'anchorB', hasTwoEnds ? poseB.position : frame.position, poseB),
  ];
}

/** Turns the frame about its X until its Z is as near the axle as it can be. */
function aimWheel(frame: Quaternion, axle: unknown, dimensions: 2 | 3): void {
  const { y, z } = readDirection(axle ?? [0, 0, 1], 'axle', 3).unrotate(frame);
  if (dimensions === 2) return;
  const across = Math.sqrt(y * y + z * z);
  if (across < 1e-3) invalid('axle', 'lies along axis: give one across it');
  const turn = new Quaternion().set(across + z > 1e-9 ? -y : 1, 0, 0, across + z);
  frame.setProduct(frame, turn.normalize());
}

function readFrame(context: SceneContext, frame: PoseLike | undefined, field: string): Transform {
  if (frame === undefined) invalid(field, 'is missing: give both frames, with {} for the body origin');
  const { position, rotation } = checkKeys(frame, field, POSE_KEYS);
  const pose = within(field, () => readPose(position, rotation, 'position', context.dimensions));
  checkReach(context, pose.position, `${field}.position`);
  return pose;
}
