import { Transform } from '../../base/math/transform.js';
import { Vector } from '../../base/math/vector.js';
import { IdPool } from '../../base/state/id-pool.js';
import type { Stateful } from '../../base/state/state-registry.js';
import type { ColliderRecord } from '../../model/records.js';
import { toBodyDef } from './body-def.js';
import type { EngineConnection } from './connection.js';
import type { EngineParts, PartSet, Section } from './parts.js';

export interface ProxyBody extends PartSet {
  /** Its index in the table, and its id in the engine. */
  readonly place: number;
  readonly id: number;
  readonly owner: ColliderRecord;
  /** Lane 0 moves with the owner's body. Any other drifts too, and meets only the colliders that ride it. */
  readonly lane: number;
  readonly section: Section;
}

const SECTIONS = 1 << 17;

const pose = new Transform();
const drift = new Vector();

/** Bodies that only the engine has. Each stands in for all or part of a static or kinematic collider. */
export class EngineProxies implements Stateful {
  readonly state = { places: new IdPool(), size: 0 };
  /** By place. */
  readonly objects = { all: [] as (ProxyBody | undefined)[] };
  readonly #connection: EngineConnection;
  readonly #parts: EngineParts;
  /** By owner, and then by lane and section. */
  readonly #byOwner = new Map<ColliderRecord, Map<number, ProxyBody>>();
  /** Three numbers for each place: how far it drifts in the coming solve. */
  readonly #drifts: number[] = [];

  constructor(connection: EngineConnection, parts: EngineParts) {
    this.#connection = connection;
    this.#parts = parts;
  }

  find(owner: ColliderRecord, lane: number, section: number): ProxyBody | undefined {
    return this.#byOwner.get(owner)?.get(lane * SECTIONS + section);
  }

  add(owner: ColliderRecord, lane: number, section: Section): ProxyBody {
    const connection = this.#connection;
    const { model, driver } = connection;
    const { body } = owner;
    const place = this.state.places.take();
    model.state.proxyIds[place] ??= model.bodies.state.slots.take();
    const id = model.state.proxyIds[place];
    const def = { ...toBodyDef(connection, body, 0), id, type: lane ? 'kinematic' : body.props.type } as const;
    const proxy = { ...this.#parts.defineProxy(owner, id, lane, section), place, id, owner, lane, section };
    this.objects.all[place] = proxy;
    this.#index(proxy);
    this.state.size++;
    model.attempt(
      () => driver.bodies.add(def, connection.toMeters(model.motion.getPose(body.slot, pose)), proxy.parts, false),
      () => this.#forget(proxy),
    );
    return proxy;
  }

  remove(proxy: ProxyBody): void {
    this.#connection.driver.bodies.remove(proxy.id);
    this.#forget(proxy);
  }

  /** Returns whether it had any. */
  removeAll(owner: ColliderRecord): boolean {
    if (!this.#byOwner.has(owner)) return false;
    const { all } = this.objects;
    // By place, since a map's order differs after a restore.
    for (const proxy of all) if (proxy?.owner === owner) this.remove(proxy);
    return true;
  }

  /** Puts a lane back on its owner, to move by `shift` in the coming solve. */
  rewind(place: number, shift: Vector, dt: number): void {
    const { id, owner } = this.objects.all[place] as ProxyBody;
    const connection = this.#connection;
    const { bodies } = connection.driver;
    shift.store(this.#drifts, 3 * place);
    bodies.setPose(id, connection.toMeters(connection.model.motion.getPose(owner.body.slot, pose)));
    pose.position.add(shift);
    bodies.moveKinematic(id, connection.toMeters(pose), dt);
  }

  /** Passes on a body's move. Without `dt` it is a jump. */
  follow(slot: number, target: Transform | null, dt?: number): void {
    if (this.state.size === 0) return;
    const connection = this.#connection;
    const { bodies } = connection.driver;
    const { all } = this.objects;
    if (!connection.model.bodies.at(slot).colliders.some(this.#hasProxies)) return;
    for (let place = 0; place < all.length; place++) {
      const proxy = all[place];
      if (proxy?.owner.body.slot !== slot || (proxy.lane && !target)) continue;
      if (target) pose.copy(target);
      if (proxy.lane) pose.position.add(drift.load(this.#drifts, 3 * place));
      if (dt) bodies.moveKinematic(proxy.id, target && connection.toMeters(pose), dt);
      else if (!proxy.lane) bodies.setPose(proxy.id, connection.toMeters(pose));
    }
  }

  afterRestore(): void {
    this.#byOwner.clear();
    for (const proxy of this.objects.all) if (proxy) this.#index(proxy);
  }

  readonly #hasProxies = (collider: ColliderRecord): boolean => this.#byOwner.has(collider);

  #index(proxy: ProxyBody): void {
    const { owner, lane, section } = proxy;
    this.#byOwner.set(owner, (this.#byOwner.get(owner) ?? new Map()).set(lane * SECTIONS + section.id, proxy));
  }

  #forget(proxy: ProxyBody): void {
    const { owner, lane, section, place } = proxy;
    const siblings = this.#byOwner.get(owner) as Map<number, ProxyBody>;
    siblings.delete(lane * SECTIONS + section.id);
    if (siblings.size === 0) this.#byOwner.delete(owner);
    this.objects.all[place] = undefined;
    this.state.places.release(place);
    this.state.size--;
    this.#parts.release(proxy);
  }
}
