import { type BodyRecord, Bounds, type Simulation } from '@anyphys/core/internal';
import { cos, Vector } from '@anyphys/core/math';
import { Figure } from '../model/figure.js';
import type { Hit } from '../model/hit.js';
import type { Roster } from '../model/roster.js';
import type { Walker } from '../model/walker.js';
import { Ledges } from './ledges.js';
import { Obstacle } from './obstacle.js';
import { Surroundings } from './surroundings.js';

/** As a share of the skin: an overlap this shallow is a graze, as of the next floor tile, and blocks nothing. */
const GRAZE = 2.5e-6;
/** A motion this close to parallel with a surface does not approach it, and one this far from it is no graze. */
const PARALLEL = 1e-10;
const STEEP = 1e-2;
const MAX_ADVANCES = 32;
/** In character heights: a longer cast searches the scene along its way. */
const LONG = 3;
/** In metres. */
const STEP_HEIGHT = 0.3;
const SNAP_DISTANCE = 0.2;

const swept = new Bounds();
const around = new Bounds();
const at = new Vector();

/** Says which bodies a cast passes through. */
export type Skip = (body: BodyRecord) => boolean;

/** Moves one character's shape through its surroundings. Call `begin` first, and again whenever the scene has changed. */
export class Caster {
  readonly surroundings: Surroundings;
  readonly ledges: Ledges;
  walker!: Walker;
  figure!: Figure;
  /** The gap that casts keep. It is less than the figure's own where that does not fit. */
  skin = 0.5;
  stepHeight = 0.5;
  snapDistance = 0.5;
  skip: Skip | undefined;
  /** Set by `#advance`: how much of the motion comes before the obstacle. Negative from inside it. */
  #fraction = 0.5;
  #best = 0.5;
  #length = 0.5;
  #maxSlope = 0.5;
  #groundCosine = cos(0.5) - 1e-6;
  readonly #speck = Figure.point();
  readonly #spare = new Obstacle();

