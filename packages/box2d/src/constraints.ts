import type { JointDef } from '@anyphys/core/driver';
import { cos, sin } from '@anyphys/core/math';
import { angleOf, wrap } from './angles.js';
import type { Binding } from './instance.js';

/** Stands in for an infinite length or force. */
export const HUGE = 1e18;

/** Box2D makes a joint with no stiffness rigid, or drops its damping. This much has no other effect. */
export const MIN_STIFFNESS = 1e-12;

export type AxisJoint = Box2D.b2RevoluteJoint | Box2D.b2PrismaticJoint;

/** A joint, with the binding's objects for it. */
export interface JointRecord {
  readonly def: JointDef;
  readonly bodyA: Box2D.b2Body;
  readonly bodyB: Box2D.b2Body;
  /** B's angle minus A's when the joint's angle is 0. */
  readonly referenceAngle: number;
  readonly joint: Box2D.b2Joint;
  /** Only with a position motor: a second joint, whose spring lies on the first one's free axis. */
  readonly spring?: Box2D.b2WeldJoint | Box2D.b2WheelJoint;
}

export function hasServo(def: JointDef): boolean {
  return def.type !== 'wheel' && 'axis' in def && def.axis.motor?.mode === 'position';
}

/** The angle that a joint must stay within half a turn of. Undefined if whole turns make no difference to it. */
export function centerAngle(def: JointDef): number | undefined {
  if (def.type === 'fixed' || def.type === 'slider') return 0;
  return def.type === 'hinge' && def.axis.max < Infinity ? (def.axis.min + def.axis.max) / 2 : undefined;
}

/** Makes the joint with no limits or motor yet. */
export function createJoint(b2: Binding, def: JointDef, bodyA: Box2D.b2Body, bodyB: Box2D.b2Body): JointRecord {
  const { frameA, frameB } = def;
  const axisAngle = angleOf(frameA.rotation);
  const center = centerAngle(def) ?? 0;
  const between = bodyB.GetAngle() - bodyA.GetAngle();
  // Box2D counts whole turns, so the reference angle includes those that the bodies have made already.
  const referenceAngle = between - center - wrap(between + angleOf(frameB.rotation) - axisAngle - center);

  const create = <Class extends typeof Box2D.b2Joint & (new () => InstanceType<Class>)>(
    type: Class,
    native: Box2D.b2JointDef & Record<'localAnchorA' | 'localAnchorB', Box2D.b2Vec2> & { localAxisA?: Box2D.b2Vec2 },
    fields?: object,
  ): InstanceType<Class> => {
    Object.assign(native, { bodyA, bodyB, referenceAngle, collideConnected: def.collideConnected }, fields);
    native.localAnchorA.Set(frameA.position.x, frameA.position.y);
    native.localAnchorB.Set(frameB.position.x, frameB.position.y);
    native.localAxisA?.Set(cos(axisAngle), sin(axisAngle));
    const joint = b2.castObject(bodyB.GetWorld().CreateJoint(native), type);
    b2.destroy(native);
    return joint;
  };
  const weld = (): Box2D.b2WeldJoint => create(b2.b2WeldJoint, new b2.b2WeldJointDef());

  let joint: Box2D.b2Joint;
  let spring: JointRecord['spring'];
  if (def.type === 'fixed') {
    joint = weld();
  } else if (def.type === 'hinge') {
    joint = create(b2.b2RevoluteJoint, new b2.b2RevoluteJointDef());
    if (hasServo(def)) spring = weld();
  } else if (def.type === 'slider') {
    joint = create(b2.b2PrismaticJoint, new b2.b2PrismaticJointDef());
    if (hasServo(def)) spring = create(b2.b2WheelJoint, new b2.b2WheelJointDef());
  } else if (def.type === 'wheel') {
    joint = create(b2.b2WheelJoint, new b2.b2WheelJointDef());
  } else {
    const soft =
      def.type === 'spring'
        ? { length: def.restLength, stiffness: def.stiffness || MIN_STIFFNESS, damping: def.damping }
        : {};
    joint = create(b2.b2DistanceJoint, new b2.b2DistanceJointDef(), { minLength: 0, maxLength: HUGE, ...soft });
  }
  return { def, bodyA, bodyB, referenceAngle, joint, spring };
}

/** Gives the joint its limits and its motor. A position motor is aimed before each step. */
export function setLimitsAndMotor({ def, joint }: JointRecord): void {
  if (def.type === 'distance') {
    const rope = joint as Box2D.b2DistanceJoint;
    // Each setter clamps to the other end.
    rope.SetMinLength(0);
    rope.SetMaxLength(Math.min(def.max, HUGE));
    rope.SetMinLength(def.min);
  } else if (def.type === 'spring') {
    (joint as Box2D.b2DistanceJoint).SetDamping(def.damping);
  } else if ('axis' in def) {
    const { min, max, motor } = def.axis;
    const axis = joint as AxisJoint;
    axis.EnableLimit(min > -Infinity || max < Infinity);
    axis.SetLimits(Math.max(min, -HUGE), Math.min(max, HUGE));
    const driver = def.type === 'wheel' ? def.motor : motor;
    axis.EnableMotor(driver !== null);
    if (driver?.mode === 'velocity') drive(axis, driver.target, driver.maxForce);
    if (def.type !== 'wheel' || !motor) return;
    (joint as Box2D.b2WheelJoint).SetStiffness(motor.stiffness || MIN_STIFFNESS);
    (joint as Box2D.b2WheelJoint).SetDamping(motor.damping);
  }
}

export function drive(joint: AxisJoint, speed: number, maxForce: number): void {
  joint.SetMotorSpeed(speed);
  if ('SetMaxMotorForce' in joint) joint.SetMaxMotorForce(Math.min(maxForce, HUGE));
  else joint.SetMaxMotorTorque(Math.min(maxForce, HUGE));
}
