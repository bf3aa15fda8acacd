import { PhysicsError } from '@anyphys/core';
import {
  COMBINE_MODES,
  type DriverSettings,
  type PartDef,
  type StateRegistry,
  storedFriction,
} from '@anyphys/core/driver';
import type { Calls, Pointer } from './binding.js';

/** PhysX numbers its materials with 16 bits. */
const MAX_MATERIALS = 65_000;
/** How many unused materials may wait to be released, beyond one for each that is in use. */
const SPARE_MATERIALS = 64;

/** Parts with the same friction and restitution share a material. */
export class Materials {
  readonly #px: Calls;
  readonly #physics: Pointer;
  readonly #settings: DriverSettings;
  readonly #state = {
    /** By friction and restitution. */
    materials: new Map<string, Pointer>(),
    /** How many materials there may be before the unused ones are released. */
    budget: 0,
  };

  constructor(state: StateRegistry, px: Calls, physics: Pointer, settings: DriverSettings) {
    state.register(this.#state);
    this.#px = px;
    this.#physics = physics;
    this.#settings = settings;
  }

  /** Makes sure that `find` has room for these parts. It may release any material that no shape uses. */
  reserve(parts: readonly PartDef[]): void {
    const px = this.#px;
    const { materials } = this.#state;
    if (materials.size + parts.length <= this.#state.budget) return;
    for (const [key, material] of materials) {
      if (px.PxRefCounted_getReferenceCount_0(material) > 1) continue;
      px.PxBase_release_0(material);
      materials.delete(key);
    }
    const missing = new Set(parts.map(keyOf).filter((key) => !materials.has(key)));
    if (materials.size + missing.size > MAX_MATERIALS) {
      throw new PhysicsError(
        'capacity',
        `A PhysX scene can have ${MAX_MATERIALS} different pairs of friction and restitution. Round them to share some.`,
      );
    }
    this.#state.budget = Math.min(2 * materials.size + SPARE_MATERIALS, MAX_MATERIALS);
  }

  find(part: PartDef): Pointer {
    const px = this.#px;
    const settings = this.#settings;
    const key = keyOf(part);
    let material = this.#state.materials.get(key);
    if (!material) {
      const friction = storedFriction(part.material.friction, settings);
      material = px.PxPhysics_createMaterial_3(this.#physics, friction, friction, part.material.restitution);
      px.PxMaterial_setFrictionCombineMode_1(material, COMBINE_MODES[settings.frictionCombine]);
      px.PxMaterial_setRestitutionCombineMode_1(material, COMBINE_MODES[settings.restitutionCombine]);
      this.#state.materials.set(key, material);
    }
    return material;
  }
}

function keyOf({ material: { friction, restitution } }: PartDef): string {
  return `${friction} ${restitution}`;
}
