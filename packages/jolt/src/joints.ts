import type { Pose, Vec3 } from '@anyphys/core';
import { type JointDef, type JointTable, Vector, WORLD } from '@anyphys/core/driver';
import type Jolt from 'jolt-physics';
import type { Filter } from './filter.js';
import { configureJoint } from './joint-axes.js';
import { readReaction } from './joint-reaction.js';
import type { System } from './system.js';
import { type Tables, vacate } from './tables.js';

/** Jolt's names for a frame's origin, X axis and Y axis. Each is followed by the number of the body. */
const FRAME_FIELDS = {
  Hinge: ['mPoint', 'mHingeAxis', 'mNormalAxis'],
  Slider: ['mPoint', 'mSliderAxis', 'mNormalAxis'],
  Distance: ['mPoint'],
  SixDOF: ['mPosition', 'mAxisX', 'mAxisY'],
};

/** A fixed joint is a locked six-DOF constraint, because Jolt's own does not tell its forces. */
const CONSTRAINTS = {
  hinge: 'Hinge',
  slider: 'Slider',
  distance: 'Distance',
  spring: 'Distance',
  fixed: 'SixDOF',
  ball: 'SixDOF',
  sixDof: 'SixDOF',
} as const;

export class Joints implements JointTable {
  readonly #system: System;
  readonly #tables: Tables;
  readonly #filter: Filter;

  constructor(system: System, tables: Tables, filter: Filter) {
    this.#system = system;
    this.#tables = tables;
    this.#filter = filter;
  }

  add(def: JointDef): void {
    this.#system.instance.checkRoom(0);
    this.#create(def);
    this.#link(def, 1);
  }

  update(def: JointDef): void {
    const { native, def: before } = this.#tables.joints[def.id];
    this.#tables.joints[def.id] = { def, native };
    configureJoint(this.#system.instance, native, def, before);
  }

  remove(def: JointDef): void {
    this.#system.physics.RemoveConstraint(this.#tables.joints[def.id].native);
    vacate(this.#tables.joints, def.id);
    this.#link(def, -1);
  }

  getReaction({ id }: JointDef, force: Vec3, torque: Vec3): void {
    readReaction(this.#system.instance, this.#tables.joints[id], this.#tables.lastDt, force, torque);
  }

  /** Moves joints over to the bodies that were built again. */
  reattach(bodies: ReadonlyMap<number, unknown>): void {
    for (const joint of this.#tables.joints) {
      if (!joint || !(bodies.has(joint.def.bodyA) || bodies.has(joint.def.bodyB))) continue;
      this.#system.physics.RemoveConstraint(joint.native);
      this.#create(joint.def);
    }
  }

  #link(def: JointDef, change: 1 | -1): void {
    if (def.collideConnected || def.bodyA === WORLD) return;
    this.#filter.link(def.bodyA, change);
    this.#filter.link(def.bodyB, change);
  }

  #create(def: JointDef): void {
    const { instance, physics } = this.#system;
    const { jolt } = instance;
    const kind = CONSTRAINTS[def.type];
    const settings = new jolt[`${kind}ConstraintSettings`]();
    settings.mSpace = jolt.EConstraintSpace_LocalToBodyCOM;
    // A cone's limits are the same on both sides.
    if (def.type === 'sixDof') (settings as Jolt.SixDOFConstraintSettings).mSwingType = jolt.ESwingType_Pyramid;
    const a = this.#attach(settings, FRAME_FIELDS[kind], 1, def.bodyA, def.frameA);
    const b = this.#attach(settings, FRAME_FIELDS[kind], 2, def.bodyB, def.frameB);
    const native = jolt.castObject(settings.Create(a, b), jolt[`${kind}Constraint`]);
    jolt.destroy(settings);
    configureJoint(instance, native, def, def);
    // The system holds the only reference, so removing the constraint frees it.
    physics.AddConstraint(native);
    this.#tables.joints[def.id] = { def, native };
  }

  /** Writes one side's frame into `settings`, and returns its body. */
  #attach(settings: object, fields: readonly string[], side: 1 | 2, id: number, frame: Readonly<Pose>): Jolt.Body {
    const { instance, root } = this.#system;
    const body = id === WORLD ? undefined : this.#tables.bodies[id];
    const anchor = new Vector().copy(frame.position);
    if (body) anchor.sub(body.center);
    const values = [anchor, new Vector(1, 0, 0).rotate(frame.rotation), new Vector(0, 1, 0).rotate(frame.rotation)];
    for (const [i, field] of fields.entries()) Reflect.set(settings, field + side, instance.vec3(values[i]));
    return body?.native ?? root.sGetFixedToWorldBody();
  }
}
