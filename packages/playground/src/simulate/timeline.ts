import type { Controls } from '@anyphys/bench';
import type { PhysicsAPI } from '@anyphys/core';
import type { Drag } from './drag.js';
import type { Shot } from './shot.js';

/** What the user did during one step. */
export interface Input {
  readonly drag?: Drag;
  readonly controls?: Controls;
  readonly shot?: Shot;
}

/** A pane's change of engine, made once it had taken `step` steps. */
export interface Switch {
  readonly pane: object;
  readonly step: number;
  readonly backend: PhysicsAPI;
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
  /** A ball to throw in the next step. */
  shot: Shot | undefined;
  /** In the order that they were made. */
  switches: readonly Switch[] = [];
  readonly #inputs = new Map<number, Input>();
  #accumulator = 0;

  /** Whether the user is doing anything that would make the next step a new one. */
  get hasInput(): boolean {
    return Boolean(this.drag || this.controls || this.shot);
  }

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
    if (this.step < this.end) this.switches = this.switches.filter(({ step }) => step <= this.step);
    if (this.hasInput) this.#inputs.set(this.step, { drag: this.drag, controls: this.controls, shot: this.shot });
    this.shot = undefined;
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
    this.drag = this.shot = undefined;
    this.switches = [];
    this.#inputs.clear();
  }
}
