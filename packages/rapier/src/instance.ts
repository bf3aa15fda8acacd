import type { Quat, Vec3 } from '@anyphys/core';
import { readVec3, writeQuat, writeVec3 } from '@anyphys/core/driver';
import { type Exports, STEP_INPUTS } from './exports.js';
import { Heap } from './heap.js';
import { FILTER, Imports, UNDEFINED } from './imports.js';
import { COLLIDER_SLOTS, ISLAND_SIZE, ISLANDS, type Layout, VECTOR } from './layout.js';

/** One world in a memory of its own, so that a panic stays inside it and a copy of the memory is its whole state. */
export class Instance {
  readonly api: Exports;
  readonly imports: Imports;
  readonly layout: Layout;
  readonly heap: Heap;
  // The addresses of Rapier's objects.
  readonly parameters: number;
  readonly islands: number;
  readonly narrowPhase: number;
  readonly bodies: number;
  readonly colliders: number;
  readonly softBodies: number;
  readonly joints: number;
  readonly multibodies: number;
  readonly events: number;
  readonly gravity: number;
  readonly zero: number;
  readonly identity: number;
  readonly #stepArguments: number[];
  readonly #vectors: number[];
  readonly #rotations: number[];

  static async create(module: WebAssembly.Module, layout: Layout): Promise<Instance> {
    const imports = new Imports();
    const linked = imports.link(module, (): DataView => instance.heap.view);
    const { exports } = await WebAssembly.instantiate(module, linked);
    const instance = new Instance(exports as Exports, imports, layout);
    return instance;
  }

  private constructor(api: Exports, imports: Imports, layout: Layout) {
    this.api = api;
    this.imports = imports;
    this.layout = layout;
    this.heap = new Heap(api);
    const inputs = STEP_INPUTS.map((name) => api[`raw${name}_new`]());
    [
      this.parameters,
      this.islands,
      ,
      this.narrowPhase,
      this.bodies,
      this.colliders,
      this.softBodies,
      this.joints,
      this.multibodies,
    ] = inputs;
    // Each step starts by emptying the queue.
    this.events = api.raweventqueue_new(true);
    [this.gravity, this.zero, ...this.#vectors] = Array.from({ length: 5 }, () => api.rawvector_new(0, 0, 0));
    [this.identity, ...this.#rotations] = Array.from({ length: 3 }, () => api.rawrotation_identity());
    const hooks = [UNDEFINED, FILTER, UNDEFINED];
    this.#stepArguments = [api.rawphysicspipeline_new(), this.gravity, ...inputs, this.events, ...hooks];
  }

  step(dt: number): void {
    this.api.rawintegrationparameters_set_dt(this.parameters, dt);
    this.api.rawphysicspipeline_stepWithEvents(...this.#stepArguments);
  }

  /** Fills one of three vectors that are kept for passing arguments. */
  vector(value: Readonly<Vec3>, which: 0 | 1 | 2 = 0): number {
    const address = this.#vectors[which];
    this.write(value, (address >>> 2) + VECTOR);
    return address;
  }

  /** Likewise, one of two rotations. */
  rotation(value: Readonly<Quat>, which: 0 | 1 = 0): number {
    const address = this.#rotations[which];
    writeQuat(this.heap.floats, (address >>> 2) + this.layout.quaternion, value);
    return address;
  }

  read(at: number, out: Vec3): void {
    readVec3(this.heap.floats, at, out);
  }

  write(value: Readonly<Vec3>, at: number): void {
    writeVec3(this.heap.floats, at, value);
  }

  /** The word at which a body's slot starts. It moves when bodies are added. */
  bodyAt(slot: number): number {
    const { slots, slotSize } = this.layout;
    return (this.heap.words[(this.bodies >>> 2) + slots] >>> 2) + slot * slotSize;
  }

  /** Likewise for a collider. */
  colliderAt(slot: number): number {
    return (this.heap.words[(this.colliders >>> 2) + COLLIDER_SLOTS] >>> 2) + slot * this.layout.colliderSize;
  }

  /** The handles of the colliders of the body with this handle. */
  collidersOf(body: number): number[] {
    const { api, bodies } = this;
    const length = api.rawrigidbodyset_rbNumColliders(bodies, body);
    return Array.from({ length }, (_, index) => api.rawrigidbodyset_rbCollider(bodies, body, index));
  }

  /** True for a static body too. */
  isAsleep(slot: number): boolean {
    return this.heap.bytes[4 * this.bodyAt(slot) + this.layout.sleepingByte] === 1;
  }

  /** The word at which the one island of all awake bodies starts, or 0 if there are none. */
  awakeIsland(): number {
    const { words } = this.heap;
    const manager = (this.islands >>> 2) + this.layout.islandManager;
    return words[manager] && (words[manager + ISLANDS] >>> 2) + words[manager + 1] * ISLAND_SIZE;
  }

  /** Whether a contact pair, as the narrow phase hands it out, has had its start event and no stop since. */
  hasStarted(pair: number): boolean {
    const { bytes, words } = this.heap;
    return (bytes[words[(pair >>> 2) + 1] + this.layout.startedByte] & 1) === 1;
  }
}
