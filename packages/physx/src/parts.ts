import { PhysicsError } from '@anyphys/core';
import { type PartDef, type PartTable, type ShapeGeometry, type StateRegistry, Transform } from '@anyphys/core/driver';
import type { Actors } from './actors.js';
import type { Binding, Pointer } from './binding.js';
import { setFilter } from './filter.js';
import { USER_DATA } from './layout.js';
import type { Materials } from './materials.js';
import { placeGeometry, type Shapes } from './shapes.js';

/** Without the flag for queries, which the core answers, PhysX keeps no query tree up to date. */
const SIMULATION_ONLY = 1 << 0;
/** Metres. Shapes touch when they are within the sum of their offsets. */
const CONTACT_OFFSET = 0.01;
/** PhysX counts an actor's shapes in 16 bits, and loses them all when that wraps. */
const MAX_PARTS = 65_535;
/** Most of it is taken in the part's first step, for the broad phase and a contact. */
const PART_BYTES = 4096;

const local = new Transform();

/** A part is one PxShape, with the part's id as its user data. */
export class Parts implements PartTable {
  readonly #binding: Binding;
  readonly #physics: Pointer;
  readonly #actors: Actors;
  readonly #shapes: Shapes;
  readonly #materials: Materials;
  readonly #state = {
    /** PhysX's shapes, by part id. */
    shapes: [] as Pointer[],
    geometries: [] as ShapeGeometry[],
    /** How many parts were added since the last step, less any removed. */
    newParts: 0,
  };

  constructor(
    state: StateRegistry,
    binding: Binding,
    physics: Pointer,
    actors: Actors,
    shapes: Shapes,
    materials: Materials,
  ) {
    state.register(this.#state);
    this.#binding = binding;
    this.#physics = physics;
    this.#actors = actors;
    this.#shapes = shapes;
    this.#materials = materials;
  }

  add(part: PartDef): void {
    const { px } = this.#binding;
    this.reserve([part], px.PxRigidActor_getNbShapes_0(this.#actors.pointers[part.body]));
    this.attach(part);
  }

  /** Throws `capacity` unless a body that has `existing` parts can take these too. */
  reserve(parts: readonly PartDef[], existing: number): void {
    if (existing + parts.length > MAX_PARTS) {
      throw new PhysicsError(
        'capacity',
        `A PhysX body can have ${MAX_PARTS} solid shapes. Share them among several bodies.`,
      );
    }
    const binding = this.#binding;
    binding.reserve(PART_BYTES * (Math.max(this.#state.newParts, 0) + parts.length));
    this.#materials.reserve(parts);
  }

  /** Call `reserve` first. */
  attach(part: PartDef): void {
    const binding = this.#binding;
    const { px } = binding;
    const geometry = this.#shapes.geometryOf(part.shape);
    const material = this.#materials.find(part);
    const shape = px.PxPhysics_createShape_4(this.#physics, geometry, material, true, binding.words(SIMULATION_ONLY));
    binding.u32[(shape + USER_DATA) >> 2] = part.id;
    placeGeometry(part.shape.geometry, local.copy(part.pose));
    px.PxShape_setLocalPose_1(shape, binding.pose(local));
    px.PxShape_setContactOffset_1(shape, CONTACT_OFFSET);
    setFilter(this.#binding, shape, part);
    px.PxRigidActor_attachShape_1(this.#actors.pointers[part.body], shape);
    // The actor now holds the only reference, so the shape goes when it is detached or the actor is released.
    px.PxBase_release_0(shape);
    this.#state.shapes[part.id] = shape;
    this.#state.geometries[part.id] = part.shape.geometry;
    this.#state.newParts++;
  }

  geometryOf(id: number): ShapeGeometry {
    return this.#state.geometries[id];
  }

  refilter(part: PartDef): void {
    setFilter(this.#binding, this.#state.shapes[part.id], part);
  }

  remove({ id, body }: PartDef): void {
    const { px } = this.#binding;
    px.PxRigidActor_detachShape_2(this.#actors.pointers[body], this.#state.shapes[id], false);
    this.#state.newParts--;
  }

  /** Call before a body's actor is released, which takes its parts with it. */
  forgetBody(id: number): void {
    this.#state.newParts -= this.#binding.px.PxRigidActor_getNbShapes_0(this.#actors.pointers[id]);
  }

  beforeStep(): void {
    this.#state.newParts = 0;
  }
}
