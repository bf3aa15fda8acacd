import type { Pose } from '@anyphys/core';
import { type AxisDef, type JointDef, type MotorDef, Quaternion, Transform, Vector } from '@anyphys/core/driver';
import type { Binding, Pointer } from './binding.js';

// A D6 joint numbers its axes like the core: x, y, z, rx, ry, rz.
const TWIST = 3;
const SWING_Y = 4;
const SWING_Z = 5;
/** The drive for each axis. */
const DRIVES = [0, 1, 2, 4, 6, 7];

const LOCKED = 0;
const LIMITED = 1;
const FREE = 2;

const DRIVE_EACH_SWING = 0;
const REPORT_DRIVE_FORCE = 1 << 1;
const FRAME_A = 0;
const FRAME_B = 1;

/** Stands in for an infinite limit, since the solver does arithmetic with it. */
const FAR = 1e9;
/** Radians. A much narrower cone flings its bodies about, so it is locked instead. */
const NARROWEST_CONE = 2e-3;
const MAX_FORCE = 3e38;
/** A drive is a spring, so a velocity motor is a damper this stiff, per unit of mass or inertia. */
const MOTOR_DAMPING = 1e7;
const PER_UNIT_MASS = 1 << 0;

const frame = new Transform();
const turn = new Quaternion();
const swing = new Vector();
const speed = new Vector();
/** The motors' targets, by axis. */
const positions = new Float64Array(6);
const velocities = new Float64Array(6);

/** Sets the limits and motors of D6 joints, whose axes start locked. */
export class Axes {
  readonly #binding: Binding;
  // One of each struct, filled in for every call.
  readonly #drive: Pointer;
  readonly #linearLimit: Pointer;
  readonly #twistLimit: Pointer;

  constructor(binding: Binding) {
    const { px } = binding;
    this.#binding = binding;
    this.#drive = px.PxD6JointDrive_PxD6JointDrive_0();
    this.#linearLimit = px.PxJointLinearLimitPair_PxJointLinearLimitPair_3(0, 0, px.PxSpring_PxSpring_2(0, 0));
    this.#twistLimit = px.PxJointAngularLimitPair_PxJointAngularLimitPair_2(0, 0);
  }

  prepare(joint: Pointer): void {
    this.#binding.px.PxD6Joint_setAngularDriveConfig_1(joint, DRIVE_EACH_SWING);
  }

  setSlider(joint: Pointer, axis: AxisDef): void {
    this.#setLinear(joint, 0, axis);
    this.#setMotorTargets(joint);
  }

  /** PhysX's angles wrap at ±π. Turning frame B to the middle of the range keeps both limits clear of that. */
  setHinge(joint: Pointer, axis: AxisDef, frameB: Readonly<Pose>): void {
    const binding = this.#binding;
    const { px } = binding;
    const middle = axis.max < Infinity ? (axis.min + axis.max) / 2 : 0;
    frame.copy(frameB).rotation.setProduct(frameB.rotation, turn.setTurn(swing.set(-middle, 0, 0)));
    px.PxJoint_setLocalPose_2(joint, FRAME_B, binding.pose(frame));
    this.#setTwist(joint, axis, middle);
    this.#setMotor(joint, TWIST, axis.motor);
    positions[TWIST] -= middle;
    this.#setMotorTargets(joint);
  }

  setBall(joint: Pointer, cone: number, twist: AxisDef, frameB: Readonly<Pose>): void {
    const binding = this.#binding;
    const { px } = binding;
    const motion = cone < NARROWEST_CONE ? LOCKED : cone < Math.PI ? LIMITED : FREE;
    px.PxD6Joint_setMotion_2(joint, SWING_Y, motion);
    px.PxD6Joint_setMotion_2(joint, SWING_Z, motion);
    const limit = px.PxJointLimitCone_PxJointLimitCone_2(cone, cone);
    px.PxD6Joint_setSwingLimit_1(joint, limit);
    binding.free(limit);
    this.setHinge(joint, twist, frameB);
  }

