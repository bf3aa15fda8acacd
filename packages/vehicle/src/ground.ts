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
  /** The hit's point, normal, distance and part. */
  readonly #hit = new Float64Array(HIT_SIZE);
  #view: SceneQueryHit | undefined;

  keep({ point, normal, distance, part }: CastHit): void {
    const hit = this.#hit;
    point.store(hit, 0);
    normal.store(hit, 3);
    hit[6] = distance;
    hit[7] = part.piece;
    hit[8] = part.at;
  }

  store(out: number[], at: number): void {
    for (let k = 0; k < HIT_SIZE; k++) out[at + k] = this.#hit[k];
    out[at + HIT_SIZE] = this.collider && !this.collider.disposed ? this.collider.id : -1;
  }

  load(values: readonly number[], at: number, { colliders }: Model): void {
    for (let k = 0; k < HIT_SIZE; k++) this.#hit[k] = values[at + k];
    this.collider = colliders.find(values[at + HIT_SIZE]);
  }

  describe(): SceneQueryHit | null {
    if (!this.collider || this.collider.disposed) return null;
    const hit = this.#hit;
    described.point.load(hit, 0);
    described.normal.load(hit, 3);
    described.distance = hit[6];
    const { pieces, tiles } = this.collider.props.shape;
    // The game may have given the collider a shape of fewer pieces since.
    if (tiles || hit[7] < pieces.length) described.part.set(hit[7] | 0, hit[8] | 0);
    else described.part.set(0, -1);
    this.#view = writeHit(this.collider, described, this.#view);
    return this.#view;
  }
}

/** Casts a vehicle's wheels at what its chassis would collide with. One search of the scene serves them all. */
export class GroundFinder {
  readonly bounds = new Bounds();
  /** Its `start`, `direction` and `reach` are set before each `cast`. */
  readonly caster: Caster;
  readonly #broadPhase: Simulation['broadPhase'];
  readonly #near: ColliderRecord[] = [];
  #count = 0;

  /** A scene's vehicles share one. */
  static of(simulation: Simulation): GroundFinder {
    return finders.get(simulation) ?? new GroundFinder(simulation);
  }

  private constructor(simulation: Simulation) {
    this.#broadPhase = simulation.broadPhase;
    this.caster = new Caster(simulation.broadPhase);
    this.caster.accepts = bears;
    finders.set(simulation, this);
  }

  /** Lists what is within `bounds`. */
  gather(chassis: BodyRecord): void {
    const { solids } = this.#broadPhase;
    const own = chassis.colliders.find(isSolid);
    this.#count = 0;
    for (let k = chassis.props.canCollide ? solids.query(this.bounds) : 0; k--; ) {
      const other = solids.found[k];
      if (other.body !== chassis && (!own || shouldCollide(own, other))) this.#near[this.#count++] = other;
    }
  }

  /** Says whether there is ground. If so, `caster.reach` is its distance. */
  cast(ground: Ground, footing: Footing): boolean {
    const { caster } = this;
    caster.collider = undefined as ColliderRecord | undefined;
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
