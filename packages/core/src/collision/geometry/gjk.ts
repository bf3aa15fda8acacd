import { Vector } from '../../base/math/vector.js';
import type { Convex } from './convex.js';
import { Simplex } from './simplex.js';

const MAX_ITERATIONS = 64;
/** Rounding can send the search in a circle once it has the answer. */
const MAX_STALLS = 4;

/** The distance between two cores, by the method of Gilbert, Johnson and Keerthi. Margins are the caller's to add. */
class Gjk {
  /** Set before a run: it gives up on cores that are further apart than this. */
  reach = Infinity;
  /** Set before a run: it stops refining once the cores are known to be this close. */
  enough = 0;
  /** 0 when the cores touch or overlap. */
  distance = Infinity;
  /** Unit, from A to B. Means nothing at a distance of 0. */
  readonly normal = new Vector();
  /** The width of the empty slab across `normal`. It is `distance`, less what the search left unresolved. */
  clearance = Infinity;
  /** Lengths below this are rounding, for the last pair. */
  tolerance = Infinity;
  readonly simplex = new Simplex();

  /** False if they are out of reach. */
  run(a: Convex, b: Convex): boolean {
    const { simplex } = this;
    const { corners, direction } = simplex;
    this.#start(a, b);
    const { tolerance } = this;
    let nearest = Infinity;
    for (let iteration = 0, stalls = 0; iteration < MAX_ITERATIONS && stalls < MAX_STALLS; iteration++) {
      const { point, onB } = corners[3];
      a.support(direction, 1, point);
      b.support(direction, -1, onB);
      point.x -= onB.x;
      point.y -= onB.y;
      point.z -= onB.z;
      const clearance = -(point.x * direction.x + point.y * direction.y + point.z * direction.z);
      if (clearance > this.reach + tolerance) return false;
      const converged = simplex.distance - clearance <= tolerance;
      if (converged || clearance > this.clearance) {
        this.clearance = clearance;
        this.normal.copy(direction);
      }
      if (converged || this.#holds(point)) break;
      simplex.add();
      if (simplex.distance < nearest) nearest = simplex.distance;
      else stalls++;
      if (nearest <= this.enough + tolerance) break;
    }
    this.distance = nearest > tolerance ? nearest : 0;
    return this.distance <= this.reach + tolerance;
  }

  /** A run with no limits. */
  measure(a: Convex, b: Convex): void {
    this.reach = Infinity;
    this.enough = 0;
    this.run(a, b);
  }

  #start(a: Convex, b: Convex): void {
    const { simplex } = this;
    const x = b.position.x - a.position.x;
    const y = b.position.y - a.position.y;
    const z = b.position.z - a.position.z;
    const apart = Math.sqrt(x * x + y * y + z * z);
    simplex.direction.x = apart ? x / apart : 0;
    simplex.direction.y = apart ? y / apart : 1;
    simplex.direction.z = apart ? z / apart : 0;
    simplex.count = 0;
    simplex.distance = Infinity;
    this.clearance = -Infinity;
    // A search closes in on a curve without ever arriving.
    const curved = (a.core === 'cylinder' ? a.halfSize.x : 0) + (b.core === 'cylinder' ? b.halfSize.x : 0);
    this.tolerance = 1e-13 * (a.size + b.size + apart) + 1e-10 * curved;
  }

  #holds(point: Vector): boolean {
    const { corners, count } = this.simplex;
    for (let index = 0; index < count; index++) if (corners[index].point.equals(point)) return true;
    return false;
  }
}

export const gjk = new Gjk();
