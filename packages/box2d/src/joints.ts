import type { Vec3 } from '@anyphys/core';
import { type JointDef, type JointTable, WORLD } from '@anyphys/core/driver';
import { createJoint, hasServo, homeAngle, type JointRecord, tune } from './constraints.js';
import type { Instance } from './instance.js';
import type { Parts } from './parts.js';
import { aimServo } from './servo.js';
import type { Tables } from './tables.js';

export class Joints implements JointTable {
  readonly #instance: Instance;
  readonly #world: Box2D.b2World;
  readonly #tables: Tables;
  readonly #parts: Parts;
  /** Stands for the world. It has no fixtures. */
  readonly #ground: Box2D.b2Body;
  /** Ids of the joints that have a position motor. */
  readonly #servos = new Set<number>();

  constructor(instance: Instance, world: Box2D.b2World, tables: Tables, parts: Parts) {
    this.#instance = instance;
    this.#world = world;
    this.#tables = tables;
    this.#parts = parts;
    this.#ground = world.CreateBody(new instance.b2.b2BodyDef());
  }

  add(def: JointDef): void {
    this.#store(createJoint(this.#instance.b2, def, this.#body(def.bodyA), this.#body(def.bodyB)));
  }

  update(def: JointDef): void {
    const old = this.#record(def.id);
    const record = { ...old, def };
    // A rod that became a rope would go on applying its last impulse.
    const changesKind = hasServo(def) !== hasServo(old.def) || isRod(def) !== isRod(old.def);
    if (changesKind || isTurnsAway(record)) this.#rebuild(def);
    else this.#store(record);
  }

  remove(def: JointDef): void {
    this.#destroy(def.id);
    // Box2D would not notice that the two bodies overlap until one of them had moved some way.
    if (!def.collideConnected && def.bodyA !== WORLD) this.#parts.refilterBody(def.bodyB);
  }

  getReaction(def: JointDef, force: Vec3, torque: Vec3): void {
    const { joint, spring } = this.#record(def.id);
    force.x = force.y = force.z = torque.x = torque.y = torque.z = 0;
    this.#addReaction(joint, force, torque);
    if (spring) this.#addReaction(spring, force, torque);
  }

  beforeStep(dt: number): void {
    const tables = this.#tables;
    tables.dt = dt;
    if (tables.turned) {
      tables.turned = false;
      for (const record of tables.joints) if (record && isTurnsAway(record)) this.#rebuild(record.def);
    }
    for (const id of this.#servos) aimServo(this.#instance, this.#record(id), dt);
  }

  /** Call when the tables have been replaced. */
  reindex(): void {
    this.#servos.clear();
    for (const record of this.#tables.joints) if (record?.spring) this.#servos.add(record.def.id);
  }

  #store(record: JointRecord): void {
    tune(record);
    this.#stir(record.def);
    this.#tables.joints[record.def.id] = record;
    if (record.spring) this.#servos.add(record.def.id);
  }

  #rebuild(def: JointDef): void {
    this.#destroy(def.id);
    this.add(def);
  }

  #destroy(id: number): void {
    const { joint, spring, def } = this.#record(id);
    this.#stir(def);
    this.#world.DestroyJoint(joint);
    if (spring) this.#world.DestroyJoint(spring);
    this.#tables.joints[id] = undefined;
    this.#servos.delete(id);
  }

  /** Any change to a joint may wake its bodies. */
  #stir({ bodyA, bodyB }: JointDef): void {
    this.#tables.stir(bodyA);
    this.#tables.stir(bodyB);
  }

  #addReaction(joint: Box2D.b2Joint, force: Vec3, torque: Vec3): void {
    const rate = 1 / this.#tables.dt;
    const { x, y } = joint.GetReactionForce(rate);
    force.x += x;
    force.y += y;
    torque.z += joint.GetReactionTorque(rate);
  }

  #record(id: number): JointRecord {
    return this.#tables.joints[id] as JointRecord;
  }

  #body(id: number): Box2D.b2Body {
    const { b2 } = this.#instance;
    return id === WORLD ? this.#ground : b2.wrapPointer(this.#tables.bodies[id] << 2, b2.b2Body);
  }
}

function isRod(def: JointDef): boolean {
  return def.type === 'distance' && def.min === def.max;
}

/** True if Box2D would spin the bodies back by a whole turn. The margin lets a hinge press on limits of ±π. */
function isTurnsAway({ def, bodyA, bodyB, referenceAngle }: JointRecord): boolean {
  const home = homeAngle(def);
  return home !== undefined && Math.abs(bodyB.GetAngle() - bodyA.GetAngle() - referenceAngle - home) > Math.PI + 0.1;
}
