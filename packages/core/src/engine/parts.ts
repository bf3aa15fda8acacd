import { IDENTITY } from '../base/math/transform.js';
import { IdPool } from '../base/state/id-pool.js';
import type { ColliderRecord } from '../colliders/record.js';
import type { PartDef, PartFilter } from '../collision/driver/defs.js';
import { FilterClasses } from './filter-classes.js';
import type { EngineLink } from './link.js';
import { type EngineShape, ShapeCache } from './shape-cache.js';

interface LinkedCollider {
  readonly shape: EngineShape;
  readonly filter: PartFilter;
  readonly parts: readonly PartDef[];
}

/** Keeps the parts that stand for each solid collider in the engine. */
export class EngineParts {
  readonly state = {
    ids: new IdPool(),
    owners: [] as (ColliderRecord | undefined)[],
    /** By collider slot. */
    linked: [] as (LinkedCollider | undefined)[],
  };
  readonly shapes: ShapeCache;
  readonly classes: FilterClasses;
  readonly #link: EngineLink;

  constructor(link: EngineLink) {
    this.#link = link;
    this.shapes = new ShapeCache(link);
    this.classes = new FilterClasses(link.world.layerTable);
  }

  /** Describes the collider's parts, for the caller to add to the engine. */
  define(collider: ColliderRecord): readonly PartDef[] {
    const { ids, owners, linked } = this.state;
    const { props, body } = collider;
    const { friction, restitution } = props;
    const shape = this.shapes.acquire(props.shape);
    const filter = this.#acquireFilter(collider);
    const parts = shape.pieces.map(({ def, pose: piecePose }): PartDef => {
      const pose = props.pose === IDENTITY ? piecePose : this.#link.toMeters(props.pose).clone().append(piecePose);
      const id = ids.take();
      owners[id] = collider;
      return { id, body: body.slot, shape: def, pose, friction, restitution, filter };
    });
    // Sensors have slots too, and skipping them would turn the array into a slow dictionary.
    while (linked.length < collider.slot) linked.push(undefined);
    linked[collider.slot] = { shape, filter, parts };
    return parts;
  }

  /** For parts that the engine no longer has. */
  undefine(collider: ColliderRecord): void {
    const { ids, owners, linked } = this.state;
    const entry = linked[collider.slot];
    if (!entry) return;
    linked[collider.slot] = undefined;
    for (const { id } of entry.parts) {
      owners[id] = undefined;
      ids.release(id);
    }
    this.classes.release(entry.filter);
    this.shapes.release(entry.shape);
    this.#link.world.contacts.lostParts(collider);
  }

  add(collider: ColliderRecord): void {
    const { driver, world } = this.#link;
    const parts = this.define(collider);
    let added = 0;
    try {
      for (; added < parts.length; added++) driver.parts.add(parts[added]);
    } catch (error) {
      if (!world.fault) this.remove(collider, added);
      throw error;
    }
  }

  remove(collider: ColliderRecord, count = Infinity): void {
    for (const part of this.state.linked[collider.slot]?.parts.slice(0, count) ?? [])
      this.#link.driver.parts.remove(part);
    this.undefine(collider);
  }

  refilter(collider: ColliderRecord): void {
    const { linked } = this.state;
    const entry = linked[collider.slot];
    if (!entry) return;
    this.classes.release(entry.filter);
    const filter = this.#acquireFilter(collider);
    const parts = entry.parts.map((part) => ({ ...part, filter }));
    linked[collider.slot] = { shape: entry.shape, filter, parts };
    for (const part of parts) this.#link.driver.parts.refilter(part);
  }

  #acquireFilter({ props, body }: ColliderRecord): PartFilter {
    const bits = this.classes.acquire(props.filter);
    // One part that asks is enough for a pair, and a floor that asked would slow every contact with it.
    const ask = props.oneWay !== undefined || (body.props.type === 'dynamic' && body.props.ignored.length > 0);
    return ask ? { ...bits, ask } : bits;
  }
}
