import { StateContainer } from './copy-state.js';

/** Hands out the small whole numbers that index arrays, and takes them back. */
export class IdPool extends StateContainer {
  /** One more than the highest id ever given. */
  end = 0;
  /** The ids that have been released, and not taken again. */
  readonly free: number[] = [];

  /** An id that is not in use: a released one, if there is any. */
  take(): number {
    return this.free.pop() ?? this.end++;
  }

  /** Lets `take` give it out again. */
  release(id: number): void {
    this.free.push(id);
  }
}
