import { StateContainer } from './copy-state.js';

/** Hands out the small whole numbers that index arrays, and takes them back. */
export class IdPool extends StateContainer {
  /** One more than the highest id ever given. */
  end = 0;
  readonly free: number[] = [];

  take(): number {
    return this.free.pop() ?? this.end++;
  }

  release(id: number): void {
    this.free.push(id);
  }
}