  constructor(simulation: Simulation, roster: Roster) {
    this.surroundings = new Surroundings(simulation, roster);
    this.ledges = new Ledges(this.surroundings, this.#speck);
  }

  begin(walker: Walker): void {
    const { unitsPerMeter, dimensions } = walker.body.context;
    this.walker = walker;
    this.figure = walker.figure.refresh(walker.collider, walker.localUp);
    this.skin = this.figure.skin;
    this.stepHeight = walker.stepHeight < 0 ? STEP_HEIGHT * unitsPerMeter : walker.stepHeight;
    this.snapDistance = walker.snapDistance < 0 ? SNAP_DISTANCE * unitsPerMeter : walker.snapDistance;
    this.skip = undefined;
    this.ledges.dropsAll = false;
    this.ledges.dropsNear = walker.isDropping;
    this.#speck.convex.planar = dimensions === 2;
    this.surroundings.begin(walker);
    this.surroundings.stepHeight = this.stepHeight;
    if (walker.maxSlope === this.#maxSlope) return;
    this.#maxSlope = walker.maxSlope;
    // A slope of exactly `maxSlope` is walkable, and a wall never is.
    this.#groundCosine = Math.max(1e-3, cos(walker.maxSlope) - 1e-6);
  }

  isWalkable({ x, y, z }: Vector): boolean {
    const { up } = this.figure;
    return x * up.x + y * up.y + z * up.z >= this.#groundCosine;
  }

  /** Gathers in one go what a move is likely to need. */
  prepare(origin: Vector, motion: Vector): void {
    const { up, skin, below, above } = this.figure;
    const { min, max } = this.#boundsAt(origin, swept);
    const length = Math.sqrt(motion.x * motion.x + motion.y * motion.y + motion.z * motion.z);
    // Sliding keeps it within the ball that has the motion as its diameter. It may also climb, or be pulled down.
    const half = Math.min(1, (below + above) / length) / 2;
    const room = half * length + skin / 2;
    const climb = 2 * room;
    const drop = Math.min(this.snapDistance, below + above) + skin;
    min.x += motion.x * half - room + Math.min(up.x * climb, -up.x * drop);
    min.y += motion.y * half - room + Math.min(up.y * climb, -up.y * drop);
    min.z += motion.z * half - room + Math.min(up.z * climb, -up.z * drop);
    max.x += motion.x * half + room + Math.max(up.x * climb, -up.x * drop);
    max.y += motion.y * half + room + Math.max(up.y * climb, -up.y * drop);
    max.z += motion.z * half + room + Math.max(up.z * climb, -up.z * drop);
    this.surroundings.cover(swept);
  }

  /** Measures the parts that are within two skins of the figure, and marks those that block it as `isNear`. */
  measureAround(position: Vector): Surroundings {
    this.surroundings.cover(this.#boundsAt(position, around));
    this.#measureNear(position);
    return this.surroundings;
  }

  /** The first part in the way, if any. One that it starts inside is in the way only if it moves deeper. */
  cast(origin: Vector, motion: Vector, hit: Hit): boolean {
    this.#coverCast(origin, motion);
    if (this.surroundings.hasOneWay) this.#measureNear(origin);
    for (;;) {
      const obstacle = this.#findFirst(origin, motion, hit);
      if (!obstacle?.isOneWay || !this.ledges.passes(obstacle, this.figure)) return obstacle !== undefined;
      obstacle.isPassing = true;
    }
  }

  /** As `cast`, for a point. It finds nothing from inside a part. */
  probe(origin: Vector, motion: Vector, hit: Hit): boolean {
    const { figure, skin, surroundings } = this;
    this.figure = this.#speck;
    this.skin = 0;
    this.#speck.skin = figure.skin;
    this.#speck.convex.margin = figure.skin / 1000;
    this.#coverCast(origin, motion);
    for (let i = 0; i < surroundings.count; i++) surroundings.obstacles[i].forget();
    const isFound = this.#findFirst(origin, motion, hit) !== undefined && hit.fraction > 0;
    for (let i = 0; i < surroundings.count; i++) surroundings.obstacles[i].forget();
    this.figure = figure;
    this.skin = skin;
    this.#speck.convex.margin = 0;
    return isFound;
  }

  /**
   * Moves a hit's point to the middle of where the two touch, since a cast gives any point of that. On the ground it
   * is the point nearest to the middle of a flat foot, which does not jump from corner to corner as the ground tilts.
   */
  centerPoint(hit: Hit, isGround: boolean): void {
    const { figure } = this;
    if (figure.isRound && isGround) return;
    const spare = this.#spare;
    spare.load(hit.collider, hit.part, this.surroundings.poseOf(hit.collider));
    if (isGround) {
      const { up, below, offset } = figure;
      const depth = offset.x * up.x + offset.y * up.y + offset.z * up.z + below - figure.skin;
      at.x = hit.position.x + offset.x - up.x * depth;
      at.y = hit.position.y + offset.y - up.y * depth;
      at.z = hit.position.z + offset.z - up.z * depth;
      spare.measure(this.#speck, at);
    } else {
      spare.measure(figure, hit.position);
      spare.centerPoint(figure);
    }
    hit.point.copy(spare.point);
  }

  /** Describes an obstacle as it was last measured. */
  report(obstacle: Obstacle, hit: Hit): void {
    hit.collider = obstacle.collider;
    hit.part.set(obstacle.part.piece, obstacle.part.at);
    hit.position.copy(obstacle.measuredAt);
    hit.point.copy(obstacle.point);
    hit.normal.copy(obstacle.normal);
    hit.slope.copy(obstacle.normal);
  }

  /** Around the figure and two skins. */
  #boundsAt({ x, y, z }: Vector, out: Bounds): Bounds {
    const { min, max } = this.figure.bounds;
    const room = 2 * this.figure.skin;
    out.min.x = x + min.x - room;
    out.min.y = y + min.y - room;
    out.min.z = z + min.z - room;
    out.max.x = x + max.x + room;
    out.max.y = y + max.y + room;
    out.max.z = z + max.z + room;
    return out;
  }

  #measureNear(position: Vector): void {
    const { surroundings, figure } = this;
    const room = 2 * figure.skin;
    this.#boundsAt(position, around);
    for (let i = 0; i < surroundings.count; i++) {
      const obstacle = surroundings.obstacles[i];
      const { normal } = obstacle;
      obstacle.isNear = false;
      obstacle.distance = normal.x * position.x + normal.y * position.y + normal.z * position.z - obstacle.offset;
      if (obstacle.distance > room || !obstacle.bounds.overlaps(around) || this.skip?.(obstacle.collider.body)) {
        obstacle.distance = Infinity;
        continue;
      }
      obstacle.measure(figure, position);
      obstacle.distance = normal.x * position.x + normal.y * position.y + normal.z * position.z - obstacle.offset;
      obstacle.isNear = obstacle.distance <= room && !obstacle.isBehind;
    }
    if (surroundings.hasOneWay) this.ledges.markPassing(figure);
  }

  #coverCast(origin: Vector, motion: Vector): void {
    const { below, above } = this.walker.figure;
    const { min, max } = this.#boundsAt(origin, swept);
    const { x, y, z } = motion;
    this.#length = Math.sqrt(x * x + y * y + z * z);
    const isLong = this.#length > LONG * (below + above);
    if (isLong) this.surroundings.coverSweep(swept, motion);
    min.x += Math.min(0, x);
    min.y += Math.min(0, y);
    min.z += Math.min(0, z);
    max.x += Math.max(0, x);
    max.y += Math.max(0, y);
    max.z += Math.max(0, z);
    if (!isLong) this.surroundings.cover(swept);
  }

  #findFirst(origin: Vector, motion: Vector, hit: Hit): Obstacle | undefined {
    const { obstacles, count } = this.surroundings;
    const tie = (GRAZE * this.figure.skin) / 100 / this.#length;
    let first: Obstacle | undefined;
    this.#best = 1;
    for (let i = 0; i < count; i++) {
      const obstacle = obstacles[i];
      if (obstacle.isPassing || !obstacle.bounds.overlaps(swept) || this.skip?.(obstacle.collider.body)) continue;
      if (!this.#advance(obstacle, origin, motion) || obstacle.isBehind) continue;
      if (first && this.#fraction > this.#best - 2 * tie && !isMoreCentral(obstacle, first, origin)) continue;
      first = obstacle;
      this.#best = this.#fraction + tie;
    }
    if (!first) return undefined;
    this.report(first, hit);
    hit.fraction = Math.max(0, Math.min(1, this.#best - tie));
    return first;
  }

  /** Conservative advancement: moves up to the obstacle's plane and finds a new one, until they touch. */
  #advance(obstacle: Obstacle, origin: Vector, motion: Vector): boolean {
    const { figure, skin } = this;
    const { normal } = obstacle;
    const length = this.#length;
    const graze = Math.max(GRAZE * figure.skin, obstacle.tolerance);
    let isExact = origin.equals(obstacle.measuredAt);
    let fraction = 0;
    at.copy(origin);
    for (let step = 0; step < MAX_ADVANCES; step++) {
      const gap = normal.x * at.x + normal.y * at.y + normal.z * at.z - obstacle.offset - skin;
      const speed = -(normal.x * motion.x + normal.y * motion.y + normal.z * motion.z);
      if (gap < -2 * graze && fraction === 0) {
        this.#fraction = gap / length;
        if (isExact) return (speed > 1e-6 * length || figure === this.#speck) && this.#fraction <= this.#best;
      } else {
        if (speed <= PARALLEL * length) return false;
        const isSteep = speed > STEEP * length;
        const left = isSteep ? gap : gap + graze;
        this.#fraction = fraction + Math.max(gap, -graze) / Math.max(speed, STEEP * length);
        if (isExact && left <= graze / 2) return this.#fraction <= this.#best;
        fraction += Math.max(0, left) / speed;
        if (fraction > Math.max(0, this.#best)) return false;
        at.x = origin.x + motion.x * fraction;
        at.y = origin.y + motion.y * fraction;
        at.z = origin.z + motion.z * fraction;
      }
      obstacle.measure(figure, at);
      isExact = true;
    }
    this.#fraction = fraction;
    return true;
  }
}

/** Of two parts met at once, as by a flat foot, the one that is nearer to the middle counts. */
function isMoreCentral({ bounds: a }: Obstacle, { bounds: b }: Obstacle, { x, y, z }: Vector): boolean {
  const toA =
    Math.max(a.min.x - x, x - a.max.x, 0) +
    Math.max(a.min.y - y, y - a.max.y, 0) +
    Math.max(a.min.z - z, z - a.max.z, 0);
  const toB =
    Math.max(b.min.x - x, x - b.max.x, 0) +
    Math.max(b.min.y - y, y - b.max.y, 0) +
    Math.max(b.min.z - z, z - b.max.z, 0);
  return toA < toB;
}
