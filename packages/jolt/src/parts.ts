import { PhysicsError } from '@anyphys/core';
import type { PartDef, PartTable } from '@anyphys/core/driver';
import type { Instance } from './instance.js';
import { childBits, type Tables, vacate } from './tables.js';

const BYTES_PER_CHILD = 200;

/** Only notes each change. The body is built again once, before the next step, however many parts changed. */
export class Parts implements PartTable {
  readonly #instance: Instance;
  readonly #tables: Tables;

  constructor(instance: Instance, tables: Tables) {
    this.#instance = instance;
    this.#tables = tables;
  }

  add(part: PartDef): void {
    const { parts, reshaped } = this.#tables;
    const ids = this.of(part.body);
    this.checkFit([...ids.map((id) => parts[id]), part]);
    parts[part.id] = part;
    reshaped.set(part.body, [...ids, part.id]);
  }

  refilter(part: PartDef): void {
    this.#tables.parts[part.id] = part;
    this.#tables.refiltered.add(part.body);
  }

  remove(part: PartDef): void {
    const others = this.of(part.body).filter((id) => id !== part.id);
    this.#tables.reshaped.set(part.body, others);
    this.forget(part.id);
  }

  /** The ids of a body's parts, with the changes that Jolt has not seen yet. */
  of(body: number): readonly number[] {
    return this.#tables.reshaped.get(body) ?? this.#tables.bodies[body].parts;
  }

  forget(id: number): void {
    vacate(this.#tables.parts, id);
    this.#tables.removedParts.add(id);
  }

  /** Throws unless Jolt can make one body of these. */
  checkFit(parts: readonly PartDef[]): void {
    this.#instance.checkRoom(BYTES_PER_CHILD * parts.length);
    const bitsLeft = 32 - childBits(parts.length);
    if (parts.some(({ shape }) => this.#tables.shapes[shape.id].bits > bitsLeft)) {
      throw new PhysicsError('capacity', 'A mesh this large cannot share a body with so many shapes. Give it its own.');
    }
  }
}
