import type { BenchScene } from '@anyphys/bench';
import type { PhysicsAPI } from '@anyphys/core';
import { messageOf } from '../errors.js';
import type { Pane } from '../ui/pane.js';
import { Simulation } from './simulation.js';
import type { Timeline } from './timeline.js';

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
  #wantedBackend: PhysicsAPI | undefined;
  #mustRestart = true;
  #work: Promise<void> | undefined;
  #isClosed = false;

  constructor(setup: RunSetup, backend: PhysicsAPI, pane: Pane) {
    this.#setup = setup;
    this.backend = backend;
    this.pane = pane;
    pane.setBackend(backend.name);
  }

  /** Whether it is still on its way to the timeline's step. */
  get isBehind(): boolean {
    return this.#mustRestart || (!this.failure && this.simulation?.step !== this.#setup.timeline.step);
  }

  restart(): void {
    this.#mustRestart = true;
  }

  /** The scene runs on while the engine downloads. */
  async switchTo(backend: PhysicsAPI): Promise<void> {
    this.pane.setNotice(`Loading ${backend.name}…`);
    try {
      if (this.simulation) await backend.preload();
      this.#wantedBackend = backend;
    } catch (error) {
      this.#showSwitchError(backend, error);
    }
  }

  /** Does a slice of what is due, unless the last slice is still waiting on something. Never rejects. */
  work(): Promise<void> {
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
    if (this.#wantedBackend) await this.#switch(this.#wantedBackend);
    if (this.simulation && this.simulation.step > timeline.step) {
      this.#mustRestart ||= !this.simulation.rewind(timeline.step);
    }
    if (this.#mustRestart) await this.#open();
    const { simulation, pane } = this;
    if (!simulation || this.#isClosed) return;
    pane.graph.rewind(simulation.step);
    const deadline = performance.now() + SLICE_MS;
    while (simulation.step < timeline.step && performance.now() < deadline) {
      pane.graph.add(await simulation.advance(timeline.inputAt(simulation.step)));
    }
    if (this.#isClosed) return;
    pane.show(simulation.capture());
    if (simulation.warning) pane.setNotice(simulation.warning);
    simulation.warning = undefined;
  }

  async #open(): Promise<void> {
    const { source, hasScript } = this.#setup;
    this.#discard();
    this.#mustRestart = false;
    this.failure = undefined;
    this.pane.setNotice('');
    if (!this.backend.build) this.pane.setStatus('loading', `Loading ${this.backend.name}…`);
    this.simulation = new Simulation(await source.open(this.backend), hasScript);
    this.#showRunning();
  }

  async #switch(backend: PhysicsAPI): Promise<void> {
    this.#wantedBackend = undefined;
    try {
      await this.simulation?.switchBackend(backend);
    } catch (error) {
      return this.#showSwitchError(backend, error);
    }
    this.backend = backend;
    this.#mustRestart ||= !this.simulation;
    this.pane.setNotice('');
    this.pane.graph.clear();
    this.#showRunning();
  }

  #showRunning(): void {
    const { name, engineVersion, build } = this.backend;
    this.pane.setBackend(name, [engineVersion, build?.name].filter(Boolean).join(' · '));
    this.pane.setStatus('running');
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
