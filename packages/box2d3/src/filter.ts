import type { DriverHost, PartDef } from '@anyphys/core/driver';
import * as at from './layout.js';
import type { World } from './world.js';

/** Box2D tests category and mask bits itself, and calls back for a new pair if either shape says so. */
export class Filter {
  readonly #world: World;
  readonly #host: DriverHost;
  /** Room for a filter to pass. */
  readonly #filter: number;
  /** Pairs of a contact's field and the shape that it held. */
  readonly #hidden: number[] = [];

  constructor(world: World, host: DriverHost) {
    const { instance } = world;
    const partOf = (id: number): number => instance.ints[world.shape(instance.ints[id >> 2] - 1) + at.SHAPE_USER_DATA];
    this.#world = world;
    this.#host = host;
    this.#filter = instance.reserve(at.FILTER_SIZE);
    instance.callbacks.filter = (a, b) => host.shouldCollide(partOf(a), partOf(b));
    instance.ints[world.start + at.WORLD_FILTER] = instance.pointers.filter;
  }

  assign(shape: number, { filter }: PartDef): void {
    const { ints, bytes } = this.#world.instance;
    ints[shape + at.SHAPE_FILTER] = filter.categoryBits;
    ints[shape + at.SHAPE_FILTER + at.FILTER_MASK] = filter.maskBits;
    bytes[4 * shape + at.SHAPE_ASKS_BYTE] = Number(filter.ask);
  }

  /**
   * Tests a part's pairs again. Box2D does so by destroying all of a shape's contacts, which would wake what rests on
   * it and lose their impulses. So those that still pass are hidden from it meanwhile.
   */
  retest(body: number, part: PartDef, shapes: readonly number[]): void {
    const world = this.#world;
    const { instance } = world;
    for (const index of shapes) this.assign(world.shape(index), part);
    this.#hideAllowedContacts(body, part.id);
    for (const index of shapes) {
      const filter = world.shape(index) + at.SHAPE_FILTER;
      instance.ints.copyWithin(this.#filter, filter, filter + at.FILTER_SIZE);
      // Box2D ignores a filter that has not changed.
      instance.ints[filter + at.FILTER_GROUP] = 1;
      world.b2.b2Shape_SetFilter(world.idOf(index), this.#filter << 2);
    }
    const hidden = this.#hidden;
    for (let k = 0; k < hidden.length; k += 2) instance.ints[hidden[k]] = hidden[k + 1];
    hidden.length = 0;
  }

  #hideAllowedContacts(body: number, part: number): void {
    const world = this.#world;
    const { ints } = world.instance;
    for (let key = ints[world.body(body) + at.BODY_CONTACTS]; key !== at.NONE; ) {
      const contact = world.contact(key >> 1);
      const side = key & 1;
      const field = contact + at.CONTACT_SHAPES + side;
      const own = world.shape(ints[field]);
      key = ints[contact + at.CONTACT_EDGES + side * at.EDGE_SIZE + at.EDGE_NEXT];
      if (ints[own + at.SHAPE_USER_DATA] !== part) continue;
      if (!this.#allows(own, world.shape(ints[contact + at.CONTACT_SHAPES + 1 - side]))) continue;
      this.#hidden.push(field, ints[field]);
      ints[field] = at.NONE;
    }
  }

  #allows(a: number, b: number): boolean {
    const { ints, bytes } = this.#world.instance;
    const filterA = a + at.SHAPE_FILTER;
    const filterB = b + at.SHAPE_FILTER;
    if (!(ints[filterA] & ints[filterB + at.FILTER_MASK] && ints[filterB] & ints[filterA + at.FILTER_MASK]))
      return false;
    const asks = bytes[4 * a + at.SHAPE_ASKS_BYTE] | bytes[4 * b + at.SHAPE_ASKS_BYTE];
    return !asks || this.#host.shouldCollide(ints[a + at.SHAPE_USER_DATA], ints[b + at.SHAPE_USER_DATA]);
  }
}
