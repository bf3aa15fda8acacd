import {
  checkBoolean,
  checkCap,
  checkObject,
  expected,
  invalid,
  isArrayLike,
  LARGEST,
  optional,
} from '../../base/checks/values.js';
import { readDirection, readPose, readRotation, readVector } from '../../base/checks/vectors.js';
import { Bounds } from '../../base/math/bounds.js';
import { square } from '../../base/math/elementary.js';
import { Transform } from '../../base/math/transform.js';
import type { Vec3, Vec3Like } from '../../base/math/types.js';
import { Vector } from '../../base/math/vector.js';
import { closestPoint, isWithin, shapeBounds } from '../../collision/geometry/index.js';
import type { Separation } from '../../collision/geometry/public.js';
import { cookShape } from '../../collision/shapes/cook.js';
import { proximityOf } from '../../model/measure.js';
import type { Model } from '../../model/model.js';
import type {
  OverlapInfo,
  PhysicsBody,
  PhysicsCollider,
  QueryFilter,
  RayCastInfo,
  SceneQueries,
  SceneQueryHit,
  ShapeCastInfo,
} from '../../model/public/handles.js';
import { byAge } from '../../model/record-table.js';
import type { ColliderRecord } from '../../model/records.js';
import { Caster } from '../../systems/queries/caster.js';
import { ColliderFilter, passesPredicate } from '../../systems/queries/collider-filter.js';
import type { QuerySource } from '../../systems/queries/source.js';
import { bodyOf } from '../handles/lookup.js';
import { queryKeys, readQueryFilter } from './read-query.js';

const RAY = ['origin', 'direction', 'maxDistance', 'ignoreInitialOverlap'];
const RAY_KEYS = queryKeys(...RAY);
const SWEEP_KEYS = queryKeys(...RAY, 'shape', 'rotation');
const BATCH_KEYS = queryKeys('maxDistance');
const OVERLAP_KEYS = queryKeys('shape', 'position', 'rotation');
const FILTER_KEYS = queryKeys();

const pose = new Transform();
const bounds = new Bounds();
const otherBounds = new Bounds();
const nearestPoint = new Vector();

/** Answers from the core's own trees and geometry, so a query means the same on every engine and is never stale. */
export class Queries implements SceneQueries {
  readonly #model: Model;
  readonly #source: QuerySource;
  readonly #caster: Caster;
  readonly #filter = new ColliderFilter();

  constructor(model: Model, source: QuerySource) {
    this.#model = model;
    this.#source = source;
    this.#caster = new Caster(source);
  }

  castRay(info: RayCastInfo, out?: SceneQueryHit): SceneQueryHit | null {
    return this.#aim(info, RAY_KEYS).nearest(checkHit(out));
  }

  castRayAll(info: RayCastInfo): SceneQueryHit[] {
    return this.#aim(info, RAY_KEYS).all();
  }

  castRayAny(info: RayCastInfo): boolean {
    return this.#aim(info, RAY_KEYS).any();
  }

