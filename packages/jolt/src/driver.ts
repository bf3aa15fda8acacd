import type { Vec3 } from '@anyphys/core';
import {
  type Driver,
  type DriverHost,
  type DriverSettings,
  type EffortLevers,
  heapRollback,
  type Rollback,
  StateRegistry,
  type StepOutput,
} from '@anyphys/core/driver';
import { Bodies } from './bodies.js';
import { BodyFactory } from './body-factory.js';
import { Contacts } from './contacts.js';
import { effortLevers } from './effort.js';
import type { Exclusions } from './exclusions.js';
import { Filter } from './filter.js';
import { heapOf, idleBytes } from './heap.js';
import type { Instance } from './instance.js';
import { Joints } from './joints.js';
import { firstPools } from './limits.js';
import { Listener } from './listener.js';
import { OverflowGuard } from './overflow.js';
import { Parts } from './parts.js';
import { growContacts } from './pools.js';
import { Records } from './records.js';
import { Shapes } from './shapes.js';
import { System } from './system.js';

/** How deep a body may rest in another, in metres. With half of this a tall stack creeps sideways. */
const PENETRATION_SLOP = 0.01;

/** One scene, on an instance of Jolt that it has to itself. */
export class JoltDriver implements Driver {
  readonly shapes: Shapes;
  readonly parts: Parts;
  readonly bodies: Bodies;
  readonly joints: Joints;
  readonly effort: EffortLevers;
  readonly rollback?: Rollback;
  readonly reportsContacts = true;
  readonly wheelTurn = 0.7;
  readonly #system: System;
  readonly #filter: Filter;
  readonly #contacts: Contacts;
  readonly #listener: Listener;
  /** Only where workers can be used. */
  readonly #exclusions: Exclusions | undefined;
  readonly #guard: OverflowGuard;
  readonly #maxContacts: number | undefined;

  constructor(instance: Instance, settings: DriverSettings, host: DriverHost, ForWorkers?: typeof Exclusions) {
    const state = new StateRegistry();
    const system = new System(instance, firstPools(settings));
    const records = new Records(state);
    const filter = new Filter(state, system, records, host);
    state.register(system.state).lastDt = settings.timestep;
    this.#system = system;
    this.#filter = filter;
    this.shapes = new Shapes(state, instance);
    this.parts = new Parts(state, records, this.shapes, filter);
    this.#contacts = new Contacts(state, system, records, this.parts);
    this.#listener = new Listener(system, records, settings, host);
    if (ForWorkers && !this.#listener.combinesAll) this.#exclusions = new ForWorkers(system, records, host);
    const factory = new BodyFactory(system, this.shapes, filter, settings.dimensions);
    this.bodies = new Bodies(state, system, records, factory, this.parts);
    this.joints = new Joints(state, system, records, filter);
    this.#guard = new OverflowGuard(instance, records, this.bodies, filter);
    this.#maxContacts = settings.maxContacts;
    this.effort = effortLevers(this.bodies, this.joints, () => this.#applyChanges(false));
    // Workers keep their stacks in the heap, so it cannot be restored.
    if (!instance.workers) this.rollback = heapRollback(state, heapOf(system));

    const solver = system.physics.GetPhysicsSettings();
    solver.mPenetrationSlop = PENETRATION_SLOP;
    // Splitting an island only shares it among workers, and costs a few percent.
    solver.mUseLargeIslandSplitter = !!instance.workers;
    solver.mNumVelocitySteps = settings.velocityIterations ?? solver.mNumVelocitySteps;
    solver.mNumPositionSteps = settings.positionIterations ?? solver.mNumPositionSteps;
    system.physics.SetPhysicsSettings(solver);
  }

  setGravity(gravity: Readonly<Vec3>): void {
    this.#system.setGravity(gravity);
  }

  setBounceThreshold(speed: number): void {
    const { physics } = this.#system;
    const solver = physics.GetPhysicsSettings();
    solver.mMinVelocityForRestitution = speed;
    physics.SetPhysicsSettings(solver);
  }

  step(dt: number, output: StepOutput): void {
    const system = this.#system;
    this.#applyChanges(false);
    system.state.lastDt = dt;
    // A step that runs out of contacts is taken back, and taken again with more room.
    while (!output.overflowed) {
      const usesWorkers = this.#exclusions?.apply(dt) ?? false;
      system.instance.workers?.setEnabled(usesWorkers);
      this.#listener.attach(!usesWorkers, output.contacts.reporting !== 'off');
      this.#guard.beforeStep();
      const isFull = system.step(dt);
      this.#exclusions?.undo();
      this.bodies.freeRemoved();
      if (!isFull) break;
      output.overflowed = !growContacts(system, this.#maxContacts);
      this.#guard.undo(dt, !output.overflowed);
      this.#filter.flush();
    }
    this.#contacts.read(output.contacts);
    this.parts.afterStep();
    this.bodies.readAwake(output);
  }

  getImpulse(body: number, counts: (partA: number, partB: number) => boolean): number {
    return this.#contacts.getImpulse(body, counts);
  }

  mostSubsteps(): number {
    return 1;
  }

  memoryUsed(): number {
    return this.#system.instance.gauge.bytesInUse() - idleBytes(this.#system);
  }

  nativeModule(): unknown {
    return this.#system.instance.jolt;
  }

  native(kind: 'scene' | 'body' | 'joint', id: number): unknown {
    this.#applyChanges(true);
    if (kind === 'scene') return this.#system.physics;
    return (kind === 'body' ? this.bodies : this.joints).native(id);
  }

  dispose(): void {
    this.#system.instance.dispose(idleBytes(this.#system));
  }

  /** Hands Jolt the changes that were put off. `early` says that no step follows at once. */
  #applyChanges(early: boolean): void {
    const rebuilds = this.parts.takeRebuilds();
    if (rebuilds) {
      for (const [id, parts] of rebuilds) this.bodies.rebuild(id, parts);
      this.joints.reattach(rebuilds);
    }
    this.#filter.flush();
    this.bodies.addPending(early);
  }
}
