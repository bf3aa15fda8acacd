import type { Pose, Vec3 } from '@anyphys/core';
import { type JointDef, type JointTable, type StateRegistry, Vector, WORLD } from '@anyphys/core/driver';
import type Jolt from 'jolt-physics';
import type { Filter } from './filter.js';
import { configureJoint } from './joint-axes.js';
import { readReaction } from './joint-reaction.js';
import { clearEntry, type Records } from './records.js';
import type { System } from './system.js';

/** Jolt's names for a frame's origin, X axis and Y axis. Each is followed by the number of the body. */
const FRAME_FIELDS = {
  HingeConstraint: ['mPoint', 'mHingeAxis', 'mNormalAxis'],
  SliderConstraint: ['mPoint', 'mSliderAxis', 'mNormalAxis'],
  DistanceConstraint: ['mPoint'],
  SixDOFConstraint: ['mPosition', 'mAxisX', 'mAxisY'],
};

/** A fixed joint is a locked six-DOF constraint, because Jolt's own does not tell its forces. */
const CONSTRAINTS = {
  hinge: 'HingeConstraint',
  slider: 'SliderConstraint',
  distance: 'DistanceConstraint',
  spring: 'DistanceConstraint',
  fixed: 'SixDOFConstraint',
  ball: 'SixDOFConstraint',
  sixDof: 'SixDOFConstraint',
  wheel: 'SixDOFConstraint',
} as const;

export class Joints implements JointTable {
  readonly #system: System;
  readonly #records: Records;
  readonly #filter: Filter;
  /** By id: each joint's def, and where its constraint starts in the heap's words. */
  readonly #state = { defs: [] as JointDef[], constraints: [] as number[] };

  constructor(state: StateRegistry, system: System, records: Records, filter: Filter) {
    state.register(this.#state);
    this.#system = system;
    this.#records = records;
    this.#filter = filter;
  }

  add(def: JointDef): void {
    this.#system.instance.checkRoom(0);
    this.#create(def);
    this.#filter.countJoint(def, 1);
  }

  update(def: JointDef): void {
    const { defs } = this.#state;
    configureJoint(this.#system.instance, this.native(def.id), def, defs[def.id]);
    defs[def.id] = def;
  }

  remove(def: JointDef): void {
    this.#system.physics.RemoveConstraint(this.native(def.id));
    clearEntry(this.#state.defs, def.id);
    this.#filter.countJoint(def, -1);
  }

  getReaction({ id }: JointDef, force: Vec3, torque: Vec3): void {
    const { instance, state } = this.#system;
    readReaction(instance, this.native(id), this.#state.defs[id], state.lastDt, force, torque);
  }

  native(id: number): Jolt.Constraint {
    const { defs, constraints } = this.#state;
    return this.#system.instance.wrap(constraints[id], CONSTRAINTS[defs[id].type]);
  }

  /** Moves joints over to the bodies that were built again. */
  reattach(bodies: ReadonlyMap<number, unknown>): void {
    for (const def of this.#state.defs) {
      if (!def || !(bodies.has(def.bodyA) || bodies.has(def.bodyB))) continue;
      this.#system.physics.RemoveConstraint(this.native(def.id));
      this.#create(def);
    }
  }

  #create(def: JointDef): void {
    const { instance, physics } = this.#system;
    const { jolt } = instance;
    const kind = CONSTRAINTS[def.type];
    const settings = new jolt[`${kind}Settings`]();
    settings.mSpace = jolt.EConstraintSpace_LocalToBodyCOM;
    // A cone's limits are the same on both sides.
    if (def.type === 'sixDof') (settings as Jolt.SixDOFConstraintSettings).mSwingType = jolt.ESwingType_Pyramid;
    const a = this.#attach(settings, FRAME_FIELDS[kind], 1, def.bodyA, def.frameA);
    const b = this.#attach(settings, FRAME_FIELDS[kind], 2, def.bodyB, def.frameB);
    this.#state.defs[def.id] = def;
    this.#state.constraints[def.id] = instance.at(settings.Create(a, b));
    jolt.destroy(settings);
    const native = this.native(def.id);
    configureJoint(instance, native, def, def);
    // The system holds the only reference, so removing the constraint frees it.
    physics.AddConstraint(native);
  }

  /** Writes one side's frame into `settings`, and returns its body. */
  #attach(settings: object, fields: readonly string[], side: 1 | 2, id: number, frame: Readonly<Pose>): Jolt.Body {
    const { instance, root } = this.#system;
    const body = id === WORLD ? undefined : this.#records.bodies[id];
    const anchor = new Vector().copy(frame.position);
    if (body?.center) anchor.sub(body.center);
    const values = [anchor, new Vector(1, 0, 0).rotate(frame.rotation), new Vector(0, 1, 0).rotate(frame.rotation)];
    for (const [i, field] of fields.entries()) Reflect.set(settings, field + side, instance.vec3(values[i]));
    return body ? instance.wrap(body.at, 'Body') : root.sGetFixedToWorldBody();
  }
}
