import type { Vec3 } from '@anyphys/core';
import type { Driver, DriverHost, DriverSettings, Rollback, StepOutput } from '@anyphys/core/driver';
import { Bodies } from './bodies.js';
import { Bullets } from './bullets.js';
import { Contacts } from './contacts.js';
import { Filter } from './filter.js';
import type { Instance } from './instance.js';
import { Joints } from './joints.js';
import { VECTOR } from './layout.js';
import { Parts } from './parts.js';
import { HeapRollback } from './rollback.js';
import { Shapes } from './shapes.js';
import { Tables } from './tables.js';

/**
 * With Rapier's usual single pass, boxes that meet face on fly apart spinning, and a ragdoll twitches instead of
 * sleeping. A second pass adds about 5% to a step.
 */
const PASSES = 2;

export class World implements Driver {
  readonly shapes: Shapes;
  readonly parts: Parts;
  readonly bodies: Bodies;
  readonly joints: Joints;
  readonly rollback: Rollback;
  readonly tables = new Tables();
  readonly #instance: Instance;
  readonly #filter: Filter;
  readonly #contacts: Contacts;
  readonly #bullets: Bullets;

  constructor(instance: Instance, settings: DriverSettings, host: DriverHost) {
    const flat = settings.dimensions === 2;
    const { tables } = this;
    this.#instance = instance;
    this.#filter = new Filter(instance, tables, host);
    this.#contacts = new Contacts(instance, tables, host);
    this.#bullets = new Bullets(instance, tables, host);
    this.shapes = new Shapes(instance, tables);
    this.parts = new Parts(instance, tables, this.#filter, settings);
    this.bodies = new Bodies(instance, tables, this.parts, this.#filter, settings);
    this.joints = new Joints(instance, tables, this.bodies, this.#filter, flat);
    this.rollback = new HeapRollback(instance.heap, tables);

    // Rapier's solver iterations are substeps, 4 by default. Each has passes that push overlaps apart.
    const { api, parameters } = instance;
    const { velocityIterations, positionIterations = PASSES } = settings;
    if (velocityIterations) api.rawintegrationparameters_set_numSolverIterations(parameters, velocityIterations);
    api.rawintegrationparameters_set_numInternalPgsIterations(parameters, positionIterations);
  }

  setGravity(gravity: Readonly<Vec3>): void {
    this.#instance.write(gravity, (this.#instance.gravity >>> 2) + VECTOR);
  }

  reportContacts(on: boolean): void {
    this.#contacts.setReporting(on);
  }

  step(dt: number, output: StepOutput): void {
    this.joints.createWaiting();
    this.parts.beforeStep();
    this.parts.removals.beforeStep();
    this.joints.aimStruts();
    this.#bullets.beforeStep(dt);
    this.#instance.step(dt);
    this.#bullets.afterStep();
    this.#filter.afterStep();
    this.bodies.clearForces();
    this.bodies.readAwake(output);
    this.#contacts.report();
  }

  memoryUsed(): number {
    return this.#instance.heap.bytesInUse();
  }

  /** Rapier's classes work only on its own shared instance, so this is the wasm's exports and what they take. */
  native(kind: 'scene' | 'body' | 'joint', id: number): unknown {
    const instance = this.#instance;
    this.joints.createWaiting();
    if (kind === 'scene') return instance;
    return kind === 'body'
      ? { api: instance.api, set: instance.bodies, handle: this.tables.bodies.byId[id] }
      : { api: instance.api, set: instance.joints, handle: this.tables.joints[id].handle };
  }

  dispose(): void {
    // Everything lives in the instance's memory, which is collected with this object.
  }
}
