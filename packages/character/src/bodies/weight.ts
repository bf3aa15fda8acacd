import { ASLEEP, type BodyRecord, Bounds, knownVelocityAt, type Simulation, STEP } from '@anyphys/core/internal';
import { Transform, Vector } from '@anyphys/core/math';
import type { Touch } from '../model/hit.js';
import type { Roster } from '../model/roster.js';
import { agree, difference } from '../model/vectors.js';
import type { Walker } from '../model/walker.js';
import { Response } from './mass.js';

/** A body that bears a load without giving way is taken to have this share of that load's mass behind it. */
const BACKING = 0.3;
/** A loose body takes no more than this many times its own weight, which is about what the solvers hold steady. */
const MOST_LOAD = 30;
/** One on a pile takes no more than this many times the weight of its heaviest neighbour, or the pile would buckle. */
const MOST_ON_PILE = 3;
/** In metres: bodies this near are neighbours. */
const GAP = 0.02;
/** As a share of the skin: a move that is shorter than this only keeps up with its ground's trembling. */
const STILL = 0.05;

const own = new Transform();
const theirs = new Transform();
const region = new Bounds();
const bounds = new Bounds();
const down = new Vector();
const force = new Vector();
const torque = new Vector();
const velocity = new Vector();

/**
 * Puts a character's weight on the dynamic body that it stands on.
 *
 * The force is its mass times gravity less the acceleration of the point under it, as on a scale in a lift. That
 * acceleration depends on the force, so each step corrects the last one's force by what it did. The full weight at
 * once would fling a light plank faster than the character could fall.
 */
export class Weight {
  readonly #simulation: Simulation;
  readonly #roster: Roster;
  readonly #response = new Response();
  #gravity = 0.5;

  constructor(simulation: Simulation, roster: Roster) {
    this.#simulation = simulation;
    this.#roster = roster;
  }

  /** `ground` is what it ends its move on. */
  beforeStep(walker: Walker, ground: Touch | undefined): void {
    const { model, sleep } = this.#simulation;
    const under = ground?.collider?.body;
    const bearer = under?.props.type === 'dynamic' && walker.mass > 0 ? under : undefined;
    const isNew = bearer !== walker.bearer;
    if (isNew && walker.bearer && !walker.bearer.disposed) sleep.wake(walker.bearer);
    if (isNew || !bearer) walker.load = 0;
    walker.bearer = bearer;
    if (!bearer || !ground) return;
    this.#measure(walker, bearer, walker.footing.copy(ground.point));
    if (isNew) this.#land(walker, bearer, ground);
    ground.impulse += walker.load * this.#roster.dt;
    const { x, y, z } = difference(walker.end, walker.origin, velocity);
    if (isNew || Math.abs(x) + Math.abs(y) + Math.abs(z) > STILL * walker.figure.skin) sleep.wake(bearer);
    if (!model.motion.has(bearer.slot, ASLEEP)) this.#press(walker, bearer);
  }

  afterStep(walker: Walker): void {
    const { bearer, mass } = walker;
    if (!bearer || bearer.disposed || bearer.props.type !== 'dynamic') return;
    const before = walker.bearerSpeed;
    this.#measure(walker, bearer, walker.footing);
    if (this.#gravity <= 0 || this.#simulation.model.motion.has(bearer.slot, ASLEEP)) return;
    this.#readSpeed(walker, bearer);
    const wanted = mass * (this.#gravity - (walker.bearerSpeed - before) / this.#roster.dt);
    const met = this.#response.mass + (BACKING * walker.load) / this.#gravity;
    walker.load = Math.max(0, walker.load + ((wanted - walker.load) * met) / (mass + met));
    if (bearer.joints.length === 0 && mass > MOST_ON_PILE * bearer.mass.mass) this.#limit(walker, bearer);
  }

  #limit(walker: Walker, bearer: BodyRecord): void {
    const { model, broadPhase } = this.#simulation;
    const { solids } = broadPhase;
    const { colliders } = bearer;
    let heaviest = bearer.mass.mass;
    let isPiled = false;
    region.clear();
    for (let i = 0; i < colliders.length; i++) region.merge(colliders[i].worldBounds(bounds));
    region.grow(GAP * model.unitsPerMeter);
    model.motion.getPose(bearer.slot, own);
    for (let k = solids.query(region); k--; ) {
      const other = solids.found[k];
      const { body } = other;
      if (body === bearer || body.props.type !== 'dynamic' || !other.worldBounds(bounds).overlaps(region)) continue;
      heaviest = Math.max(heaviest, body.mass.mass);
      isPiled ||= agree(model.motion.getPose(body.slot, theirs).position.sub(own.position), down);
    }
    const most = Math.min(MOST_LOAD * bearer.mass.mass, isPiled ? MOST_ON_PILE * heaviest : Infinity);
    walker.load = Math.min(walker.load, most * this.#gravity);
  }

  #measure({ figure, body }: Walker, bearer: BodyRecord, point: Vector): void {
    const { x, y, z } = this.#simulation.model.getGravity(force);
    down.copy(figure.up).scale(-1);
    this.#gravity = (x * down.x + y * down.y + z * down.z) * body.props.gravityScale;
    this.#response.measure(bearer, point, down);
  }

  /** An inelastic collision. */
  #land(walker: Walker, bearer: BodyRecord, ground: Touch): void {
    const { speed } = ground;
    const { mass, lever } = this.#response;
    const shared = (mass * walker.mass) / (mass + walker.mass);
    walker.load = Math.max(0, shared * this.#gravity);
    if (speed <= 0) return;
    ground.impulse = shared * speed;
    force.copy(down).scale(shared * speed);
    this.#simulation.velocities.applyImpulse(bearer, force, torque.copy(lever).scale(shared * speed));
  }

  #press(walker: Walker, bearer: BodyRecord): void {
    const { lever } = this.#response;
    const { load } = walker;
    this.#readSpeed(walker, bearer);
    force.x = down.x * load;
    force.y = down.y * load;
    force.z = down.z * load;
    torque.x = lever.x * load;
    torque.y = lever.y * load;
    torque.z = lever.z * load;
    // A force that came through the body's own method would keep it awake for ever.
    this.#simulation.forces.add(bearer, force, torque, STEP);
  }

  #readSpeed(walker: Walker, bearer: BodyRecord): void {
    this.#simulation.model.motion.pullVelocity(bearer.slot);
    const { x, y, z } = knownVelocityAt(bearer, walker.footing, velocity);
    walker.bearerSpeed = x * down.x + y * down.y + z * down.z;
  }
}
