import { checkCap, checkObject, expected, invalid, isArrayLike, LARGEST, optional } from '../base/checks/values.js';
import { readPose, readRotation, readVector } from '../base/checks/vectors.js';
import { Bounds } from '../base/math/bounds.js';
import { Transform } from '../base/math/transform.js';
import type { Vec3, Vec3Like } from '../base/math/types.js';
import { Vector } from '../base/math/vector.js';
import type { BodyRecord } from '../bodies/record.js';
import type { PhysicsBody } from '../bodies/types.js';
import { proximityOf } from '../colliders/measure.js';
import type { ColliderRecord } from '../colliders/record.js';
import type { PhysicsCollider } from '../colliders/types.js';
import { closestPoint, isWithin, shapeBounds } from '../collision/geometry/index.js';
import type { Separation } from '../collision/geometry/public.js';
import { cookShape } from '../collision/shapes/cook.js';
import { byAge } from '../model/record-table.js';
import type { World } from '../scene/world.js';
import { Caster } from './caster.js';
import { passes, queryKeys, Sieve } from './query-filter.js';
import type { OverlapInfo, QueryFilter, RayCastInfo, SceneQueries, SceneQueryHit, ShapeCastInfo } from './types.js';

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
  readonly #world: World;
  readonly #caster: Caster;
  readonly #sieve = new Sieve();

  constructor(world: World) {
    this.#world = world;
    this.#caster = new Caster(world);
  }

  castRay(info: RayCastInfo, out?: SceneQueryHit): SceneQueryHit | null {
    return this.#caster.aim(info, RAY_KEYS).nearest(out);
  }

  castRayAll(info: RayCastInfo): SceneQueryHit[] {
    return this.#caster.aim(info, RAY_KEYS).all();
  }

  castRayAny(info: RayCastInfo): boolean {
    return this.#caster.aim(info, RAY_KEYS).any();
  }

  castRays(rays: Float32Array, distances: Float32Array, info: QueryFilter & { maxDistance?: number } = {}): void {
    const world = this.#world;
    // A predicate may make queries of its own between the rays, so then the batch needs its own caster.
    const caster = checkObject(info, 'query').predicate ? new Caster(world) : this.#caster;
    caster.sieve.read(world, info, BATCH_KEYS);
    const maxDistance = optional(info.maxDistance, 'maxDistance', checkCap, Infinity);
    const depth = world.dimensions === 3 ? 1 : 0;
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
    return this.#aimShape(info).nearest(out);
  }

  castShapeAll(info: ShapeCastInfo): SceneQueryHit[] {
    return this.#aimShape(info).all();
  }

  overlapShape(info: OverlapInfo): PhysicsCollider[] {
    const { dimensions } = this.#world;
    this.#sieve.read(this.#world, info, OVERLAP_KEYS);
    const shape = cookShape(info.shape, dimensions, 'shape');
    const place = readPose(info.position, info.rotation, 'position', dimensions);
    shapeBounds(shape, place, bounds);
    return this.#overlaps((collider) => isWithin(shape, place, collider.props.shape, collider.worldPose(pose), 0));
  }

  overlapPoint(value: Vec3Like, filter: QueryFilter = {}): PhysicsCollider[] {
    this.#sieve.read(this.#world, filter, FILTER_KEYS);
    const point = readVector(value, 'point', this.#world.dimensions);
    bounds.clear().include(point);
    return this.#overlaps(
      (collider) => closestPoint(collider.props.shape, collider.worldPose(pose), point, nearestPoint) === 0,
    );
  }

  overlapAabb(aabb: { min: Vec3Like; max: Vec3Like }, filter: QueryFilter = {}): PhysicsCollider[] {
    const { dimensions } = this.#world;
    this.#sieve.read(this.#world, filter, FILTER_KEYS);
    const min = readVector(checkObject(aabb, 'aabb').min, 'aabb.min', dimensions, bounds.min);
    const max = readVector(aabb.max, 'aabb.max', dimensions, bounds.max);
    if (min.x > max.x || min.y > max.y || min.z > max.z)
      invalid('aabb.min', 'is above aabb.max on some axis: swap them');
    return this.#overlaps((collider) => collider.worldBounds(otherBounds).overlaps(bounds));
  }

  nearest(a: PhysicsBody, b: PhysicsBody): Separation | null {
    const solidsOfA = solidsOf(this.#world.bodyOf(a, 'a'));
    const solidsOfB = solidsOf(this.#world.bodyOf(b, 'b'));
    if (a === b) invalid('b', 'is the same body as a: give two bodies');
    let best: Separation | null = null;
    for (const ofA of solidsOfA) {
      for (const ofB of solidsOfB) {
        const found = proximityOf(ofA, ofB, Math.max(0, best?.distance ?? Infinity));
        if (!found || (best && found.distance >= best.distance)) continue;
        const { distance, pointA, pointB, normal } = found;
        best = { distance, pointA: pointA.toPlain(), pointB: pointB.toPlain(), normal: normal.toPlain() };
      }
    }
    return best;
  }

  closestPoint(body: PhysicsBody, value: Vec3Like): Vec3 | null {
    const solids = solidsOf(this.#world.bodyOf(body, 'body'));
    const point = readVector(value, 'point', this.#world.dimensions);
    let best: Vec3 | null = null;
    let least = Infinity;
    for (const collider of solids) {
      const distance = closestPoint(collider.props.shape, collider.worldPose(pose), point, nearestPoint);
      if (distance < least) best = nearestPoint.toPlain();
      least = Math.min(least, distance);
    }
    return best;
  }

  #aimShape(info: ShapeCastInfo): Caster {
    const { dimensions } = this.#world;
    const caster = this.#caster.aim(info, SWEEP_KEYS);
    caster.shape = cookShape(info.shape, dimensions, 'shape');
    if (caster.shape.hollow)
      invalid('shape', `is a ${caster.shape.types.at(-1)}, which cannot be swept: use a convex one`);
    readRotation(info.rotation === undefined ? 0 : info.rotation, 'rotation', dimensions, caster.start.rotation);
    return caster;
  }

  /** The colliders near `bounds` that pass the sieve and `test`. */
  #overlaps(test: (collider: ColliderRecord) => boolean): PhysicsCollider[] {
    const { solids, sensors } = this.#world.space;
    const sieve = this.#sieve;
    const { predicate } = sieve;
    const found: ColliderRecord[] = [];
    for (const index of sieve.sensors ? [solids, sensors] : [solids]) {
      const count = index.near(bounds);
      for (let i = 0; i < count; i++)
        if (sieve.admits(index.found[i]) && test(index.found[i])) found.push(index.found[i]);
    }
    const passed = found.sort(byAge).filter((collider) => passes(collider, predicate));
    return passed.filter(({ disposed }) => !disposed).map(({ handle }) => handle);
  }
}

/** These two queries name their bodies, so they answer even for one that is switched off. */
function solidsOf({ props, world }: BodyRecord): ColliderRecord[] {
  return props.colliders.filter((collider) => !collider.props.sensor && !world.inert);
}

function checkRays(rays: Float32Array, distances: Float32Array, depth: number): void {
  if (!isArrayLike(rays) || rays.length % 6 !== 0) expected('rays', 'six numbers for each ray', rays);
  if (!isArrayLike(distances) || distances.length < rays.length / 6) {
    expected('distances', `at least ${rays.length / 6} numbers long`, distances);
  }
  for (let at = 0; at < rays.length; at += 6) {
    for (let k = at; k < at + 6; k++)
      if (!(Math.abs(rays[k]) <= LARGEST)) expected(`rays[${k}]`, 'a finite number', rays[k]);
    if (rays[at + 3] ** 2 + rays[at + 4] ** 2 + (rays[at + 5] * depth) ** 2 === 0) {
      invalid(`rays[${at + 3}]`, 'starts a direction with no length: give one that is not zero');
    }
  }
}
