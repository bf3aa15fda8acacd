import type { JointDef } from '@anyphys/core/driver';
import { isDriven, isLimited, isLocked, type JointAxes, maskOf, X_AXIS } from './axes.js';
import type { Instance } from './instance.js';
import { COUPLED_AXES_BYTE, DESCRIPTION_DATA, FIRST_JOINT, JOINT_DATA_SIZE } from './layout.js';

const BY_ACCELERATION = 0;
const BY_FORCE = 1;
/** Per second: so high that a velocity motor is held back only by its force cap. */
const RIGID = 1e12;

/**
 * Rapier's joint description has no setters, and a joint's setters wake its bodies. So the joint is first made in a set
 * that is never simulated, filled in there, and copied back into the description. The caller frees that.
 */
export function describeJoint(
  instance: Instance,
  { frameA, frameB, collideConnected }: JointDef,
  axes: JointAxes,
): number {
  const { api, heap, zero } = instance;
  const description = api.rawgenericjoint_generic(zero, zero, instance.vector(X_AXIS), maskOf(axes, isLocked));
  heap.bytes[(description >>> 0) + COUPLED_AXES_BYTE] = axes.coupled;

  const set = api.rawimpulsejointset_new();
  const draft = api.rawimpulsejointset_createJoint(set, description, 0, 0, false);
  api.rawimpulsejointset_jointSetLocalFrame1(
    set,
    draft,
    instance.vector(frameA.position),
    instance.rotation(frameA.rotation),
  );
  api.rawimpulsejointset_jointSetLocalFrame2(
    set,
    draft,
    instance.vector(frameB.position),
    instance.rotation(frameB.rotation),
  );
  api.rawimpulsejointset_jointSetContactsEnabled(set, draft, collideConnected);
  setLimitsAndMotors(instance, set, draft, axes);

  const drafted = heap.words[(set >>> 2) + FIRST_JOINT] >>> 2;
  heap.words.copyWithin((description >>> 2) + DESCRIPTION_DATA, drafted, drafted + JOINT_DATA_SIZE);
  api.__wbg_rawimpulsejointset_free(set, false);
  return description;
}

/** Sets the limits and motors of a joint in `set`. */
export function setLimitsAndMotors({ api }: Instance, set: number, handle: number, { axes }: JointAxes): void {
  axes.forEach((axis, index) => {
    if (!axis) return;
    if (isLimited(axis)) api.rawimpulsejointset_jointSetLimits(set, handle, index, axis.min, axis.max);
    if (!isDriven(axis)) return;
    const { mode, target, stiffness, damping, maxForce } = axis.motor;
    if (mode === 'velocity') api.rawimpulsejointset_jointConfigureMotor(set, handle, index, 0, target, 0, RIGID);
    else api.rawimpulsejointset_jointConfigureMotor(set, handle, index, target, 0, stiffness, damping);
    api.rawimpulsejointset_jointConfigureMotorModel(
      set,
      handle,
      index,
      mode === 'velocity' ? BY_ACCELERATION : BY_FORCE,
    );
    api.rawimpulsejointset_jointSetMotorMaxForce(set, handle, index, maxForce);
  });
}
