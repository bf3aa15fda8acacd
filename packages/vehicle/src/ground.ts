import type { PhysicsBody, SceneQueryHit } from '@anyphys/core';
import {
  Body,
  type BodyRecord,
  Bounds,
  CastHit,
  type ColliderRecord,
  castRay,
  colliderOf,
  Scene,
  shouldCollide,
  writeHit,
} from '@anyphys/core/internal';
import { Transform, Vector } from '@anyphys/core/math';

/** A cosine: a wheel does not stand on anything steeper than this, from the vehicle's own up. */
const STEEPEST = 0.25;

const pose = new Transform();
const scratch = new Vector();

/** Where one wheel stands. */
export class Ground {
  /** Undefined in the air. */
  collider: ColliderRecord | undefined;
  hit = new CastHit();
  /** Of the surface there. */
  readonly velocity = new Vector();
  /** The same as a game reads it, made when it is asked for. */
  view: SceneQueryHit | undefined;
  #spare: SceneQueryHit | undefined;

  describe(): SceneQueryHit | null {
    if (!this.collider || this.collider.disposed) return null;
    this.view ??= writeHit(this.collider, this.hit, this.#spare);
    this.#spare = this.view;
    return this.view;
  }
}

/** Casts a vehicle's wheels at what its chassis would collide with. One search of the scene serves them all. */
export class GroundFinder {
  readonly bounds = new Bounds();
  readonly origin = new Vector();
  readonly direction = new Vector();
  reach = 0;
  readonly #chassis: PhysicsBody;
  readonly #record: BodyRecord;
  readonly #near: ColliderRecord[] = [];
  #count = 0;
  #trial = new CastHit();

  constructor(chassis: PhysicsBody) {
    this.#chassis = chassis;
    this.#record = Body.recordOf(chassis) as BodyRecord;
  }

  /** Lists what is within `bounds`. */
  gather(): void {
    const record = this.#record;
    const { solids } = Scene.simulationOf(this.#chassis.scene).broadPhase;
    const own = record.colliders.find(isSolid);
    this.#count = 0;
    for (let k = record.props.canCollide ? solids.query(this.bounds) : 0; k--; ) {
      const other = solids.found[k];
      if (other.body !== record && (!own || shouldCollide(own, other))) this.#near[this.#count++] = other;
    }
  }

  cast(ground: Ground): void {
    const { origin, direction, reach } = this;
    ground.collider = ground.view = undefined;
    for (let i = 0; i < this.#count; i++) {
      const collider = this.#near[i];
      const hit = this.#trial;
      if (!castRay(collider.props.shape, collider.worldPose(pose), origin, direction, reach, hit)) continue;
      const rival = ground.collider;
      // A tie goes to the older collider, so the answer does not depend on the shape of a tree.
      if (hit.startedInside || (rival && (hit.distance - ground.hit.distance || collider.id - rival.id) > 0)) continue;
      this.#trial = ground.hit;
      ground.hit = hit;
      ground.collider = collider;
    }
    if (ground.collider?.props.oneWay || ground.collider?.props.shape.tiles) this.#passOneWays(ground);
    if (-direction.dot(ground.hit.normal) <= STEEPEST) ground.collider = undefined;
    if (ground.collider) readVelocity(ground.collider, ground.hit.point, ground.velocity);
  }

  #passOneWays(ground: Ground): void {
    if (this.#bears(ground.describe() as SceneQueryHit)) return;
    const { origin, direction, reach: maxDistance } = this;
    const hits = this.#chassis.scene.queries.castRayAll({ origin, direction, maxDistance, ignoreInitialOverlap: true });
    const next = hits.find((hit) => this.#bears(hit));
    ground.view = next;
    ground.collider = next && this.#recordOf(next);
    if (!next) return;
    ground.hit.point.copy(next.point);
    ground.hit.normal.copy(next.normal);
    ground.hit.distance = next.distance;
  }

  #bears(hit: SceneQueryHit): boolean {
    const record = this.#recordOf(hit);
    const index = this.#near.indexOf(record);
    if (index < 0 || index >= this.#count) return false;
    const side = hit.collider.getOneWay(hit.child);
    return !side || scratch.copy(side).rotate(record.worldPose(pose).rotation).dot(hit.normal) > 0.5;
  }

  #recordOf({ collider }: SceneQueryHit): ColliderRecord {
    return colliderOf(Scene.simulationOf(this.#chassis.scene).model, collider, 'collider');
  }
}

function readVelocity(collider: ColliderRecord, point: Vector, out: Vector): void {
  const { body, props } = collider;
  if (body.props.type === 'static') out.set(0, 0, 0);
  else body.handle.getVelocityAt(point, out);
  if (props.surfaceVelocity.isZero()) return;
  out.add(scratch.copy(props.surfaceVelocity).rotate(collider.worldPose(pose).rotation));
}

function isSolid({ props }: ColliderRecord): boolean {
  return !props.sensor;
}
