import type { DriverSettings, PartDef, ShapeDef, ShapeTable, StateRegistry } from '@anyphys/core/driver';
import { buildShape, bytesToBuild, readHeightsByRow } from './geometry.js';
import type { Instance, Pointer } from './instance.js';

const COMBINE_MODES = { geometric: 0, min: 1, max: 2, average: 3, multiply: 4 };

/**
 * Havok keeps the material and the filter bits in the shape. So a geometry is built once for each mix of those that is
 * in use, and the last one to fall out of use is kept, to be given the next mix.
 */
export class Shapes implements ShapeTable {
  readonly #instance: Instance;
  readonly #modes: readonly number[];
  readonly #state = {
    byMix: new Map<string, Pointer>(),
    users: new Map<Pointer, number>(),
    /** By `spareOf`, or 0. */
    spares: [] as Pointer[],
  };

  constructor(state: StateRegistry, instance: Instance, { frictionCombine, restitutionCombine }: DriverSettings) {
    state.register(this.#state);
    this.#instance = instance;
    readHeightsByRow(instance);
    this.#modes = [COMBINE_MODES[frictionCombine], COMBINE_MODES[restitutionCombine]];
  }

  add({ id, geometry }: ShapeDef): void {
    const { spares } = this.#state;
    this.#instance.reserve(bytesToBuild(geometry));
    spares[2 * id] = geometry.type === 'box' ? 0 : buildShape(this.#instance, geometry, false);
    spares[2 * id + 1] = 0;
  }

  remove({ id }: ShapeDef): void {
    this.#setSpare(2 * id, 0);
    this.#setSpare(2 * id + 1, 0);
  }

  acquire(part: PartDef, isDynamic: boolean): Pointer {
    const { byMix, users } = this.#state;
    const mix = mixOf(part, isDynamic);
    const shape = byMix.get(mix) ?? this.#make(part, isDynamic);
    byMix.set(mix, shape);
    users.set(shape, (users.get(shape) ?? 0) + 1);
    return shape;
  }

  release(part: PartDef, isDynamic: boolean): void {
    const { byMix, users } = this.#state;
    const mix = mixOf(part, isDynamic);
    const shape = byMix.get(mix) as Pointer;
    const left = (users.get(shape) as number) - 1;
    users.set(shape, left);
    if (left > 0) return;
    users.delete(shape);
    byMix.delete(mix);
    this.#setSpare(spareOf(part, isDynamic), shape);
  }

  /**
   * The categories of what is not dynamic go in the upper 16 bits, which only dynamic bodies accept. Havok would
   * otherwise find the contacts between kinematic and static bodies, only to drop them.
   */
  setFilter(shape: Pointer, categoryBits: number, maskBits: number, isDynamic: boolean): void {
    const instance = this.#instance;
    const bits = instance.slot(0);
    instance.u32[bits >> 2] = isDynamic ? categoryBits : categoryBits << 16;
    instance.u32[(bits >> 2) + 1] = isDynamic ? maskBits | (maskBits << 16) : maskBits;
    instance.hk.HP_Shape_SetFilterInfo(BigInt(shape), bits);
  }

  #setSpare(place: number, shape: Pointer): void {
    const { spares } = this.#state;
    if (spares[place]) this.#instance.hk.HP_Shape_Release(BigInt(spares[place]));
    spares[place] = shape;
  }

  #make(part: PartDef, isDynamic: boolean): Pointer {
    const instance = this.#instance;
    const { material, filter } = part;
    const place = spareOf(part, isDynamic);
    const shape = this.#state.spares[place] || buildShape(instance, part.shape.geometry, isDynamic);
    this.#state.spares[place] = 0;
    const values = instance.floats([material.friction, material.friction, material.restitution]);
    instance.u32.set(this.#modes, (values >> 2) + 3);
    instance.hk.HP_Shape_SetMaterial(BigInt(shape), values);
    this.setFilter(shape, filter.categoryBits, filter.maskBits, isDynamic);
    return shape;
  }
}

function mixOf({ shape, material, filter }: PartDef, isDynamic: boolean): string {
  return [shape.id, material.friction, material.restitution, filter.categoryBits, filter.maskBits, isDynamic].join();
}

/** A box is built differently for a dynamic body, so each geometry has two places. */
function spareOf({ shape }: PartDef, isDynamic: boolean): number {
  return 2 * shape.id + Number(isDynamic && shape.geometry.type === 'box');
}
