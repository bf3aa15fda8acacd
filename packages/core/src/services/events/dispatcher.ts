import { checkChoice } from '../../base/checks/names.js';
import { checkFunction } from '../../base/checks/values.js';
import { type EventType, Listeners } from '../../model/listeners.js';
import type { Model } from '../../model/model.js';
import { CONTACT_REPORTING } from '../../model/observers.js';
import type { Phase, SceneEvents, Unsubscribe } from '../../model/public/handles.js';
import type { BodyRecord } from '../../model/records.js';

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

/** The only place that calls a game's listeners. An error that one throws is deferred until the step is complete. */
export class Dispatcher {
  readonly scene = new Listeners();
  readonly #model: Model;
  /** How many listeners of each type there are, on the scene and on its bodies. */
  readonly #counts = new Map<EventType, number>();
  #deferred: { error: unknown } | undefined;

  constructor(model: Model) {
    this.#model = model;
  }

  hasListener(type: EventType): boolean {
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
      if (!active || this.#model.isHalted) continue;
      try {
        listener(value as never);
      } catch (error) {
        this.defer(error);
      }
    }
  }

  defer(error: unknown): void {
    this.#deferred ??= { error };
  }

  rethrow(): void {
    const deferred = this.#deferred;
    this.#deferred = undefined;
    if (deferred) throw deferred.error;
  }

  #listen(listeners: Listeners, type: EventType, listener: (value: never) => void, body?: BodyRecord): Unsubscribe {
    const subscription = listeners.add(type, checkFunction(listener, 'listener'));
    const count = (change: number) => {
      this.#counts.set(type, (this.#counts.get(type) ?? 0) + change);
      if (body && !body.disposed) this.#model.observers.didChange(body, CONTACT_REPORTING);
    };
    count(1);
    return () => {
      if (!subscription.active) return;
      listeners.remove(type, subscription);
      count(-1);
    };
  }
}
