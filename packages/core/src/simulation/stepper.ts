import { invalid } from '../base/checks/values.js';
import type { Hash } from '../base/hash.js';
import { addHooks, type HookLists } from '../base/hook-lists.js';
import type { Stateful } from '../base/state/state-registry.js';
import type { Model } from '../model/model.js';
import type { Observer } from '../model/observers.js';
import type { Phase } from '../model/public/handles.js';
import type { System } from '../model/system.js';
import type { NanRecovery } from '../services/engine/nan-recovery.js';
import type { PoseReadback } from '../services/engine/pose-readback.js';
import { type Dispatcher, PHASES } from '../services/events/dispatcher.js';
import type { Warnings } from '../services/events/warnings.js';

export type AddOnHook = 'beforeStep' | 'beforeSolve' | 'afterSolve' | 'afterStep' | 'afterRestore';

/** All that the core knows of add-ons. They run after the listeners that lead up to a solve, and before those after it. */
export interface AddOnHooks {
  run(hook: AddOnHook, dt: number): void;
  hash(hash: Hash): void;
}

/** Runs the five phases of each step. Any listener may dispose the scene, so each stage checks for that first. */
export class Stepper {
  addOns: AddOnHooks | undefined;
  readonly #hooks: HookLists<System, Exclude<keyof System, keyof (Observer & Stateful)>> = {
    beginFrame: [],
    skipFrame: [],
    beginStep: [],
    beforeSolve: [],
    afterSolve: [],
    skipSolve: [],
    deliver: [],
    endStep: [],
  };
  readonly #model: Model;
  readonly #events: Dispatcher;
  readonly #warnings: Warnings;
  readonly #readback: PoseReadback;
  readonly #recovery: NanRecovery;
  /** Whether one of this class's calls is on the stack. */
  #running = false;
  /** An index into `PHASES`. Above 0 between a host's `runPhase` calls. */
  #nextPhase = 0;
  #dt = 0;
  #stepsLeft = 0;

  constructor(model: Model, events: Dispatcher, warnings: Warnings, readback: PoseReadback, recovery: NanRecovery) {
    this.#model = model;
    this.#events = events;
    this.#warnings = warnings;
    this.#readback = readback;
    this.#recovery = recovery;
  }

  add(system: System, first: boolean): void {
    addHooks(this.#hooks, system, first);
  }

  get #isStepping(): boolean {
    return this.#running || this.#nextPhase > 0;
  }

  refuseMidStep(call: string): void {
    this.#model.check();
    if (this.#isStepping) invalid(call, 'cannot be called during a step: call it after the step');
  }

  /** Ends a call that may have raised a warning. Within a step, a listener's error waits for the step's end. */
  flush(): void {
    this.#warnings.deliver();
    if (!this.#isStepping) this.#events.rethrow();
  }

  step(dt: number): void {
    this.refuseMidStep('step');
    this.runFrame(1, dt, 1, undefined);
  }

  /** `alpha` is how far through the last step to draw. `elapsed` is as in `System.beginFrame`. */
  runFrame(steps: number, dt: number, alpha: number, elapsed: number | undefined): void {
    this.#running = true;
    try {
      this.#beginFrame(steps, dt, elapsed);
      for (let i = 0; i < steps * PHASES.length && !this.#model.isHalted; i++) this.#runNextPhase();
      this.#warnings.deliver();
      this.interpolate(alpha);
    } finally {
      this.#running = false;
    }
    this.#throwErrors();
  }

  skipFrame(): void {
    callAll(this.#hooks.skipFrame);
  }

  runPhase(phase: Phase, dt: number): void {
    if (this.#running) this.refuseMidStep('runPhase');
    const due = PHASES[this.#nextPhase];
    if (phase !== due) invalid('phase', `is '${phase}', but '${due}' is next: run all five in order`);
    this.#running = true;
    try {
      if (this.#nextPhase === 0) this.#beginFrame(1, dt, undefined);
      this.#runNextPhase();
    } finally {
      this.#running = false;
    }
    if (this.#nextPhase === 0 || this.#model.isHalted) this.#throwErrors();
  }

  interpolate(alpha: number): void {
    const { motion } = this.#model;
    motion.alpha = alpha;
    this.#events.emit('interpolate', motion.interpolation ? alpha : 1);
  }

  #beginFrame(steps: number, dt: number, elapsed: number | undefined): void {
    this.#dt = dt;
    this.#stepsLeft = steps;
    callAll(this.#hooks.beginFrame, steps, elapsed);
  }

  #throwErrors(): void {
    if (this.#model.fault) throw this.#model.fault;
    this.#events.rethrow();
  }

  #runNextPhase(): void {
    const model = this.#model;
    const phase = PHASES[this.#nextPhase];
    model.stage = 'step';
    const { deliver } = this.#hooks;
    if (phase === 'validation') for (let i = 0; i < deliver.length && !model.isHalted; i++) deliver[i]();
    this.#events.emit(phase, this.#dt);
    if (phase === 'physics') this.#simulate();
    this.#nextPhase = (this.#nextPhase + 1) % PHASES.length;
    if (this.#nextPhase > 0) return;
    model.stage = 'idle';
    callAll(this.#hooks.endStep);
  }

  #simulate(): void {
    const model = this.#model;
    this.addOns?.run('beforeStep', this.#dt);
    model.motion.beginStep();
    model.splits = 1;
    callAll(this.#hooks.beginStep, this.#dt, this.#stepsLeft);
    const solves = model.settings.substeps * model.splits;
    const dt = this.#dt / solves;
    this.#stepsLeft--;
    for (model.solvesLeft = solves; model.solvesLeft > 0; ) {
      model.stage = 'solve';
      this.#events.emit('beforeSolve', dt);
      this.addOns?.run('beforeSolve', dt);
      if (model.isHalted) return;
      model.solvesLeft--;
      this.#solve(dt);
      model.stage = 'step';
      this.#warnings.deliver();
      this.addOns?.run('afterSolve', dt);
      this.#events.emit('afterSolve', dt);
    }
    model.state.stepCount++;
    this.addOns?.run('afterStep', this.#dt);
  }

  #solve(dt: number): void {
    if (this.#model.inert) {
      callAll(this.#hooks.skipSolve, dt);
      return;
    }
    callAll(this.#hooks.beforeSolve, dt);
    this.#readback.solve(dt);
    this.#recovery.checkPoses(this.#readback.suspects);
    callAll(this.#hooks.afterSolve, dt);
    this.#readback.readVelocities();
  }
}

/** By index, since code that runs once a frame may stay unoptimised, and then `for…of` makes garbage. */
function callAll<A, B>(hooks: readonly ((a: A, b: B) => void)[], a?: A, b?: B): void {
  for (let i = 0; i < hooks.length; i++) hooks[i](a as A, b as B);
}
