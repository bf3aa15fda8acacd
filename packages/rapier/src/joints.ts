import { type JointDef, type JointTable, Quaternion, Transform, Vector, WORLD } from '@anyphys/core/driver';
import { axesOf, boostOf, isDriven, isLimited, isLocked, isRod, type JointAxes, maskOf, X_AXIS } from './axes.js';
import { type Bodies, createBody, GROUND, GROUND_POSE } from './bodies.js';
import type { Filter } from './filter.js';
import { RESULT } from './imports.js';
import type { Instance } from './instance.js';
import { describe, tune } from './joint-draft.js';
import type { Boost, Strut, Tables } from './tables.js';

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

  /** It waits for the step, since each joint that Rapier makes or removes stays on its lists until then. */
  add(joint: JointDef): void {
    this.#tables.waitingJoints.set(joint.id, joint);
  }

  createWaiting(): void {
    const { waitingJoints } = this.#tables;
    if (waitingJoints.size === 0) return;
    for (const joint of waitingJoints.values()) this.#install(joint);
    waitingJoints.clear();
  }

  #install(joint: JointDef): void {
    const axes = axesOf(joint, this.#flat);
    const boost = boostOf(joint, axes, this.#tables.defs);
    this.#tables.joints[joint.id] = { handle: this.#create(joint, axes), form: formOf(axes), boost };
    if (boost) this.#addPasses(boost, 1);
    this.#setStrut(joint);
    this.#retest(joint);
  }

  update(joint: JointDef): void {
    if (this.#tables.waitingJoints.has(joint.id)) {
      this.add(joint);
      return;
    }
    const axes = axesOf(joint, this.#flat);
    const { handle, form } = this.#tables.joints[joint.id];
    if (form === formOf(axes)) {
      tune(this.#instance, this.#instance.joints, handle, axes);
      this.#setStrut(joint);
    } else {
      this.remove(joint);
      this.add(joint);
    }
  }

  remove(joint: JointDef): void {
    if (this.#tables.waitingJoints.delete(joint.id)) return;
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
    const { api, joints } = this.#instance;
    const description = describe(this.#instance, joint, axes);
    const [a, b] = [this.#handleOf(joint.bodyA), this.#handleOf(joint.bodyB)];
    const handle = api.rawimpulsejointset_createJoint(joints, description, a, b, false);
    api.__wbg_rawgenericjoint_free(description, false);
    return handle;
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
