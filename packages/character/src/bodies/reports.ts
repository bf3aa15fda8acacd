import {
  type BodyRecord,
  type ColliderRecord,
  Impact,
  knownVelocityAt,
  locate,
  type Pair,
  type Simulation,
} from '@anyphys/core/internal';
import { Transform, Vector } from '@anyphys/core/math';
import type { Caster } from '../geometry/caster.js';
import type { Obstacle } from '../geometry/obstacle.js';
import { Hit, type Touch } from '../model/hit.js';
import type { Roster } from '../model/roster.js';
import { areAlike } from '../model/vectors.js';
import type { Walker } from '../model/walker.js';
import type { Forecast } from './forecast.js';
import { STANDARD_GRAVITY } from './pushes.js';

/** In skins: the gap at which a contact begins. It ends at two. */
const TOUCH = 1.2;
/** In m/s: the least `hitThreshold` that the core allows for. */
const SLOWEST = 0.05;
/** Blows in one direction within this many steps are one impact. */
const QUIET_STEPS = 2;

const pose = new Transform();
const away = new Vector();
const shift = new Vector();

/** Tells the core's contacts what characters touch, since an engine reports a kinematic body only with dynamic ones. */
export class Reports {
  readonly #simulation: Simulation;
  readonly #roster: Roster;
  readonly #caster: Caster;
  readonly #forecast: Forecast;
  readonly #hit = new Hit();
  readonly #keep: (pair: Pair) => void;

