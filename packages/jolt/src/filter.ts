import type { DriverHost, PartDef } from '@anyphys/core/driver';
import type Jolt from 'jolt-physics';
import { BODY_GROUP, BODY_ID } from './layout.js';
import type { System } from './system.js';
import { type Body, slotOf, type Tables } from './tables.js';

/** A layer that accepts nothing. It keeps a member bit, which the choice of broad-phase tree needs. */
const NO_COLLISIONS = 1;

/** Jolt has one layer for a whole body, so it lets through whatever any of the parts would. */
export function layerOf(parts: readonly PartDef[]): number {
  let layer = 0;
  for (const { filter } of parts) if (filter.member) layer |= filter.member | (filter.accepts << 16);
  return layer || NO_COLLISIONS;
}

/** Whether the layer says less than the parts' filters do. */
export function needsHost(parts: readonly PartDef[]): boolean {
  return parts.some(
    ({ filter }) =>
      filter.ask || filter.member !== parts[0].filter.member || filter.accepts !== parts[0].filter.accepts,
  );
}

/**
 * Asks the host about the bodies that need it, and no others. A pair of single parts is settled here, before Jolt
 * tests their shapes. For a compound that waits for `Contacts`, when the child is known.
 */
export class Filter {
  readonly #system: System;
  readonly #tables: Tables;
  readonly #asking: Jolt.CollisionGroup;
  readonly #silent: Jolt.CollisionGroup;

  constructor(system: System, tables: Tables, host: DriverHost) {
    const { instance } = system;
    const { jolt, words } = instance;
    const partsAt = (group: number): readonly number[] =>
      tables.slots[slotOf(words[(group >> 2) - BODY_GROUP + BODY_ID])].parts;
    const callback = instance.implement(new jolt.GroupFilterJS(), {
      CanCollide(groupA, groupB) {
        const a = partsAt(groupA);
        const b = partsAt(groupB);
        return a.length !== 1 || b.length !== 1 || host.shouldCollide(a[0], b[0]);
      },
    });
    this.#system = system;
    this.#tables = tables;
    this.#asking = new jolt.CollisionGroup(callback, 0, 0);
    this.#silent = new jolt.CollisionGroup();
  }

  /** Counts a joint that forbids a collision, or with -1 forgets one. */
  link(id: number, change: 1 | -1): void {
    const body = this.#tables.bodies[id];
    this.#tables.setBody(id, { ...body, links: body.links + change });
    this.#tables.refiltered.add(id);
  }

  /** Hands Jolt a new body's need to ask. Its layer was set when it was made. */
  start(body: Body): void {
    if (body.asks) this.#system.bodies.SetCollisionGroup(this.#system.instance.bodyId(body.joltId), this.#asking);
  }

  /** Applies every change of filter since the last step. */
  flush(): void {
    const tables = this.#tables;
    const { bodies, instance } = this.#system;
    for (const id of tables.refiltered) {
      const body = tables.bodies[id];
      const parts = body.parts.map((part) => tables.parts[part]);
      const asks = body.links > 0 || needsHost(parts);
      const joltId = instance.bodyId(body.joltId);
      tables.setBody(id, { ...body, asks });
      this.#system.chooseTree(body.def.type === 'static');
      bodies.SetObjectLayer(joltId, layerOf(parts));
      bodies.SetCollisionGroup(joltId, asks ? this.#asking : this.#silent);
      bodies.InvalidateContactCache(joltId);
    }
    tables.refiltered.clear();
  }
}
