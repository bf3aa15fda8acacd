import { IDENTITY } from '../../base/math/transform.js';
import { IdPool } from '../../base/state/id-pool.js';
import { SlotSet } from '../../base/state/slot-set.js';
import type { Stateful } from '../../base/state/state-registry.js';
import type { PartDef, PartFilter, PartMaterial } from '../../collision/driver/defs.js';
import { NONE } from '../../model/props.js';
import type { ColliderRecord } from '../../model/records.js';
import type { EngineConnection } from './connection.js';
import { FilterClasses } from './filter-classes.js';
import { ShapeCache } from './shape-cache.js';

interface LinkedCollider {
  readonly shapeId: number;
  readonly filter: PartFilter;
  readonly parts: readonly PartDef[];
  /** Three numbers for each pair that the engine skips: an index into `parts`, another collider's id, and its piece. */
  readonly skipped: readonly number[];
}

/** Gives the engine each solid collider as parts: one for each convex piece or surface of its shape. */
export class EngineParts implements Stateful {
  readonly state = {
    ids: new IdPool(),
    /** By part id: the slot of its collider, or -1. */
    owners: [] as number[],
    /** By part id: which piece of its collider's shape it is made from. */
    pieces: [] as number[],
    /** The colliders that skip some pair. */
    skipping: new SlotSet(),
  };
  /** By collider slot. */
  readonly objects = { linked: [] as (LinkedCollider | undefined)[] };
  readonly shapes: ShapeCache;
  readonly classes: FilterClasses;
  readonly #connection: EngineConnection;

  constructor(connection: EngineConnection) {
    this.#connection = connection;
    this.shapes = new ShapeCache(connection);
    this.classes = new FilterClasses(connection.model.layers);
  }

  colliderOf(partId: number): ColliderRecord | undefined {
    return this.#connection.model.colliders.objects.bySlot[this.state.owners[partId]];
  }

  /** Describes the collider's parts, for the caller to add to the engine. */
  define(collider: ColliderRecord): readonly PartDef[] {
    const { ids, owners, pieces } = this.state;
    const { linked } = this.objects;
    const { props, body } = collider;
    const material = materialOf(collider);
    const shape = this.shapes.acquire(props.shape);
    const filter = this.#acquireFilter(collider, NONE);
    const parts = shape.pieces.map(({ def, pose: piecePose, piece }): PartDef => {
      const pose =
        props.pose === IDENTITY ? piecePose : this.#connection.toMeters(props.pose).clone().append(piecePose);
      const id = ids.take();
      owners[id] = collider.slot;
      pieces[id] = piece;
      return { id, body: body.slot, shape: def, pose, material, filter };
    });
    // Sensors have slots too, and skipping them would turn the array into a slow dictionary.
    while (linked.length < collider.slot) linked.push(undefined);
    linked[collider.slot] = { shapeId: shape.id, filter, parts, skipped: NONE };
    return parts;
  }

  /** Frees the ids of a collider's parts, once the engine no longer has them. */
  undefine(collider: ColliderRecord): void {
    const { ids, owners } = this.state;
    const { linked } = this.objects;
    const entry = linked[collider.slot];
    if (!entry) return;
    linked[collider.slot] = undefined;
    this.state.skipping.delete(collider.slot);
    for (const { id } of entry.parts) {
      owners[id] = -1;
      ids.release(id);
    }
    this.classes.release(entry.filter);
    this.shapes.release(entry.shapeId);
  }

  add(collider: ColliderRecord): void {
    const { driver, model } = this.#connection;
    const parts = this.define(collider);
    let added = 0;
    try {
      for (; added < parts.length; added++) driver.parts.add(parts[added]);
    } catch (error) {
      if (!model.fault) this.remove(collider, added);
      throw error;
    }
  }

  remove(collider: ColliderRecord, count = Infinity): void {
    for (const part of this.objects.linked[collider.slot]?.parts.slice(0, count) ?? [])
      this.#connection.driver.parts.remove(part);
    this.undefine(collider);
  }

  /** Keeps pairs of pieces from colliding, in place of those given before. The first `count` numbers are copied. */
  skip(collider: ColliderRecord, skipped: readonly number[], count: number): void {
    const before = this.objects.linked[collider.slot]?.skipped ?? NONE;
    let same = before.length === count;
    for (let i = 0; same && i < before.length; i++) same = before[i] === skipped[i];
    if (!same) this.refilter(collider, skipped.slice(0, count));
  }

  skips(part: number, other: number): boolean {
    const { owners, pieces } = this.state;
    const { parts, skipped } = this.objects.linked[owners[part]] as LinkedCollider;
    for (let at = 0; at < skipped.length; at += 3) {
      const isPair = parts[skipped[at]].id === part && skipped[at + 2] === pieces[other];
      if (isPair && skipped[at + 1] === this.colliderOf(other)?.id) return true;
    }
    return false;
  }

  refilter(collider: ColliderRecord, newSkipped?: readonly number[]): void {
    const { linked } = this.objects;
    const entry = linked[collider.slot];
    if (!entry) return;
    this.classes.release(entry.filter);
    const skipped = newSkipped ?? entry.skipped;
    this.state.skipping.toggle(collider.slot, skipped.length > 0);
    const filter = this.#acquireFilter(collider, skipped);
    const parts = entry.parts.map((part) => ({ ...part, filter }));
    linked[collider.slot] = { shapeId: entry.shapeId, filter, parts, skipped };
    for (const part of parts) this.#connection.driver.parts.refilter(part);
  }

  #acquireFilter(collider: ColliderRecord, skipped: readonly number[]): PartFilter {
    const { props, body } = collider;
    const bits = this.classes.acquire(props.filter);
    // A pair rule needs the callback on only one of its bodies. On a static floor it would slow every contact there.
    const ask =
      props.oneWay !== undefined ||
      this.#connection.model.asksAbout?.(collider) ||
      (body.props.type === 'dynamic' && body.props.ignored.length + skipped.length > 0);
    return ask ? { ...bits, ask } : bits;
  }
}

function materialOf({ props, body }: ColliderRecord): PartMaterial {
  const { settings } = body.context;
  const { frictionCombine = settings.frictionCombine, restitutionCombine = settings.restitutionCombine } = props;
  const ask = frictionCombine !== settings.frictionCombine || restitutionCombine !== settings.restitutionCombine;
  return { friction: props.friction, restitution: props.restitution, ask };
}
