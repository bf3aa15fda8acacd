import { HeapImage, type Rollback, type SavedState } from '@anyphys/core/driver';
import type { Instance } from './instance.js';
import type { Joints } from './joints.js';
import { STACK_SIZE, STATIC_END } from './layout.js';
import { Tables } from './tables.js';

interface State extends SavedState {
  readonly image: HeapImage;
  readonly tables: Tables;
}

/** The instance holds one world and nothing else, so a copy of its memory is the whole simulation. */
export function heapRollback({ memory, gauge }: Instance, live: Tables, joints: Joints): Rollback<State> {
  return {
    save(reuse) {
      const { image, tables } = reuse ?? { image: new HeapImage(), tables: new Tables() };
      image.save(memory, [
        [0, STATIC_END],
        [STACK_SIZE, gauge.top()],
      ]);
      tables.copy(live);
      return { image, tables, byteLength: image.byteLength };
    },
    restore({ image, tables }) {
      image.restore(memory);
      live.copy(tables);
      joints.reindex();
    },
  };
}
