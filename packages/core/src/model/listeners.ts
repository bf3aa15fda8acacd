import type { SceneEvents } from './public/handles.js';

export type EventType = keyof SceneEvents;

export interface Subscription {
  readonly listener: (value: never) => void;
  active: boolean;
}

/** One scene's or body's listeners. Each list is copied on write, so listeners can be added and removed during an event. */
export class Listeners {
  readonly byType: Partial<Record<EventType, readonly Subscription[]>> = {};

  has(type: EventType): boolean {
    return this.byType[type] !== undefined;
  }

  hasContactListener(): boolean {
    const { contactEnter, contactStay, contactExit, hit } = this.byType;
    return (contactEnter ?? contactStay ?? contactExit ?? hit) !== undefined;
  }

  add(type: EventType, listener: (value: never) => void): Subscription {
    const subscription = { listener, active: true };
    this.byType[type] = [...(this.byType[type] ?? []), subscription];
    return subscription;
  }

  remove(type: EventType, subscription: Subscription): void {
    const rest = this.byType[type]?.filter((other) => other !== subscription);
    subscription.active = false;
    this.byType[type] = rest?.length ? rest : undefined;
  }
}
