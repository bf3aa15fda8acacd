import type { Pose, Vec3 } from '@anyphys/core';
import { Vector } from '@anyphys/core/driver';
import type { Calls, Instance, Pointer } from './instance.js';
import * as at from './layout.js';

export const MAX_LINEAR_SPEED = 500;
export const MAX_ANGULAR_SPEED = 500;

/** In metres. Bodies whose bounds meet keep each other awake, which with Havok's own values they do from 9 cm apart. */
const CONTACT_GAP = 0.02;
const BOUNDS_MARGIN = 0.005;
const PROPERTY_SETS = 10;
const WITHOUT_WAKING = 1;
/** Havok's two qualities of body, and two spare ones. */
const STATIC = 0;
const MOVING = 22;
const STATIC_MESH = 23;
const MOVING_MESH = 24;

const column = new Vector();

/** Havok's world, and the way from an id to its records. */
export class World {
  declare readonly id: bigint;
  /** The C++ object behind the id. */
  declare readonly address: Pointer;
  readonly #instance: Instance;
  readonly #setTransform: Calls[string];
  readonly #setVelocity: Calls[string];

  constructor(instance: Instance) {
    const { hk } = instance;
    const pointer = instance.created(hk.HP_World_Create(instance.result));
    this.#instance = instance;
    this.id = BigInt(pointer);
    this.address = instance.word(pointer + at.WORLD_OF_ID);
    this.#setTransform = instance.method(this.address, at.SET_TRANSFORM);
    this.#setVelocity = instance.method(this.address, at.SET_VELOCITY);
    hk.HP_World_SetSpeedLimit(this.id, MAX_LINEAR_SPEED, MAX_ANGULAR_SPEED);
    const gap = (this.address + at.CONTACT_GAP) >> 2;
    instance.f32.fill(CONTACT_GAP, gap, gap + 4);
    instance.f32[(this.address + at.BOUNDS_MARGIN) >> 2] = BOUNDS_MARGIN;
    this.#addMeshQuality(STATIC, STATIC_MESH);
    this.#addMeshQuality(MOVING, MOVING_MESH);
  }

  setGravity(gravity: Readonly<Vec3>): void {
    const instance = this.#instance;
    instance.hk.HP_World_SetGravity(this.id, instance.vector(gravity));
    // That also has the solver brake whatever is slow, which would take from forces, springs and bounces.
    const entries = instance.word(instance.word(this.address + at.PROPERTY_LIBRARY) + at.LIBRARY_ENTRIES);
    for (let set = 0; set < PROPERTY_SETS; set++) {
      const braking = (entries + set * at.PROPERTIES_SIZE + at.PROPERTIES_BRAKING) >> 2;
      instance.f32.fill(0, braking, braking + 2);
    }
  }

  /** A body's place in the world's array of them. */
  indexOf(body: Pointer): number {
    return this.#instance.word(body + at.BODY_HANDLE) & at.INDEX_MASK;
  }

  /** The array may move when a body is added. */
  recordAt(index: number): Pointer {
    return this.#instance.word(this.address + at.BODIES) + index * at.BODY_SIZE;
  }

