import type { PhysicsBody, PhysicsCollider, RayCastInfo, SceneQueryHit } from '@anyphys/core';
import { Quaternion, Vector } from '@anyphys/core/math';

/** A cosine: a wheel does not stand on anything steeper than this, from the vehicle's own up. */
const STEEPEST = 0.25;

const turn = new Quaternion();
const scratch = new Vector();

/** Casts a vehicle's wheels at what its chassis would collide with. */
export class GroundFinder {
  readonly origin = new Vector();
  readonly direction = new Vector();
  readonly ray: RayCastInfo & { maxDistance: number };
  readonly #chassis: PhysicsBody;
  /** The one whose filter counts. */
  #collider: PhysicsCollider | undefined;

  constructor(chassis: PhysicsBody) {
    const { origin, direction } = this;
    this.#chassis = chassis;
    this.ray = { origin, direction, maxDistance: 0, exclude: chassis, ignoreInitialOverlap: true };
  }

  /** Call when the chassis may have other colliders. */
  reset(): void {
    this.#collider = undefined;
  }

  cast(out: SceneQueryHit): SceneQueryHit | null {
    const { queries } = this.#chassis.scene;
    if (!this.#collider || this.#collider.disposed) this.#collider = this.#chassis.colliders.find(isSolid);
    let hit = queries.castRay(this.ray, out);
    if (hit && !this.#bears(hit)) hit = this.#castPast(out);
    return hit && -this.direction.dot(hit.normal) > STEEPEST ? hit : null;
  }

  #castPast(out: SceneQueryHit): SceneQueryHit | null {
    const next = this.#chassis.scene.queries.castRayAll(this.ray).find((hit) => this.#bears(hit));
    return next ? Object.assign(out, next) : null;
  }

  #bears({ collider, child, normal }: SceneQueryHit): boolean {
    if (this.#collider && !this.#chassis.scene.collides(this.#collider, collider)) return false;
    const side = collider.getOneWay(child);
    return !side || toWorld(collider, scratch.copy(side)).dot(normal) > 0.5;
  }
}

/** Of the surface where a wheel stands. */
export function velocityOf({ body, collider, point }: SceneQueryHit, out: Vector): Vector {
  const { x, y, z } = collider.surfaceVelocity;
  if (body.type === 'static') out.set(0, 0, 0);
  else body.getVelocityAt(point, out);
  return x || y || z ? out.add(toWorld(collider, scratch.set(x, y, z))) : out;
}

function isSolid({ sensor }: PhysicsCollider): boolean {
  return !sensor;
}

function toWorld(collider: PhysicsCollider, direction: Vector): Vector {
  return direction.rotate(collider.getLocalPose().rotation).rotate(collider.body.getRotation(turn));
}
