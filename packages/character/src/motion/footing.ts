import { Vector } from '@anyphys/core/math';
import type { Caster } from '../geometry/caster.js';
import { Hit } from '../model/hit.js';
import { flatten, unit } from '../model/vectors.js';
import { Planes } from './planes.js';

/** A gap below this share of the skin counts as contact. */
export const CONTACT_GAP = 0.05;
/** How many surfaces may support the character together. */
const MAX_SUPPORTS = 4;
/** How wide a step's bevel may be beyond the point of contact, in quarters of the radius. */
const BEVEL_QUARTERS = 2;

const motion = new Vector();
const descent = new Vector();
const outwards = new Vector();
const from = new Vector();

/** Looks for what is under a character. Each use that must outlive another has its own. */
export class Footing {
  /** Set before `find`: how far down to look. */
  reach = 0.5;
  /** Whether it met anything, which `hit` then describes, and where the character stops. */
  isBlocked = false;
  readonly hit = new Hit();
  readonly end = new Vector();
  /** Whether it can stand there, and on what. */
  isGround = false;
  readonly support = new Hit();
  readonly #caster: Caster;
  readonly #planes = new Planes();
  readonly #next = new Hit();
  /** How far behind an edge, and how far above it, a probe starts. */
  #width = 0.5;
  #height = 0.5;

  constructor(caster: Caster) {
    this.#caster = caster;
  }

  /** Casts the character straight down. Returns whether it finds ground. */
  find(start: Vector): boolean {
    const caster = this.#caster;
    const { up } = caster.figure;
    const { hit, end, reach } = this;
    motion.x = -up.x * reach;
    motion.y = -up.y * reach;
    motion.z = -up.z * reach;
    this.isBlocked = caster.cast(start, motion, hit);
    const fraction = this.isBlocked ? hit.fraction : 1;
    end.x = start.x + motion.x * fraction;
    end.y = start.y + motion.y * fraction;
    end.z = start.z + motion.z * fraction;
    if (this.isBlocked) this.support.copy(hit);
    // The floor comes before a step's top, or the step's height would be measured from that.
    this.isGround = this.isBlocked && (caster.isWalkable(hit.normal) || this.#isWedged() || this.findStepTop());
    return this.isGround;
  }

  /** As `find`, for what it touches already. */
  findAt(start: Vector): boolean {
    this.reach = CONTACT_GAP * this.#caster.figure.skin;
    return this.find(start);
  }

  /** On the edge of a step the hit's normal is steep, though the tread just beyond is not. That becomes the support. */
  findStepTop(): boolean {
    const caster = this.#caster;
    const { up, skin, radius, below } = caster.figure;
    const { point, normal } = this.hit;
    if (caster.isWalkable(normal)) return false;
    unit(flatten(outwards.copy(normal), up));
    this.#width = skin / 2;
    this.#height = 2 * skin;
    if (this.#probe()) {
      this.support.point.copy(point);
      return true;
    }
    // A steep face is a step's bevel if its top is no more than a step above the character's feet.
    const { end } = this;
    const above = (point.x - end.x) * up.x + (point.y - end.y) * up.y + (point.z - end.z) * up.z + below;
    this.#height = caster.stepHeight + skin / 10 - above;
    for (let quarters = 1; this.#height > 0 && quarters <= BEVEL_QUARTERS; quarters++) {
      this.#width = (quarters * radius) / 4;
      if (this.#probe()) return true;
    }
    return false;
  }

  #probe(): boolean {
    const caster = this.#caster;
    const { up, skin } = caster.figure;
    const { point } = this.hit;
    const next = this.#next;
    const depth = this.#height + 2 * skin;
    from.x = point.x - outwards.x * this.#width + up.x * this.#height;
    from.y = point.y - outwards.y * this.#width + up.y * this.#height;
    from.z = point.z - outwards.z * this.#width + up.z * this.#height;
    motion.x = -up.x * depth;
    motion.y = -up.y * depth;
    motion.z = -up.z * depth;
    if (!caster.probe(from, motion, next) || !caster.isWalkable(next.normal)) return false;
    this.support.copy(next).position.copy(this.end);
    return true;
  }

  /**
   * A steep surface supports the character if something stops it sliding off: the floor at the foot of a slope, or the
   * other side of a crevice. If that did not count as ground, it could neither fall nor jump.
   */
  #isWedged(): boolean {
    const caster = this.#caster;
    const { up } = caster.figure;
    const { support } = this;
    const planes = this.#planes;
    const next = this.#next;
    planes.count = 0;
    planes.add(this.hit.normal);
    while (planes.count <= MAX_SUPPORTS) {
      unit(planes.clip(motion.copy(up).scale(-1), descent));
      if (caster.isWalkable(unit(flatten(support.slope.copy(up), descent)))) return true;
      if (!this.#slip()) return false;
      const isFloor = caster.isWalkable(next.normal);
      if (isFloor || isLower(next.point, support.point, up)) support.copy(next);
      if (isFloor) return true;
      planes.add(next.normal);
    }
    return false;
  }

  #slip(): boolean {
    const gap = CONTACT_GAP * this.#caster.figure.skin;
    motion.x = descent.x * gap;
    motion.y = descent.y * gap;
    motion.z = descent.z * gap;
    return this.#caster.cast(this.end, motion, this.#next);
  }
}

function isLower(a: Vector, b: Vector, up: Vector): boolean {
  return (a.x - b.x) * up.x + (a.y - b.y) * up.y + (a.z - b.z) * up.z < 0;
}
