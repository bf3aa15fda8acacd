import type { BodyDef, DriverSettings, JointDef } from '@anyphys/core/driver';
import type { Binding, Calls, Pointer } from './binding.js';

/** Counts by id. It has only the ids whose count is not 0. */
class Tally extends Map<number, number> {
  add(id: number, change: number): void {
    const count = (this.get(id) ?? 0) + change;
    if (count === 0) this.delete(id);
    else this.set(id, count);
  }
}

/** All that the adapter remembers outside the engine's memory, in one place so that a rollback can copy it. */
export class Tables {
  /** By body id. */
  actors: Pointer[] = [];
  bodies: BodyDef[] = [];
  /** The bodies that are not in PhysX's scene yet. */
  arriving = new Set<number>();
  /** By shape id. `meshes` has what a geometry was cooked into, or 0. */
  geometries: Pointer[] = [];
  meshes: Pointer[] = [];
  /** PhysX's shapes, by part id. */
  parts: Pointer[] = [];
  /** By joint id. */
  joints: Pointer[] = [];
  isSpring: boolean[] = [];
  /** By friction and restitution. */
  materials = new Map<string, Pointer>();
  /** How many materials there may be before the unused ones are released. */
  materialBudget = 0;
  /** The bodies whose gravity is a force, and those of them that may be awake. */
  weighted = new Set<number>();
  weightedAwake = new Set<number>();
  /** By body id, the joints with a motor that has leverage on it. */
  levers = new Map<number, readonly JointDef[]>();
  /** By body id, how many joints keep it from colliding with another body, and how many are springs. */
  partings = new Tally();
  springs = new Tally();
  /** The bodies in 3D with just one locked axis. */
  tumblers = new Set<number>();
  /** How many pairs of shapes the last step simulated, plus those found since. */
  pairs = 0;
  /** By body id, no fewer than the pairs that it has. */
  pairsOf: number[] = [];
  /** The bodies with a pair that there was no room for, or whose pairs are due to be counted again. */
  toRefilter = new Set<number>();
  /** How many parts were added since the last step, less any removed. */
  newParts = 0;
  reportsContacts = false;

  /** Leaves `other` free to change. */
  copy(other: Tables): this {
    this.actors = other.actors.slice();
    this.bodies = other.bodies.slice();
    this.arriving = new Set(other.arriving);
    this.geometries = other.geometries.slice();
    this.meshes = other.meshes.slice();
    this.parts = other.parts.slice();
    this.joints = other.joints.slice();
    this.isSpring = other.isSpring.slice();
    this.materials = new Map(other.materials);
    this.materialBudget = other.materialBudget;
    this.weighted = new Set(other.weighted);
    this.weightedAwake = new Set(other.weightedAwake);
    this.levers = new Map(other.levers);
    this.partings = new Tally(other.partings);
    this.springs = new Tally(other.springs);
    this.tumblers = new Set(other.tumblers);
    this.pairs = other.pairs;
    this.pairsOf = other.pairsOf.slice();
    this.toRefilter = new Set(other.toRefilter);
    this.newParts = other.newParts;
    this.reportsContacts = other.reportsContacts;
    return this;
  }
}

/** What the pieces of one driver share. */
export interface Context {
  readonly binding: Binding;
  readonly px: Calls;
  readonly settings: DriverSettings;
  readonly physics: Pointer;
  readonly scene: Pointer;
  readonly tables: Tables;
}
