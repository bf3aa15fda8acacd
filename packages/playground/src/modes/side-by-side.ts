import type { BenchScene } from '@anyphys/bench';
import { whyUnsupported } from '@anyphys/bench/internal';
import type { PhysicsScene } from '@anyphys/core';
import { backendNamed, backends } from '../backends.js';
import { CameraRig } from '../draw/camera-rig.js';
import { canSwitch } from '../simulate/can-switch.js';
import { Runner, type RunSetup } from '../simulate/runner.js';
import { Timeline } from '../simulate/timeline.js';
import { Pane } from '../ui/pane.js';
import { wantedPanes } from '../ui/pane-picker.js';
import type { Lineup, Mode } from './mode.js';

/** The start waits this long for a slow download. An engine that comes later catches up. */
const LOAD_WAIT_MS = 5000;

/** One scene on several backends, all at the same step and under one camera. */
export class SideBySide implements Mode, Lineup {
  readonly description: string;
  readonly timeline = new Timeline();
  readonly lineup = this;
  readonly unsupported: string[];
  able: readonly string[];
  panes: Pane[] = [];
  readonly #setup: RunSetup;
  readonly #rig = new CameraRig();
  /** By the name of the engine that each was opened for. */
  readonly #runners = new Map<string, Runner>();
  readonly #haveRun = new WeakSet<Runner>();
  #waitUntil = performance.now() + LOAD_WAIT_MS;
  #mustRefit = false;

  constructor(source: BenchScene, hasScript: boolean) {
    this.#setup = { source, hasScript, timeline: this.timeline };
    this.description = source.description;
    this.able = backends.filter((backend) => !whyUnsupported(backend, source)).map(({ name }) => name);
    this.unsupported = backends.flatMap((backend) => whyUnsupported(backend, source) ?? []);
    this.#showWanted();
  }

  get placeholder(): string {
    return this.able.length > 0 ? 'Tick an engine above.' : 'No backend can run this scene.';
  }

  get timestep(): number {
    return [...this.#runners.values()].find(({ simulation }) => simulation)?.simulation?.scene.timestep ?? 1 / 60;
  }

  isShown(name: string): boolean {
    return this.#runners.has(name);
  }

  /** A pane that comes late plays the whole run so far. */
  setShown(name: string, isShown: boolean): void {
    if (isShown === this.isShown(name)) return;
    this.#runners.get(name)?.close();
    if (isShown) this.#runners.set(name, this.#createRunner(name));
    else this.#runners.delete(name);
    this.panes = this.able.flatMap((each) => this.#runners.get(each)?.pane ?? []);
  }

  /** Pauses there, and points the camera at where the bodies are by then. */
  runTo(step: number): void {
    this.timeline.runTo(step);
    this.#mustRefit = true;
  }

  tick(seconds: number): void {
    const runners = [...this.#runners.values()];
    const isWaitingForLoads = performance.now() < this.#waitUntil;
    const mustWait = runners.some((runner) => runner.isBehind && (runner.simulation || isWaitingForLoads));
    const running = runners.filter(({ simulation }) => simulation);
    if (!mustWait && running.length > 0) {
      if (this.#mustRefit && !this.#rig.wasMoved) this.#rig.refit();
      this.#mustRefit = false;
      this.timeline.run(seconds / this.timestep);
    }
    for (const runner of running) this.#haveRun.add(runner);
    this.#dropUnsupported();
    void this.#workInTurn();
  }

  reset(): void {
    this.timeline.reset();
    this.#waitUntil = performance.now() + LOAD_WAIT_MS;
    for (const runner of this.#runners.values()) runner.restart();
  }

  sceneIn(pane: Pane): PhysicsScene | undefined {
    return [...this.#runners.values()].find((runner) => runner.pane === pane)?.simulation?.scene;
  }

  close(): void {
    for (const runner of this.#runners.values()) runner.close();
    this.#runners.clear();
    this.#rig.dispose();
  }

  #showWanted(): void {
    for (const name of wantedPanes(this.able)) this.setShown(name, true);
  }

  #createRunner(name: string): Runner {
    const pane = new Pane(this.#rig, {
      first: name,
      choices: async () => {
        const { able } = this;
        const scene = runner.simulation?.scene;
        const answers = await Promise.all(able.map((each) => !scene || canSwitch(scene, backendNamed(each))));
        return able.filter((_, index) => answers[index]);
      },
      onChoose: (chosen) => runner.switchTo(backendNamed(chosen)),
    });
    const runner: Runner = new Runner(this.#setup, backendNamed(name), pane);
    return runner;
  }

  /** One at a time, so that no runner's steps fall inside another's timing. One that is awaiting does not block the rest. */
  async #workInTurn(): Promise<void> {
    for (const runner of this.#runners.values()) await Promise.race([runner.work(), nextTask()]);
  }

  /** Whether a backend supports a file or module is known only once the scene is built. */
  #dropUnsupported(): void {
    for (const [name, runner] of this.#runners) {
      if (!runner.failure?.isUnsupported || this.#haveRun.has(runner) || runner.backend.name !== name) continue;
      const { message } = runner.failure;
      this.unsupported.push(message.includes(name) ? message : `${name}: ${message}`);
      this.able = this.able.filter((each) => each !== name);
      this.setShown(name, false);
      for (const pane of this.panes) void pane.listEngines();
      if (this.panes.length === 0) this.#showWanted();
    }
  }
}

function nextTask(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve));
}
