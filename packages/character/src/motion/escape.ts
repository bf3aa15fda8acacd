import type { BodyRecord } from '@anyphys/core/internal';
import { Vector } from '@anyphys/core/math';
import type { Caster } from '../geometry/caster.js';
import { Hit } from '../model/hit.js';
import type { Roster } from '../model/roster.js';
import { flatten, unit } from '../model/vectors.js';
import type { Walker } from '../model/walker.js';
import { Footing } from './footing.js';
import type { Slider } from './slider.js';

const MAX_PUSHES = 8;
/** In skins: an overlap that is deeper than this, and has no way out, is a squeeze. */
const SQUEEZE = 2;
/** As a share of the skin: an overlap that is not worth leaving. */
const TRIFLE = 1e-5;
/** How far to search sideways for free space, in character heights. */
const MAX_SIDE_SEARCH = 4;

const start = new Vector();
const normal = new Vector();
const push = new Vector();
const side = new Vector();
const outside = new Vector();
const nearest = new Vector();

/** Gets a character out of whatever it overlaps, without passing through anything else. */
export class Escape {
  readonly #caster: Caster;
  readonly #slider: Slider;
  readonly #roster: Roster;
  readonly #footing: Footing;
  readonly #hit = new Hit();
  /** Of the deepest overlap, skin included. */
  #depth = 0.5;
  #body!: BodyRecord;
  #isUnderCeiling = false;
  /** How many characters, at the least, pass a push on to it. */
  pushRank = 0;
  readonly #skipsCharacters = (body: BodyRecord): boolean => this.#roster.of(body)?.canYield === true;

  constructor(caster: Caster, slider: Slider, roster: Roster) {
    this.#caster = caster;
    this.#slider = slider;
    this.#roster = roster;
    this.#footing = new Footing(caster);
  }

