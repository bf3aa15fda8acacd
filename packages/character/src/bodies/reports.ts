import type { BodyRecord, ColliderRecord, Pair, Simulation } from '@anyphys/core/internal';
import { Transform, Vector } from '@anyphys/core/math';
import type { Caster } from '../geometry/caster.js';
import { Hit, type Touch } from '../model/hit.js';
import type { Roster } from '../model/roster.js';
import { areAlike } from '../model/vectors.js';
import type { Walker } from '../model/walker.js';
import type { Forecast } from './forecast.js';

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
    this.#keep = (pair) => contacts.markDirty(pair);
    contacts.alsoTouch = (a, b) => this.#touches(a, b) || this.#touches(b, a);
  }

  /** After the step's last solve. */
  send(walker: Walker): void {
    const { contacts } = this.#simulation;
    const { touches, collider } = walker;
    for (let i = 0; i < touches.count; i++) this.#sendTouch(walker, touches.items[i]);
    const { obstacles, count } = this.#measure(walker);
    const hit = this.#hit;
    for (let i = 0; i < count; i++) {
      const obstacle = obstacles[i];
      if (!obstacle.isNear || obstacle.distance > TOUCH * walker.figure.skin) continue;
      if (contacts.table.find(collider, obstacle.collider)) continue;
      if (!contacts.isTracked({ older: collider, newer: obstacle.collider })) continue;
      this.#caster.report(obstacle, hit);
      this.#caster.centerPoint(hit, this.#caster.isWalkable(hit.normal));
      const closing = walker.isLed ? Math.max(0, -walker.intent.dot(hit.normal)) : 0;
      contacts.meet(obstacle.collider, collider, hit.point, hit.normal, closing);
    }
    contacts.table.of(collider)?.forEach(this.#keep);
  }

  #sendTouch(walker: Walker, { collider, point, normal, speed }: Touch): void {
    const { contacts, model } = this.#simulation;
    if (!collider || collider.disposed) return;
    if (!contacts.table.find(collider, walker.collider)) contacts.meet(collider, walker.collider, point, normal, speed);
    const { settings, unitsPerMeter, state } = model;
    if (speed < Math.max(settings.hitThreshold ?? unitsPerMeter, SLOWEST * unitsPerMeter)) return;
    const pair = contacts.table.find(collider, walker.collider);
    if (!pair) return;
    away.copy(normal).scale(pair.older === collider ? 1 : -1);
    let isNew = state.stepCount >= pair.quietUntil || !areAlike(away, pair.hitNormal);
    for (let i = 0; i < walker.pressedCount; i++) isNew &&= !areAlike(normal, walker.pressed[i]);
    pair.quietUntil = state.stepCount + 1 + QUIET_STEPS;
    pair.hitNormal.copy(away);
    if (!isNew) return;
    contacts.addHit(pair, point, away, speed).impulse = 0;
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
