import { HeapImage, type Rollback } from '@anyphys/core/driver';
import { type Context, Tables } from './context.js';

class State {
  readonly heap = new HeapImage();
  readonly tables = new Tables();

  get byteLength(): number {
    return this.heap.byteLength;
  }
}

/** The scene has its instance to itself, so the used part of the memory is the engine's whole state. */
export function heapRollback({ binding, tables }: Context): Rollback<State> {
  return {
    save(state = new State()): State {
      state.heap.save(binding.memory, [[0, binding.gauge.top()]]);
      state.tables.copy(tables);
      return state;
    },
    restore(state): void {
      state.heap.restore(binding.memory);
      tables.copy(state.tables);
    },
  };
}
