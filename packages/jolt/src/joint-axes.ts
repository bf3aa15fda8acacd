import { type AxisDef, axesOf, type JointDef, type MotorDef, Vector, writeQuat } from '@anyphys/core/driver';
import type Jolt from 'jolt-physics';
import type { Instance } from './instance.js';
import { SIX_DOF_FRAME_B } from './layout.js';

/** Jolt takes limits of exactly ±π to mean none. */
const MAX_ANGLE = Math.PI - 1e-3;

const newAxes: AxisDef[] = [];
const oldAxes: AxisDef[] = [];
const values = new Float64Array(6);
const vector = new Vector();

/** Gives a constraint its limits, motors and spring. */
export function configureJoint(instance: Instance, native: Jolt.Constraint, def: JointDef, before: JointDef): void {
  const axes = axesOf(def, newAxes);
  if (def.type === 'distance') {
    (native as Jolt.DistanceConstraint).SetDistance(def.min, def.max);
  } else if (def.type === 'spring') {
    const spring = native as Jolt.DistanceConstraint;
    spring.SetDistance(def.restLength, def.restLength);
    setSpring(instance, spring.GetLimitsSpringSettings(), def);
  } else if (def.type === 'hinge') {
    const hinge = native as Jolt.HingeConstraint;
    // Jolt would move a target that lies beyond a limit, where it should press on it.
    hinge.SetLimits(-4, 4);
    hinge.SetMotorState(setMotor(instance, hinge.GetMotorSettings(), def.axis.motor));
    hinge.SetTargetAngularVelocity(targetOf(def.axis, 'velocity'));
    hinge.SetTargetAngle(targetOf(def.axis, 'position'));
    hinge.SetLimits(angleLimit(def.axis.min), angleLimit(def.axis.max));
  } else if (def.type === 'slider') {
    const slider = native as Jolt.SliderConstraint;
    slider.SetLimits(-Infinity, Infinity);
    slider.SetMotorState(setMotor(instance, slider.GetMotorSettings(), def.axis.motor));
    slider.SetTargetVelocity(targetOf(def.axis, 'velocity'));
    slider.SetTargetPosition(targetOf(def.axis, 'position'));
    slider.SetLimits(def.axis.min, def.axis.max);
  } else {
    configureSixDof(instance, native as Jolt.SixDOFConstraint, def, axes);
  }
  // A motor that pushes on a limit builds up an impulse, which would hold it there long after it reverses.
  if (axesOf(before, oldAxes).some((axis, i) => axis.max - axis.min < Infinity && drive(axis) !== drive(axes[i]))) {
    native.ResetWarmStart();
  }
}

function configureSixDof(
  instance: Instance,
  native: Jolt.SixDOFConstraint,
  def: JointDef,
  axes: readonly AxisDef[],
): void {
  /** Three of the axes' values, from `first` on. */
  const gather = (first: 0 | 3, read: (axis: AxisDef) => number, slot?: 1): Jolt.Vec3 => {
    for (let i = 0; i < 3; i++) values[i] = read(axes[first + i]);
    return instance.vec3(vector.load(values, 0), slot);
  };
  if (def.type === 'sixDof') {
    writeQuat(instance.floats, instance.at(native) + SIX_DOF_FRAME_B, def.frameB.rotation);
    // As with a hinge, the target goes in while there are no limits.
    native.SetRotationLimits(instance.vec3(vector.set(-4, -4, -4)), instance.vec3(vector.scale(-1), 1));
    native.SetTargetOrientationCS(instance.quat(def.goal));
  }
  const lowerLinear = gather(0, ({ min }) => min);
  native.SetTranslationLimits(
    lowerLinear,
    gather(0, ({ max }) => max, 1),
  );
  const lowerAngular = gather(3, ({ min }) => angleLimit(min));
  native.SetRotationLimits(
    lowerAngular,
    gather(3, ({ max }) => angleLimit(max), 1),
  );
  for (let i = 0; i < 6; i++) native.SetMotorState(i, setMotor(instance, native.GetMotorSettings(i), axes[i].motor));
  native.SetTargetVelocityCS(gather(0, (axis) => targetOf(axis, 'velocity')));
  native.SetTargetAngularVelocityCS(gather(3, (axis) => targetOf(axis, 'velocity')));
  native.SetTargetPositionCS(gather(0, (axis) => targetOf(axis, 'position')));
}

/** Returns the state to put the motor in. */
function setMotor(instance: Instance, settings: Jolt.MotorSettings, motor: MotorDef | null): Jolt.EMotorState {
  const { jolt } = instance;
  if (!motor) return jolt.EMotorState_Off;
  settings.mMinForceLimit = settings.mMinTorqueLimit = -motor.maxForce;
  settings.mMaxForceLimit = settings.mMaxTorqueLimit = motor.maxForce;
  setSpring(instance, settings.mSpringSettings, motor);
  return motor.mode === 'velocity' ? jolt.EMotorState_Velocity : jolt.EMotorState_Position;
}

function setSpring(
  { jolt }: Instance,
  spring: Jolt.SpringSettings,
  def: Pick<MotorDef, 'stiffness' | 'damping'>,
): void {
  spring.mMode = jolt.ESpringMode_StiffnessAndDamping;
  // Jolt takes a stiffness of zero to mean rigid.
  spring.mStiffness = Math.max(def.stiffness, 1e-9);
  spring.mDamping = def.damping;
}

function angleLimit(angle: number): number {
  return Number.isFinite(angle) ? Math.max(-MAX_ANGLE, Math.min(angle, MAX_ANGLE)) : Math.sign(angle) * 4;
}

function targetOf({ motor }: AxisDef, mode: MotorDef['mode']): number {
  return motor?.mode === mode ? motor.target : 0;
}

/** Which way a velocity motor drives. */
function drive(axis: AxisDef): number {
  return Math.sign(targetOf(axis, 'velocity'));
}
