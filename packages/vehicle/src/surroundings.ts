import { withRoom } from '@anyphys/core/driver';
import { type BodyRecord, Bounds, type ColliderRecord, type Simulation } from '@anyphys/core/internal';

/** Up to this many vehicles, a look at each awake body from each costs less than keeping those bodies in a tree. */
const FEW = 64;

/** A ball has a body's origin, its radius and its slot. */
const BALL = 5;

const other = new Bounds();

/** Finds the solids around a vehicle. What does not move is in trees that the core keeps anyway. */
export class Surroundings {
  /** Entries past the count that `search` returns are stale. */
  readonly found: ColliderRecord[] = [];
  /** How many the scene has. It changes only the cost of a search. */
  vehicles = 0;
  readonly #simulation: Simulation;
  /** One for each awake body. All the vehicles of a solve search the same ones. */
  #balls = new Float64Array(0);
  #largest = 0;
  #isStale = true;
  #near = new Int32Array(0);
  #count = 0;

  constructor(simulation: Simulation) {
    const expire = (): void => {
      this.#isStale = true;
    };
    const observer = { added: expire, didChange: expire, removed: expire };
    this.#simulation = simulation;
    simulation.model.observers.add(observer);
    simulation.snapshots.caches.add(observer);
    simulation.stepper.add({ afterSolve: expire }, false);
  }

  /** Lists at least those whose bounds meet `bounds`, but for the chassis's own, in no fixed order. */
  search(chassis: BodyRecord, bounds: Bounds): number {
    const { solids, level, sleepers } = this.#simulation.broadPhase;
    this.#count = 0;
    if (this.vehicles > FEW) {
      this.#query(solids, chassis, bounds);
    } else {
      this.#query(level, chassis, bounds);
      this.#query(sleepers, chassis, bounds);
      this.#addAwake(chassis, bounds);
    }
    return this.#count;
  }

  #query(index: Simulation['broadPhase']['solids'], chassis: BodyRecord, bounds: Bounds): void {
    for (let k = index.query(bounds); k--; ) {
      if (index.found[k].body !== chassis) this.found[this.#count++] = index.found[k];
    }
  }

  #addAwake(chassis: BodyRecord, bounds: Bounds): void {
    const { bodies } = this.#simulation.model;
    if (this.#isStale) this.#pack();
    for (let k = this.#scan(bounds); k--; ) {
      const slot = this.#near[k];
      if (slot === chassis.slot) continue;
      for (const collider of bodies.at(slot).colliders) {
        if (collider.isSolid() && collider.worldBounds(other).overlaps(bounds)) this.found[this.#count++] = collider;
      }
    }
  }

  #pack(): void {
    const { model, broadPhase } = this.#simulation;
    const { awake } = model.motion.state;
    this.#balls = withRoom(this.#balls, BALL * awake.size);
    this.#near = withRoom(this.#near, awake.size);
    const balls = this.#balls;
    let largest = 0;
    for (let i = 0; i < awake.size; i++) {
      const slot = awake.slots[i];
      const { min, max } = broadPhase.around(slot, other);
      balls[BALL * i] = (min.x + max.x) / 2;
      balls[BALL * i + 1] = (min.y + max.y) / 2;
      balls[BALL * i + 2] = (min.z + max.z) / 2;
      balls[BALL * i + 3] = (max.x - min.x) / 2;
      balls[BALL * i + 4] = slot;
      if (max.x - min.x > largest) largest = max.x - min.x;
    }
    this.#largest = largest / 2;
    this.#isStale = false;
  }

  /** Puts the slots of the balls that may reach `bounds` in `#near`, and counts them. A call in its loop would slow it. */
  #scan({ min, max }: Bounds): number {
    const { size } = this.#simulation.model.motion.state.awake;
    const balls = this.#balls;
    const near = this.#near;
    const x = (min.x + max.x) / 2;
    const y = (min.y + max.y) / 2;
    const z = (min.z + max.z) / 2;
    // Of a ball around the bounds, with room for rounding.
    const radius = 1.001 * Math.sqrt((max.x - x) * (max.x - x) + (max.y - y) * (max.y - y) + (max.z - z) * (max.z - z));
    const furthest = radius + this.#largest;
    let count = 0;
    for (let at = 0; at < BALL * size; at += BALL) {
      const dx = balls[at] - x;
      if (Math.abs(dx) > furthest) continue;
      const reach = radius + balls[at + 3];
      const dy = balls[at + 1] - y;
      const dz = balls[at + 2] - z;
      if (dx * dx + dy * dy + dz * dz <= reach * reach) near[count++] = balls[at + 4];
    }
    return count;
  }
}
