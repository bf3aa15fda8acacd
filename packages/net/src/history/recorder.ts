import { AFFECTS_QUERIES, type BodyRecord, type Simulation, type System } from '@anyphys/core/internal';
import type { Recording } from './recording.js';

const recorders = new WeakMap<Simulation, Recorder>();

/** Feeds all of a scene's recordings, since a system cannot leave a scene. */
export class Recorder implements System {
  readonly isCache = true;
  /** Names the last step. A snapshot keeps it, so a restore can tell which past it returns to. */
  readonly state = { serial: 0 };
  readonly recordings: Recording[] = [];
  #lastSerial = 0;

  static of(simulation: Simulation): Recorder {
    let recorder = recorders.get(simulation);
    if (!recorder) {
      recorder = new Recorder();
      recorders.set(simulation, recorder);
      simulation.addSystems({ history: recorder });
    }
    return recorder;
  }

  added(body: BodyRecord): void {
    const { recordings } = this;
    for (let i = 0; i < recordings.length; i++) recordings[i].noteChange(body);
  }

  willChange(body: BodyRecord, change: number): void {
    this.didChange(body, change);
  }

  didChange(body: BodyRecord, change: number): void {
    if (change & AFFECTS_QUERIES) this.added(body);
  }

  afterSolve(): void {
    const { recordings } = this;
    for (let i = 0; i < recordings.length; i++) recordings[i].noteMoves();
  }

  skipSolve(): void {
    this.afterSolve();
  }

  endStep(): void {
    const { recordings, state } = this;
    state.serial = ++this.#lastSerial;
    for (let i = 0; i < recordings.length; i++) recordings[i].record(state.serial);
  }

  afterRestore(wasSaved: boolean): void {
    if (!wasSaved) this.state.serial = ++this.#lastSerial;
    for (const recording of this.recordings) recording.rewind(this.state.serial);
  }
}