  /**
   * An angular drive measures its error in the axes of its target, yet pushes about those of frame A. So the angular
   * motors go on `servo`, a joint that holds nothing else, whose frame A is the target.
   */
  setAll(joint: Pointer, servo: Pointer, { axes, frameA, frameB, goal }: JointDef & { type: 'sixDof' }): void {
    const binding = this.#binding;
    const { px } = binding;
    px.PxJoint_setLocalPose_2(joint, FRAME_B, binding.pose(frameB));
    for (let index = 0; index < TWIST; index++) this.#setLinear(joint, index, axes[index]);
    this.#setTwist(joint, axes[TWIST], 0);
    this.#setSwings(joint, axes[SWING_Y], axes[SWING_Z]);
    this.#setMotorTargets(joint);
    if (!servo) return;
    frame.copy(frameA).rotation.setProduct(frameA.rotation, goal);
    px.PxJoint_setLocalPose_2(servo, FRAME_A, binding.pose(frame));
    px.PxJoint_setLocalPose_2(servo, FRAME_B, binding.pose(frameB));
    for (let index = 0; index < 6; index++) px.PxD6Joint_setMotion_2(servo, index, FREE);
    for (let index = TWIST; index < 6; index++) this.#setMotor(servo, index, axes[index].motor);
    positions.fill(0);
    this.#setMotorTargets(servo);
  }

  #setLinear(joint: Pointer, index: number, { min, max, motor }: AxisDef): void {
    const { px } = this.#binding;
    px.PxD6Joint_setMotion_2(joint, index, motionOf(min, max));
    px.PxJointLinearLimitPair_set_lower_1(this.#linearLimit, finite(min));
    px.PxJointLinearLimitPair_set_upper_1(this.#linearLimit, finite(max));
    px.PxD6Joint_setLinearLimit_2(joint, index, this.#linearLimit);
    this.#setMotor(joint, index, motor);
  }

  #setTwist(joint: Pointer, { min, max }: AxisDef, origin: number): void {
    const { px } = this.#binding;
    px.PxD6Joint_setMotion_2(joint, TWIST, motionOf(min - origin, max - origin));
    px.PxJointAngularLimitPair_set_lower_1(this.#twistLimit, finite(min - origin));
    px.PxJointAngularLimitPair_set_upper_1(this.#twistLimit, finite(max - origin));
    px.PxD6Joint_setTwistLimit_1(joint, this.#twistLimit);
  }

  #setSwings(joint: Pointer, y: AxisDef, z: AxisDef): void {
    const binding = this.#binding;
    const { px } = binding;
    const motionY = motionOf(y.min, y.max);
    const motionZ = motionOf(z.min, z.max);
    // PhysX cannot limit one swing and leave the other free, so that one gets limits out of reach.
    px.PxD6Joint_setMotion_2(joint, SWING_Y, motionY === FREE && motionZ === LIMITED ? LIMITED : motionY);
    px.PxD6Joint_setMotion_2(joint, SWING_Z, motionZ === FREE && motionY === LIMITED ? LIMITED : motionZ);
    const limit = px.PxJointLimitPyramid_PxJointLimitPyramid_4(
      finite(y.min),
      finite(y.max),
      finite(z.min),
      finite(z.max),
    );
    px.PxD6Joint_setPyramidSwingLimit_1(joint, limit);
    binding.free(limit);
  }

  /** Leaves the target for `#setMotorTargets`, since PhysX takes those of all the axes together. */
  #setMotor(joint: Pointer, index: number, motor: MotorDef | null): void {
    const binding = this.#binding;
    const { px } = binding;
    const drive = this.#drive;
    const isVelocity = motor?.mode === 'velocity';
    px.PxSpring_set_stiffness_1(drive, motor?.stiffness ?? 0);
    px.PxSpring_set_damping_1(drive, isVelocity ? MOTOR_DAMPING : (motor?.damping ?? 0));
    px.PxD6JointDrive_set_forceLimit_1(drive, Math.min(motor?.maxForce ?? 0, MAX_FORCE));
    px.PxD6JointDrive_set_flags_1(drive, binding.words(REPORT_DRIVE_FORCE | (isVelocity ? PER_UNIT_MASS : 0)));
    px.PxD6Joint_setDrive_2(joint, DRIVES[index], drive);
    if (motor) (isVelocity ? velocities : positions)[index] = motor.target;
  }

  #setMotorTargets(joint: Pointer): void {
    const binding = this.#binding;
    const { px } = binding;
    frame.position.load(positions, 0);
    frame.rotation.setTurn(swing.set(positions[TWIST], 0, 0));
    px.PxD6Joint_setDrivePosition_2(joint, binding.pose(frame), false);
    const linear = binding.vector(speed.load(velocities, 0));
    // Its angular velocities are those of A seen from B.
    px.PxD6Joint_setDriveVelocity_2(joint, linear, binding.vector(speed.load(velocities, TWIST).scale(-1), 1));
    positions.fill(0);
    velocities.fill(0);
  }
}

function motionOf(min: number, max: number): number {
  if (min === 0 && max === 0) return LOCKED;
  return min === -Infinity && max === Infinity ? FREE : LIMITED;
}

function finite(limit: number): number {
  return Math.max(-FAR, Math.min(limit, FAR));
}
