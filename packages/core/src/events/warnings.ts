import { WARNED } from '../bodies/motion-store.js';
import type { BodyRecord } from '../bodies/record.js';
import type { World } from '../scene/world.js';
import type { SceneEvents } from './types.js';

type Warning = SceneEvents['warning'];

/** Queues warnings until the call that caused them is complete, since a listener may change anything. */
export class Warnings {
  readonly #world: World;
  readonly #queue: Warning[] = [];
  readonly #printed = new Set<string>();

  constructor(world: World) {
    this.#world = world;
  }

  /** Once for each body. */
  speedClamped({ slot, id, handle }: BodyRecord): void {
    const { motion, backend } = this.#world;
    if (motion.has(slot, WARNED)) return;
    motion.setFlag(slot, WARNED, true);
    const { maxLinearSpeed, maxAngularSpeed } = backend.capabilities;
    const limits = `${+maxLinearSpeed.toPrecision(4)} m/s and ${+maxAngularSpeed.toPrecision(4)} rad/s`;
    const message = `body ${id} was held to ${backend.name}'s limits of ${limits}: check unitsPerMeter`;
    this.#queue.push({ code: 'speed-clamped', message, body: handle });
  }

  timeDropped(seconds: number): void {
    const message = `update dropped ${seconds.toFixed(3)} s that did not fit in maxStepsPerUpdate`;
    this.#queue.push({ code: 'time-dropped', message });
  }

  deliver(): void {
    const { events } = this.#world;
    for (let warning = this.#queue.shift(); warning; warning = this.#queue.shift()) {
      if (events.scene.has('warning')) {
        events.emit('warning', warning);
      } else if (!this.#printed.has(warning.code)) {
        this.#printed.add(warning.code);
        console.warn(`anyphys: ${warning.message}`);
      }
    }
  }
}