  /** The inverse of `recordAt`. */
  indexAt(record: Pointer): number {
    return (record - this.#instance.word(this.address + at.BODIES)) / at.BODY_SIZE;
  }

  get activeCount(): number {
    return this.#instance.word(this.address + at.ACTIVE_COUNT);
  }

  /** The index of one of the bodies that are awake. */
  activeAt(place: number): number {
    return this.#instance.word(this.#instance.word(this.address + at.ACTIVE_BODIES) + 16 * place) & at.INDEX_MASK;
  }

  isKinematic(index: number): boolean {
    return this.#has(index, at.IS_KINEMATIC);
  }

  isDynamic(index: number): boolean {
    return !this.#has(index, at.IS_STATIC | at.IS_KINEMATIC);
  }

  /** What a manifold's points applied in the last step that solved it. */
  impulseOf(cache: Pointer): number {
    const { f32 } = this.#instance;
    const from = (cache + at.CACHE_IMPULSES) >> 2;
    return f32[from] + f32[from + 1] + f32[from + 2] + f32[from + 3];
  }

  /** The least gap among a manifold's points. */
  gapOf(manifold: Pointer): number {
    const { f32 } = this.#instance;
    const gaps = (manifold + at.MANIFOLD_GAPS) >> 2;
    return Math.min(f32[gaps], f32[gaps + 1], f32[gaps + 2], f32[gaps + 3]);
  }

  hasMesh(index: number): boolean {
    return this.#instance.u8[this.recordAt(index) + at.BODY_QUALITY] > MOVING;
  }

  /** Havok smooths the edges of any static shape, which on a box loses speed, and not those of a kinematic mesh. */
  setHasMesh(index: number, hasMesh: boolean): void {
    const isStatic = this.#has(index, at.IS_STATIC);
    const quality = hasMesh ? (isStatic ? STATIC_MESH : MOVING_MESH) : isStatic ? STATIC : MOVING;
    this.#instance.u8[this.recordAt(index) + at.BODY_QUALITY] = quality;
  }

  motionOf(record: Pointer): Pointer {
    const instance = this.#instance;
    return instance.word(this.address + at.MOTIONS) + instance.word(record + at.BODY_MOTION) * at.MOTION_SIZE;
  }

  refilter(body: Pointer): void {
    this.#instance.method(this.address, at.REBUILD_CONTACTS)(this.address, this.#handleOf(body), WITHOUT_WAKING);
  }

  /** Havok's C function would wake whatever is near. */
  teleport(body: Pointer, { position, rotation }: Readonly<Pose>): void {
    const instance = this.#instance;
    const matrix = instance.slot(0);
    const exact = instance.slot(1);
    instance.f32.fill(0, matrix >> 2, (exact >> 2) + 8);
    for (let i = 0; i < 3; i++) {
      column.set(Number(i === 0), Number(i === 1), Number(i === 2)).rotate(rotation);
      column.store(instance.f32, (matrix >> 2) + 4 * i);
    }
    column.copy(position).store(instance.f32, (matrix >> 2) + 12);
    column.store(instance.f64, exact >> 3);
    this.#setTransform(this.address, this.#handleOf(body), matrix, exact, WITHOUT_WAKING);
  }

  setVelocity(body: Pointer, linear: Readonly<Vec3>, angular: Readonly<Vec3>): void {
    const instance = this.#instance;
    const handle = this.#handleOf(body);
    this.#setVelocity(this.address, handle, instance.vector(linear), instance.vector(angular, 1), WITHOUT_WAKING);
  }

  /** One of the objects that the solver calls. */
  shared(offset: number): Pointer {
    return this.#instance.word(this.#instance.word(at.SHARED) + offset);
  }

  /** Copies a quality, and leaves the smoothing of edges to the copy. */
  #addMeshQuality(from: number, to: number): void {
    const { u8, u32 } = this.#instance;
    const qualities = this.#instance.word(this.address + at.QUALITY_LIBRARY) + at.QUALITIES;
    const usual = qualities + from * at.QUALITY_SIZE;
    const copy = qualities + to * at.QUALITY_SIZE;
    u8.copyWithin(copy, usual, usual + at.QUALITY_SIZE);
    u32[(usual + at.QUALITY_ALLOWS) >> 2] &= ~at.SMOOTHS_EDGES;
    u32[(copy + at.QUALITY_ALLOWS) >> 2] |= at.SMOOTHS_EDGES;
    // Of a pair, the quality with the lower priority is the one that allows.
    u32[(copy + at.QUALITY_PRIORITY) >> 2] = 0;
  }

  #has(index: number, flags: number): boolean {
    return (this.#instance.word(this.recordAt(index) + at.BODY_FLAGS) & flags) !== 0;
  }

  #handleOf(body: Pointer): bigint {
    return this.#instance.u64[(body + at.BODY_HANDLE) >> 3];
  }
}
