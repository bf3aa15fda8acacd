import { HeapImage, type Rollback } from '@anyphys/core/driver';
import type { Heap } from './heap.js';
import { Tables } from './tables.js';

interface State {
  readonly byteLength: number;
  readonly image: HeapImage;
  readonly tables: Tables;
}

/** Copies the memory, which is quicker than Rapier's own snapshot and leaves every address as it was. */
export class HeapRollback implements Rollback<State> {
  readonly #heap: Heap;
  readonly #tables: Tables;

  constructor(heap: Heap, tables: Tables) {
    this.#heap = heap;
    this.#tables = tables;
  }

  save(reuse?: State): State {
    const image = this.#heap.save(reuse?.image ?? new HeapImage());
    return { byteLength: image.byteLength, image, tables: new Tables().copy(this.#tables) };
  }

  restore({ image, tables }: State): void {
    this.#heap.restore(image);
    this.#tables.copy(tables);
  }
}
