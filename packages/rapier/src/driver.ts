import type { Vec3 } from '@anyphys/core';
import {
  type Driver,
  type DriverHost,
  type DriverSettings,
  heapRollback,
  type Rollback,
  StateRegistry,
  type StepOutput,
} from '@anyphys/core/driver';
import { atan2 } from '@anyphys/core/math';
import { Bodies } from './bodies.js';
import { Bullets } from './bullets.js';
import { Contacts } from './contacts.js';
import { Effort, PASSES, SUBSTEPS } from './effort.js';
import { Filter } from './filter.js';
import { Handles } from './handles.js';
import type { Instance } from './instance.js';
import { Joints } from './joints.js';
import { VECTOR } from './layout.js';
import { Parts } from './parts.js';
import { Removals } from './removals.js';
import { Shapes } from './shapes.js';

/** One scene, on an instance of Rapier that it has to itself. */
export class RapierDriver implements Driver {
  readonly shapes: Shapes;
  readonly parts: Parts;
  readonly bodies: Bodies;
  readonly joints: Joints;
  readonly effort: Effort;
  readonly rollback: Rollback;
  readonly reportsContacts = true;
  readonly substeps: number;
  readonly wheelTurn = 0.7;
  readonly #bodyHandles: Handles;
  readonly #removals: Removals;
  readonly #instance: Instance;
  readonly #filter: Filter;
  readonly #contacts: Contacts;
  readonly #bullets: Bullets;

  constructor(instance: Instance, settings: DriverSettings, host: DriverHost) {
    const flat = settings.dimensions === 2;
    const state = new StateRegistry();
    const bodies = new Handles(state);
    const colliders = new Handles(state);
    const filter = new Filter(state, instance, colliders, settings, host);
    const bullets = new Bullets(state, instance, bodies, colliders, host);
    const removals = new Removals(state, instance);
    this.#instance = instance;
    this.#bodyHandles = bodies;
    this.#filter = filter;
    this.#bullets = bullets;
    this.#removals = removals;
    this.shapes = new Shapes(state, instance);
    this.parts = new Parts(state, instance, bodies, colliders, this.shapes, filter, removals, settings);
    this.bodies = new Bodies(state, instance, bodies, this.parts, filter, bullets, removals, settings);
    this.joints = new Joints(state, instance, bodies, this.bodies, filter, flat);
    this.#contacts = new Contacts(instance, colliders, this.parts);
    this.effort = new Effort(state, instance, bodies);
    // Copying the memory is quicker than Rapier's own snapshot, and leaves every address as it was.
    this.rollback = heapRollback(state, instance.heap);

    // Rapier's solver iterations are substeps, 4 by default. Each has passes that push overlaps apart.
    const { api, parameters } = instance;
    const { velocityIterations, positionIterations = PASSES } = settings;
    this.substeps = velocityIterations ?? SUBSTEPS;
    if (velocityIterations) api.rawintegrationparameters_set_numSolverIterations(parameters, velocityIterations);
    api.rawintegrationparameters_set_numInternalPgsIterations(parameters, positionIterations);
  }

  setGravity(gravity: Readonly<Vec3>): void {
    this.#instance.write(gravity, (this.#instance.gravity >>> 2) + VECTOR);
  }

  step(dt: number, output: StepOutput): void {
    this.joints.createPending();
    this.parts.beforeStep();
    this.#removals.beforeStep();
    this.joints.aimStruts();
    this.#bullets.beforeStep(dt);
    this.#instance.step(dt);
    this.#bullets.afterStep();
    this.#filter.afterStep();
    this.bodies.clearForces();
    this.bodies.readAwake(output);
    this.#contacts.afterStep(output.contacts);
    this.parts.rollers.afterStep(output, dt, this.joints.counts);
  }

  getImpulse(body: number, counts: (partA: number, partB: number) => boolean): number {
    return this.#contacts.getImpulse(this.#bodyHandles.byId[body], counts);
  }

  /** Each substep follows the tangent of the turn rather than its arc. */
  turnOf(angle: number): number {
    const halves = 2 * this.substeps;
    return halves * atan2(angle, halves);
  }

  mostSubsteps(): number {
    return this.substeps + this.effort.state.onSprings;
  }

  memoryUsed(): number {
    return this.#instance.heap.bytesInUse();
  }

  /** Rapier's classes work only on its own shared instance, so this is the wasm's exports and what they take. */
  nativeModule(): unknown {
    return this.#instance.api;
  }

  native(kind: 'scene' | 'body' | 'joint', id: number): unknown {
    const instance = this.#instance;
    this.joints.createPending();
    if (kind === 'scene') return instance;
    return kind === 'body'
      ? { api: instance.api, set: instance.bodies, handle: this.#bodyHandles.byId[id] }
      : { api: instance.api, set: instance.joints, handle: this.joints.handleOf(id) };
  }

  dispose(): void {
    // Everything lives in the instance's memory, which is collected with this object.
  }
}
