import {
  type BodyRecord,
  Bounds,
  type ColliderRecord,
  radiusOf,
  type Simulation,
  STRIDE,
} from '@anyphys/core/internal';

/** Up to this many vehicles, a look at each awake body from each costs less than keeping those bodies in a tree. */
const FEW = 64;

/** A copy, which V8 can fold into the loop as it cannot an import. */
const POSE_STRIDE = STRIDE;

const other = new Bounds();

/** Finds the solids around a vehicle. What does not move is in trees that the core keeps anyway. */
export class Surroundings {
  /** Entries past the count that `search` returns are stale. */
  readonly found: ColliderRecord[] = [];
  /** How many the scene has. It changes only the cost of a search. */
  vehicles = 0;
  readonly #simulation: Simulation;
  /** By body slot: how far its colliders reach from its origin, or Infinity if that needs measuring. */
  #radii = new Float64Array(0);
  #slots = new Int32Array(0);
  #count = 0;

  constructor(simulation: Simulation) {
    const forget = ({ slot }: BodyRecord): void => {
      if (slot < this.#radii.length) this.#radii[slot] = Infinity;
    };
    const observer = { added: forget, didChange: forget, removed: forget };
    this.#simulation = simulation;
    simulation.model.observers.add(observer);
    simulation.snapshots.caches.add(observer);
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
    for (let k = this.#scan(chassis.slot, bounds); k--; ) {
      const body = bodies.at(this.#slots[k]);
      if (this.#radii[body.slot] === Infinity) this.#radii[body.slot] = radiusOf(body);
      for (const collider of body.colliders) {
        if (collider.isSolid() && collider.worldBounds(other).overlaps(bounds)) this.found[this.#count++] = collider;
      }
    }
  }

  /** Puts the awake bodies that may reach `bounds` in `#slots`, and counts them. A call in its loop would slow it. */
  #scan(own: number, { min, max }: Bounds): number {
    const { values, flags, awake } = this.#simulation.model.motion.state;
    if (this.#radii.length < flags.length) {
      this.#radii = new Float64Array(flags.length).fill(Infinity);
      this.#slots = new Int32Array(flags.length);
    }
    const { slots, size } = awake;
    const radii = this.#radii;
    const near = this.#slots;
    const x = (min.x + max.x) / 2;
    const y = (min.y + max.y) / 2;
    const z = (min.z + max.z) / 2;
    const halfX = max.x - x;
    const halfY = max.y - y;
    const halfZ = max.z - z;
    let count = 0;
    for (let i = 0; i < size; i++) {
      const slot = slots[i];
      const at = slot * POSE_STRIDE;
      const radius = radii[slot];
      if (Math.abs(values[at] - x) > halfX + radius || Math.abs(values[at + 2] - z) > halfZ + radius) continue;
      if (Math.abs(values[at + 1] - y) <= halfY + radius && slot !== own) near[count++] = slot;
    }
    return count;
  }
}
