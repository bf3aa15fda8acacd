import { type DriverHost, Vector } from '@anyphys/core/driver';
import type Jolt from 'jolt-physics';
import { BODY_BOUNDS, BODY_GROUP, BODY_MOTION, MOTION_LINEAR } from './layout.js';
import { type Body, type Records, slotOf } from './records.js';
import type { System } from './system.js';

/** In metres: more than the gap at which Jolt makes a contact, and how far a blow may send a swept body in a step. */
const NEAR = 0.05;
const KNOCKED = 1.5;
/** The most pairs of parts to ask about for two bodies. */
const MOST_QUESTIONS = 256;
/** The table has a bit for each pair of its members, which for this many is 16 MB. */
const MOST_MEMBERS = 16384;

const velocity = new Vector();

/**
 * Lets a step run on workers, which cannot call JavaScript. It asks the host beforehand about the pairs that are near,
 * and for that one step gives Jolt the excluded ones as a table in place of the callback.
 */
export class Exclusions {
  readonly #system: System;
  readonly #records: Records;
  readonly #host: DriverHost;
  /** Finds what overlaps `box`, and settles its pair with `source`. */
  readonly #search: () => void;
  readonly #box: Jolt.AABox;
  #source!: Body;
  #isPossible = true;
  #table: Jolt.GroupFilterTable | undefined;
  #tableSize = 0;
  /** The number in the table of each body that is in an excluded pair, and those pairs. */
  readonly #members = new Map<Body, number>();
  readonly #pairs: number[] = [];
  /** For each group that was changed: where it is, and the two words that it had. */
  readonly #changed: number[] = [];

  constructor(system: System, records: Records, host: DriverHost) {
    const { instance, physics } = system;
    const { jolt } = instance;
    const collector = instance.implement(new jolt.CollideShapeBodyCollectorJS(), {
      AddHit: (id) => this.#settle(this.#source, records.slots[slotOf(instance.words[id >> 2])]),
    });
    const filters = [new jolt.BroadPhaseLayerFilter(), new jolt.ObjectLayerFilter()] as const;
    const query = physics.GetBroadPhaseQuery();
    this.#system = system;
    this.#records = records;
    this.#host = host;
    this.#box = new jolt.AABox();
    this.#search = () => query.CollideAABox(this.#box, collector, ...filters);
  }

  /** Returns false, and changes nothing, if the step needs callbacks. Otherwise call `undo` after it. */
  apply(dt: number): boolean {
    const { instance, physics } = this.#system;
    const { special, bodies, withCallback, withMixedMaterials } = this.#records;
    if (withCallback + withMixedMaterials === 0) return true;
    // The search would cost more than workers save on so few.
    this.#isPossible = 2 * physics.GetNumActiveBodies(instance.jolt.EBodyType_RigidBody) >= special.size;
    this.#members.clear();
    this.#pairs.length = 0;
    for (let i = 0; i < special.size && this.#isPossible; i++) this.#searchAround(bodies[special.slots[i]], dt);
    if (!this.#isPossible || !this.#makeRoom(this.#members.size)) return false;
    for (let i = 0; i < special.size; i++) this.#setGroup(bodies[special.slots[i]], 0, 0);
    for (const [body, member] of this.#members) this.#setGroup(body, instance.at(this.#table as object) << 2, member);
    this.#setPairs('DisableCollision');
    return true;
  }

  undo(): void {
    const { words } = this.#system.instance;
    const changed = this.#changed;
    if (changed.length > 0) this.#setPairs('EnableCollision');
    while (changed.length > 0) {
      const group = changed.pop() as number;
      words[group] = changed.pop() as number;
      words[group + 1] = changed.pop() as number;
    }
  }

  #searchAround(body: Body, dt: number): void {
    const { instance } = this.#system;
    const { words, floats } = instance;
    const box = instance.at(this.#box);
    const motion = words[body.at + BODY_MOTION] >> 2;
    const reach = body.def.ccd && motion ? KNOCKED + velocity.load(floats, motion + MOTION_LINEAR).length() * dt : NEAR;
    for (let i = 0; i < 8; i++) floats[box + i] = floats[body.at + BODY_BOUNDS + i] + (i < 4 ? -reach : reach);
    this.#source = body;
    this.#search();
  }

  /** A table can only part two whole bodies, and Jolt combines the materials of their first parts. */
  #settle(a: Body, b: Body): void {
    const isMixed = a.hasMixedMaterials || b.hasMixedMaterials;
    if (a === b || !(isMixed || a.needsCallback || b.needsCallback)) return;
    if (a.def.type !== 'dynamic' && b.def.type !== 'dynamic') return;
    const all = a.parts.length * b.parts.length;
    const count = isMixed || a.asksByPart || b.asksByPart ? all : Math.min(all, 1);
    let collisions = 0;
    this.#isPossible &&= count <= MOST_QUESTIONS;
    for (let i = 0; i < count && this.#isPossible; i++) {
      const partA = a.parts[i % a.parts.length];
      const partB = b.parts[Math.floor(i / a.parts.length)];
      if (!this.#host.shouldCollide(partA, partB)) continue;
      collisions++;
      if (isMixed) this.#isPossible = this.#combinesAsJolt(a, b, partA, partB);
    }
    if (collisions === 0 && count > 0) this.#pairs.push(this.#memberOf(a), this.#memberOf(b));
    else if (collisions < count) this.#isPossible = false;
  }

  #combinesAsJolt(a: Body, b: Body, partA: number, partB: number): boolean {
    const first = this.#records.parts[a.parts[0]].material;
    const second = this.#records.parts[b.parts[0]].material;
    const { friction, restitution } = this.#host.combineMaterials(partA, partB);
    return (
      friction === Math.sqrt(first.friction * second.friction) &&
      restitution === Math.max(first.restitution, second.restitution)
    );
  }

  #memberOf(body: Body): number {
    const members = this.#members;
    if (!members.has(body)) members.set(body, members.size);
    return members.get(body) as number;
  }

  #makeRoom(count: number): boolean {
    const { instance } = this.#system;
    if (count <= this.#tableSize) return true;
    const size = Math.min(2 * count, MOST_MEMBERS);
    if (count > size || !instance.makeRoom((size * size) / 16)) return false;
    if (this.#table) instance.jolt.destroy(this.#table);
    this.#table = new instance.jolt.GroupFilterTable(size);
    this.#tableSize = size;
    return true;
  }

  #setPairs(method: 'DisableCollision' | 'EnableCollision'): void {
    const pairs = this.#pairs;
    for (let i = 0; i < pairs.length; i += 2) this.#table?.[method](pairs[i], pairs[i + 1]);
  }

  /** Written directly, since a filter that is put back after the step needs no count of references. */
  #setGroup({ at }: Body, filter: number, member: number): void {
    const { words } = this.#system.instance;
    const group = at + BODY_GROUP;
    this.#changed.push(words[group + 1], words[group], group);
    words[group] = filter;
    // The table lets a body of another group through.
    words[group + 1] = filter ? 1 : 0;
    words[group + 2] = member;
  }
}
