import { type DriverHost, type DriverSettings, hasDefaultCombineRules, type PartDef } from '@anyphys/core/driver';
import { SHAPE_MATERIAL, SHAPE_MATERIAL_ID, WORLD_MIXERS } from './layout.js';
import type { World } from './world.js';

/**
 * Box2D combines materials by itself until some part needs another rule. From then on it calls back for every pair in
 * each step. A material id is the part's id times two, plus one if the host must be asked.
 */
export class Materials {
  readonly #world: World;
  readonly #asksForAll: boolean;

  constructor(world: World, settings: DriverSettings, host: DriverHost) {
    const { callbacks } = world.instance;
    this.#world = world;
    this.#asksForAll = !hasDefaultCombineRules(settings);
    callbacks.friction = (a, idA, b, idB) =>
      (idA | idB) & 1 ? host.combineMaterials(idA >> 1, idB >> 1).friction : Math.sqrt(Math.fround(a * b));
    callbacks.restitution = (a, idA, b, idB) =>
      (idA | idB) & 1 ? host.combineMaterials(idA >> 1, idB >> 1).restitution : Math.max(a, b);
  }

  assign(shape: number, { id, material }: PartDef): void {
    const { floats, ints, pointers } = this.#world.instance;
    const asks = material.ask || this.#asksForAll;
    floats[shape + SHAPE_MATERIAL] = material.friction;
    floats[shape + SHAPE_MATERIAL + 1] = material.restitution;
    ints[shape + SHAPE_MATERIAL_ID] = 2 * id + Number(asks);
    if (!asks) return;
    ints[this.#world.start + WORLD_MIXERS] = pointers.friction;
    ints[this.#world.start + WORLD_MIXERS + 1] = pointers.restitution;
  }
}
