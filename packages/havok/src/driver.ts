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
import { Actors } from './actors.js';
import { Bodies } from './bodies.js';
import { endContacts, readContacts } from './contacts.js';
import { Filter } from './filter.js';
import { Forces } from './forces.js';
import type { Instance } from './instance.js';
import { Joints } from './joints.js';
import { CONSTANTS_END } from './layout.js';
import { Manifolds } from './manifolds.js';
import { makeMotorsImplicit } from './motors.js';
import { Parts } from './parts.js';
import { Shapes } from './shapes.js';
import { Solver } from './solver.js';
import { World } from './world.js';

/** In radians. Havok slows whatever would turn by nearly half a turn, so a step is taken in pieces until none would. */
const MOST_TURN = 2.6;
const MOST_PIECES = 16;

/** One scene, on an instance of Havok that it has to itself. */
export class HavokDriver implements Driver {
  declare readonly shapes: Shapes;
  declare readonly parts: Parts;
  declare readonly bodies: Bodies;
  declare readonly joints: Joints;
  declare readonly effort: Solver;
  declare readonly rollback: Rollback;
  readonly reportsContacts = true;
  readonly #instance: Instance;
  readonly #world: World;
  readonly #actors: Actors;
  readonly #forces: Forces;
  readonly #manifolds: Manifolds;

  constructor(instance: Instance, settings: DriverSettings, host: DriverHost) {
    const state = new StateRegistry();
    const is2d = settings.dimensions === 2;
    const world = new World(instance);
    const actors = new Actors(state, instance, world, is2d);
    this.#instance = instance;
    this.#world = world;
    this.#actors = actors;
    this.shapes = new Shapes(state, instance, settings);
    this.parts = new Parts(state, instance, world, actors, this.shapes);
    this.#forces = new Forces(state, instance, world, actors);
    const filter = new Filter(state, instance, world, this.parts, host);
    this.#manifolds = new Manifolds(state, instance, world, actors, this.parts, host, is2d);
    this.bodies = new Bodies(state, instance, world, actors, this.parts, this.#forces, this.#manifolds.friction, is2d);
    this.joints = new Joints(state, instance, world, actors, this.parts, filter, is2d);
    this.effort = new Solver(state, instance, world, settings);
    makeMotorsImplicit(instance, this.effort);
    this.rollback = heapRollback(state, {
      memory: instance.memory,
      liveRanges: () => [[CONSTANTS_END, instance.gauge.top()]],
      growTo: (end) => end > instance.u8.length && instance.reserve(end - instance.gauge.top()),
    });
  }

  setGravity(gravity: Readonly<Vec3>): void {
    this.#world.setGravity(gravity);
  }

  setBounceThreshold(speed: number): void {
    this.#manifolds.bounces.state.threshold = speed;
  }

  step(dt: number, output: StepOutput): void {
    const { joints, parts } = this;
    const { contacts } = output;
    const solver = this.effort;
    const finer = joints.tops.isTooFast(dt / solver.substeps) ? 4 : 1;
    let pieces = finer;
    while (this.#actors.state.fastestSpin * dt > pieces * MOST_TURN && pieces < MOST_PIECES) pieces *= 2;
    solver.prepare(dt, pieces, finer, joints.leastPasses, this.#actors.state);
    this.#manifolds.impulses.clear();
    parts.flush();
    this.#forces.beforeStep(dt);
    for (let piece = 0; piece < pieces; piece++) {
      this.#manifolds.beforeStep(dt / pieces, contacts, piece);
      joints.beforeStep(dt / pieces);
      joints.tops.beforeStep(solver.substep);
      solver.step();
      joints.tops.afterStep(solver.substep);
      this.#manifolds.afterStep();
      if (contacts.reporting !== 'off') readContacts(this.#instance, this.#world, parts, contacts);
      parts.afterStep();
    }
    endContacts(parts, this.#manifolds.impulses, contacts);
    this.#forces.afterStep();
    this.#actors.readAwake(output);
    this.bodies.afterStep(output);
  }

  getImpulse(body: number, counts: (partA: number, partB: number) => boolean): number {
    return this.#manifolds.impulses.sum(body, counts);
  }

  mostSubsteps(): number {
    return this.effort.substeps;
  }

  memoryUsed(): number {
    return this.#instance.gauge.bytesInUse();
  }

  /** Havok names things by ids, which mean something only to the module that made them. */
  nativeModule(): unknown {
    return this.#instance.glue;
  }

  native(kind: 'scene' | 'body' | 'joint', id: number): unknown {
    this.parts.flush();
    const own =
      kind === 'scene' ? this.#world.id : kind === 'body' ? this.#actors.idOf(id) : BigInt(this.joints.state.byId[id]);
    return { havok: this.#instance.glue, id: [own] };
  }

  /** The instance is collected whole, so nothing in it needs releasing. */
  dispose(): void {}
}
