import { childOf, triangleOf } from '@anyphys/core/internal';
import { Transform, Vector } from '@anyphys/core/math';
import type { Caster } from '../geometry/caster.js';
import { Hit, MAX_HITS, type Touch } from '../model/hit.js';
import { agree, areAlike, flatten, unit } from '../model/vectors.js';
import { Footing } from './footing.js';
import { MAX_SLIDES, Planes } from './planes.js';

/** A motion shorter than this share of the skin is ignored. */
const NEGLIGIBLE = 1e-4;

const pose = new Transform();
const left = new Vector();
const way = new Vector();
const stride = new Vector();
const slope = new Vector();

/** Collide and slide. Each method moves `position` in place. */
export class Slider {
  /** Whether what it meets joins the walker's touches, and the first of those that a new one may repeat. */
  records = false;
  recordsFrom = 0;
  /** Whether the last motion met something too steep to stand on. */
  wasBlocked = false;
  /** Whether that was at the very top of its head, where only its skin may be in the way. */
  metLintel = false;
  /** Where the last `fall` ended. */
  readonly footing: Footing;
  readonly #caster: Caster;
  readonly #planes = new Planes();
  readonly #hit = new Hit();

  constructor(caster: Caster) {
    this.#caster = caster;
    this.footing = new Footing(caster);
  }

  /**
   * Moves horizontally, starting on a surface with the normal `ground`. It climbs walkable slopes at the same
   * horizontal speed, and treats steeper ones as walls.
   */
  walk(position: Vector, motion: Vector, ground: Vector): void {
    const caster = this.#caster;
    const { up } = caster.figure;
    const hit = this.#hit;
    const planes = this.#planes;
    this.#start(motion);
    slope.copy(ground);
    for (let count = 0; count < MAX_SLIDES && this.#hasWay(); count++) {
      climb(up);
      if (!this.#advance(position)) return;
      if (caster.isWalkable(hit.normal)) {
        slope.copy(hit.normal);
        continue;
      }
      this.wasBlocked = true;
      this.metLintel ||= this.#isOverhead(hit);
      this.record(hit, false);
      unit(flatten(planes.add(hit.normal), up));
      planes.clip(left, way);
    }
  }

  /** Moves along surfaces and the creases between them. */
  slide(position: Vector, motion: Vector): void {
    this.#slide(position, motion, false);
  }

  /** As `slide`, but it stops on ground. Returns whether it did. */
  fall(position: Vector, motion: Vector): boolean {
    return this.#slide(position, motion, true);
  }

  /** Adds a hit to the walker's touches, unless it has that surface already. */
  record(hit: Hit, isGround: boolean): void {
    if (!this.records) return;
    const { touches } = this.#caster.walker;
    const normal = isGround ? hit.slope : hit.normal;
    for (let i = this.recordsFrom; i < touches.count; i++) {
      const known = touches.items[i];
      if (known.collider === hit.collider && known.isGround === isGround && areAlike(known.normal, normal)) return;
    }
    // The ground comes last, and is always listed.
    if (touches.count < MAX_HITS || isGround) {
      touches.count = Math.min(touches.count + 1, MAX_HITS);
      this.describe(hit, isGround, touches.items[touches.count - 1]);
    }
  }

  describe(hit: Hit, isGround: boolean, touch: Touch): Touch {
    this.#caster.centerPoint(hit, isGround);
    touch.collider = hit.collider;
    touch.point.copy(hit.point);
    touch.normal.copy(isGround ? hit.slope : hit.normal);
    touch.isGround = isGround;
    touch.speed = touch.impulse = 0;
    const { shape } = hit.collider.props;
    touch.child = childOf(shape, hit.part, hit.collider.worldPose(pose), hit.point);
    touch.triangle = triangleOf(shape, hit.part);
    return touch;
  }

  #slide(position: Vector, motion: Vector, stopsOnGround: boolean): boolean {
    const hit = this.#hit;
    const planes = this.#planes;
    this.#start(motion);
    for (let count = 0; count < MAX_SLIDES && this.#hasWay(); count++) {
      stride.copy(way);
      if (!this.#advance(position)) return false;
      if (stopsOnGround && this.footing.findAt(position)) return true;
      this.wasBlocked = true;
      this.record(hit, this.#caster.isWalkable(hit.normal) && !agree(motion, this.#caster.figure.up));
      planes.add(hit.normal);
      planes.clip(left, way);
    }
    return false;
  }

  #start(motion: Vector): void {
    this.wasBlocked = this.metLintel = false;
    this.#planes.count = 0;
    left.copy(motion);
    way.copy(motion);
  }

  #isOverhead({ point, position }: Hit): boolean {
    const { up, above, skin } = this.#caster.figure;
    const height = (point.x - position.x) * up.x + (point.y - position.y) * up.y + (point.z - position.z) * up.z;
    return height > above - 1.5 * skin;
  }

  #hasWay(): boolean {
    const least = NEGLIGIBLE * this.#caster.figure.skin;
    return way.x * way.x + way.y * way.y + way.z * way.z > least * least;
  }

  /** Goes along `stride`. If that meets something, it keeps what is left of the motion and returns true. */
  #advance(position: Vector): boolean {
    const isBlocked = this.#caster.cast(position, stride, this.#hit);
    const fraction = isBlocked ? this.#hit.fraction : 1;
    position.x += stride.x * fraction;
    position.y += stride.y * fraction;
    position.z += stride.z * fraction;
    left.scale(1 - fraction);
    way.scale(1 - fraction);
    return isBlocked;
  }
}

/** Sets `stride` to `way`, raised to clear `slope`. */
function climb(up: Vector): void {
  const into = -(way.x * slope.x + way.y * slope.y + way.z * slope.z);
  const rise = Math.max(0, into / (up.x * slope.x + up.y * slope.y + up.z * slope.z));
  stride.x = way.x + up.x * rise;
  stride.y = way.y + up.y * rise;
  stride.z = way.z + up.z * rise;
}
