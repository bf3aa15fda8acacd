import type { SceneContext } from '../../model/context.js';
import { WARNED_OF_SPEED, WARNED_UNSTABLE } from '../../model/motion-store.js';
import type { SceneEvents } from '../../model/public/handles.js';
import type { BodyRecord } from '../../model/records.js';
import type { Dispatcher } from './dispatcher.js';

type Warning = SceneEvents['warning'];

/** Queues warnings until the call that caused them is complete, since a listener may change anything. */
export class Warnings {
  readonly #context: SceneContext;
  readonly #events: Dispatcher;
  readonly #queue: Warning[] = [];
  readonly #printed = new Set<string>();

  constructor(context: SceneContext, events: Dispatcher) {
    this.#context = context;
    this.#events = events;
  }

  /** Once for each body. */
  clamped({ slot, id, handle }: BodyRecord): void {
    const { motion, backend } = this.#context;
    if (motion.has(slot, WARNED_OF_SPEED)) return;
    motion.set(slot, WARNED_OF_SPEED, true);
    const { maxLinearSpeed, maxAngularSpeed } = backend.capabilities;
    const limits = `${+maxLinearSpeed.toPrecision(4)} m/s and ${+maxAngularSpeed.toPrecision(4)} rad/s`;
    const message = `body ${id} was held to ${backend.name}'s limits of ${limits}: check unitsPerMeter`;
    this.#queue.push({ code: 'speed-clamped', message, body: handle });
  }

  /** Once for each body. */
  unstable({ slot, id, handle }: BodyRecord): void {
    const { motion, backend } = this.#context;
    if (motion.has(slot, WARNED_UNSTABLE)) return;
    motion.set(slot, WARNED_UNSTABLE, true);
    const message = `${backend.name} could not solve body ${id}, so it was stopped: check its joints, mass and inertia`;
    this.#queue.push({ code: 'unstable', message, body: handle });
  }

  timeDropped(seconds: number): void {
    const message = `update dropped ${seconds.toFixed(3)} s that did not fit in maxStepsPerUpdate`;
    this.#queue.push({ code: 'time-dropped', message });
  }

  deliver(): void {
    const events = this.#events;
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
