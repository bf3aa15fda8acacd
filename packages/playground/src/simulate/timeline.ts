import type { Controls } from '@anyphys/bench';
import type { Drag } from './drag.js';

/** What the user did during one step. */
export interface Input {
  readonly drag?: Drag;
  readonly controls?: Controls;
}

/** After a slow frame, time beyond this many steps is dropped: the scene runs slower, and the page stays usable. */
const MAX_STEPS_PER_FRAME = 4;

/** The step that every pane should be at, and the input that led there. */
export class Timeline {
  step = 0;
  /** The furthest step reached. Going on from an earlier one discards the rest. */
  end = 0;
  paused = false;
  /** The drag under way. */
  drag: Drag | undefined;
  /** The keys that are down. */
  controls: Controls | undefined;
  readonly #inputs = new Map<number, Input>();
  #accumulator = 0;

  inputAt(step: number): Input {
    return this.#inputs.get(step) ?? {};
  }

  /** Lets time pass, measured in steps. */
  run(steps: number): void {
    if (this.paused) return;
    this.#accumulator = Math.min(this.#accumulator + steps, MAX_STEPS_PER_FRAME);
    for (; this.#accumulator >= 1; this.#accumulator--) this.advance();
  }

  advance(): void {
    for (let step = this.step; step < this.end; step++) this.#inputs.delete(step);
    if (this.drag || this.controls) this.#inputs.set(this.step, { drag: this.drag, controls: this.controls });
    this.end = ++this.step;
  }

  seek(step: number): void {
    this.paused = true;
    this.step = Math.max(0, Math.min(this.end, Math.round(step)));
  }

  /** Pauses at a step that need not have been reached yet. */
  runTo(step: number): void {
    this.end = Math.max(this.end, step);
    this.seek(step);
  }

  reset(): void {
    this.step = this.end = 0;
    this.#inputs.clear();
  }
}
