import { expected, invalid } from '../base/checks/values.js';
import type { SavedStates } from '../base/state/state-registry.js';
import type { SavedState } from '../collision/driver/driver.js';
import type { Model } from '../model/model.js';
import { type MotionStore, PREVIOUS, STRIDE } from '../model/motion-store.js';
import { ObserverList, POSE, SLEEP, TELEPORT } from '../model/observers.js';
import type { PhysicsBody, PhysicsSnapshot } from '../model/public/handles.js';
import type { CurrentEngine } from '../services/engine/current-engine.js';
import type { EngineLink } from '../services/engine/link.js';
import type { Dispatcher } from '../services/events/dispatcher.js';
import { reconcileRecords } from './reconcile.js';
import type { Stepper } from './stepper.js';

export class Snapshot implements PhysicsSnapshot {
  stepCount = 0;
  byteLength = 0;
  readonly #contents: Contents = { states: new Map() };

  static open(snapshot: unknown, field: string): Contents {
    return snapshot instanceof Snapshot ? snapshot.#contents : expected(field, 'a snapshot', snapshot);
  }
}

interface Contents {
  readonly states: SavedStates;
  link?: EngineLink;
  unitsPerMeter?: number;
  engine?: SavedState;
}

/** Saves and restores everything in the model's state registry, and the engine with it. */
export class Snapshots {
  /** The observers that are notified of what a restore changes. The others get their own state back. */
  readonly caches = new ObserverList();
  readonly #model: Model;
  readonly #engine: CurrentEngine;
  readonly #events: Dispatcher;
  readonly #stepper: Stepper;

  constructor(model: Model, engine: CurrentEngine, events: Dispatcher, stepper: Stepper) {
    this.#model = model;
    this.#engine = engine;
    this.#events = events;
    this.#stepper = stepper;
  }

  save(reuse: PhysicsSnapshot = new Snapshot()): PhysicsSnapshot {
    const model = this.#model;
    const { link } = this.#engine;
    const { rollback } = link;
    this.#stepper.refuseMidStep('snapshot');
    const saved = this.#open(reuse, 'reuse');
    if (!rollback) model.motion.pullVelocities();
    saved.engine = rollback?.save(saved.link === link ? saved.engine : undefined);
    saved.link = link;
    saved.unitsPerMeter = model.unitsPerMeter;
    const byteLength = model.states.save(saved.states) + (saved.engine?.byteLength ?? 0);
    return Object.assign(reuse, { stepCount: model.state.stepCount, byteLength });
  }

  restore(snapshot: PhysicsSnapshot): { revived: PhysicsBody[]; disposed: PhysicsBody[] } {
    const model = this.#model;
    const { link } = this.#engine;
    const { rollback } = link;
    this.#stepper.refuseMidStep('restore');
    const saved = this.#open(snapshot, 'snapshot');
    if (saved.link !== link || saved.unitsPerMeter !== model.unitsPerMeter) {
      invalid('snapshot', 'is from another backend or scale: take a new one');
    }
    this.#notifyMoves(saved.states.get('motion')?.state as MotionStore['state']);
    if (!rollback) link.removeAll();
    model.states.restore(saved.states);
    const result = reconcileRecords(model, this.caches);
    model.states.afterRestore(saved.states);
    if (rollback) rollback.restore(saved.engine as SavedState);
    else link.addAll();
    this.#stepper.addOns?.run('afterRestore', 0);
    this.#events.emit('restore', model.state.stepCount);
    this.#stepper.flush();
    return result;
  }

  #open(snapshot: unknown, field: string): Contents {
    const contents = Snapshot.open(snapshot, field);
    if (contents.link) this.#model.checkOwns(contents.link.model, field);
    return contents;
  }

  /** Notifies the caches of each body that the restore moves, wakes or puts to sleep. They read the poses later. */
  #notifyMoves(saved: MotionStore['state']): void {
    const { values, flags } = this.#model.motion.state;
    for (const body of this.#model.bodies.all()) {
      const { slot } = body;
      let same = slot < saved.flags.length;
      for (let k = slot * STRIDE; same && k < slot * STRIDE + PREVIOUS; k++) same = values[k] === saved.values[k];
      if (!same) this.caches.didChange(body, POSE | TELEPORT);
      else if (flags[slot] !== saved.flags[slot]) this.caches.didChange(body, SLEEP);
    }
  }
}
