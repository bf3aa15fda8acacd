import type { BodyEvents, PhysicsBody, Unsubscribe } from '@anyphys/core';

type BodyListener = (event: BodyEvents[keyof BodyEvents]) => void;

/** A listener on an entity, which is handed to each body that the entity gets. */
export class Subscription {
  readonly #type: keyof BodyEvents;
  readonly #listener: BodyListener;
  /** Disposed bodies stay subscribed: their exit events are still to come, and a restore may bring them back. */
  readonly #stops: Unsubscribe[] = [];

  constructor(type: keyof BodyEvents, listener: BodyListener) {
    this.#type = type;
    this.#listener = listener;
  }

  listenTo(body: PhysicsBody): void {
    this.#stops.push(body.on(this.#type, this.#listener));
  }

  stop(): void {
    for (const stop of this.#stops.splice(0)) stop();
  }
}
