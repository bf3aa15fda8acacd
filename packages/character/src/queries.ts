import {
  type PhysicsBody,
  type PhysicsCollider,
  type PhysicsShape,
  type Quat,
  type SceneQueryHit,
  Shapes,
  type Vec3,
} from '@anyphys/core';
import { add, cos, dot, rotate, scale, sub, toVector, Y } from '@anyphys/core/math';
import { filterOneWayHits } from './one-way.js';
import type { CharacterDesc, Support } from './types.js';

/** The gap kept around the capsule, in metres, so that engines don't take it to be pressing on things. */
const SKIN = 0.01;
/** In metres. */
const STEP_HEIGHT = 0.3;
/** Fractions of the skin width to sweep with. A thinner one is tried where the full one does not fit. */
const SKIN_FRACTIONS = [1, 0.98, 0.5, 0];

const characters = new WeakSet<PhysicsBody>();

/** Shape casts, overlaps and raycasts for a character's capsule. Call `refresh` first, once for each move. */
export class CapsuleQueries {
  readonly body: PhysicsBody;
  readonly radius: number;
  up: Vec3 = toVector(Y);
  skin = 0;
  stepHeight = 0;
  /** The length of the coming step, in seconds. */
  dt = 0;
  readonly #height: number;
  readonly #givenStepHeight: number | undefined;
  readonly #minGroundCosine: number;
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
    this.#minGroundCosine = Math.max(1e-3, cos(maxSlope) - 1e-6);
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
      this.#shapes = SKIN_FRACTIONS.map((fraction) => Shapes.capsule(this.radius + fraction * skin, this.#height));
    this.skin = skin;
    this.stepHeight = this.#givenStepHeight ?? STEP_HEIGHT * meter;
    this.dt = dt;
    this.#rotation = this.body.getRotation();
    this.up = rotate(this.#rotation, Y);
  }

  isWalkable(normal: Vec3): boolean {
    return dot(normal, this.up) >= this.#minGroundCosine;
  }

  /** The centre of its lower cap. */
  lowerCapCenter(position: Vec3): Vec3 {
    return add(position, this.up, -this.#height / 2);
  }

  /** The first hit along a unit direction. `platform` moves with the character, so it is excluded. */
  cast(origin: Vec3, direction: Vec3, distance: number, platform?: PhysicsBody): SceneQueryHit | undefined {
    let hits: SceneQueryHit[] = [];
    for (const shape of this.#shapes) {
      hits = this.#sweep(shape, origin, direction, distance, platform);
      // An initial overlap with one triangle hides a mesh's other hits. A thinner skin cannot fix a deep one.
      if (!hits.some((hit) => hit.startedInside && hit.depth < this.skin && !this.#movesAside(hit.body))) break;
    }
    return hits.find((hit) => !hit.startedInside || dot(hit.normal, direction) < -1e-6);
  }

  /** The deepest overlap that the character must resolve. A body that it stands on never counts as moving aside. */
  overlap(position: Vec3): SceneQueryHit | undefined {
    let deepest: SceneQueryHit | undefined;
    for (const hit of this.#sweep(this.#shapes[0], position, this.up, 0)) {
      if (hit.depth > (deepest?.depth ?? 0) && (!this.#movesAside(hit.body) || this.isWalkable(hit.normal)))
        deepest = hit;
    }
    return deepest;
  }

  /** How fast the character approached a surface in the last step. */
  closingSpeed({ body, point, normal }: Support): number {
    return dot(sub(body.getVelocityAt(point), this.body.getLinearVelocity()), normal);
  }

  /** The hit of a downward ray, if it is walkable. */
  floorBelow(origin: Vec3, maxDistance: number): SceneQueryHit | undefined {
    const { body } = this;
    const direction = scale(this.up, -1);
    const hit = body.scene.queries.castRay({ origin, direction, maxDistance, exclude: body, predicate: this.#blocks });
    return hit && !hit.startedInside && this.isWalkable(hit.normal) ? hit : undefined;
  }

  /** The engine pushes dynamic bodies away. Of two characters only the newer backs off, or both would jitter. */
  #movesAside(other: PhysicsBody): boolean {
    return other.type === 'dynamic' || (other.id > this.body.id && characters.has(other));
  }

  #sweep(
    shape: PhysicsShape,
    origin: Vec3,
    direction: Vec3,
    maxDistance: number,
    platform?: PhysicsBody,
  ): SceneQueryHit[] {
    const exclude = platform ? [this.body, platform] : this.body;
    const info = { shape, rotation: this.#rotation, origin, direction, maxDistance, exclude, predicate: this.#blocks };
    return filterOneWayHits(this, this.body.scene.queries.castShapeAll(info));
  }
}
