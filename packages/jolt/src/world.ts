import type { Vec3 } from '@anyphys/core';
import type { Driver, DriverHost, DriverSettings, StepOutput } from '@anyphys/core/driver';
import { Bodies } from './bodies.js';
import { BodyFactory } from './body-factory.js';
import { Contacts } from './contacts.js';
import { Filter } from './filter.js';
import type { Instance } from './instance.js';
import { Joints } from './joints.js';
import type { Pools } from './limits.js';
import { OverflowGuard } from './overflow.js';
import { Parts } from './parts.js';
import { HeapRollback, idleRanges } from './rollback.js';
import { Shapes } from './shapes.js';
import { System } from './system.js';
import { Tables } from './tables.js';

/** How deep a body may rest in another, in metres. With half of this a tall stack creeps sideways. */
const PENETRATION_SLOP = 0.01;

export class World implements Driver {
  readonly shapes: Shapes;
  readonly parts: Parts;
  readonly bodies: Bodies;
  readonly joints: Joints;
  readonly rollback?: HeapRollback;
  readonly reportContacts?: (on: boolean) => void;
  readonly #tables = new Tables();
  readonly #system: System;
  readonly #filter: Filter;
  readonly #contacts: Contacts;
  readonly #guard: OverflowGuard;

  constructor(instance: Instance, pools: Pools, settings: DriverSettings, host: DriverHost) {
    const tables = this.#tables;
    const system = new System(instance, pools);
    const filter = new Filter(system, tables, host);
    tables.lastDt = settings.timestep;
    this.#system = system;
    this.#filter = filter;
    this.#contacts = new Contacts(system, tables, settings, host);
    this.shapes = new Shapes(instance, tables);
    this.parts = new Parts(instance, tables);
    const factory = new BodyFactory(system, this.shapes, filter, settings.dimensions);
    this.bodies = new Bodies(system, tables, factory, this.parts);
    this.joints = new Joints(system, tables, filter);
    this.#guard = new OverflowGuard(this.bodies, tables);
    // Workers keep their stacks in the heap, and a listener would leave them idle.
    if (!instance.workers) {
      this.rollback = new HeapRollback(system, tables);
      this.reportContacts = (on) => this.#contacts.report(on);
    }

    const solver = system.physics.GetPhysicsSettings();
    solver.mPenetrationSlop = PENETRATION_SLOP;
    solver.mNumVelocitySteps = settings.velocityIterations ?? solver.mNumVelocitySteps;
    solver.mNumPositionSteps = settings.positionIterations ?? solver.mNumPositionSteps;
    system.physics.SetPhysicsSettings(solver);
  }

  setGravity(gravity: Readonly<Vec3>): void {
    this.#tables.gravity = { x: gravity.x, y: gravity.y, z: gravity.z };
    this.#system.physics.SetGravity(this.#system.instance.vec3(gravity));
  }

  step(dt: number, output: StepOutput): void {
    const tables = this.#tables;
    this.#applyChanges();
    if (tables.arriving.size > 0) this.bodies.admitArrivals();
    if (tables.early.size > 0) tables.early.clear();
    this.#guard.beforeStep();
    const listening = this.#contacts.beforeStep();
    this.#system.useWorkers(!listening && tables.asking === 0);
    output.overflowed = this.#system.step(dt);
    if (output.overflowed) this.#guard.recover();
    tables.lastDt = dt;
    this.#contacts.afterStep();
    this.bodies.freeRetired();
    this.bodies.readAwake(output);
  }

  memoryUsed(): number {
    const allocated = this.#system.instance.gauge.bytesInUse();
    return idleRanges(this.#system).reduce((bytes, [start, end]) => bytes - (end - start), allocated);
  }

  native(kind: 'scene' | 'body' | 'joint', id: number): unknown {
    const { arriving, early } = this.#tables;
    this.#applyChanges();
    for (const arrival of arriving.keys()) early.add(arrival);
    if (arriving.size > 0) this.bodies.admitArrivals();
    if (kind === 'scene') return this.#system.physics;
    return (kind === 'body' ? this.#tables.bodies : this.#tables.joints)[id].native;
  }

  /** The scene has an instance to itself, and the garbage collector frees that whole. */
  dispose(): void {
    this.#system.instance.workers?.stop();
  }

  /** Hands Jolt the changes that were put off. */
  #applyChanges(): void {
    const { reshaped, refiltered } = this.#tables;
    if (reshaped.size > 0) {
      for (const [id, parts] of reshaped) this.bodies.rebuild(id, parts);
      this.joints.reattach(reshaped);
      reshaped.clear();
      this.#tables.partsToBuild = 0;
    }
    if (refiltered.size > 0) this.#filter.flush();
  }
}
