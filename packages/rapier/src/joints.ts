import { type JointDef, type JointTable, Quaternion, Transform, Vector, WORLD } from '@anyphys/core/driver';
import { axesOf, boostOf, isDriven, isLimited, isLocked, isRod, type JointAxes, maskOf } from './axes.js';
import { type Bodies, createBody, GROUND, GROUND_POSE } from './bodies.js';
import type { Filter } from './filter.js';
import { RESULT } from './imports.js';
import type { Instance } from './instance.js';
import { COUPLED_AXES_BYTE } from './layout.js';
import type { Boost, Strut, Tables } from './tables.js';

const X_AXIS = new Vector(1, 0, 0);
const BY_ACCELERATION = 0;
const BY_FORCE = 1;
/** Per second: so high that a velocity motor is held back only by its force cap. */
const RIGID = 1e12;
/** How far off, in radians, a strut may point. Turning it wakes its bodies, so it must come to rest. */
const AIM_TOLERANCE = 0.002;

export class Joints implements JointTable {
  readonly #tables: Tables;
  readonly #instance: Instance;
  readonly #bodies: Bodies;
  readonly #filter: Filter;
  readonly #flat: boolean;
  readonly #ground: number;

  constructor(instance: Instance, tables: Tables, bodies: Bodies, filter: Filter, flat: boolean) {
    this.#instance = instance;
    this.#bodies = bodies;
    this.#filter = filter;
    this.#tables = tables;
    this.#flat = flat;
    this.#ground = createBody(instance, GROUND, GROUND_POSE, false);
  }

  add(joint: JointDef): void {
    const axes = axesOf(joint, this.#flat);
    const boost = boostOf(joint, axes, this.#tables.defs);
    this.#tables.joints[joint.id] = { handle: this.#create(joint, axes), form: formOf(axes), boost };
    if (boost) this.#addPasses(boost, 1);
    this.#setStrut(joint);
    this.#retest(joint);
  }

  update(joint: JointDef): void {
    const axes = axesOf(joint, this.#flat);
    const { handle, form } = this.#tables.joints[joint.id];
    if (form === formOf(axes)) {
      this.#tune(handle, axes);
      this.#setStrut(joint);
    } else {
      this.remove(joint);
      this.add(joint);
    }
  }

  remove(joint: JointDef): void {
    const { api, joints } = this.#instance;
    const { handle, boost } = this.#tables.joints[joint.id];
    api.rawimpulsejointset_remove(joints, handle, false);
    if (boost) this.#addPasses(boost, -1);
    this.#removeStrut(joint);
    this.#retest(joint);
  }

  aimStruts(): void {
    if (this.#tables.struts.size > 0) this.#tables.struts.forEach(this.#aim);
  }

  readonly #aim = ({ handle, joint }: Strut): void => {
    const { api, joints, imports } = this.#instance;
    this.#bodies.getPose(joint.bodyB, pose);
    pose.toWorld(direction.copy(joint.frameB.position));
    if (joint.bodyA !== WORLD) {
      this.#bodies.getPose(joint.bodyA, pose);
      pose.toLocal(direction);
    }
    if (direction.sub(joint.frameA.position).isZero()) return;
    api.rawimpulsejointset_jointFrameX1(joints, handle, RESULT);
    error.copy(X_AXIS).rotate(frame.load(imports.result, 0)).sub(direction.normalize());
    if (error.length() < AIM_TOLERANCE) return;
    api.rawimpulsejointset_jointSetFrameX1(joints, handle, this.#instance.rotation(frame.setXAxis(direction)));
  };

  #addPasses({ body, passes }: Boost, sign: 1 | -1): void {
    const { api, bodies } = this.#instance;
    const handle = this.#handleOf(body);
    const before = api.rawrigidbodyset_rbAdditionalPgsIterations(bodies, handle);
    api.rawrigidbodyset_rbSetAdditionalPgsIterations(bodies, handle, before + sign * passes);
  }

  #setStrut(joint: JointDef): void {
    this.#removeStrut(joint);
    if (joint.type !== 'distance' || joint.min === 0 || isRod(joint)) return;
    const handle = this.#create(joint, { axes: [{ min: joint.min, max: Infinity, motor: null }], coupled: 0 });
    this.#tables.struts.set(joint.id, { handle, joint });
  }

  #removeStrut({ id }: JointDef): void {
    const strut = this.#tables.struts.get(id);
    if (!strut) return;
    this.#instance.api.rawimpulsejointset_remove(this.#instance.joints, strut.handle, false);
    this.#tables.struts.delete(id);
  }

  #create(joint: JointDef, axes: JointAxes): number {
    const instance = this.#instance;
    const { api, joints, zero } = instance;
    const { frameA, frameB } = joint;
    const description = api.rawgenericjoint_generic(zero, zero, instance.vector(X_AXIS), maskOf(axes, isLocked));
    // The binding has no setter for this.
    instance.heap.bytes[(description >>> 0) + COUPLED_AXES_BYTE] = axes.coupled;
    const handle = api.rawimpulsejointset_createJoint(
      joints,
      description,
      this.#handleOf(joint.bodyA),
      this.#handleOf(joint.bodyB),
      false,
    );
    api.__wbg_rawgenericjoint_free(description, false);
    api.rawimpulsejointset_jointSetLocalFrame1(
      joints,
      handle,
      instance.vector(frameA.position),
      instance.rotation(frameA.rotation),
    );
    api.rawimpulsejointset_jointSetLocalFrame2(
      joints,
      handle,
      instance.vector(frameB.position),
      instance.rotation(frameB.rotation),
    );
    api.rawimpulsejointset_jointSetContactsEnabled(joints, handle, joint.collideConnected);
    this.#tune(handle, axes);
    return handle;
  }

  #tune(handle: number, { axes }: JointAxes): void {
    const { api, joints } = this.#instance;
    axes.forEach((axis, index) => {
      if (!axis) return;
      if (isLimited(axis)) api.rawimpulsejointset_jointSetLimits(joints, handle, index, axis.min, axis.max);
      if (!isDriven(axis)) return;
      const { mode, target, stiffness, damping, maxForce } = axis.motor;
      if (mode === 'velocity') api.rawimpulsejointset_jointConfigureMotor(joints, handle, index, 0, target, 0, RIGID);
      else api.rawimpulsejointset_jointConfigureMotor(joints, handle, index, target, 0, stiffness, damping);
      api.rawimpulsejointset_jointConfigureMotorModel(
        joints,
        handle,
        index,
        mode === 'velocity' ? BY_ACCELERATION : BY_FORCE,
      );
      api.rawimpulsejointset_jointSetMotorMaxForce(joints, handle, index, maxForce);
    });
  }

  /** Lets contacts between the two bodies stop or start. Marking a floor would wake everything on it. */
  #retest({ bodyA, bodyB, collideConnected }: JointDef): void {
    if (collideConnected || bodyA === WORLD) return;
    const { api, bodies } = this.#instance;
    const b = this.#handleOf(bodyB);
    this.#filter.retestBody(api.rawrigidbodyset_rbIsDynamic(bodies, b) ? b : this.#handleOf(bodyA));
  }

  #handleOf(body: number): number {
    return body === WORLD ? this.#ground : this.#tables.bodies.byId[body];
  }
}

function formOf(axes: JointAxes): number {
  return [isLocked, isLimited, isDriven].reduce((form, test) => (form << 6) | maskOf(axes, test), axes.coupled);
}

const pose = new Transform();
const direction = new Vector();
const error = new Vector();
const frame = new Quaternion();
