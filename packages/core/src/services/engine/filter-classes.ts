import type { Stateful } from '../../base/state/state-registry.js';
import type { PartFilter } from '../../collision/driver/defs.js';
import { type Filter, filtersCollide, sameFilter } from '../../model/filter.js';
import type { LayerTable } from '../../model/layer-manager.js';

interface FilterClass {
  readonly filter: Filter;
  readonly bits: PartFilter;
}

const CLASS_COUNT = 15;
/** A scene can have a group for each body, so groups may take only this many classes. The rest are kept for layers. */
const GROUP_CLASS_COUNT = 8;
/** For a filter that finds no free class. Every mask has the sixteenth bit, so the host decides all its pairs. */
const OVERFLOW: PartFilter = { categoryBits: 1 << CLASS_COUNT, maskBits: 0xffff, ask: true };

/**
 * Turns colliders' filters into the 16 category bits and 16 mask bits that an engine tests by itself.
 *
 * A filter has 32 layers, a mask and a group, which 16 bits cannot hold. But most scenes have only a few different
 * filters. So each different filter becomes a class, with one category bit of its own, and its mask leaves out the
 * classes that it must not collide with. A mask includes every bit that had no class yet. Since both parts of a pair
 * must accept the other, the newer class's mask settles the pair, and a new class changes no part that already exists.
 * A class that no part uses is free for another filter. When none is free, parts fall back on the host's callback.
 */
export class FilterClasses implements Stateful {
  readonly state = { uses: new Int32Array(CLASS_COUNT + 1) };
  readonly objects = { classes: [] as FilterClass[] };
  readonly #layers: LayerTable;

  constructor(layers: LayerTable) {
    this.#layers = layers;
  }

  acquire(filter: Filter): PartFilter {
    const { classes } = this.objects;
    const { uses } = this.state;
    let index = 0;
    while (index < classes.length && !sameFilter(classes[index].filter, filter)) index++;
    if (index === classes.length) index = this.#assign(filter);
    uses[index]++;
    return index === CLASS_COUNT ? OVERFLOW : classes[index].bits;
  }

  release({ categoryBits }: PartFilter): void {
    this.state.uses[31 - Math.clz32(categoryBits)]--;
  }

  /** No part may be using any. */
  clear(): void {
    this.objects.classes.length = 0;
  }

  /** Follows a change to the rule between some layers. Parts on those layers must then acquire their bits again. */
  refilter(layers: number): void {
    const { classes } = this.objects;
    for (const [index, { filter }] of classes.entries()) if (filter.layer & layers) this.#define(index, filter);
  }

  #assign(filter: Filter): number {
    const { classes } = this.objects;
    const { uses } = this.state;
    const count = filter.group === 0 ? CLASS_COUNT : GROUP_CLASS_COUNT;
    for (let index = 0; index < count; index++) {
      if (uses[index] > 0) continue;
      // Another class's mask may still leave out this bit, for its last filter. That would wrongly block the new one.
      const rejected = classes.some(
        (other, i) =>
          i !== index && !(other.bits.maskBits & (1 << index)) && filtersCollide(this.#layers, other.filter, filter),
      );
      if (rejected) continue;
      this.#define(index, filter);
      return index;
    }
    return CLASS_COUNT;
  }

  #define(index: number, filter: Filter): void {
    const { classes } = this.objects;
    let maskBits = 0xffff;
    for (let i = 0; i < Math.max(classes.length, index + 1); i++) {
      if (!filtersCollide(this.#layers, filter, i === index ? filter : classes[i].filter)) maskBits &= ~(1 << i);
    }
    classes[index] = { filter, bits: { categoryBits: 1 << index, maskBits, ask: false } };
  }
}
