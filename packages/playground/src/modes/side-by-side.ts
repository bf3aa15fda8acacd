import type { BenchScene } from '@anyphys/bench';
import { whyUnsupported } from '@anyphys/bench/internal';
import type { PhysicsScene } from '@anyphys/core';
import { backendNamed, backends } from '../backends.js';
import { type Course, Lane } from '../simulate/lane.js';
import { Timeline } from '../simulate/timeline.js';
import { Pane } from '../ui/pane.js';
import type { Show } from './show.js';

/** The start waits this long for a slow download. An engine that comes later catches up. */
const PATIENCE_MS = 5000;

/** One scene on every backend that can run it, all at the same step. */
export class SideBySide implements Show {
  readonly description: string;
  readonly timeline = new Timeline();
  readonly absences: string[];
  readonly placeholder = 'No backend can run this scene.';
  panes: Pane[];
  #lanes: Lane[];
  #waitUntil = performance.now() + PATIENCE_MS;
  readonly #haveRun = new Set<Lane>();

  constructor(source: BenchScene, hasScript: boolean) {
    const course: Course = { source, hasScript, timeline: this.timeline };
    const able = backends.filter((backend) => !whyUnsupported(backend, source));
    const choices = able.map(({ name }) => name);
    this.description = source.description;
    this.absences = backends.flatMap((backend) => whyUnsupported(backend, source) ?? []);
    this.#lanes = able.map((backend) => {
      const pane = new Pane({ choices, onChoose: (name) => lane.switchTo(backendNamed(name)) });
      const lane: Lane = new Lane(course, backend, pane);
      return lane;
    });
    this.panes = this.#lanes.map(({ pane }) => pane);
  }

  get timestep(): number {
    return this.#lanes.find(({ simulation }) => simulation)?.simulation?.scene.timestep ?? 1 / 60;
  }

  tick(seconds: number): void {
    const isPatient = performance.now() < this.#waitUntil;
    const mustWait = this.#lanes.some((lane) => lane.isBehind && (lane.simulation || isPatient));
    const running = this.#lanes.filter(({ simulation }) => simulation);
    if (!mustWait && running.length > 0) this.timeline.run(seconds / this.timestep);
    for (const lane of running) this.#haveRun.add(lane);
    this.#dropUnsupported();
    void this.#workInTurn();
  }

  reset(): void {
    this.timeline.reset();
    this.#waitUntil = performance.now() + PATIENCE_MS;
    for (const lane of this.#lanes) lane.restart();
  }

  sceneIn(pane: Pane): PhysicsScene | undefined {
    return this.#lanes.find((lane) => lane.pane === pane)?.simulation?.scene;
  }

  close(): void {
    for (const lane of this.#lanes.splice(0)) lane.close();
  }

  /** In turn, so that no lane's steps fall inside another's timing. One that waits on something holds up nobody. */
  async #workInTurn(): Promise<void> {
    for (const lane of this.#lanes) await Promise.race([lane.work(), nextTask()]);
  }

  /** What a file or module needs shows only when it is built. */
  #dropUnsupported(): void {
    const lane = this.#lanes.find((each) => each.failure?.isUnsupported && !this.#haveRun.has(each));
    if (!lane?.failure) return;
    const { message } = lane.failure;
    this.absences.push(message.includes(lane.backend.name) ? message : `${lane.backend.name}: ${message}`);
    this.#lanes = this.#lanes.filter((each) => each !== lane);
    this.panes = this.#lanes.map(({ pane }) => pane);
  }
}

function nextTask(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve));
}
