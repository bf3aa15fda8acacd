import type { Hash } from '../../base/hash.js';
import type { Model } from '../../model/model.js';
import { SHAPE } from '../../model/observers.js';
import type { PhysicsBody } from '../../model/public/handles.js';
import type { BodyRecord } from '../../model/records.js';
import type { System } from '../../model/system.js';
import type { Dispatcher } from '../../services/events/dispatcher.js';
import type { Simulation } from '../../simulation/simulation.js';
import type { AddOnHook, AddOnHooks } from '../../simulation/stepper.js';
import type { Handle } from './options.js';
import { type PackedStates, packState, StateReader } from './state.js';
import type { AddOnInstance } from './types.js';

export interface Attachment {
  readonly type: string;
  readonly options: unknown;
  /** A hash of those two. */
  readonly key: number;
  readonly instance: AddOnInstance;
  /** Those in its options. It is detached when one is disposed. */
  readonly handles: readonly Handle[];
  /** Those of `instance.state`. */
  readonly keys: readonly string[];
  isAttached: boolean;
}

const hosts = new WeakMap<Simulation, AddOnHost>();

/** The one system that runs a scene's add-ons. A scene has none until its first add-on is attached. */
export class AddOnHost implements System, AddOnHooks {
  /** These two are filled only for a snapshot. */
  readonly state = { values: [] as number[] };
  readonly objects = { attachments: [] as Attachment[], bodies: [] as PhysicsBody[] };
  readonly #packed: PackedStates = { values: this.state.values, bodies: this.objects.bodies };
  readonly #model: Model;
  readonly #events: Dispatcher;
  /** Oldest first. Those that were detached stay until the next hook, so that a hook may detach any. */
  #all: Attachment[] = [];
  #hasGaps = false;
  /** Whether a handle may have been disposed since the last hook began. */
  #isStale = false;
  /** Whether any add-on has each hook. It is emptied when one may have joined. */
  readonly #isUsed = new Map<AddOnHook, boolean>();

  static find(simulation: Simulation): AddOnHost | undefined {
    return hosts.get(simulation);
  }

  static of(simulation: Simulation): AddOnHost {
    return hosts.get(simulation) ?? new AddOnHost(simulation);
  }

  private constructor(simulation: Simulation) {
    this.#model = simulation.model;
    this.#events = simulation.events;
    hosts.set(simulation, this);
    simulation.addSystems({ addOns: this });
    simulation.stepper.addOns = this;
  }

  list(): Attachment[] {
    return this.#all.filter(isAlive);
  }

  add(attachment: Attachment): void {
    this.#all.push(attachment);
    this.#isUsed.clear();
  }

  /** A body that is disposed gets this notice too. */
  didChange(_body: BodyRecord, change: number): void {
    if (change & SHAPE) this.#isStale = true;
  }

  jointRemoved(): void {
    this.#isStale = true;
  }

  detach(attachment: Attachment): void {
    if (!attachment.isAttached) return;
    attachment.isAttached = false;
    this.#hasGaps = true;
    this.#call(attachment, 'detached', 0);
  }

  run(hook: AddOnHook, dt: number): void {
    if (hook === 'afterRestore') this.#matchSnapshot();
    if (this.#hasGaps) this.#all = this.#all.filter(({ isAttached }) => isAttached);
    const wasStale = this.#isStale || hook === 'afterRestore';
    this.#hasGaps = this.#isStale = false;
    if (!wasStale && !(this.#isUsed.get(hook) ?? this.#findUse(hook))) return;
    // One that a hook attaches starts with the next hook.
    for (let i = 0, count = this.#all.length; i < count; i++) {
      const attachment = this.#all[i];
      if ((wasStale || this.#isStale) && !isAlive(attachment)) this.detach(attachment);
      else if (attachment.isAttached) this.#call(attachment, hook, dt);
    }
  }

  hash(hash: Hash): void {
    this.beforeSave();
    for (const { key } of this.objects.attachments) hash.add(key);
    hash.addAll(this.state.values);
  }

  beforeSave(): void {
    const { attachments } = this.objects;
    const packed = this.#packed;
    attachments.length = packed.values.length = packed.bodies.length = 0;
    for (const attachment of this.#all) {
      if (!isAlive(attachment)) continue;
      attachments.push(attachment);
      packState(attachment.type, attachment.instance.state ?? {}, attachment.keys, packed);
    }
  }

  afterRestore(wasSaved: boolean): void {
    if (!wasSaved) this.objects.attachments.length = 0;
    const reader = new StateReader(this.#packed);
    for (const { instance, keys } of this.objects.attachments) reader.read(instance.state ?? {}, keys);
  }

  #findUse(hook: AddOnHook): boolean {
    const isUsed = this.#all.some(({ instance }) => instance[hook]);
    this.#isUsed.set(hook, isUsed);
    return isUsed;
  }

  /** Runs a game's code, so it waits until the engine is restored too. */
  #matchSnapshot(): void {
    const saved = new Set(this.objects.attachments);
    const before = this.#all;
    this.#all = [...saved];
    this.#isUsed.clear();
    for (const attachment of before) if (!saved.has(attachment)) this.detach(attachment);
    for (const attachment of saved) {
      if (attachment.isAttached) continue;
      attachment.isAttached = true;
      this.#call(attachment, 'attached', 0);
    }
  }

  #call({ instance }: Attachment, hook: AddOnHook | 'attached' | 'detached', dt: number): void {
    if (this.#model.isHalted) return;
    try {
      instance[hook]?.(dt);
    } catch (error) {
      this.#events.defer(error);
    }
  }
}

function isAlive({ isAttached, handles }: Attachment): boolean {
  for (let i = 0; i < handles.length; i++) if (handles[i].disposed) return false;
  return isAttached;
}