  constructor(simulation: Simulation, roster: Roster, caster: Caster, forecast: Forecast) {
    const { contacts } = simulation;
    this.#simulation = simulation;
    this.#roster = roster;
    this.#caster = caster;
    this.#forecast = forecast;
    this.#keep = (pair) => {
      contacts.markDirty(pair);
      if (pair.older.body.props.type !== 'dynamic' && pair.newer.body.props.type !== 'dynamic') this.#weigh(pair, 0);
    };
    contacts.alsoTouch = (a, b) => this.#touches(a, b) || this.#touches(b, a);
  }

  /** After the step's last solve. */
  send(walker: Walker): void {
    const { contacts } = this.#simulation;
    const { touches, collider } = walker;
    for (let i = 0; i < touches.count; i++) this.#sendTouch(walker, touches.items[i]);
    const { obstacles, count } = this.#measure(walker);
    let isHeldUp = walker.isLed || walker.touches.count > 0;
    for (let i = 0; i < count; i++) {
      const obstacle = obstacles[i];
      if (!obstacle.isNear || obstacle.distance > TOUCH * walker.figure.skin) continue;
      const pair = contacts.table.find(collider, obstacle.collider) ?? this.#begin(walker, obstacle);
      if (!pair || isHeldUp || !this.#caster.isWalkable(obstacle.normal)) continue;
      isHeldUp = true;
      this.#weigh(pair, this.#weightOf(walker, obstacle.normal));
    }
    contacts.table.of(collider)?.forEach(this.#keep);
  }

  /** For what it is beside without having run into it. A dynamic body's contact begins when the engine says. */
  #begin({ collider, isLed, intent, carry }: Walker, obstacle: Obstacle): Pair | undefined {
    const { contacts } = this.#simulation;
    const other = obstacle.collider;
    const hit = this.#hit;
    if (other.body.props.type === 'dynamic' || !contacts.isTracked({ older: collider, newer: other })) return undefined;
    this.#caster.report(obstacle, hit);
    this.#caster.centerPoint(hit, this.#caster.isWalkable(hit.normal));
    knownVelocityAt(other.body, hit.point, shift);
    if (isLed) shift.sub(intent).addScaled(carry, -1 / this.#roster.dt);
    contacts.meet(other, collider, hit.point, hit.normal, Math.max(0, shift.dot(hit.normal)));
    return contacts.table.find(collider, other);
  }

  #sendTouch(walker: Walker, touch: Touch): void {
    const { contacts, model } = this.#simulation;
    const { collider, point, normal, speed } = touch;
    if (!collider || collider.disposed) return;
    if (!contacts.table.find(collider, walker.collider)) contacts.meet(collider, walker.collider, point, normal, speed);
    const pair = contacts.table.find(collider, walker.collider);
    if (!pair) return;
    let isNew = true;
    for (let i = 0; i < walker.pressedCount; i++) isNew &&= !areAlike(normal, walker.pressed[i]);
    const impulse = this.#impulseOf(walker, touch, collider.body, isNew);
    this.#weigh(pair, impulse);

    const { settings, unitsPerMeter, state } = model;
    if (speed < Math.max(settings.hitThreshold ?? unitsPerMeter, SLOWEST * unitsPerMeter)) return;
    away.copy(normal).scale(pair.older === collider ? 1 : -1);
    isNew &&= state.stepCount >= pair.quietUntil || !areAlike(away, pair.hitNormal);
    pair.quietUntil = state.stepCount + 1 + QUIET_STEPS;
    pair.hitNormal.copy(away);
    if (!isNew) return;
    const impact = new Impact();
    impact.point.copy(point);
    impact.normal.copy(away);
    impact.approachSpeed = speed;
    impact.impulse = impulse;
    locate(pair, impact);
    pair.hits = [...pair.hits, impact];
    contacts.table.queue(pair);
  }

  /** What it gave a dynamic body, or else the momentum that it lost. Pressing on, it has no more than its strength. */
  #impulseOf(walker: Walker, { impulse, speed, isGround, normal }: Touch, body: BodyRecord, isNew: boolean): number {
    if (body.props.type === 'dynamic') return impulse;
    const { mass } = walker;
    const other = this.#roster.of(body);
    const blow = speed * (other ? (mass * other.mass) / (mass + other.mass || 1) : mass);
    if (isGround) return blow + this.#weightOf(walker, normal);
    return isNew ? blow : Math.min(blow, mass * STANDARD_GRAVITY * body.context.unitsPerMeter * this.#roster.dt);
  }

  #weightOf({ mass, body }: Walker, normal: Vector): number {
    const pull = -body.context.getGravity(shift).dot(normal) * body.props.gravityScale;
    return Math.max(0, mass * pull * this.#roster.dt);
  }

  /** Adds to a pair's impulse in this step. Two characters each come to the same figure, which counts once. */
  #weigh(pair: Pair, impulse: number): void {
    const step = this.#simulation.model.state.stepCount + 1;
    const known = pair.weighedAt === step ? pair.impulse : 0;
    const isMutual = this.#roster.of(pair.older.body) && this.#roster.of(pair.newer.body);
    pair.impulse = isMutual ? Math.max(known, impulse) : known + impulse;
    pair.weighedAt = step;
  }

  #measure(walker: Walker): Caster['surroundings'] {
    this.#caster.begin(walker);
    return this.#caster.measureAround(this.#simulation.model.motion.getPose(walker.body.slot, pose).position);
  }

  #touches(own: ColliderRecord, other: ColliderRecord): boolean {
    const walker = this.#roster.of(own.body);
    if (walker?.collider !== own || !walker.isActive || !other.isSolid()) return false;
    const { obstacles, count } = this.#measure(walker);
    for (let i = 0; i < count; i++) if (obstacles[i].isNear && obstacles[i].collider === other) return true;
    return other.body.props.type !== 'static' && this.#isChasing(walker, other.body);
  }

  /** What it pushes or follows is one step's travel ahead of it at the end of each step. That is still one contact. */
  #isChasing(walker: Walker, body: BodyRecord): boolean {
    const caster = this.#caster;
    const { x, y, z } = this.#forecast.pastMotionOf(body, walker.place, shift);
    const travel = 1.5 * Math.sqrt(x * x + y * y + z * z) + 2 * walker.figure.skin;
    const speed = walker.intent.length();
    if (!walker.isLed || speed === 0) return false;
    away.copy(walker.intent).scale(Math.min(travel / speed, 2 * this.#roster.dt));
    caster.skip = (other) => other !== body;
    return caster.cast(this.#simulation.model.motion.getPose(walker.body.slot, pose).position, away, this.#hit);
  }
}
