import {
  disablesCollision,
  JointCounts,
  type JointDef,
  type JointTable,
  Quaternion,
  type StateRegistry,
  Transform,
  Vector,
  WORLD,
} from '@anyphys/core/driver';
import {
  type Boost,
  boostOf,
  isDriven,
  isLimited,
  isLocked,
  isRod,
  type JointAxes,
  maskOf,
  toJointAxes,
  X_AXIS,
} from './axes.js';
import { type Bodies, createBody, GROUND, GROUND_POSE } from './bodies.js';
import type { Filter } from './filter.js';
import type { Handles } from './handles.js';
import { RESULT } from './imports.js';
import type { Instance } from './instance.js';
import { describeJoint, setLimitsAndMotors } from './joint-draft.js';

interface Joint {
  readonly handle: number;
  /** Bits for the axes that are locked, limited, driven and coupled. Rapier can switch none of these off again. */
  readonly flags: number;
  readonly boost: Boost | undefined;
}

/** A second joint that gives a distance its minimum: a limit along an axis that is kept pointing from A to B. */
interface Strut {
  readonly handle: number;
  readonly joint: JointDef;
}

/** How far off, in radians, a strut may point. Turning it wakes its bodies, so it must come to rest. */
const AIM_TOLERANCE = 0.002;

export class Joints implements JointTable {
  /** The joints on each body. */
  readonly counts = new JointCounts();
  readonly #handles: Handles;
  readonly #instance: Instance;
  readonly #bodies: Bodies;
  readonly #filter: Filter;
  readonly #flat: boolean;
  readonly #ground: number;
  /** All are by joint id. */
  readonly #state = { joints: [] as Joint[], pending: new Map<number, JointDef>(), struts: new Map<number, Strut>() };

  constructor(
    state: StateRegistry,
    instance: Instance,
    handles: Handles,
    bodies: Bodies,
    filter: Filter,
    flat: boolean,
  ) {
    state.register(this.#state);
    state.register(this.counts);
    this.#instance = instance;
    this.#bodies = bodies;
    this.#filter = filter;
    this.#handles = handles;
    this.#flat = flat;
    this.#ground = createBody(instance, GROUND, GROUND_POSE, false);
  }

  /** Queued until the step. Rapier lists each joint made or removed until then, which would leak in a paused game. */
  add(joint: JointDef): void {
    this.#state.pending.set(joint.id, joint);
  }

  createPending(): void {
    const { pending } = this.#state;
    if (pending.size === 0) return;
    const dozing = this.#bodies.findDozing();
    for (const joint of pending.values()) {
      const { bodyA, bodyB } = joint;
      // Rapier would merge the islands of a dozing body and a sleeper without waking either, and then panic.
      if (dozing.has(bodyA) !== dozing.has(bodyB) && !this.#isFixed(bodyA) && !this.#isFixed(bodyB)) {
        this.#bodies.setAwake(bodyA, true);
        this.#bodies.setAwake(bodyB, true);
      }
      this.#install(joint);
    }
    pending.clear();
  }

  #install(joint: JointDef): void {
    const axes = toJointAxes(joint, this.#flat);
    const boost = boostOf(joint, axes, this.#bodies.defOf(joint.bodyA), this.#bodies.defOf(joint.bodyB));
    this.#state.joints[joint.id] = { handle: this.#create(joint, axes), flags: flagsOf(axes), boost };
    this.counts.add(joint, 1);
    if (boost) this.#addPasses(boost, 1);
    this.#setStrut(joint);
    this.#retest(joint);
  }

  update(joint: JointDef): void {
    if (this.#state.pending.has(joint.id)) {
      this.add(joint);
      return;
    }
    const axes = toJointAxes(joint, this.#flat);
    const { handle, flags } = this.#state.joints[joint.id];
    if (flags === flagsOf(axes)) {
      const instance = this.#instance;
      setLimitsAndMotors(instance, instance.joints, handle, axes);
      if (joint.type === 'sixDof') {
        instance.api.rawimpulsejointset_jointSetFrameX2(
          instance.joints,
          handle,
          instance.rotation(joint.frameB.rotation),
        );
      }
      this.#setStrut(joint);
    } else {
      this.remove(joint);
      this.add(joint);
    }
  }

  remove(joint: JointDef): void {
    if (this.#state.pending.delete(joint.id)) return;
    const { api, joints } = this.#instance;
    const { handle, boost } = this.#state.joints[joint.id];
    api.rawimpulsejointset_remove(joints, handle, false);
    this.counts.add(joint, -1);
    if (boost) this.#addPasses(boost, -1);
    this.#removeStrut(joint);
    this.#retest(joint);
  }

  handleOf(id: number): number {
    return this.#state.joints[id].handle;
  }

  aimStruts(): void {
    if (this.#state.struts.size > 0) this.#state.struts.forEach(this.#aim);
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
    const handle = this.#bodyHandle(body);
    const before = api.rawrigidbodyset_rbAdditionalPgsIterations(bodies, handle);
    api.rawrigidbodyset_rbSetAdditionalPgsIterations(bodies, handle, before + sign * passes);
  }

  #setStrut(joint: JointDef): void {
    this.#removeStrut(joint);
    if (joint.type !== 'distance' || joint.min === 0 || isRod(joint)) return;
    const handle = this.#create(joint, { axes: [{ min: joint.min, max: Infinity, motor: null }], coupled: 0 });
    this.#state.struts.set(joint.id, { handle, joint });
  }

  #removeStrut({ id }: JointDef): void {
    const strut = this.#state.struts.get(id);
    if (!strut) return;
    this.#instance.api.rawimpulsejointset_remove(this.#instance.joints, strut.handle, false);
    this.#state.struts.delete(id);
  }

  #create(joint: JointDef, axes: JointAxes): number {
    const { api, joints } = this.#instance;
    const description = describeJoint(this.#instance, joint, axes);
    const [a, b] = [this.#bodyHandle(joint.bodyA), this.#bodyHandle(joint.bodyB)];
    const handle = api.rawimpulsejointset_createJoint(joints, description, a, b, false);
    api.__wbg_rawgenericjoint_free(description, false);
    return handle;
  }

  /** Lets contacts between the two bodies stop or start. Marking a floor would wake everything on it. */
  #retest(joint: JointDef): void {
    if (!disablesCollision(joint)) return;
    const { bodyA, bodyB } = joint;
    const { api, bodies } = this.#instance;
    const b = this.#bodyHandle(bodyB);
    this.#filter.retestBody(api.rawrigidbodyset_rbIsDynamic(bodies, b) ? b : this.#bodyHandle(bodyA));
  }

  #isFixed(body: number): boolean {
    return body === WORLD || this.#bodies.defOf(body).type === 'static';
  }

  #bodyHandle(body: number): number {
    return body === WORLD ? this.#ground : this.#handles.byId[body];
  }
}

function flagsOf(axes: JointAxes): number {
  return [isLocked, isLimited, isDriven].reduce((flags, test) => (flags << 6) | maskOf(axes, test), axes.coupled);
}

const pose = new Transform();
const direction = new Vector();
const error = new Vector();
const frame = new Quaternion();
