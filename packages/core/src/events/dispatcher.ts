import { checkChoice } from '../base/checks/names.js';
import { checkFunction } from '../base/checks/values.js';
import type { BodyRecord } from '../bodies/record.js';
import type { World } from '../scene/world.js';
import { type EventType, Listeners } from './listeners.js';
import type { Phase, SceneEvents, Unsubscribe } from './types.js';

export const PHASES: readonly Phase[] = ['acquisition', 'control', 'physics', 'validation', 'export'];
const BODY_EVENTS: readonly EventType[] = [
  ...(['contactEnter', 'contactStay', 'contactExit', 'hit'] as const),
  ...(['triggerEnter', 'triggerStay', 'triggerExit', 'sleep', 'wake'] as const),
];
const SCENE_EVENTS: readonly EventType[] = [
  ...BODY_EVENTS,
  ...PHASES,
  ...(['beforeSolve', 'afterSolve', 'jointBreak', 'interpolate', 'restore', 'warning'] as const),
];

/** The only place that calls a game's listeners. It holds what they throw until the scene is whole again. */
export class Dispatcher {
  readonly scene = new Listeners();
  readonly #world: World;
  /** How many listeners of each type there are, on the scene and on its bodies. */
  readonly #counts = new Map<EventType, number>();
  #held: { error: unknown } | undefined;

  constructor(world: World) {
    this.#world = world;
  }

  isHeard(type: EventType): boolean {
    return (this.#counts.get(type) ?? 0) > 0;
  }

  listenToScene(type: EventType, listener: (value: never) => void): Unsubscribe {
    return this.#listen(this.scene, checkChoice(type, 'type', SCENE_EVENTS), listener);
  }

  listenToBody(body: BodyRecord, type: EventType, listener: (value: never) => void): Unsubscribe {
    body.listeners ??= new Listeners();
    return this.#listen(body.listeners, checkChoice(type, 'type', BODY_EVENTS), listener, body);
  }

  emit<K extends EventType>(type: K, value: SceneEvents[K], listeners: Listeners | null = this.scene): void {
    const subscriptions = listeners?.byType[type];
    if (!subscriptions) return;
    for (const { listener, active } of subscriptions) {
      if (!active || this.#world.isHalted) continue;
      try {
        listener(value as never);
      } catch (error) {
        this.hold(error);
      }
    }
  }

  hold(error: unknown): void {
    this.#held ??= { error };
  }

  throwHeld(): void {
    const held = this.#held;
    this.#held = undefined;
    if (held) throw held.error;
  }

  #listen(listeners: Listeners, type: EventType, listener: (value: never) => void, body?: BodyRecord): Unsubscribe {
    const subscription = listeners.add(type, checkFunction(listener, 'listener'));
    const count = (change: number) => {
      this.#counts.set(type, (this.#counts.get(type) ?? 0) + change);
      if (body && !body.disposed) this.#world.contacts.review(body);
    };
    count(1);
    return () => {
      if (!subscription.active) return;
      listeners.remove(type, subscription);
      count(-1);
    };
  }
}
