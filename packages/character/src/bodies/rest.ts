import { type BodyRecord, Bounds, type Simulation } from '@anyphys/core/internal';
import type { Vector } from '@anyphys/core/math';
import type { Roster } from '../model/roster.js';
import type { Walker } from '../model/walker.js';
import type { Planner } from '../motion/planner.js';
import type { Forecast } from './forecast.js';

/** After this many steps that changed nothing, the next would be the same. */
const STILL_STEPS = 2;

const region = new Bounds();
const bounds = new Bounds();

/** Spares the work for a character that stands still with only static things around it. */
export class Rest {
  readonly state = { hasLevelChanged: false };
  readonly #simulation: Simulation;
  readonly #roster: Roster;
  readonly #planner: Planner;
  readonly #forecast: Forecast;

  constructor(simulation: Simulation, roster: Roster, planner: Planner, forecast: Forecast) {
    this.#simulation = simulation;
    this.#roster = roster;
    this.#planner = planner;
    this.#forecast = forecast;
  }

  /** For an edit. Bodies that can move are looked for in each step instead. */
  disturb(body: BodyRecord): void {
    const walker = this.#roster.of(body);
    if (walker) walker.stillSteps = 0;
    else if (body.props.type === 'static') this.state.hasLevelChanged = true;
  }

  /** As a step begins, with the walker at `position`. */
  canSkip(walker: Walker, position: Vector): boolean {
    const isIdle = !walker.hasNewTouches && walker.skid.isZero() && (!walker.walks || this.#isStanding(walker));
    if (!isIdle || this.state.hasLevelChanged) walker.stillSteps = -1;
    return walker.stillSteps >= STILL_STEPS && position.equals(walker.place) && this.#isAlone(walker);
  }

  /** Once the walker's step has been worked out in full. */
  count(walker: Walker, target: Vector): void {
    const isStill = target.equals(walker.origin) && !walker.isSqueezed && walker.touches.count === walker.ownTouches;
    walker.stillSteps = isStill ? Math.min(walker.stillSteps + 1, STILL_STEPS) : 0;
  }

  #isStanding(walker: Walker): boolean {
    if (!walker.pace.isZero() || walker.jumpSpeed > 0 || walker.isInFlight || walker.isDropping) return false;
    return walker.isGrounded ? this.#planner.isPulledDown(walker) : this.#planner.isWeightless(walker);
  }

  #isAlone({ figure, place, body }: Walker): boolean {
    const { solids } = this.#simulation.broadPhase;
    const { min, max } = region.copy(figure.bounds);
    const room = Math.max(0, this.#forecast.reach) + 2 * figure.skin;
    min.x += place.x - room;
    min.y += place.y - room;
    min.z += place.z - room;
    max.x += place.x + room;
    max.y += place.y + room;
    max.z += place.z + room;
    for (let k = solids.query(region); k--; ) {
      const other = solids.found[k];
      if (other.body !== body && other.body.props.type !== 'static' && other.worldBounds(bounds).overlaps(region))
        return false;
    }
    return true;
  }
}
