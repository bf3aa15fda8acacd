import type { BodyRecord, Model } from '@anyphys/core/internal';
import { Track } from './track.js';

/** The last steps of one scene. Its work in a step follows the bodies that changed within them. */
export class Recording {
  oldest = 0;
  newest = 0;
  /** The tracks that are not the same at every step. The scene's own trees can answer for the rest. */
  readonly changing: Track[] = [];
  readonly #model: Model;
  /** By step modulo the length: a number for each step that was ever taken, which tells a replay from the first run. */
  readonly #serials: number[];
  #tracks = new WeakMap<BodyRecord, Track>();

  constructor(model: Model, steps: number, serial: number) {
    this.#model = model;
    this.#serials = new Array(steps + 1).fill(-1);
    this.#restart(serial);
  }

  trackOf(body: BodyRecord): Track {
    let track = this.#tracks.get(body);
    if (!track) {
      track = new Track(body);
      this.#tracks.set(body, track);
    }
    return track;
  }

  noteChange(body: BodyRecord): void {
    const track = this.trackOf(body);
    track.changedAt = this.newest + 1;
    if (track.isChanging) return;
    track.resize(this.#serials.length);
    this.changing.push(track);
  }

  noteMoves(): void {
    const { bodies, motion } = this.#model;
    const { slots, size } = motion.state.stepped;
    for (let i = 0; i < size; i++) this.noteChange(bodies.at(slots[i]));
  }

  /** May be called again for the same step. */
  record(serial: number): void {
    const { changing } = this;
    const step = this.#model.state.stepCount;
    this.newest = step;
    this.oldest = Math.max(this.oldest, step + 1 - this.#serials.length);
    this.#serials[step % this.#serials.length] = serial;
    let kept = 0;
    for (let i = 0; i < changing.length; i++) {
      const track = changing[i];
      track.record(step);
      if (track.changedAt > this.oldest) changing[kept++] = track;
      else track.resize(1);
    }
    changing.length = kept;
  }

  /** Keeps the steps that led to the restored one, if it has them. */
  rewind(serial: number): void {
    const step = this.#model.state.stepCount;
    const isKnown = step >= this.oldest && step <= this.newest && this.#serials[step % this.#serials.length] === serial;
    if (isKnown) this.newest = step;
    else this.#restart(serial);
  }

  #restart(serial: number): void {
    const step = this.#model.state.stepCount;
    this.oldest = this.newest = step;
    this.#serials[step % this.#serials.length] = serial;
    this.#tracks = new WeakMap();
    this.changing.length = 0;
    for (const body of this.#model.bodies.all()) this.trackOf(body).record(step);
  }
}
