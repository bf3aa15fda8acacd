import type { DriverHost, PartFilter } from '@anyphys/core/driver';
import type { Instance } from './instance.js';
import { FIXTURE_BITS, FIXTURE_GROUP, FIXTURE_USER_DATA } from './layout.js';

/**
 * Box2D tests category and mask bits itself until some part says `ask`. From then on a callback replaces that test, so
 * Box2D no longer reads a fixture's group, and the group can hold the `ask` flag.
 */
export class Filter {
  readonly #instance: Instance;
  readonly #world: Box2D.b2World;
  readonly #callback: Box2D.JSContactFilter;

  constructor(instance: Instance, world: Box2D.b2World, host: DriverHost) {
    this.#instance = instance;
    this.#world = world;
    this.#callback = new instance.b2.JSContactFilter();
    this.#callback.ShouldCollide = (addressA: number, addressB: number): boolean => {
      const { ints } = instance;
      const a = addressA >> 2;
      const b = addressB >> 2;
      const bitsA = ints[a + FIXTURE_BITS];
      const bitsB = ints[b + FIXTURE_BITS];
      if (!(bitsA & (bitsB >>> 16) && bitsB & (bitsA >>> 16))) return false;
      const asks = ints[a + FIXTURE_GROUP] | ints[b + FIXTURE_GROUP];
      return !asks || host.shouldCollide(ints[a + FIXTURE_USER_DATA], ints[b + FIXTURE_USER_DATA]);
    };
  }

  assign(fixture: number, { categoryBits, maskBits, ask }: PartFilter): void {
    const { ints } = this.#instance;
    ints[fixture + FIXTURE_BITS] = categoryBits | (maskBits << 16);
    ints[fixture + FIXTURE_GROUP] = ask ? 1 : 0;
    if (ask) this.#world.SetContactFilter(this.#callback);
  }
}
