import type { BodyDef, DriverSettings, JointDef } from '@anyphys/core/driver';
import type { Binding, Calls, Pointer } from './binding.js';

/** All that the adapter remembers outside the engine's memory, in one place so that a rollback can copy it. */
export class Tables {
  /** By body id. */
  actors: Pointer[] = [];
  bodies: BodyDef[] = [];
  /** By shape id. `meshes` has what a geometry was cooked into, or 0. */
  geometries: Pointer[] = [];
  meshes: Pointer[] = [];
  /** PhysX's shapes, by part id. */
  parts: Pointer[] = [];
  joints: Pointer[] = [];
  /** By friction and restitution. */
  materials = new Map<string, Pointer>();
  /** How many materials there may be before the unused ones are released. */
  materialBudget = 0;
  /** The bodies whose gravity is a force, and those of them that may be awake. */
  weighted = new Set<number>();
  weightedAwake = new Set<number>();
  /** By body id, the joints with a motor that has leverage on it. */
  levers = new Map<number, readonly JointDef[]>();
  reportsContacts = false;

  /** Leaves `other` free to change. */
  copy(other: Tables): this {
    this.actors = other.actors.slice();
    this.bodies = other.bodies.slice();
    this.geometries = other.geometries.slice();
    this.meshes = other.meshes.slice();
    this.parts = other.parts.slice();
    this.joints = other.joints.slice();
    this.materials = new Map(other.materials);
    this.materialBudget = other.materialBudget;
    this.weighted = new Set(other.weighted);
    this.weightedAwake = new Set(other.weightedAwake);
    this.levers = new Map(other.levers);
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
