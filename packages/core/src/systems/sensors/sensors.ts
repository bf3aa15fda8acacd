import { Bounds } from '../../base/math/bounds.js';
import { Transform } from '../../base/math/transform.js';
import { Vector } from '../../base/math/vector.js';
import { SlotSet } from '../../base/state/slot-set.js';
import { CastHit } from '../../collision/geometry/index.js';
import { areWithin, sweepAgainst } from '../../model/measure.js';
import type { Model } from '../../model/model.js';
import { AFFECTS_PAIRS, SHAPE } from '../../model/observers.js';
import { shouldCollide } from '../../model/pair-rule.js';
import { NONE } from '../../model/props.js';
import type { TriggerEvent } from '../../model/public/handles.js';
import type { BodyRecord, ColliderRecord } from '../../model/records.js';
import type { System } from '../../model/system.js';
import type { BroadPhase } from '../../services/broad-phase/broad-phase.js';
import type { ColliderIndex } from '../../services/broad-phase/collider-index.js';
import { ColliderPairEvent } from '../pairs/events.js';
import { byColliderAge, type Pair, PairTable } from '../pairs/pair-table.js';

/** In metres. A pair must separate by this much to exit, so a body that rests flush with a sensor does not flicker. */
const EXIT_GAP = 0.001;
/** `EXIT_GAP` in game units, set by `update`. V8 would box it for each body if each call worked it out. */
let exitGap = 0;

const bounds = new Bounds();
const corner = new Vector();
const back = new Vector();
const travel = new Vector();
const pose = new Transform();
const hit = new CastHit();

/**
 * Finds what overlaps each sensor.
 *
 * Engines disagree about which pairs a sensor sees, so they are never given one. After each step the core takes every
 * collider that moved or was changed, and tests it against the sensors near it, and against the solids too if it is a
 * sensor itself. A known pair of that collider which the search does not find again has ended. Colliders at rest are
 * never visited. A body that is dynamic or has `ccd` is also swept along its last move, so that it cannot jump over a
 * thin sensor.
 */
export class Sensors implements System {
  readonly state = {
    /** The colliders that were changed since the last step. */
    dirty: new SlotSet(),
    /** Of the last `step` or `update`. */
    firstStep: 1,
  };
  /** The pairs that exited since then. The table no longer has them, so they never change. */
  readonly objects = { exited: [] as Pair[] };
  declare readonly table: PairTable;
  readonly #model: Model;
  readonly #broadPhase: BroadPhase;
  #pass = 0;

  constructor(model: Model, broadPhase: BroadPhase) {
    this.#model = model;
    this.#broadPhase = broadPhase;
    this.table = model.states.register('sensor pairs', new PairTable('triggers', model.colliders));
  }

  added(body: BodyRecord): void {
    this.didChange(body, SHAPE, body.colliders);
  }

  didChange(_body: BodyRecord, change: number, colliders: readonly ColliderRecord[]): void {
    if (!(change & AFFECTS_PAIRS)) return;
    const { table } = this;
    for (const collider of colliders) {
      this.state.dirty.toggle(collider.slot, !collider.disposed);
      if (!collider.disposed) continue;
      for (const pair of table.of(collider)?.values() ?? NONE) table.separate(pair);
      table.release(collider);
    }
  }

  beginFrame(): void {
    this.objects.exited.length = 0;
    this.state.firstStep = this.#model.state.stepCount + 1;
  }

  update(): void {
    const { bodies, colliders, motion } = this.#model;
    const { dirty } = this.state;
    const { stepped } = motion.state;
    this.#pass++;
    exitGap = EXIT_GAP * this.#model.unitsPerMeter;
    if (this.#broadPhase.sensors.tree.size > 0 || this.table.all.size > 0) {
      for (let i = 0; i < stepped.size; i++) {
        const body = bodies.at(stepped.slots[i]);
        const swept = body.props.ccd || body.props.type === 'dynamic';
        for (const collider of body.colliders) this.#findOverlaps(collider, swept);
      }
      for (let i = 0; i < dirty.size; i++) this.#findOverlaps(colliders.at(dirty.slots[i]), false);
    }
    dirty.clear();
  }

  /** Built only when asked for, from the step at which each pair entered and exited. */
  ofFrame(body: BodyRecord | undefined): TriggerEvent[] {
    const living = body ? this.table.ofBody(body) : this.table.all;
    const gone = this.objects.exited.filter(({ older, newer }) => !body || older.body === body || newer.body === body);
    const pairs = [...gone, ...living].sort(byColliderAge);
    const events: TriggerEvent[] = [];
    for (let step = this.state.firstStep; step <= this.#model.state.stepCount; step++) {
      for (const pair of pairs) {
        const { enteredAt, exitedAt } = pair;
        if (enteredAt === 0 || step < enteredAt || (exitedAt > 0 && step > exitedAt)) continue;
        const swapped = body ? pair.newer.body === body : pair.swapped;
        if (step === enteredAt) events.push(new ColliderPairEvent('enter', pair, swapped));
        if (step === exitedAt) events.push(new ColliderPairEvent('exit', pair, swapped));
        else if (step > enteredAt) events.push(new ColliderPairEvent('stay', pair, swapped));
      }
    }
    return events;
  }

  #findOverlaps(collider: ColliderRecord, swept: boolean): void {
    const { motion } = this.#model;
    if (collider.isPresent()) {
      collider.worldBounds(bounds).grow(exitGap);
      if (swept) {
        back.copy(motion.getLastPose(collider.body.slot, pose).position);
        back.sub(motion.getPose(collider.body.slot, pose).position);
        corner.copy(bounds.max).add(back);
        bounds.include(travel.copy(bounds.min).add(back)).include(corner);
      }
      this.#searchIndex(this.#broadPhase.sensors, collider, swept);
      if (collider.props.sensor) this.#searchIndex(this.#broadPhase.solids, collider, swept);
    }
    const pairs = this.table.of(collider);
    if (pairs?.size) pairs.forEach(this.#separateIfMissed);
  }

  /** A callback for `forEach`, because an iterator would allocate for each body in a sensor. */
  readonly #separateIfMissed = (pair: Pair): void => {
    if (pair.visit !== this.#pass) this.table.separate(pair);
  };

  #searchIndex(index: ColliderIndex, collider: ColliderRecord, swept: boolean): void {
    const { table } = this;
    const count = index.query(bounds);
    for (let i = 0; i < count; i++) {
      const other = index.found[i];
      const known = table.find(collider, other);
      const bothStatic = collider.body.props.type === 'static' && other.body.props.type === 'static';
      if (known?.visit === this.#pass || bothStatic || !shouldCollide(collider, other)) continue;
      const overlaps = areWithin(collider, other, known ? exitGap : 0);
      if (!overlaps && (known || !swept || !crossed(collider, other))) continue;
      const pair = known ?? table.create(collider, other);
      pair.touching = overlaps;
      pair.swapped = !pair.older.props.sensor;
      pair.visit = this.#pass;
    }
  }
}

/** Whether the collider passed right through `other` in this step. */
function crossed(collider: ColliderRecord, other: ColliderRecord): boolean {
  return sweepAgainst(collider, back, travel.copy(back).scale(-1), other, hit) && !hit.startedInside;
}
