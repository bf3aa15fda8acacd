import {
  type PhysicsBody,
  type PhysicsCollider,
  type PhysicsShape,
  type Quat,
  type SceneQueryHit,
  Shapes,
  type Vec3,
} from '@anyphys/core';
import type { CharacterDesc } from './types.js';
import { add, dot, flatten, normalize, rotate, scale, sub, Y } from './vectors.js';

/** The gap kept around the capsule, in metres, so that engines don't take it to be pressing on things. */
const SKIN = 0.01;
/** Shares of the skin to sweep with. A thinner one is tried where the full one does not fit. */
const SKIN_SHARES = [1, 0.98, 0.5, 0];
/** A one-way collider blocks where its surface faces within 60° of its solid side. */
const ONE_WAY_COSINE = 0.5;

/** Somewhere to stand. */
export interface Footing {
  body: PhysicsBody;
  point: Vec3;
  /** Of the surface, even when the capsule rests on its edge. */
  normal: Vec3;
}

/** What a character can learn of the scene around it. Call `refresh` before each round of questions. */
export class Senses {
  readonly body: PhysicsBody;
  readonly radius: number;
  up: Vec3 = Y;
  skin = 0;
  /** The length of the coming step, in seconds. */
  dt = 0;
  readonly #height: number;
  readonly #leastUprightness: number;
  readonly #blocks: (collider: PhysicsCollider) => boolean;
  #shapes: PhysicsShape[] = [];
  #rotation!: Quat;

  constructor(body: PhysicsBody, { radius, height, maxSlope = Math.PI / 4 }: CharacterDesc) {
    const [capsule] = body.colliders;
    this.body = body;
    this.radius = radius;
    this.#height = height;
    // A slope of exactly `maxSlope` is walkable, and a wall never is.
    this.#leastUprightness = Math.max(1e-3, Math.cos(maxSlope) - 1e-6);
    this.#blocks = (other) => other.body !== body && body.canCollide && body.scene.collides(capsule, other);
  }

  /** From its centre to the underside of its skin. */
  get halfHeight(): number {
    return this.#height / 2 + this.radius + this.skin;
  }

  refresh(dt: number): void {
    const skin = Math.min(SKIN * this.body.scene.unitsPerMeter, this.radius / 10);
    if (skin !== this.skin)
      this.#shapes = SKIN_SHARES.map((share) => Shapes.capsule(this.radius + share * skin, this.#height));
    this.skin = skin;
    this.dt = dt;
    this.#rotation = this.body.getRotation();
    this.up = rotate(Y, this.#rotation);
  }

  isWalkable(normal: Vec3): boolean {
    return dot(normal, this.up) >= this.#leastUprightness;
  }

  /** The centre of its lower cap. */
  heel(position: Vec3): Vec3 {
    return add(position, this.up, -this.#height / 2);
  }

  /** The first thing in the way of a move along a unit direction. */
  cast(origin: Vec3, direction: Vec3, distance: number, exclude?: PhysicsBody): SceneQueryHit | undefined {
    let hits: SceneQueryHit[] = [];
    for (const shape of this.#shapes) {
      hits = this.#sweep(shape, origin, direction, distance, exclude);
      // Starting inside one triangle of a level would hide all its others.
      if (!hits.some((hit) => hit.startedInside && hit.body.type !== 'dynamic')) break;
    }
    return hits.find((hit) => !hit.startedInside || dot(hit.normal, direction) < -1e-6);
  }

  /** The deepest overlap that it has to leave. The engine clears dynamic bodies away, except from under it. */
  overlap(position: Vec3): SceneQueryHit | undefined {
    let deepest: SceneQueryHit | undefined;
    for (const hit of this.#sweep(this.#shapes[0], position, this.up, 0)) {
      if (hit.depth > (deepest?.depth ?? 0) && (hit.body.type !== 'dynamic' || this.isWalkable(hit.normal)))
        deepest = hit;
    }
    return deepest;
  }

  /** Whether it can stand at `position`, where it came down on `hit`. */
  footing(position: Vec3, hit: SceneQueryHit): Footing | undefined {
    if (this.isWalkable(hit.normal)) return hit;
    const { up, skin, radius } = this;
    // On the edge of a step, the capsule's normal is steep though the tread just beyond is not.
    const beyond = add(add(hit.point, normalize(flatten(hit.normal, up)), -skin / 2), up, 2 * skin);
    const tread = this.#floorBelow(beyond, 4 * skin);
    if (tread) return { body: tread.body, point: hit.point, normal: tread.normal };
    // At the foot of a steep slope, it rests on the floor as well.
    const floor = this.#floorBelow(this.heel(position), 2 * radius);
    return floor && floor.distance * dot(floor.normal, up) < radius + 1.1 * skin ? floor : undefined;
  }

  /** How fast it neared a surface in the last step. */
  closingSpeed({ body, point, normal }: Footing): number {
    return dot(sub(body.getVelocityAt(point), this.body.getLinearVelocity()), normal);
  }

  #floorBelow(origin: Vec3, maxDistance: number): SceneQueryHit | undefined {
    const direction = scale(this.up, -1);
    const hit = this.body.scene.queries.castRay({ origin, direction, maxDistance, predicate: this.#blocks });
    return hit && !hit.startedInside && this.isWalkable(hit.normal) ? hit : undefined;
  }

  #sweep(
    shape: PhysicsShape,
    origin: Vec3,
    direction: Vec3,
    maxDistance: number,
    exclude?: PhysicsBody,
  ): SceneQueryHit[] {
    const info = { shape, rotation: this.#rotation, origin, direction, maxDistance, exclude, predicate: this.#blocks };
    return this.body.scene.queries.castShapeAll(info).filter((hit) => this.#isSolid(hit));
  }

  #isSolid(hit: SceneQueryHit): boolean {
    const { collider, body, normal, depth } = hit;
    const { oneWay } = collider;
    if (!oneWay) return true;
    const side = rotate(rotate(oneWay, collider.getLocalPose().rotation), body.getRotation());
    // An overlap counts only if it is as new as the last step, as when the platform started to rise.
    return dot(normal, side) > ONE_WAY_COSINE && (depth === 0 || depth < this.skin + this.closingSpeed(hit) * this.dt);
  }
}
