import type { BodyEvents, PhysicsBody, Unsubscribe } from '@anyphys/core';
import { checkFunction } from '@anyphys/core/internal';
import { keysOf } from '../changes.js';
import type { BodyEventProps } from '../props.js';

const EVENTS = {
  onContactEnter: 'contactEnter',
  onContactStay: 'contactStay',
  onContactExit: 'contactExit',
  onHit: 'hit',
  onTriggerEnter: 'triggerEnter',
  onTriggerStay: 'triggerStay',
  onTriggerExit: 'triggerExit',
  onSleep: 'sleep',
  onWake: 'wake',
} as const satisfies Record<keyof BodyEventProps, keyof BodyEvents>;

export const EVENT_KEYS = keysOf(EVENTS);

type BodyEvent = BodyEvents[keyof BodyEvents];

/** Listens to just the events that have a prop, since a contact listener costs time. A new function costs nothing. */
export class Listeners {
  readonly body: PhysicsBody;
  readonly #accepts: ((event: BodyEvent) => boolean) | undefined;
  readonly #stops: Partial<Record<keyof BodyEventProps, Unsubscribe>> = {};
  #props: BodyEventProps = {};

  constructor(body: PhysicsBody, accepts?: (event: BodyEvent) => boolean) {
    this.body = body;
    this.#accepts = accepts;
  }

  update(props: BodyEventProps): void {
    this.#props = props;
    for (const key of EVENT_KEYS) {
      if (props[key]) {
        checkFunction(props[key], key);
        this.#stops[key] ??= this.body.on(EVENTS[key], (event) => {
          if (this.#accepts?.(event) ?? true) this.#props[key]?.(event as never);
        });
      } else if (this.#stops[key]) {
        this.#stops[key]();
        this.#stops[key] = undefined;
      }
    }
  }
}
