import type { BodyRecord } from '@anyphys/core/internal';
import { Vector } from '@anyphys/core/math';
import type { Forecast } from '../bodies/forecast.js';
import type { Roster } from '../model/roster.js';
import { agree, difference, flatten, unit } from '../model/vectors.js';
import type { Walker } from '../model/walker.js';

/** In m/s²: how quickly its feet stop a skid. */
const BRAKING = 4.905;
/** A rise ends once it gains less than this share of the height that it should. */
const JAMMED = 0.1;

/** The way in which a touch stops it. */
const normal = new Vector();
const shift = new Vector();

/** Takes away a character's speed, once a step's touches are known. */
export class Brakes {
  readonly #roster: Roster;
  readonly #forecast: Forecast;

  constructor(roster: Roster, forecast: Forecast) {
    this.#roster = roster;
    this.#forecast = forecast;
  }

  apply(walker: Walker): void {
    const { touches, skid, figure } = walker;
    for (let i = 0; i < touches.count; i++) {
      const { collider, point, isGround } = touches.items[i];
      if (!collider || (isGround && walker.isGrounded)) continue;
      // It must go on falling along a wall or a steep slope, so those act as if they were upright.
      if (this.#isRoof(walker, normal.copy(touches.items[i].normal))) normal.copy(figure.up).scale(-1);
      else unit(flatten(normal, figure.up));
      if (!skid.isZero() && !agree(skid, normal)) passOnSkid(walker, this.#roster.of(collider.body));
      if (walker.isInFlight) this.#stopAt(walker.velocity, collider.body, point);
    }
    if (!walker.isInFlight && !skid.isZero()) this.#slow(walker);
  }

  /** A ceiling is one, and so is an overhang that it is jammed under. */
  #isRoof({ figure: { up }, start, end, intent }: Walker, { x, y, z }: Vector): boolean {
    const facing = x * up.x + y * up.y + z * up.z;
    difference(end, start, shift);
    const risen = shift.x * up.x + shift.y * up.y + shift.z * up.z;
    const wanted = (intent.x * up.x + intent.y * up.y + intent.z * up.z) * this.#roster.dt;
    return facing < -0.5 || (facing < -1e-6 && wanted > 0 && risen < JAMMED * wanted);
  }

  /** Takes away the speed at which it closes on a body. */
  #stopAt(velocity: Vector, body: BodyRecord, point: Vector): void {
    const { x, y, z } = this.#forecast.motionOf(body, point, shift);
    const own = velocity.x * normal.x + velocity.y * normal.y + velocity.z * normal.z;
    const theirs = (x * normal.x + y * normal.y + z * normal.z) / this.#roster.dt;
    // Only a body that nothing can stop gives it speed this way.
    const gain = Math.max(0, (this.#forecast.isMover(body) ? theirs : Math.min(0, theirs)) - own);
    velocity.x += normal.x * gain;
    velocity.y += normal.y * gain;
    velocity.z += normal.z * gain;
  }

  #slow({ skid, body }: Walker): void {
    const speed = Math.sqrt(skid.x * skid.x + skid.y * skid.y + skid.z * skid.z);
    const kept = Math.max(0, 1 - (BRAKING * body.context.unitsPerMeter * this.#roster.dt) / speed);
    skid.x *= kept;
    skid.y *= kept;
    skid.z *= kept;
  }
}

/** A skid ends at a wall, and is shared with a character that can be pushed. */
function passOnSkid({ skid, mass }: Walker, other: Walker | undefined): void {
  if (!other?.pushable) {
    flatten(skid, normal);
    return;
  }
  const closing = Math.max(0, other.skid.dot(normal) - skid.dot(normal));
  const share = mass + other.mass > 0 ? mass / (mass + other.mass) : 0.5;
  skid.addScaled(normal, closing * (1 - share));
  other.skid.addScaled(normal, -closing * share);
}
