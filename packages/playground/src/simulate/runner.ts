import type { BenchScene } from '@anyphys/bench';
import type { PhysicsAPI } from '@anyphys/core';
import { messageOf } from '../errors.js';
import type { Pane } from '../ui/pane.js';
import { Simulation } from './simulation.js';
import type { Switch, Timeline } from './timeline.js';

/** How long a runner that is behind may work before the page is drawn again. */
const SLICE_MS = 25;

export interface RunSetup {
  readonly source: BenchScene;
  readonly hasScript: boolean;
  readonly timeline: Timeline;
}

/** Keeps one pane's simulation at the timeline's step, through loading, rewinding, switching and failing. */
export class Runner {
  readonly pane: Pane;
  backend: PhysicsAPI;
  simulation: Simulation | undefined;
  /** Why it stopped. Reset, or choosing an engine, tries again. */
  failure: { message: string; isUnsupported: boolean } | undefined;
  readonly #setup: RunSetup;
  /** The engine at step 0. Going back past a switch plays the run again from there, so the past stays as it was shown. */
  #firstBackend: PhysicsAPI;
  /** The timeline's switches that this simulation has been through. */
  readonly #switched = new Set<Switch>();
  #mustRestart = true;
  #work: Promise<void> | undefined;
  #isClosed = false;

  constructor(setup: RunSetup, backend: PhysicsAPI, pane: Pane) {
    this.#setup = setup;
    this.backend = this.#firstBackend = backend;
    this.pane = pane;
    pane.setBackend(backend.name);
  }

  /** Whether it is still on its way to the timeline's step. */
  get isBehind(): boolean {
    return this.#mustRestart || (!this.failure && this.simulation?.step !== this.#setup.timeline.step);
  }

  /** From step 0, on the engine that it has now. */
  restart(): void {
    this.#firstBackend = this.backend;
    this.#mustRestart = true;
  }

  /** The scene runs on while the engine downloads. */
  async switchTo(backend: PhysicsAPI): Promise<void> {
    const { timeline } = this.#setup;
    const { pane } = this;
    pane.setNotice(`Loading ${backend.name}…`);
    try {
      if (this.simulation) await backend.preload();
    } catch (error) {
      return this.#showSwitchError(backend, error);
    }
    const { step } = timeline;
    const others = timeline.switches.filter((each) => each.pane !== pane || (this.simulation && each.step <= step));
    timeline.switches = this.simulation ? [...others, { pane, step, backend }] : others;
    if (this.simulation) return;
    this.#firstBackend = backend;
    this.#mustRestart = true;
  }

  /** Does a slice of what is due, unless the last slice is still waiting on something. Never rejects. */
  work(): Promise<void> {
    if (this.#isClosed) return Promise.resolve();
    this.#work ??= this.#catchUp()
      .catch((error) => this.#fail(error))
      .finally(() => {
        this.#work = undefined;
        if (this.#isClosed) this.#discard();
      });
    return this.#work;
  }

  close(): void {
    this.#isClosed = true;
    if (!this.#work) this.#discard();
  }

  async #catchUp(): Promise<void> {
    const { timeline } = this.#setup;
    if (this.simulation && this.simulation.step > timeline.step) {
      this.#mustRestart ||= !this.simulation.rewind(timeline.step);
    }
    if (this.#mustRestart) await this.#open();
    const { simulation, pane } = this;
    if (!simulation || this.#isClosed) return;
    pane.graph.rewind(simulation.step);
    const deadline = performance.now() + SLICE_MS;
    for (;;) {
      for (const due of timeline.switches) {
        if (due.pane === pane && due.step === simulation.step && !this.#switched.has(due)) await this.#switch(due);
      }
      if (simulation.step >= timeline.step || performance.now() > deadline) break;
      pane.graph.add(await simulation.advance(timeline.inputAt(simulation.step)));
    }
    if (this.#isClosed) return;
    pane.show(simulation.capture(), simulation.step, timeline.step);
    if (simulation.warning) pane.setNotice(simulation.warning);
    simulation.warning = undefined;
  }

  async #open(): Promise<void> {
    const { source, hasScript } = this.#setup;
    this.#discard();
    this.#mustRestart = false;
    this.failure = undefined;
    this.backend = this.#firstBackend;
    this.#switched.clear();
    this.pane.setBackend(this.backend.name);
    this.pane.setNotice('');
    if (!this.backend.build) this.pane.setStatus('loading', `Loading ${this.backend.name}…`);
    this.simulation = new Simulation(await source.open(this.backend), hasScript);
    this.#showRunning();
  }

  async #switch(due: Switch): Promise<void> {
    const { timeline } = this.#setup;
    const { backend } = due;
    this.#switched.add(due);
    try {
      await this.simulation?.switchBackend(backend);
    } catch (error) {
      timeline.switches = timeline.switches.filter((each) => each !== due);
      return this.#showSwitchError(backend, error);
    }
    this.backend = backend;
    this.pane.setNotice('');
    this.pane.graph.clear();
    this.#showRunning();
  }

  #showRunning(): void {
    const { name, engineVersion, build } = this.backend;
    this.pane.setBackend(name, [engineVersion, build?.name].filter(Boolean).join(' · '));
    this.pane.setStatus('running');
    void this.pane.listEngines();
  }

  #showSwitchError(backend: PhysicsAPI, error: unknown): void {
    this.pane.setNotice(`Cannot switch to ${backend.name}: ${messageOf(error)}`);
    if (this.simulation) this.#showRunning();
  }

  #fail(error: unknown): void {
    const { code } = Object(error);
    const what = code === 'load-failed' ? 'failed to load' : this.simulation ? 'stopped' : 'cannot build this scene';
    this.failure = { message: messageOf(error), isUnsupported: code === 'unsupported' && !this.simulation };
    this.pane.setStatus('failed', `${this.backend.name} ${what}`, this.failure.message);
    this.#discard();
  }

  #discard(): void {
    this.simulation?.scene.dispose();
    this.simulation = undefined;
  }
}
