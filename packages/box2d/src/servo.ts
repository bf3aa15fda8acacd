import { cos, sin } from '@anyphys/core/math';
import { angleOf, wrap } from './angles.js';
import { type AxisJoint, drive, type JointRecord, MIN_STIFFNESS } from './constraints.js';
import type { Instance } from './instance.js';
import { BODY_FLAGS, BODY_SLEEP_TIME, WELD_REFERENCE_ANGLE, WHEEL_ANCHOR_A } from './layout.js';

/**
 * Sets up a position motor for one step. Box2D has springs with no cap on their force, and velocity motors with one.
 * So the spring acts while the force it would need is under the cap, and the velocity motor stands in above it.
 */
export function updateServo(instance: Instance, record: JointRecord, dt: number): void {
  const { def, spring, referenceAngle } = record;
  if (!spring || !('axis' in def) || !def.axis.motor) return;
  const { floats } = instance;
  const { target, stiffness, damping, maxForce } = def.axis.motor;
  const joint = record.joint as AxisJoint;
  const fields = instance.indexOf(spring);

  let error: number;
  if ('GetJointAngle' in joint) {
    const angle = joint.GetJointAngle();
    error = def.axis.max < Infinity ? angle - target : wrap(angle - target);
    floats[fields + WELD_REFERENCE_ANGLE] = referenceAngle + angle - error;
  } else {
    // A wheel joint's spring rests where its anchors meet.
    const { position, rotation } = def.frameA;
    error = joint.GetJointTranslation() - target;
    floats[fields + WHEEL_ANCHOR_A] = position.x + target * cos(angleOf(rotation));
    floats[fields + WHEEL_ANCHOR_A + 1] = position.y + target * sin(angleOf(rotation));
  }

  // Over one step, the spring is a drag towards this speed.
  const drag = stiffness * dt + damping;
  const speed = drag && (-stiffness * error) / drag;
  const capped = drag * Math.abs(speed - joint.GetJointSpeed()) > maxForce;
  spring.SetStiffness((capped ? 0 : stiffness) || MIN_STIFFNESS);
  spring.SetDamping(capped ? 0 : damping);
  driveWithoutWaking(instance, record, capped ? speed : 0, capped ? maxForce : 0);
}

/** Changing a motor wakes its bodies, and this one changes in every step. */
function driveWithoutWaking(
  instance: Instance,
  { joint, bodyA, bodyB }: JointRecord,
  speed: number,
  maxForce: number,
): void {
  const { ints } = instance;
  const a = instance.indexOf(bodyA);
  const b = instance.indexOf(bodyB);
  const flagsA = ints[a + BODY_FLAGS];
  const flagsB = ints[b + BODY_FLAGS];
  const timeA = ints[a + BODY_SLEEP_TIME];
  const timeB = ints[b + BODY_SLEEP_TIME];
  drive(joint as AxisJoint, speed, maxForce);
  ints[a + BODY_FLAGS] = flagsA;
  ints[b + BODY_FLAGS] = flagsB;
  ints[a + BODY_SLEEP_TIME] = timeA;
  ints[b + BODY_SLEEP_TIME] = timeB;
}