  castRays(rays: Float32Array, distances: Float32Array, info: QueryFilter & { maxDistance?: number } = {}): void {
    const model = this.#model;
    // A predicate may make queries of its own between the rays, so then the batch needs its own caster.
    const caster = checkObject(info, 'query').predicate ? new Caster(this.#source) : this.#caster;
    readQueryFilter(model, info, BATCH_KEYS, caster.filter);
    const maxDistance = optional(info.maxDistance, 'maxDistance', checkCap, Infinity);
    const depth = model.dimensions === 3 ? 1 : 0;
    checkRays(rays, distances, depth);
    caster.shape = undefined;
    caster.ignoreInitialOverlap = false;
    for (let i = 0; i < rays.length / 6; i++) {
      caster.start.position.load(rays, i * 6).z *= depth;
      caster.direction.load(rays, i * 6 + 3).z *= depth;
      caster.direction.normalize();
      caster.reach = maxDistance;
      caster.measure();
      distances[i] = caster.reach;
    }
  }

  castShape(info: ShapeCastInfo, out?: SceneQueryHit): SceneQueryHit | null {
    return this.#aimShape(info).nearest(checkHit(out));
  }

  castShapeAll(info: ShapeCastInfo): SceneQueryHit[] {
    return this.#aimShape(info).all();
  }

  overlapShape(info: OverlapInfo): PhysicsCollider[] {
    const { dimensions } = this.#model;
    readQueryFilter(this.#model, info, OVERLAP_KEYS, this.#filter);
    const shape = cookShape(info.shape, dimensions, 'shape');
    const place = readPose(info.position, info.rotation, 'position', dimensions);
    shapeBounds(shape, place, bounds);
    return this.#overlaps((collider) => isWithin(shape, place, collider.props.shape, collider.worldPose(pose), 0));
  }

  overlapPoint(value: Vec3Like, filter: QueryFilter = {}): PhysicsCollider[] {
    readQueryFilter(this.#model, filter, FILTER_KEYS, this.#filter);
    const point = readVector(value, 'point', this.#model.dimensions);
    bounds.clear().include(point);
    return this.#overlaps(
      (collider) => closestPoint(collider.props.shape, collider.worldPose(pose), point, nearestPoint) === 0,
    );
  }

  overlapAabb(aabb: { min: Vec3Like; max: Vec3Like }, filter: QueryFilter = {}): PhysicsCollider[] {
    const { dimensions } = this.#model;
    readQueryFilter(this.#model, filter, FILTER_KEYS, this.#filter);
    const min = readVector(checkObject(aabb, 'aabb').min, 'aabb.min', dimensions, bounds.min);
    const max = readVector(aabb.max, 'aabb.max', dimensions, bounds.max);
    if (min.x > max.x || min.y > max.y || min.z > max.z)
      invalid('aabb.min', 'is above aabb.max on some axis: swap them');
    return this.#overlaps((collider) => collider.worldBounds(otherBounds).overlaps(bounds));
  }

  nearest(a: PhysicsBody, b: PhysicsBody): Separation | null {
    const solidsOfA = this.#solidsOf(a, 'a');
    const solidsOfB = this.#solidsOf(b, 'b');
    if (a === b) invalid('b', 'is the same body as a: give two bodies');
    let best: Separation | null = null;
    for (const ofA of solidsOfA) {
      for (const ofB of solidsOfB) {
        const found = proximityOf(ofA, ofB, Math.max(0, best?.distance ?? Infinity), ofA.props.shape, ofB.props.shape);
        if (!found || (best && found.distance >= best.distance)) continue;
        const { distance, pointA, pointB, normal } = found;
        best = { distance, pointA: pointA.toPlain(), pointB: pointB.toPlain(), normal: normal.toPlain() };
      }
    }
    return best;
  }

  closestPoint(body: PhysicsBody, value: Vec3Like): Vec3 | null {
    const solids = this.#solidsOf(body, 'body');
    const point = readVector(value, 'point', this.#model.dimensions);
    let best: Vec3 | null = null;
    let least = Infinity;
    for (const collider of solids) {
      const distance = closestPoint(collider.props.shape, collider.worldPose(pose), point, nearestPoint);
      if (distance < least) best = nearestPoint.toPlain();
      least = Math.min(least, distance);
    }
    return best;
  }

  /** Two queries name their bodies, so they answer even for one that is disabled. */
  #solidsOf(handle: PhysicsBody, field: string): ColliderRecord[] {
    const body = bodyOf(this.#model, handle, field);
    const colliders = this.#source.collidersOf?.(body) ?? body.colliders;
    return colliders.filter((collider) => !collider.props.sensor && !this.#model.inert);
  }

  /** Sets up a ray. */
  #aim(info: RayCastInfo, keys: ReadonlySet<string>): Caster {
    const { dimensions } = this.#model;
    const caster = this.#caster;
    readQueryFilter(this.#model, info, keys, caster.filter);
    readVector(info.origin, 'origin', dimensions, caster.start.position);
    readDirection(info.direction, 'direction', dimensions, caster.direction);
    caster.reach = info.maxDistance === undefined ? Infinity : checkCap(info.maxDistance, 'maxDistance');
    caster.ignoreInitialOverlap = optional(info.ignoreInitialOverlap, 'ignoreInitialOverlap', checkBoolean, false);
    caster.shape = undefined;
    return caster;
  }

  #aimShape(info: ShapeCastInfo): Caster {
    const { dimensions } = this.#model;
    const caster = this.#aim(info, SWEEP_KEYS);
    caster.shape = cookShape(info.shape, dimensions, 'shape');
    if (caster.shape.hollow)
      invalid('shape', `is a ${caster.shape.types.at(-1)}, which cannot be swept: use a convex one`);
    readRotation(info.rotation === undefined ? 0 : info.rotation, 'rotation', dimensions, caster.start.rotation);
    return caster;
  }

  /** The colliders near `bounds` that pass the filter and `test`. */
  #overlaps(test: (collider: ColliderRecord) => boolean): PhysicsCollider[] {
    const { solids, sensors } = this.#source;
    const filter = this.#filter;
    const { predicate } = filter;
    const found: ColliderRecord[] = [];
    for (const index of filter.sensors ? [solids, sensors] : [solids]) {
      const count = index.query(bounds);
      for (let i = 0; i < count; i++)
        if (filter.accepts(index.found[i]) && test(index.found[i])) found.push(index.found[i]);
    }
    const passed = found.sort(byAge).filter((collider) => passesPredicate(collider, predicate));
    return passed.filter(({ disposed }) => !disposed).map(({ handle }) => handle);
  }
}

function checkHit(out: SceneQueryHit | undefined): SceneQueryHit | undefined {
  return out === undefined ? out : checkObject(out, 'out');
}

function checkRays(rays: Float32Array, distances: Float32Array, depth: number): void {
  if (!isArrayLike(rays) || rays.length % 6 !== 0) expected('rays', 'six numbers for each ray', rays);
  if (!isArrayLike(distances) || distances.length < rays.length / 6) {
    expected('distances', `at least ${rays.length / 6} numbers long`, distances);
  }
  for (let at = 0; at < rays.length; at += 6) {
    for (let k = at; k < at + 6; k++)
      if (!(Math.abs(rays[k]) <= LARGEST)) expected(`rays[${k}]`, 'a finite number', rays[k]);
    if (square(rays[at + 3]) + square(rays[at + 4]) + square(rays[at + 5] * depth) === 0) {
      invalid(`rays[${at + 3}]`, 'starts a direction with no length: give one that is not zero');
    }
  }
}
