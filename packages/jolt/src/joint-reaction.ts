import type { Vec3 } from '@anyphys/core';
import { type AxisDef, axesOf, type JointDef, Vector } from '@anyphys/core/driver';
import type Jolt from 'jolt-physics';
import type { Instance } from './instance.js';
import {
  DISTANCE_AXIS,
  HINGE_AXIS,
  HINGE_NORMALS,
  SIX_DOF_LIMIT_AXES,
  SIX_DOF_LINEAR_AXES,
  SIX_DOF_MOTOR_AXES,
  SLIDER_AXES,
} from './layout.js';

const sixAxes: AxisDef[] = [];
const linear = new Vector();
const angular = new Vector();
const term = new Vector();

/** Jolt reports a joint's impulses on B, some in world axes and some along axes that only the constraint knows. */
export function readReaction(
  instance: Instance,
  native: Jolt.Constraint,
  def: JointDef,
  dt: number,
  force: Vec3,
  torque: Vec3,
): void {
  const { floats } = instance;
  const constraint = instance.at(native);
  const addWorld = (sum: Vector, impulse: Jolt.Vec3): unknown => sum.add(term.load(floats, instance.at(impulse)));
  // An axis that took no impulse may never have been written.
  const addAlong = (sum: Vector, axis: number, impulse: number): unknown =>
    impulse && sum.addScaled(term.load(floats, constraint + axis), impulse);
  const addEach = (sum: Vector, axes: number, impulses: Jolt.Vec3 | Jolt.Vector2, count: number): void => {
    for (let i = 0; i < count; i++) addAlong(sum, axes + 4 * i, floats[instance.at(impulses) + i]);
  };

  linear.set(0, 0, 0);
  angular.set(0, 0, 0);
  if (def.type === 'distance' || def.type === 'spring') {
    addAlong(linear, DISTANCE_AXIS, (native as Jolt.DistanceConstraint).GetTotalLambdaPosition());
  } else if (def.type === 'hinge') {
    const hinge = native as Jolt.HingeConstraint;
    addWorld(linear, hinge.GetTotalLambdaPosition());
    addEach(angular, HINGE_NORMALS, hinge.GetTotalLambdaRotation(), 2);
    addAlong(angular, HINGE_AXIS, hinge.GetTotalLambdaRotationLimits() + hinge.GetTotalLambdaMotor());
  } else if (def.type === 'slider') {
    const slider = native as Jolt.SliderConstraint;
    addAlong(linear, SLIDER_AXES, slider.GetTotalLambdaPositionLimits() + slider.GetTotalLambdaMotor());
    addEach(linear, SLIDER_AXES + 4, slider.GetTotalLambdaPosition(), 2);
    addWorld(angular, slider.GetTotalLambdaRotation());
  } else {
    const sixDof = native as Jolt.SixDOFConstraint;
    const axes = axesOf(def, sixAxes);
    if (areLocked(axes, 0)) addWorld(linear, sixDof.GetTotalLambdaPosition());
    else addEach(linear, SIX_DOF_LINEAR_AXES, sixDof.GetTotalLambdaPosition(), 3);
    const rotation = sixDof.GetTotalLambdaRotation();
    if (areLocked(axes, 3)) addWorld(angular, rotation);
    // The impulses have the twist first, and the axes have it last.
    else for (let i = 0; i < 3; i++) addAlong(angular, SIX_DOF_LIMIT_AXES + 4 * i, rotation.GetComponent((i + 1) % 3));
    addEach(linear, SIX_DOF_LINEAR_AXES, sixDof.GetTotalLambdaMotorTranslation(), 3);
    addEach(angular, SIX_DOF_MOTOR_AXES, sixDof.GetTotalLambdaMotorRotation(), 3);
  }
  divide(linear, dt, force);
  divide(angular, dt, torque);
}

function areLocked(axes: readonly AxisDef[], first: number): boolean {
  for (let i = first; i < first + 3; i++) if (axes[i].min !== axes[i].max) return false;
  return true;
}

function divide(impulse: Vector, dt: number, out: Vec3): void {
  out.x = impulse.x / dt;
  out.y = impulse.y / dt;
  out.z = impulse.z / dt;
}
