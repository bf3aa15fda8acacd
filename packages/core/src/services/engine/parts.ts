import { IDENTITY } from '../../base/math/transform.js';
import { putAt } from '../../base/state/copy-state.js';
import { IdPool } from '../../base/state/id-pool.js';
import { SlotSet } from '../../base/state/slot-set.js';
import type { Stateful } from '../../base/state/state-registry.js';
import type { PartDef, PartFilter, PartMaterial } from '../../collision/driver/defs.js';
import type { CookedShape } from '../../collision/shapes/cooked.js';
import { NONE } from '../../model/props.js';
import { type ColliderRecord, tilesOf } from '../../model/records.js';
import type { EngineConnection } from './connection.js';
import { FilterClasses } from './filter-classes.js';
import { ShapeCache } from './shape-cache.js';

/** What a proxy holds: a collider's whole shape, or one chunk of its tile map. */
export interface Section {
  /** Below 2¹⁷. */
  readonly id: number;
  /** The same for equal chunks. */
  readonly key?: number;
  readonly shape: CookedShape;
  /** For each piece of `shape`: its number in the collider's shape, and whether it is one-way. */
  readonly pieces?: readonly { readonly id: number; readonly oneWay: unknown }[];
}

/** Parts that were made together, and what they hold on to. */
export interface PartSet {
  readonly shapeId: number;
  readonly filter: PartFilter;
  readonly parts: readonly PartDef[];
}

interface PairLists {
  /** Three numbers for each pair that the engine skips: an index into `parts`, another collider's id, and its piece. */
  readonly skipped: readonly number[];
  /** Two numbers for each collider that it meets in a lane other than 0: that collider's id, and the lane. */
  readonly lanes: readonly number[];
}

const NO_LISTS: PairLists = { skipped: NONE, lanes: NONE };

/** Gives the engine each solid collider as parts: one for each convex piece or surface of its shape. */
export class EngineParts implements Stateful {
  readonly state = {
    ids: new IdPool(),
    /** By part id: the slot of its collider, or -1. */
    owners: [] as number[],
    /** By part id: which piece of its collider's shape it is made from. */
    pieces: [] as number[],
    /** By part id: the lane of its proxy, or 0. */
    lanes: [] as number[],
    /** The colliders that skip some pair, and those that ride some lane. */
    skipping: new SlotSet(),
    riding: new SlotSet(),
  };
  /** By collider slot. */
  readonly objects = { linked: [] as ((PartSet & PairLists) | undefined)[] };
  declare readonly shapes: ShapeCache;
  declare readonly classes: FilterClasses;
  readonly #connection: EngineConnection;

  constructor(connection: EngineConnection) {
    this.#connection = connection;
    this.shapes = new ShapeCache(connection);
    this.classes = new FilterClasses(connection.model.layers);
  }

  colliderOf(partId: number): ColliderRecord | undefined {
    return this.#connection.model.colliders.objects.bySlot[this.state.owners[partId]];
  }

  /** Describes the collider's parts, for the caller to add to the engine. A tile map has them only on proxies. */
  define(collider: ColliderRecord): readonly PartDef[] {
    const { linked } = this.objects;
    const tiles = tilesOf(collider);
    tiles?.join(collider);
    if (tiles) return NONE;
    const set = this.defineProxy(collider, collider.body.slot, 0, collider.props);
    putAt(linked, collider.slot, {
      shapeId: set.shapeId,
      filter: set.filter,
      parts: set.parts,
      skipped: NONE,
      lanes: NONE,
    });
    return set.parts;
  }

  /** Describes the parts that stand for a collider on the engine's body with this id. */
  defineProxy(collider: ColliderRecord, body: number, lane: number, section: Omit<Section, 'id'>): PartSet {
    const { ids, owners, pieces, lanes } = this.state;
    const { props } = collider;
    const material = materialOf(collider);
    const shape = this.shapes.acquire(section.shape);
    const filter = this.#acquireFilter(collider, NO_LISTS);
    // An engine keeps only a joint's own two bodies from colliding.
    const asks = lane > 0 || (body !== collider.body.slot && collider.body.joints.length > 0);
    const parts = shape.pieces.map(({ def, pose: piecePose, piece }): PartDef => {
      const pose =
        props.pose === IDENTITY ? piecePose : this.#connection.toMeters(props.pose).clone().append(piecePose);
      const id = ids.take();
      const tile = section.pieces?.[piece];
      owners[id] = collider.slot;
      pieces[id] = tile?.id ?? piece;
      lanes[id] = lane;
      return { id, body, shape: def, pose, material, filter: asks || tile?.oneWay ? { ...filter, ask: true } : filter };
    });
    return { shapeId: shape.id, filter, parts };
  }

