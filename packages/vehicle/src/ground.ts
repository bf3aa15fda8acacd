import type { SceneQueryHit } from '@anyphys/core';
import {
  type BodyRecord,
  Bounds,
  Caster,
  CastHit,
  type ColliderRecord,
  type Model,
  type Simulation,
  shouldCollide,
  type TilePiece,
  writeHit,
} from '@anyphys/core/internal';
import { Transform, Vector } from '@anyphys/core/math';
import { BoxFace } from './box-face.js';
import { Surroundings } from './surroundings.js';

/** A cosine: a wheel does not stand on anything steeper than this, from the vehicle's own up. */
const STEEPEST = 0.25;

const HIT_SIZE = 9;
/** In a snapshot: its hit, and then its collider's id or -1. */
export const GROUND_SIZE = HIT_SIZE + 1;

const pose = new Transform();
const scratch = new Vector();
const described = new CastHit();
const finders = new WeakMap<Simulation, GroundFinder>();

/** The ground under a wheel, for one solve. */
export class Footing {
  readonly point = new Vector();
  readonly normal = new Vector();
  /** Of the surface there. */
  readonly velocity = new Vector();
}

/** What a wheel last stood on, kept for a game to read. */
export class Ground {
  /** Undefined in the air. */
  collider: ColliderRecord | undefined;
  /** From `#at`: the hit's point, normal, distance and part. */
  readonly #hits: Float64Array;
  readonly #at: number;
  #view: SceneQueryHit | undefined;

  /** One for each of a vehicle's wheels. Their numbers lie together, which saves the processor's cache. */
  static list(count: number): Ground[] {
    const hits = new Float64Array(count * HIT_SIZE);
    return Array.from({ length: count }, (_, index) => new Ground(hits, index * HIT_SIZE));
  }

  private constructor(hits: Float64Array, at: number) {
    this.#hits = hits;
    this.#at = at;
  }

  keep({ point, normal, distance, part }: CastHit): void {
    const hits = this.#hits;
    const at = this.#at;
    hits[at] = point.x;
    hits[at + 1] = point.y;
    hits[at + 2] = point.z;
    hits[at + 3] = normal.x;
    hits[at + 4] = normal.y;
    hits[at + 5] = normal.z;
    hits[at + 6] = distance;
    hits[at + 7] = part.piece;
    hits[at + 8] = part.at;
  }

  store(out: number[], at: number): void {
    for (let k = 0; k < HIT_SIZE; k++) out[at + k] = this.#hits[this.#at + k];
    out[at + HIT_SIZE] = this.collider && !this.collider.disposed ? this.collider.id : -1;
  }

  load(values: readonly number[], at: number, { colliders }: Model): void {
    for (let k = 0; k < HIT_SIZE; k++) this.#hits[this.#at + k] = values[at + k];
    this.collider = colliders.find(values[at + HIT_SIZE]);
  }

  describe(): SceneQueryHit | null {
    if (!this.collider || this.collider.disposed) return null;
    const hits = this.#hits;
    const at = this.#at;
    described.point.load(hits, at);
    described.normal.load(hits, at + 3);
    described.distance = hits[at + 6];
    const { pieces, tiles } = this.collider.props.shape;
    // The game may have given the collider a shape of fewer pieces since.
    if (tiles || hits[at + 7] < pieces.length) described.part.set(hits[at + 7] | 0, hits[at + 8] | 0);
    else described.part.set(0, -1);
    this.#view = writeHit(this.collider, described, this.#view);
    return this.#view;
  }
}

/** Casts a vehicle's wheels at what its chassis would collide with. One search of the scene serves them all. */
export class GroundFinder {
  readonly bounds = new Bounds();
  /** Its `start` and `reach` are set before each `cast`. */
  readonly caster: Caster;
  readonly surroundings: Surroundings;
  /** What is near: plain boxes, and the rest. */
  readonly #faces: BoxFace[] = [];
  readonly #near: ColliderRecord[] = [];
  #faceCount = 0;
  #count = 0;

  /** A scene's vehicles share one. */
  static of(simulation: Simulation): GroundFinder {
    return finders.get(simulation) ?? new GroundFinder(simulation);
  }

  private constructor(simulation: Simulation) {
    this.surroundings = new Surroundings(simulation);
    this.caster = new Caster(simulation.broadPhase);
    this.caster.accepts = bears;
    finders.set(simulation, this);
  }

  /** Lists what is within `bounds`. The caster's `direction` must be set. */
  gather(chassis: BodyRecord): void {
    const { surroundings } = this;
    const own = chassis.colliders.find(isSolid);
    this.#count = this.#faceCount = 0;
    for (let k = chassis.props.canCollide ? surroundings.search(chassis, this.bounds) : 0; k--; ) {
      const other = surroundings.found[k];
      if (own && !shouldCollide(own, other)) continue;
      this.#faces[this.#faceCount] ??= new BoxFace();
      if (this.#faces[this.#faceCount].load(other, this.caster.direction)) this.#faceCount++;
      else this.#near[this.#count++] = other;
    }
  }

  /** Says whether there is ground. If so, `caster.reach` is its distance. */
  cast(ground: Ground, footing: Footing): boolean {
    const { caster } = this;
    caster.collider = undefined as ColliderRecord | undefined;
    for (let i = 0; i < this.#faceCount; i++) this.#faces[i].cast(caster);
    for (let i = 0; i < this.#count; i++) caster.visit(this.#near[i]);
    const { collider, best, direction } = caster;
    const { point, normal } = best;
    const isSteep = direction.x * normal.x + direction.y * normal.y + direction.z * normal.z >= -STEEPEST;
    ground.collider = isSteep ? undefined : collider;
    if (!collider || isSteep) return false;
    ground.keep(best);
    footing.point.copy(point);
    footing.normal.copy(normal);
    readVelocity(collider, point, footing.velocity);
    return true;
  }
}

/** A one-way collider or tile bears a wheel only from its solid side. */
function bears(collider: ColliderRecord, { startedInside, part, normal }: CastHit): boolean {
  if (startedInside) return false;
  const { shape, oneWay } = collider.props;
  const side = (shape.tiles?.pieceAt(part.piece) as TilePiece | undefined)?.oneWay ?? oneWay;
  return !side || scratch.copy(side).rotate(collider.worldPose(pose).rotation).dot(normal) > 0.5;
}

function readVelocity(collider: ColliderRecord, point: Vector, out: Vector): void {
  const { body, props } = collider;
  if (body.props.type === 'static') out.x = out.y = out.z = 0;
  else body.handle.getVelocityAt(point, out);
  if (props.surfaceVelocity.isZero()) return;
  out.add(scratch.copy(props.surfaceVelocity).rotate(collider.worldPose(pose).rotation));
}

function isSolid({ props }: ColliderRecord): boolean {
  return !props.sensor;
}