  /**
   * Moves `position` to a free place, thins the caster's skin to what fits there, and returns whether it is squeezed.
   * Only a character that the game has put somewhere, or that something static has appeared around, jumps to get out.
   */
  run(position: Vector, wasPlaced: boolean): boolean {
    this.pushRank = 0;
    if (!this.#findOverlap(position)) return false;
    const { walker, figure } = this.#caster;
    const { skin, radius } = figure;
    const firstDepth = this.#depth;
    const isBuried = this.#body.props.type === 'static' && firstDepth > radius + skin;
    const isHeld = walker.isSqueezed && !wasPlaced && firstDepth > SQUEEZE * skin;
    start.copy(position);
    let isFree = !(isHeld && firstDepth > radius + skin) && this.#pushOut(position);
    if (!isFree && !isHeld && (wasPlaced || isBuried))
      isFree = (!this.#isUnderCeiling && this.#findRoomAbove(position)) || this.#findRoomBeside(position);
    if (!isFree) position.copy(start);
    else if (isHeld) this.#ease(position);
    const isSqueezed = this.#findOverlap(position) && this.#depth > SQUEEZE * skin;
    this.#thinSkin();
    return isSqueezed;
  }

  /** Starts from the overlap that was just found. */
  #pushOut(position: Vector): boolean {
    const caster = this.#caster;
    const { up, skin } = caster.figure;
    this.#isUnderCeiling = false;
    for (let count = 0; count < MAX_PUSHES; count++) {
      const rank = this.#roster.of(this.#body)?.pushRank ?? 0;
      if (rank > 0) this.pushRank = rank + 1;
      this.#isUnderCeiling ||= normal.x * up.x + normal.y * up.y + normal.z * up.z < -0.5;
      // The last pushes are halved, so that it settles in a tight passage instead of bouncing.
      const isSwept = this.#depth > 1.5 * skin || this.#body.props.type !== 'static';
      const length = isSwept || count < MAX_PUSHES - 2 ? this.#depth : this.#depth / 2;
      push.x = normal.x * length;
      push.y = normal.y * length;
      push.z = normal.z * length;
      // Most are swept, since the shortest way out of a house may be through the ground.
      caster.skip = rank > 0 ? this.#skipsCharacters : undefined;
      if (isSwept) this.#slider.slide(position, push);
      else position.add(push);
      caster.skip = undefined;
      if (!this.#findOverlap(position)) return true;
    }
    if (this.#depth > SQUEEZE * skin) return false;
    if (this.#body.props.type === 'static') this.#center(position);
    return true;
  }

  /** Between two walls, it ends as far from one as from the other. */
  #center(position: Vector): void {
    const { obstacles, count } = this.#caster.surroundings;
    const { skin } = this.#caster.figure;
    let room = this.#depth;
    for (let i = 0; i < count; i++) {
      const obstacle = obstacles[i];
      const facing = obstacle.normal.x * normal.x + obstacle.normal.y * normal.y + obstacle.normal.z * normal.z;
      if (obstacle.isNear && facing < -0.9)
        room = Math.max(0, Math.min(room, (this.#depth - skin + obstacle.distance) / 2));
    }
    position.x += normal.x * room;
    position.y += normal.y * room;
    position.z += normal.z * room;
  }

  /** What a squeeze lets go of is not flung. */
  #ease(position: Vector): void {
    const most = SQUEEZE * this.#caster.figure.skin;
    const distance = push.copy(position).sub(start).length();
    if (distance > most) this.#slider.slide(position.copy(start), push.scale(most / distance));
  }

  /** Finds the deepest overlap that is the character's to leave. */
  #findOverlap(position: Vector): boolean {
    const caster = this.#caster;
    const { obstacles, count } = caster.measureAround(position);
    const { skin } = caster.figure;
    let isFound = false;
    this.#depth = TRIFLE * skin;
    for (let i = 0; i < count; i++) {
      const obstacle = obstacles[i];
      if (!obstacle.isNear || skin - obstacle.distance <= this.#depth) continue;
      const { body } = obstacle.collider;
      if (this.#givesWay(body) && !caster.isWalkable(obstacle.normal)) continue;
      isFound = true;
      this.#depth = skin - obstacle.distance;
      this.#body = body;
      normal.copy(obstacle.normal);
    }
    return isFound;
  }

  /** The engine pushes dynamic bodies away. Of two characters only one backs off, or both would jitter. */
  #givesWay(body: BodyRecord): boolean {
    const { walker } = this.#caster;
    if (body.props.type === 'dynamic') return body !== walker.ridden && body !== walker.chaser;
    const other = this.#roster.of(body);
    if (!other) return false;
    return firmnessOf(other) === firmnessOf(walker) ? body.id > walker.body.id : firmnessOf(other) < firmnessOf(walker);
  }

  /** Call after `#findOverlap`. */
  #thinSkin(): void {
    const caster = this.#caster;
    const { skin, leastSkin } = caster.figure;
    const { obstacles, count } = caster.surroundings;
    for (let i = 0; i < count; i++) {
      const { isNear, distance, collider } = obstacles[i];
      if (collider.body.props.type === 'dynamic' || this.#roster.of(collider.body)) continue;
      if (isNear && distance < caster.skin - TRIFLE * skin && distance > -skin / 2)
        caster.skin = Math.max(leastSkin, distance - skin / 1000);
    }
  }

  /** For a character that is sunk in a floor of tiles, where each tile only pushes it sideways into the next. */
  #findRoomAbove(position: Vector): boolean {
    const { up, radius, below, above } = this.#caster.figure;
    const footing = this.#footing;
    // Lifting by less than its own height cannot take it through a thin ceiling.
    for (let lift = radius; lift < below + above + radius / 2; lift += radius) {
      if (this.#findOverlap(outside.copy(start).addScaled(up, lift))) continue;
      footing.reach = lift;
      footing.find(outside);
      position.copy(footing.isBlocked ? footing.end : outside);
      return true;
    }
    return false;
  }

  #findRoomBeside(position: Vector): boolean {
    const caster = this.#caster;
    const { up, skin, radius, below, above, convex } = caster.figure;
    const hit = this.#hit;
    const furthest = MAX_SIDE_SEARCH * (below + above);
    if (!this.#findOverlap(position) || this.#depth <= radius) return false;
    const axis = unit(flatten((Math.abs(up.dot(convex.axisX)) < 0.9 ? convex.axisX : convex.axisY).clone(), up));
    let least = Infinity;
    for (let turn = 0; turn < (convex.planar ? 2 : 4); turn++) {
      side.copy(axis).scale(turn % 2 ? -1 : 1);
      if (turn > 1) side.cross(up);
      const isBlocked = caster.cast(position, push.copy(side).scale(furthest), hit);
      const reach = (isBlocked ? hit.fraction : 1) * furthest - 2 * skin;
      outside.copy(position).addScaled(side, reach);
      if (reach <= 0 || (this.#findOverlap(outside) && this.#depth > SQUEEZE * skin)) continue;
      const way = reach * (caster.cast(outside, push.copy(side).scale(-reach), hit) ? 1 - hit.fraction : 1);
      if (way >= least) continue;
      least = way;
      nearest.copy(position).addScaled(side, way);
    }
    if (least < Infinity) position.copy(nearest);
    return least < Infinity;
  }
}

/** One that cannot be pushed stands its ground, and then whichever is nearest to the body that pushes them. */
function firmnessOf({ pushable, pushRank }: Walker): number {
  return pushable ? (pushRank > 0 ? 1000 - pushRank : 0) : 1000;
}
