import type { BenchScene } from '@anyphys/bench';
import { whyUnsupported } from '@anyphys/bench/internal';
import type { PhysicsScene } from '@anyphys/core';
import { backendNamed, backends } from '../backends.js';
import { Runner, type RunSetup } from '../simulate/runner.js';
import { Timeline } from '../simulate/timeline.js';
import { Pane } from '../ui/pane.js';
import type { Mode } from './mode.js';

/** The start waits this long for a slow download. An engine that comes later catches up. */
const LOAD_WAIT_MS = 5000;

/** One scene on every backend that can run it, all at the same step. */
export class SideBySide implements Mode {
  readonly description: string;
  readonly timeline = new Timeline();
  readonly unsupported: string[];
  readonly placeholder = 'No backend can run this scene.';
  panes: Pane[];
  #runners: Runner[];
  #waitUntil = performance.now() + LOAD_WAIT_MS;
  readonly #haveRun = new Set<Runner>();

  constructor(source: BenchScene, hasScript: boolean) {
    const setup: RunSetup = { source, hasScript, timeline: this.timeline };
    const supported = backends.filter((backend) => !whyUnsupported(backend, source));
    const choices = supported.map(({ name }) => name);
    this.description = source.description;
    this.unsupported = backends.flatMap((backend) => whyUnsupported(backend, source) ?? []);
    this.#runners = supported.map((backend) => {
      const pane = new Pane({ choices, onChoose: (name) => runner.switchTo(backendNamed(name)) });
      const runner: Runner = new Runner(setup, backend, pane);
      return runner;
    });
    this.panes = this.#runners.map(({ pane }) => pane);
  }

  get timestep(): number {
    return this.#runners.find(({ simulation }) => simulation)?.simulation?.scene.timestep ?? 1 / 60;
  }

  tick(seconds: number): void {
    const isWaitingForLoads = performance.now() < this.#waitUntil;
    const mustWait = this.#runners.some((runner) => runner.isBehind && (runner.simulation || isWaitingForLoads));
    const running = this.#runners.filter(({ simulation }) => simulation);
    if (!mustWait && running.length > 0) this.timeline.run(seconds / this.timestep);
    for (const runner of running) this.#haveRun.add(runner);
    this.#dropUnsupported();
    void this.#workInTurn();
  }

  reset(): void {
    this.timeline.reset();
    this.#waitUntil = performance.now() + LOAD_WAIT_MS;
    for (const runner of this.#runners) runner.restart();
  }

  sceneIn(pane: Pane): PhysicsScene | undefined {
    return this.#runners.find((runner) => runner.pane === pane)?.simulation?.scene;
  }

  close(): void {
    for (const runner of this.#runners.splice(0)) runner.close();
  }

  /** One at a time, so that no runner's steps fall inside another's timing. One that is awaiting does not block the rest. */
  async #workInTurn(): Promise<void> {
    for (const runner of this.#runners) await Promise.race([runner.work(), nextTask()]);
  }

  /** Whether a backend supports a file or module is known only once the scene is built. */
  #dropUnsupported(): void {
    const runner = this.#runners.find((each) => each.failure?.isUnsupported && !this.#haveRun.has(each));
    if (!runner?.failure) return;
    const { message } = runner.failure;
    this.unsupported.push(message.includes(runner.backend.name) ? message : `${runner.backend.name}: ${message}`);
    this.#runners = this.#runners.filter((each) => each !== runner);
    this.panes = this.#runners.map(({ pane }) => pane);
  }
}

function nextTask(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve));
}
