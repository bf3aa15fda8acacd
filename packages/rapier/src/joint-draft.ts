import { type JointDef, Vector } from '@anyphys/core/driver';
import { isDriven, isLimited, isLocked, type JointAxes, maskOf } from './axes.js';
import type { Instance } from './instance.js';
import { COUPLED_AXES_BYTE, DESCRIPTION_DATA, FIRST_JOINT, JOINT_DATA_SIZE } from './layout.js';

const X_AXIS = new Vector(1, 0, 0);
const BY_ACCELERATION = 0;
const BY_FORCE = 1;
/** Per second: so high that a velocity motor is held back only by its force cap. */
const RIGID = 1e12;

/**
 * A description has no setters, and those of a joint wake its bodies. So a description is copied to a joint in a set
 * that is never simulated, filled in there, and copied back.
 */
export class JointDraft {
  readonly #instance: Instance;
  readonly #set: number;
  readonly #handle: number;

  constructor(instance: Instance) {
    const { api, zero } = instance;
    this.#instance = instance;
    this.#set = api.rawimpulsejointset_new();
    this.#handle = api.rawimpulsejointset_createJoint(this.#set, api.rawgenericjoint_rope(1, zero, zero), 0, 0, false);
  }

  /** The caller frees the description. */
  describe({ frameA, frameB, collideConnected }: JointDef, axes: JointAxes): number {
    const instance = this.#instance;
    const { api, heap, zero } = instance;
    const [set, handle] = [this.#set, this.#handle];
    const description = api.rawgenericjoint_generic(zero, zero, instance.vector(X_AXIS), maskOf(axes, isLocked));
    heap.bytes[(description >>> 0) + COUPLED_AXES_BYTE] = axes.coupled;
    const described = (description >>> 2) + DESCRIPTION_DATA;
    const drafted = heap.words[(set >>> 2) + FIRST_JOINT] >>> 2;

    heap.words.copyWithin(drafted, described, described + JOINT_DATA_SIZE);
    api.rawimpulsejointset_jointSetLocalFrame1(
      set,
      handle,
      instance.vector(frameA.position),
      instance.rotation(frameA.rotation),
    );
    api.rawimpulsejointset_jointSetLocalFrame2(
      set,
      handle,
      instance.vector(frameB.position),
      instance.rotation(frameB.rotation),
    );
    api.rawimpulsejointset_jointSetContactsEnabled(set, handle, collideConnected);
    tune(instance, set, handle, axes);
    heap.words.copyWithin(described, drafted, drafted + JOINT_DATA_SIZE);
    return description;
  }
}

/** Sets the limits and motors of a joint in `set`. */
export function tune({ api }: Instance, set: number, handle: number, { axes }: JointAxes): void {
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
