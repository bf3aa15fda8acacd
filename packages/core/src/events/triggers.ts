import { Bounds } from '../base/math/bounds.js';
import { Transform } from '../base/math/transform.js';
import { Vector } from '../base/math/vector.js';
import { SlotSet } from '../base/state/slot-set.js';
import type { BodyRecord } from '../bodies/record.js';
import { areWithin, sweepAgainst } from '../colliders/measure.js';
import type { ColliderRecord } from '../colliders/record.js';
import { CastHit } from '../collision/geometry/index.js';
import { mayMeet } from '../layers/pair-rule.js';
import type { ColliderIndex } from '../queries/collider-index.js';
import type { World } from '../scene/world.js';
import { Meeting } from './pair-events.js';
import { byColliderAge, type Pair, PairTable } from './pair-table.js';
import type { TriggerEvent } from './types.js';

/** In metres. A pair must part by this much to exit, so a body that rests flush with a sensor does not flicker. */
const EXIT_GAP = 0.001;
/** The same in game units, during `update`. Worked out in each call, it would be boxed for each body. */
let exitGap = 0;

const bounds = new Bounds();
const corner = new Vector();
const back = new Vector();
const travel = new Vector();
const pose = new Transform();
const hit = new CastHit();

/** Finds what overlaps each sensor after the solve, looking only from the colliders that moved or changed. */
export class Triggers {
  readonly state = { doubted: new SlotSet() };
  readonly table = new PairTable('triggers');
  /** The pairs that exited in this step or update, which the table no longer has. */
  readonly exited: Pair[] = [];
  readonly #world: World;
  #pass = 0;
  #firstStep = 1;

  constructor(world: World) {
    this.#world = world;
  }

  doubt(collider: ColliderRecord): void {
    this.state.doubted.toggle(collider.slot, !collider.disposed);
    if (collider.disposed && collider.triggers) for (const pair of collider.triggers.values()) this.table.part(pair);
  }

  beginFrame(): void {
    this.exited.length = 0;
    this.#firstStep = this.#world.state.stepCount + 1;
  }

  update(): void {
    const { bodies, colliders, motion, space } = this.#world;
    const { doubted } = this.state;
    const { stepped } = motion.state;
    this.#pass++;
    exitGap = EXIT_GAP * this.#world.unitsPerMeter;
    if (space.sensors.tree.size > 0 || this.table.all.size > 0) {
      for (let i = 0; i < stepped.size; i++) {
        const body = bodies.at(stepped.slots[i]);
        for (const collider of body.props.colliders) this.#look(collider, body.props.ccd);
      }
      for (let i = 0; i < doubted.size; i++) this.#look(colliders.at(doubted.slots[i]), false);
    }
    doubted.clear();
  }

  /** Built only when asked for, from the step at which each pair entered and exited. */
  eventsOfFrame(body: BodyRecord | undefined): TriggerEvent[] {
    const living = body?.props.colliders.flatMap(({ triggers }) => [...(triggers?.values() ?? [])]) ?? this.table.all;
    const gone = this.exited.filter(({ older, newer }) => !body || older.body === body || newer.body === body);
    const pairs = [...gone, ...living].sort(byColliderAge);
    const events: TriggerEvent[] = [];
    for (let step = this.#firstStep; step <= this.#world.state.stepCount; step++) {
      for (const pair of pairs) {
        const { enteredAt, exitedAt } = pair;
        if (enteredAt === 0 || step < enteredAt || (exitedAt > 0 && step > exitedAt)) continue;
        const swapped = body ? pair.newer.body === body : pair.swapped;
        if (step === enteredAt) events.push(new Meeting('enter', pair, swapped));
        if (step === exitedAt) events.push(new Meeting('exit', pair, swapped));
        else if (step > enteredAt) events.push(new Meeting('stay', pair, swapped));
      }
    }
    return events;
  }

  #look(collider: ColliderRecord, swept: boolean): void {
    const { space, motion } = this.#world;
    if (collider.isPresent()) {
      collider.worldBounds(bounds).grow(exitGap);
      if (swept) {
        back.copy(motion.getPreviousPose(collider.body.slot, pose).position);
        back.sub(motion.getPose(collider.body.slot, pose).position);
        corner.copy(bounds.max).add(back);
        bounds.include(travel.copy(bounds.min).add(back)).include(corner);
      }
      this.#lookIn(space.sensors, collider, swept);
      if (collider.props.sensor) this.#lookIn(space.solids, collider, swept);
    }
    if (collider.triggers?.size) collider.triggers.forEach(this.#partIfMissed);
  }

  /** For `forEach`, since an iterator would be garbage for each body in a sensor. */
  readonly #partIfMissed = (pair: Pair): void => {
    if (pair.visit !== this.#pass) this.table.part(pair);
  };

  #lookIn(index: ColliderIndex, collider: ColliderRecord, swept: boolean): void {
    const { table } = this;
    const count = index.near(bounds);
    for (let i = 0; i < count; i++) {
      const other = index.found[i];
      const known = table.find(collider, other);
      const bothStatic = collider.body.props.type === 'static' && other.body.props.type === 'static';
      if (known?.visit === this.#pass || bothStatic || !mayMeet(collider, other)) continue;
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
