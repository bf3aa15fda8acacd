import type { DriverHost, DriverSettings, PartDef, PartTable, StateRegistry } from '@anyphys/core/driver';
import type { Bullets } from './bullets.js';
import { Filter } from './filter.js';
import * as at from './layout.js';
import { Materials } from './materials.js';
import { Shapes } from './shapes.js';
import type { BodyIndices, World } from './world.js';

/** A part is one shape, or the segments of two chains. They lie side by side in their body's list, and hold its id. */
export class Parts implements PartTable {
  readonly #world: World;
  readonly #bodies: BodyIndices;
  readonly #bullets: Bullets;
  readonly #shapes: Shapes;
  readonly #filter: Filter;
  readonly #materials: Materials;
  /** By part id. */
  readonly #state = {
    /** The index of its newest shape. */
    shapes: [] as number[],
    chains: [] as (readonly number[] | undefined)[],
  };

  constructor(
    state: StateRegistry,
    world: World,
    bodies: BodyIndices,
    bullets: Bullets,
    settings: DriverSettings,
    host: DriverHost,
  ) {
    state.register(this.#state);
    this.#world = world;
    this.#bodies = bodies;
    this.#bullets = bullets;
    this.#shapes = new Shapes(world);
    this.#filter = new Filter(world, host);
    this.#materials = new Materials(world, settings, host);
  }

  add(part: PartDef): void {
    const world = this.#world;
    const body = this.#bodies.byId[part.body];
    const head = world.body(body) + at.BODY_SHAPES;
    const older = world.instance.ints[head];
    this.#state.chains[part.id] = this.#shapes.attach(body, part);
    const { ints, bytes } = world.instance;
    this.#state.shapes[part.id] = ints[head];
    this.#bullets.set(body);
    for (let index = ints[head]; index !== older; ) {
      const shape = world.shape(index);
      ints[shape + at.SHAPE_USER_DATA] = part.id;
      // Box2D fixes this for a pair when it first comes near, so it cannot wait for a listener.
      bytes[4 * shape + at.SHAPE_REPORTS_BYTE] = 1;
      this.#filter.assign(shape, part);
      this.#materials.assign(shape, part);
      this.#extend(world.bodySim(body), shape + at.SHAPE_BOUNDS);
      index = ints[shape + at.SHAPE_NEXT];
    }
  }

  refilter(part: PartDef): void {
    const world = this.#world;
    const { ints } = world.instance;
    const shapes = [];
    let index = this.#state.shapes[part.id];
    while (index !== at.NONE && ints[world.shape(index) + at.SHAPE_USER_DATA] === part.id) {
      shapes.push(index);
      index = ints[world.shape(index) + at.SHAPE_NEXT];
    }
    this.#filter.retest(this.#bodies.byId[part.body], part, shapes);
  }

  remove({ id, body }: PartDef): void {
    this.#bullets.set(this.#bodies.byId[body]);
    const world = this.#world;
    const chains = this.#state.chains[id];
    if (chains) for (const chain of chains) world.b2.b2DestroyChain(world.idOf(chain));
    else world.b2.b2DestroyShape(world.idOf(this.#state.shapes[id]), 0);
  }

  /** Box2D judges whether a turning body is at rest by its reach, which it would only work out along with its mass. */
  #extend(sim: number, bounds: number): void {
    const { floats } = this.#world.instance;
    for (let k = 0; k < 4; k++) {
      const reach = Math.abs(floats[bounds + k] - floats[sim + at.SIM_CENTER + (k & 1)]);
      floats[sim + at.SIM_MAX_EXTENT] = Math.max(floats[sim + at.SIM_MAX_EXTENT], reach);
    }
  }
}
