import type { Pull } from './pull.js';

/** After a slow frame, time beyond this many steps is dropped: the scene runs slower, and the page stays usable. */
const MOST_STEPS_PER_FRAME = 4;

/** The step that every pane should be at, and the drags that led there. */
export class Timeline {
  step = 0;
  /** The furthest step reached. Going on from an earlier one discards the rest. */
  end = 0;
  paused = false;
  /** The drag under way. */
  pull: Pull | undefined;
  readonly #pulls = new Map<number, Pull>();
  #owedSteps = 0;

  pullAt(step: number): Pull | undefined {
    return this.#pulls.get(step);
  }

  /** Lets time pass, measured in steps. */
  run(steps: number): void {
    if (this.paused) return;
    this.#owedSteps = Math.min(this.#owedSteps + steps, MOST_STEPS_PER_FRAME);
    for (; this.#owedSteps >= 1; this.#owedSteps--) this.advance();
  }

  advance(): void {
    for (let step = this.step; step < this.end; step++) this.#pulls.delete(step);
    if (this.pull) this.#pulls.set(this.step, this.pull);
    this.end = ++this.step;
  }

  seek(step: number): void {
    this.paused = true;
    this.step = Math.max(0, Math.min(this.end, Math.round(step)));
  }

  reset(): void {
    this.step = this.end = 0;
    this.#pulls.clear();
  }
}