  /** Frees the ids of a collider's parts, once the engine no longer has them. */
  undefine({ slot }: ColliderRecord): void {
    const { linked } = this.objects;
    const entry = linked[slot];
    if (!entry) return;
    linked[slot] = undefined;
    this.state.skipping.delete(slot);
    this.state.riding.delete(slot);
    this.release(entry);
  }

  release({ parts, filter, shapeId }: PartSet): void {
    const { ids, owners } = this.state;
    for (const { id } of parts) {
      owners[id] = -1;
      ids.release(id);
    }
    this.classes.release(filter);
    this.shapes.release(shapeId);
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
    this.#setList(collider, 'skipped', skipped, count);
  }

  /** As `skip`, for the lanes that it rides. Returns whether they changed. */
  ride(collider: ColliderRecord, lanes: readonly number[], count: number): boolean {
    return this.#setList(collider, 'lanes', lanes, count);
  }

  /** Whether a part passes through another, though their colliders meet. */
  skips(part: number, other: number): boolean {
    const { owners, pieces, lanes: laneOf } = this.state;
    const collider = this.colliderOf(part) as ColliderRecord;
    const ground = this.colliderOf(other) as ColliderRecord;
    const entry = this.objects.linked[owners[part]];
    if (!entry || collider.body.props.type !== 'dynamic') return false;
    const { parts, skipped, lanes } = entry;
    for (let at = 0; at < skipped.length; at += 3) {
      if (parts[skipped[at]].id === part && skipped[at + 1] === ground.id && skipped[at + 2] === pieces[other])
        return true;
    }
    let lane = 0;
    for (let at = 0; at < lanes.length; at += 2) if (lanes[at] === ground.id) lane = lanes[at + 1];
    return lane !== laneOf[other] || tilesOf(ground)?.blocks(ground, collider, pieces[other]) === false;
  }

  refilter(collider: ColliderRecord, change?: Partial<PairLists>): void {
    const { linked } = this.objects;
    const entry = linked[collider.slot];
    if (!entry) return;
    this.classes.release(entry.filter);
    const { skipped = entry.skipped, lanes = entry.lanes } = change ?? entry;
    this.state.skipping.toggle(collider.slot, skipped.length > 0);
    this.state.riding.toggle(collider.slot, lanes.length > 0);
    const filter = this.#acquireFilter(collider, { skipped, lanes });
    const parts = entry.parts.map((part) => ({ ...part, filter }));
    linked[collider.slot] = { shapeId: entry.shapeId, filter, parts, skipped, lanes };
    for (const part of parts) this.#connection.driver.parts.refilter(part);
  }

  #setList(collider: ColliderRecord, key: keyof PairLists, list: readonly number[], count: number): boolean {
    const before = this.objects.linked[collider.slot]?.[key] ?? NONE;
    let same = before.length === count;
    for (let i = 0; same && i < count; i++) same = before[i] === list[i];
    if (!same) this.refilter(collider, { [key]: list.slice(0, count) });
    return !same;
  }

  #acquireFilter(collider: ColliderRecord, { skipped, lanes }: PairLists): PartFilter {
    const { props, body } = collider;
    const bits = this.classes.acquire(props.filter);
    // A pair rule needs the callback on only one of its bodies. On a static floor it would slow every contact there.
    const ask =
      props.oneWay !== undefined ||
      this.#connection.model.asksAbout?.(collider) ||
      (body.props.type === 'dynamic' && body.props.ignored.length + skipped.length + lanes.length > 0);
    return ask ? { ...bits, ask } : bits;
  }
}

function materialOf({ props, body }: ColliderRecord): PartMaterial {
  const { settings } = body.context;
  const { frictionCombine = settings.frictionCombine, restitutionCombine = settings.restitutionCombine } = props;
  const ask = frictionCombine !== settings.frictionCombine || restitutionCombine !== settings.restitutionCombine;
  return { friction: props.friction, restitution: props.restitution, ask };
}
