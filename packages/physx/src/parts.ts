import { PhysicsError } from '@anyphys/core';
import { type PartDef, type PartTable, Transform } from '@anyphys/core/driver';
import type { Context } from './context.js';
import { setFilter } from './filter.js';
import { USER_DATA } from './layout.js';
import { findMaterial, reserveMaterials } from './materials.js';
import { placeGeometry } from './shapes.js';

/** Without the flag for queries, which the core answers, PhysX keeps no query tree up to date. */
const SIMULATION_ONLY = 1 << 0;
/** Metres. Shapes touch when they are within the sum of their offsets. */
const CONTACT_OFFSET = 0.01;
/** PhysX counts an actor's shapes in 16 bits, and loses them all when that wraps. */
const MAX_PARTS = 65_535;
/** Most of it is taken in the part's first step, for the broad phase and a contact. */
const PART_BYTES = 4096;

const local = new Transform();

export class Parts implements PartTable {
  readonly #context: Context;

  constructor(context: Context) {
    this.#context = context;
  }

  add(part: PartDef): void {
    const { px, tables } = this.#context;
    this.reserve([part], px.PxRigidActor_getNbShapes_0(tables.actors[part.body]));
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
    const { binding, tables } = this.#context;
    binding.reserve(PART_BYTES * (Math.max(tables.newParts, 0) + parts.length));
    reserveMaterials(this.#context, parts);
  }

  /** For a part that is reserved. */
  attach(part: PartDef): void {
    const { binding, px, physics, tables } = this.#context;
    const geometry = tables.geometries[part.shape.id];
    const material = findMaterial(this.#context, part);
    const shape = px.PxPhysics_createShape_4(physics, geometry, material, true, binding.words(SIMULATION_ONLY));
    binding.u32[(shape + USER_DATA) >> 2] = part.id;
    placeGeometry(part.shape.geometry, local.copy(part.pose));
    px.PxShape_setLocalPose_1(shape, binding.pose(local));
    px.PxShape_setContactOffset_1(shape, CONTACT_OFFSET);
    setFilter(this.#context, shape, part);
    px.PxRigidActor_attachShape_1(tables.actors[part.body], shape);
    // The actor now holds the only reference, so the shape goes when it is detached or the actor is released.
    px.PxBase_release_0(shape);
    tables.parts[part.id] = shape;
    tables.newParts++;
  }

  refilter(part: PartDef): void {
    setFilter(this.#context, this.#context.tables.parts[part.id], part);
  }

  remove({ id, body }: PartDef): void {
    const { px, tables } = this.#context;
    px.PxRigidActor_detachShape_2(tables.actors[body], tables.parts[id], false);
    tables.newParts--;
  }
}
