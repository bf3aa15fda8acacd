import {
  type PhysicsBody,
  type PhysicsCollider,
  type PhysicsShape,
  type Quat,
  type SceneQueryHit,
  Shapes,
  type Vec3,
} from '@anyphys/core';
import { add, dot, rotate, scale, sub, toVector, Y } from '@anyphys/core/math';
import type { Footing } from './footing.js';
import { keepSolid } from './one-way.js';
import type { CharacterDesc } from './types.js';

/** The gap kept around the capsule, in metres, so that engines don't take it to be pressing on things. */
const SKIN = 0.01;
/** In metres. */
const STEP_HEIGHT = 0.3;
/** Shares of the skin to sweep with. A thinner one is tried where the full one does not fit. */
const SKIN_SHARES = [1, 0.98, 0.5, 0];

const characters = new WeakSet<PhysicsBody>();

/** What a character can learn of the scene around it. Call `refresh` before each round of questions. */
export class Senses {
  readonly body: PhysicsBody;
  readonly radius: number;
  up: Vec3 = toVector(Y);
  skin = 0;
  stepHeight = 0;
  /** The length of the coming step, in seconds. */
  dt = 0;
  readonly #height: number;
  readonly #givenStepHeight: number | undefined;
  readonly #leastUprightness: number;
  readonly #blocks: (collider: PhysicsCollider) => boolean;
  #shapes: PhysicsShape[] = [];
  #rotation!: Quat;

  constructor(body: PhysicsBody, { radius, height, stepHeight, maxSlope = Math.PI / 4 }: CharacterDesc) {
    const [capsule] = body.colliders;
    characters.add(body);
    this.body = body;
    this.radius = radius;
    this.#height = height;
    this.#givenStepHeight = stepHeight;
    // A slope of exactly `maxSlope` is walkable, and a wall never is.
    this.#leastUprightness = Math.max(1e-3, Math.cos(maxSlope) - 1e-6);
    this.#blocks = (other) => body.canCollide && body.scene.collides(capsule, other);
  }

  /** From its centre to the underside of its skin. */
  get halfHeight(): number {
    return this.#height / 2 + this.radius + this.skin;
  }

  refresh(dt: number): void {
    const meter = this.body.scene.unitsPerMeter;
    const skin = Math.min(SKIN * meter, this.radius / 10);
    if (skin !== this.skin)
      this.#shapes = SKIN_SHARES.map((share) => Shapes.capsule(this.radius + share * skin, this.#height));
    this.skin = skin;
    this.stepHeight = this.#givenStepHeight ?? STEP_HEIGHT * meter;
    this.dt = dt;
    this.#rotation = this.body.getRotation();
    this.up = rotate(this.#rotation, Y);
  }

  isWalkable(normal: Vec3): boolean {
    return dot(normal, this.up) >= this.#leastUprightness;
  }

  /** The centre of its lower cap. */
  heel(position: Vec3): Vec3 {
    return add(position, this.up, -this.#height / 2);
  }

  /** The first thing in the way of a move along a unit direction. A `carrier` moves with it, so is never that. */
  cast(origin: Vec3, direction: Vec3, distance: number, carrier?: PhysicsBody): SceneQueryHit | undefined {
    let hits: SceneQueryHit[] = [];
    for (const shape of this.#shapes) {
      hits = this.#sweep(shape, origin, direction, distance, carrier);
      // Starting inside one triangle of a level would hide all its others. Thinning cannot undo a deep overlap.
      if (!hits.some((hit) => hit.startedInside && hit.depth < this.skin && !this.#makesWay(hit.body))) break;
    }
    return hits.find((hit) => !hit.startedInside || dot(hit.normal, direction) < -1e-6);
  }

  /** The deepest overlap that it has to leave. Nothing makes way from under it. */
  overlap(position: Vec3): SceneQueryHit | undefined {
    let deepest: SceneQueryHit | undefined;
    for (const hit of this.#sweep(this.#shapes[0], position, this.up, 0)) {
      if (hit.depth > (deepest?.depth ?? 0) && (!this.#makesWay(hit.body) || this.isWalkable(hit.normal)))
        deepest = hit;
    }
    return deepest;
  }

  /** How fast it neared a surface in the last step. */
  closingSpeed({ body, point, normal }: Footing): number {
    return dot(sub(body.getVelocityAt(point), this.body.getLinearVelocity()), normal);
  }

  /** What a ray straight down meets, if that is walkable. */
  floorBelow(origin: Vec3, maxDistance: number): SceneQueryHit | undefined {
    const { body } = this;
    const direction = scale(this.up, -1);
    const hit = body.scene.queries.castRay({ origin, direction, maxDistance, exclude: body, predicate: this.#blocks });
    return hit && !hit.startedInside && this.isWalkable(hit.normal) ? hit : undefined;
  }

  /** The engine clears dynamic bodies away. Of two characters only the younger steps back, or both would shake. */
  #makesWay(other: PhysicsBody): boolean {
    return other.type === 'dynamic' || (other.id > this.body.id && characters.has(other));
  }

  #sweep(
    shape: PhysicsShape,
    origin: Vec3,
    direction: Vec3,
    maxDistance: number,
    carrier?: PhysicsBody,
  ): SceneQueryHit[] {
    const exclude = carrier ? [this.body, carrier] : this.body;
    const info = { shape, rotation: this.#rotation, origin, direction, maxDistance, exclude, predicate: this.#blocks };
    return keepSolid(this, this.body.scene.queries.castShapeAll(info));
  }
}
