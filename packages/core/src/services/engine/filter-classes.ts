import type { Stateful } from '../../base/state/state-registry.js';
import type { PartFilter } from '../../collision/driver/defs.js';
import { type Filter, filtersCollide, sameFilter } from '../../model/filter.js';
import type { LayerTable } from '../../model/layer-manager.js';

interface FilterClass {
  readonly filter: Filter;
  readonly bits: PartFilter;
}

const CLASS_COUNT = 15;
/** Groups can be as many as bodies, so they leave some bits for layers. */
const GROUP_CLASS_COUNT = 8;
/** The sixteenth bit, which every class accepts, is for filters that found no bit of their own. */
const OVERFLOW: PartFilter = { member: 1 << CLASS_COUNT, accepts: 0xffff, ask: true };

/**
 * Fits 32 layers, masks and groups into the 16 bits that engines test natively, by giving each distinct filter a bit.
 * A class accepts every bit that was free when it was made. Both parts must accept, so the newer class decides.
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

  release({ member }: PartFilter): void {
    this.state.uses[31 - Math.clz32(member)]--;
  }

  /** No part may be using any. */
  clear(): void {
    this.objects.classes.length = 0;
  }

  /** Follows a change to the rule between some layers. Parts on those layers must then acquire their bits again. */
  layersChanged(layers: number): void {
    const { classes } = this.objects;
    for (const [index, { filter }] of classes.entries()) if (filter.layer & layers) this.#define(index, filter);
  }

  #assign(filter: Filter): number {
    const { classes } = this.objects;
    const { uses } = this.state;
    const count = filter.group === 0 ? CLASS_COUNT : GROUP_CLASS_COUNT;
    for (let index = 0; index < count; index++) {
      if (uses[index] > 0) continue;
      // A bit that had another owner is no use if a class still rejects it, and should accept this filter.
      const rejected = classes.some(
        (other, i) =>
          i !== index && !(other.bits.accepts & (1 << index)) && filtersCollide(this.#layers, other.filter, filter),
      );
      if (rejected) continue;
      this.#define(index, filter);
      return index;
    }
    return CLASS_COUNT;
  }

  #define(index: number, filter: Filter): void {
    const { classes } = this.objects;
    let accepts = 0xffff;
    for (let i = 0; i < Math.max(classes.length, index + 1); i++) {
      if (!filtersCollide(this.#layers, filter, i === index ? filter : classes[i].filter)) accepts &= ~(1 << i);
    }
    classes[index] = { filter, bits: { member: 1 << index, accepts, ask: false } };
  }
}
