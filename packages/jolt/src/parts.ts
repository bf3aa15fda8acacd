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
    const tables = this.#tables;
    const ids = this.reshape(part.body);
    // The others fit already, unless one more child takes a bit from them.
    const others = childBits(ids.size + 1) > childBits(ids.size) ? [...ids].map((id) => tables.parts[id]) : [];
    this.checkFit([...others, part], ids.size + 1);
    tables.parts[part.id] = part;
    tables.partsToBuild++;
    ids.add(part.id);
  }

  refilter(part: PartDef): void {
    this.#tables.parts[part.id] = part;
    this.#tables.refiltered.add(part.body);
  }

  remove(part: PartDef): void {
    this.reshape(part.body).delete(part.id);
    this.#tables.partsToBuild--;
    this.#forget(part.id);
  }

  /** Has the body built again. Returns the ids of the parts that it will have. */
  reshape(body: number): Set<number> {
    const tables = this.#tables;
    let ids = tables.reshaped.get(body);
    if (!ids) {
      ids = new Set(tables.bodies[body].parts);
      tables.reshaped.set(body, ids);
      tables.partsToBuild += ids.size;
    }
    return ids;
  }

  /** Forgets all of a body's parts, and any changes to them that Jolt has not seen. */
  forgetAll(body: number): void {
    const tables = this.#tables;
    const changed = tables.reshaped.get(body);
    for (const id of changed ?? tables.bodies[body].parts) this.#forget(id);
    tables.partsToBuild -= changed?.size ?? 0;
    tables.reshaped.delete(body);
    tables.refiltered.delete(body);
  }

  #forget(id: number): void {
    vacate(this.#tables.parts, id);
    this.#tables.removedParts.add(id);
  }

  /** Throws unless Jolt can make these children of a body that has `count` in all. */
  checkFit(parts: readonly PartDef[], count = parts.length): void {
    this.#instance.checkRoom(BYTES_PER_CHILD * (this.#tables.partsToBuild + parts.length));
    const bitsLeft = 32 - childBits(count);
    if (parts.some(({ shape }) => this.#tables.shapes[shape.id].bits > bitsLeft)) {
      throw new PhysicsError('capacity', 'A mesh this large cannot share a body with so many shapes. Give it its own.');
    }
  }
}
