import { PhysicsError } from '@anyphys/core';
import type { PartDef } from '@anyphys/core/driver';
import type { Pointer } from './binding.js';
import type { Context } from './context.js';

/** PhysX numbers its materials with 16 bits. */
const MAX_MATERIALS = 65_000;
/** How many unused materials may wait to be released, beyond one for each that is in use. */
const SPARE_MATERIALS = 64;

/** PhysX has no geometric mean, but √(ab) is the product of the roots. */
const COMBINE_MODES = { average: 0, min: 1, multiply: 2, geometric: 2, max: 3 };

/** Makes sure that `findMaterial` has room for these parts. It may release any material that no shape uses. */
export function reserveMaterials({ px, tables }: Context, parts: readonly PartDef[]): void {
  const { materials } = tables;
  if (materials.size + parts.length <= tables.materialBudget) return;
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
  tables.materialBudget = Math.min(2 * materials.size + SPARE_MATERIALS, MAX_MATERIALS);
}

/** Parts with the same friction and restitution share a material. */
export function findMaterial({ px, physics, settings, tables }: Context, part: PartDef): Pointer {
  const key = keyOf(part);
  let material = tables.materials.get(key);
  if (!material) {
    const friction = settings.frictionCombine === 'geometric' ? Math.sqrt(part.friction) : part.friction;
    material = px.PxPhysics_createMaterial_3(physics, friction, friction, part.restitution);
    px.PxMaterial_setFrictionCombineMode_1(material, COMBINE_MODES[settings.frictionCombine]);
    px.PxMaterial_setRestitutionCombineMode_1(material, COMBINE_MODES[settings.restitutionCombine]);
    tables.materials.set(key, material);
  }
  return material;
}

function keyOf({ friction, restitution }: PartDef): string {
  return `${friction} ${restitution}`;
}
