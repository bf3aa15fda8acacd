import { Vector } from '@anyphys/core/math';
import { rolls } from '../bodies/forecast.js';
import type { Caster } from '../geometry/caster.js';
import { Hit } from '../model/hit.js';
import { areAlike, flatten, project, unit } from '../model/vectors.js';
import { CONTACT_GAP, Footing } from './footing.js';
import type { Slider } from './slider.js';

const level = new Vector();
const vertical = new Vector();
const start = new Vector();
const other = new Vector();
const lift = new Vector();

/** Rounding in a level motion must not pass for a jump. */
export function isUpward({ x, y, z }: Vector, up: Vector): boolean {
  return x * up.x + y * up.y + z * up.z > 1e-9 * Math.sqrt(x * x + y * y + z * z);
}

/** How a character covers one step's ground: up, then sideways and over steps, then down. */
export class Gait {
  readonly #caster: Caster;
  readonly #slider: Slider;
  readonly #landing: Footing;
  readonly #hit = new Hit();
  /** The height of the tallest step that it may take. */
  #highest = 0.5;

  constructor(caster: Caster, slider: Slider) {
    this.#caster = caster;
    this.#slider = slider;
    this.#landing = new Footing(caster);
  }

  /** Moves `position`, from `ground` or through the air. Returns the ground that it ends on, if any. */
  go(position: Vector, motion: Vector, ground: Footing | undefined): Footing | undefined {
    const slider = this.#slider;
    const { up } = this.#caster.figure;
    project(vertical.copy(motion), up);
    flatten(level.copy(motion), up);
    const rises = isUpward(motion, up);
    if (rises) slider.slide(position, vertical);
    if (ground && !rises) this.#walkOn(position, ground);
    else slider.walk(position, level, up);
    const landing = rises ? undefined : this.#descend(position, ground !== undefined);
    if (landing) slider.record(landing.support, true);
    return landing;
  }

  #descend(position: Vector, snaps: boolean): Footing | undefined {
    const { figure, snapDistance } = this.#caster;
    const { up, skin } = figure;
    const landing = this.#landing;
    const drop = -(vertical.x * up.x + vertical.y * up.y + vertical.z * up.z);
    landing.reach = Math.max(snaps ? snapDistance : 0, skin + drop) + CONTACT_GAP * skin;
    if (landing.find(position)) {
      position.copy(landing.end);
      return landing;
    }
    if (landing.isBlocked) return this.#slider.fall(position, vertical) ? this.#slider.footing : undefined;
    position.add(vertical);
    return undefined;
  }

  /** Walks. If that is blocked, it tries other ways, and takes one that goes further. */
  #walkOn(position: Vector, ground: Footing): void {
    const caster = this.#caster;
    const slider = this.#slider;
    const { touches } = caster.walker;
    const { normal } = ground.hit;
    const before = touches.count;
    start.copy(position);
    slider.walk(position, level, caster.isWalkable(normal) ? normal : caster.figure.up);
    if (!slider.wasBlocked || this.#kicks(before)) return;
    const { metLintel } = slider;
    const after = touches.count;
    slider.recordsFrom = after;
    let isBetter = caster.stepHeight > 0 && this.#stepOver(position, ground);
    if (!isBetter) touches.count = after;
    isBetter ||= metLintel && this.#duck(position);
    slider.recordsFrom = 0;
    if (isBetter) touches.remove(before, after);
    else touches.count = after;
    if (isBetter) position.copy(other);
  }

  /** Whether a touch from `first` on is of a ball or the like, which it treads on only once a kick has not moved it. */
  #kicks(first: number): boolean {
    const { walker } = this.#caster;
    const { touches, pressed, pressedCount } = walker;
    for (let i = first; i < touches.count; i++) {
      const { collider, normal } = touches.items[i];
      if (!collider || !walker.outweighs(collider.body) || !rolls(collider)) continue;
      collider.body.context.motion.getVelocity(collider.body.slot, other, lift);
      const along = other.x * level.x + other.y * level.y + other.z * level.z;
      // A tenth of its pace, at sixty steps a second.
      if (along > 6 * (level.x * level.x + level.y * level.y + level.z * level.z)) return true;
      let isNew = walker.mass > 0;
      for (let k = 0; k < pressedCount; k++) isNew &&= !areAlike(normal, pressed[k]);
      if (isNew) return true;
    }
    return false;
  }

  /** Up, forward and down again. Leaves the end in `other`. */
  #stepOver(blocked: Vector, ground: Footing): boolean {
    const caster = this.#caster;
    const { up, skin } = caster.figure;
    const landing = this.#landing;
    this.#raise(ground.support.point);
    this.#slider.walk(other, level, up);
    if (!this.#goesFurther(blocked)) return false;
    landing.reach = Math.sqrt(lift.x * lift.x + lift.y * lift.y + lift.z * lift.z) + CONTACT_GAP * skin;
    landing.find(other);
    if (!landing.isBlocked) other.sub(lift);
    else other.copy(landing.end);
    if (!landing.isGround) return !landing.isBlocked;
    landing.findStepTop();
    const { point } = landing.support;
    return point.x * up.x + point.y * up.y + point.z * up.z <= this.#highest;
  }

  /** Steps are measured from the contact point, which is above a round foot's bottom while it rolls over an edge. */
  #raise(point: Vector): void {
    const caster = this.#caster;
    const { up, skin, below, radius } = caster.figure;
    const feet = start.x * up.x + start.y * up.y + start.z * up.z - below - skin;
    const base = Math.min(point.x * up.x + point.y * up.y + point.z * up.z, feet + radius + skin);
    this.#highest = base + caster.stepHeight + skin / 10;
    const height = Math.max(skin, this.#highest + skin - feet);
    lift.x = up.x * height;
    lift.y = up.y * height;
    lift.z = up.z * height;
    if (caster.cast(start, lift, this.#hit)) lift.scale(this.#hit.fraction);
    other.copy(start).add(lift);
  }

  /** Gives up its skin to enter a passage of just its own height. Leaves the end in `other`. */
  #duck(blocked: Vector): boolean {
    const caster = this.#caster;
    const { skin, figure } = caster;
    const landing = this.#landing;
    caster.skin = figure.leastSkin;
    landing.reach = 2 * figure.skin;
    if (landing.find(start) && this.#isPassage(landing.end)) {
      this.#slider.walk(other.copy(landing.end), level, figure.up);
      if (this.#goesFurther(blocked)) return true;
    }
    caster.skin = skin;
    return false;
  }

  /** A ceiling that slopes down is in the way again at once. */
  #isPassage(position: Vector): boolean {
    const slider = this.#slider;
    const { records } = slider;
    const { radius, up } = this.#caster.figure;
    slider.records = false;
    slider.walk(other.copy(position), unit(lift.copy(level)).scale(radius), up);
    slider.records = records;
    return !slider.metLintel;
  }

  #goesFurther(blocked: Vector): boolean {
    const { x, y, z } = level;
    const gain = (other.x - blocked.x) * x + (other.y - blocked.y) * y + (other.z - blocked.z) * z;
    return gain >= (Math.sqrt(x * x + y * y + z * z) * this.#caster.figure.skin) / 1000;
  }
}
