import { giveVector } from '../../base/checks/outputs.js';
import { Bounds } from '../../base/math/bounds.js';
import { Transform } from '../../base/math/transform.js';
import { Vector, ZERO } from '../../base/math/vector.js';
import { CastHit, castRay, castShape, childOf, shapeBounds, triangleOf } from '../../collision/geometry/index.js';
import type { CookedShape } from '../../collision/shapes/cooked.js';
import type { SceneQueryHit } from '../../model/public/handles.js';
import { byAge } from '../../model/record-table.js';
import { type ColliderRecord, type TileMap, tilesOf } from '../../model/records.js';
import { ColliderFilter, passesPredicate } from './collider-filter.js';
import type { QuerySource } from './source.js';

type Mode = 'nearest' | 'any' | 'all';

const targetPose = new Transform();
const bounds = new Bounds();
const center = new Vector();
const halfSize = new Vector();

/** Casts one ray or shape at a time through a scene's trees, making no garbage unless it must list its hits. */
export class Caster {
  readonly filter = new ColliderFilter();
  readonly start = new Transform();
  readonly direction = new Vector();
  /** Undefined for a ray. */
  shape: CookedShape | undefined;
  ignoreInitialOverlap = false;
  /** The greatest distance at which a hit still counts. The tree reads it during the traversal. */
  reach = 0;
  /** A cast passes through a hit that this rejects. Unlike a predicate, it runs in the traversal. */
  accepts: ((collider: ColliderRecord, hit: CastHit) => boolean) | undefined;
  /** The nearest collider, and its hit. To cast at colliders that you have found already, clear it and `visit` each. */
  collider: ColliderRecord | undefined;
  best = new CastHit();
  readonly #source: QuerySource;
  #mode: Mode = 'nearest';
  #hit = new CastHit();
  #listed: [ColliderRecord, SceneQueryHit][] = [];

  constructor(source: QuerySource) {
    this.#source = source;
  }

  nearest(out: SceneQueryHit | undefined): SceneQueryHit | null {
    if (!this.filter.predicate) {
      const collider = this.#walk('nearest');
      return collider ? writeHit(collider, this.best, out) : null;
    }
    const hit = this.all(1)[0];
    if (!hit || !out) return hit ?? null;
    const point = Object.assign(out.point ?? {}, hit.point);
    return Object.assign(out, hit, { point, normal: Object.assign(out.normal ?? {}, hit.normal) });
  }

  /** Leaves the distance to the nearest hit, or Infinity, in `reach`. */
  measure(): void {
    if (this.filter.predicate) this.reach = this.all(1)[0]?.distance ?? Infinity;
    else if (!this.#walk('nearest')) this.reach = Infinity;
  }

  any(): boolean {
    return this.filter.predicate ? this.all(1).length > 0 : this.#walk('any') !== undefined;
  }

  all(limit = Infinity): SceneQueryHit[] {
    const { predicate } = this.filter;
    const listed: [ColliderRecord, SceneQueryHit][] = [];
    this.#listed = listed;
    this.#walk('all');
    this.#listed = [];
    // From here on the predicate may run, and may use this caster for a query of its own.
    const hits: SceneQueryHit[] = [];
    for (const [collider, hit] of listed.sort((a, b) => a[1].distance - b[1].distance || byAge(a[0], b[0]))) {
      if (hits.length < limit && passesPredicate(collider, predicate)) hits.push(hit);
    }
    return hits.filter((hit) => !hit.collider.disposed);
  }

  /** Called by the tree for each collider that the cast may reach. */
  visit(collider: ColliderRecord): void {
    if (!this.filter.accepts(collider)) return;
    const tiles = tilesOf(collider);
    collider.worldPose(targetPose);
    const isDone = !(tiles && this.#mode === 'all') && this.#cast(collider, collider.props.shape);
    if (tiles && !isDone) this.#castLayers(collider, tiles);
  }

  #castLayers(collider: ColliderRecord, tiles: TileMap): void {
    this.#bound();
    const size = new Vector(1, 1).scale(halfSize.length());
    const direction = this.direction.clone().unrotate(targetPose.rotation);
    tiles.eachLayer(collider, targetPose.toLocal(center.clone()), direction, size, this.reach, (layer) =>
      this.#cast(collider, layer),
    );
  }

  /** False if `accepts` rejected the hit, behind which a tile map may have another. */
  #cast(collider: ColliderRecord, target: CookedShape): boolean {
    const { shape, start, direction, reach } = this;
    const hit = this.#hit;
    const found = shape
      ? castShape(shape, start, direction, reach, target, targetPose, hit)
      : castRay(target, targetPose, start.position, direction, reach, hit);
    if (!found || (hit.startedInside && this.ignoreInitialOverlap)) return true;
    if (this.accepts?.(collider, hit) === false) return false;
    if (this.#mode === 'all') {
      this.#listed.push([collider, writeHit(collider, hit, undefined)]);
      return true;
    }
    // A tie goes to the older collider, so the answer does not depend on the shape of the tree.
    if (this.collider && hit.distance === reach && this.collider.id < collider.id) return true;
    this.collider = collider;
    this.#hit = this.best;
    this.best = hit;
    this.reach = this.#mode === 'any' ? -1 : hit.distance;
    return true;
  }

  /** Sets `center` and `halfSize`. */
  #bound(): void {
    if (this.shape) {
      const { min, max } = shapeBounds(this.shape, this.start, bounds);
      center.copy(min).add(max).scale(0.5);
      halfSize.copy(max).sub(center);
    } else {
      center.copy(this.start.position);
      halfSize.copy(ZERO);
    }
  }

  #walk(mode: Mode): ColliderRecord | undefined {
    const { solids, sensors } = this.#source;
    this.#mode = mode;
    this.collider = undefined;
    this.#bound();
    solids.cast(center, this.direction, halfSize, this);
    if (this.filter.sensors && this.reach >= 0) sensors.cast(center, this.direction, halfSize, this);
    return this.collider;
  }
}

export function writeHit(collider: ColliderRecord, hit: CastHit, reused: SceneQueryHit | undefined): SceneQueryHit {
  const { handle, props } = collider;
  const out = reused ?? ({} as SceneQueryHit);
  out.body = handle.body;
  out.collider = handle;
  out.point = giveVector(hit.point, 3, out.point);
  out.normal = giveVector(hit.normal, 3, out.normal);
  out.distance = hit.distance;
  out.startedInside = hit.startedInside;
  out.depth = hit.depth;
  if (props.shape.tiles) collider.worldPose(targetPose);
  out.child = childOf(props.shape, hit.part, targetPose, hit.point);
  out.triangle = triangleOf(props.shape, hit.part);
  return out;
}
