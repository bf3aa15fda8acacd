import { type DriverHost, SlotSet, type StateRegistry, withRoom } from '@anyphys/core/driver';
import * as at from './layout.js';
import { Outline } from './outline.js';
import { Sinking } from './sinking.js';
import { HUGE, type World } from './world.js';

/** A fast body, and where it began the step. */
interface Flight {
  index: number;
  /** Its transform. */
  readonly start: Float32Array;
  /** How far it went. */
  x: number;
  y: number;
  /** The stretch of X that it may have touched. */
  left: number;
  right: number;
  /** How much of the way was clear. */
  share: number;
}

/** In metres: how far short of contact a bullet stops. Across a gap a contact is rigid, and in an overlap it is soft. */
const GAP = 0.01;

const outlineA = new Outline();
const outlineB = new Outline();

/**
 * Continuous collision among dynamic bodies; the core sees to the rest. Box2D sweeps a bullet against anything but
 * another bullet. So a `ccd` body is one only while it is fast, and pairs of those are swept here.
 */
export class Bullets {
  readonly #world: World;
  readonly #host: DriverHost;
  readonly #sinking: Sinking;
  /** Both are by Box2D's index. */
  readonly #state = {
    bodies: new SlotSet(),
    /** The least half thickness among a `ccd` body's shapes, or 0 if it needs measuring. */
    thicknesses: new Float64Array(0),
  };
  readonly #pool: Flight[] = [];
  readonly #flights: Flight[] = [];
  /** Room for a transform to pass. */
  readonly #transform: number;

  constructor(state: StateRegistry, world: World, host: DriverHost) {
    state.register(this.#state);
    this.#world = world;
    this.#host = host;
    this.#sinking = new Sinking(world);
    this.#transform = world.instance.reserve(4);
  }

  /** Also call it when a body's shapes change. */
  set(index: number, ccd = this.#state.bodies.has(index)): void {
    const state = this.#state;
    if (!ccd && !state.bodies.has(index)) return;
    state.bodies.toggle(index, ccd);
    state.thicknesses = withRoom(state.thicknesses, index + 1);
    state.thicknesses[index] = 0;
    this.#mark(this.#world.bodySim(index), HUGE, false);
  }

  beforeStep(dt: number): void {
    const world = this.#world;
    const { floats } = world.instance;
    const { bodies, thicknesses } = this.#state;
    this.#flights.length = 0;
    for (let k = 0; k < bodies.size; k++) {
      const index = bodies.slots[k];
      const velocity = world.velocity(index);
      const sim = world.bodySim(index);
      thicknesses[index] ||= this.#measure(index);
      const speed =
        velocity && Math.sqrt(floats[velocity] * floats[velocity] + floats[velocity + 1] * floats[velocity + 1]);
      const reach = speed + (velocity && Math.abs(floats[velocity + 2]) * floats[sim + at.SIM_MAX_EXTENT]);
      const isFast = reach * dt > thicknesses[index] / 2;
      this.#mark(sim, isFast ? thicknesses[index] : HUGE, isFast);
      if (!isFast) continue;
      this.#pool[this.#flights.length] ??= {
        index,
        start: new Float32Array(4),
        x: 0,
        y: 0,
        left: 0,
        right: 0,
        share: 1,
      };
      const flight = this.#pool[this.#flights.length];
      flight.index = index;
      for (let field = 0; field < 4; field++) flight.start[field] = floats[sim + field];
      this.#flights.push(flight);
    }
  }

  /** Puts bullets that met back where they did, with their velocities, for the next step to handle. */
  afterStep(dt: number): void {
    const world = this.#world;
    const flights = this.#flights;
    for (const { index } of flights) this.#lift(index, dt);
    const { floats, ints } = world.instance;
    for (const flight of flights) {
      const sim = world.bodySim(flight.index);
      const reach = this.#reachOf(sim);
      flight.x = floats[sim] - flight.start[0];
      flight.y = floats[sim + 1] - flight.start[1];
      flight.left = flight.start[0] + Math.min(flight.x, 0) - reach;
      flight.right = flight.start[0] + Math.max(flight.x, 0) + reach;
      const way = Math.sqrt(flight.x * flight.x + flight.y * flight.y);
      flight.share = ints[sim + at.SIM_FLAGS] & at.STOPPED && way > GAP ? 1 - GAP / way : 1;
    }
    flights.sort((a, b) => a.left - b.left);
    for (let i = 0; i < flights.length; i++) {
      for (let k = i + 1; k < flights.length && flights[k].left < flights[i].right; k++)
        this.#sweep(flights[i], flights[k]);
    }
    for (const { index, start, x, y, share } of flights) {
      if (share < 1) this.#place(index, start[0] + share * x, start[1] + share * y);
    }
  }

  #lift(index: number, dt: number): void {
    const sinking = this.#sinking;
    if (!sinking.find(index, this.#state.thicknesses[index], dt)) return;
    const { floats } = this.#world.instance;
    const sim = this.#world.bodySim(index);
    this.#place(index, floats[sim] - sinking.x, floats[sim + 1] - sinking.y);
  }

  #place(index: number, x: number, y: number): void {
    const world = this.#world;
    const { floats } = world.instance;
    const sim = world.bodySim(index);
    floats.set([x, y, floats[sim + 2], floats[sim + 3]], this.#transform);
    world.b2.b2Body_SetTransform(world.idOf(index), 4 * this.#transform, 4 * this.#transform + 8);
  }

  /** Box2D sweeps a body that moves half its least extent in a step. */
  #mark(sim: number, extent: number, isBullet: boolean): void {
    const { floats, ints } = this.#world.instance;
    floats[sim + at.SIM_MIN_EXTENT] = extent;
    ints[sim + at.SIM_FLAGS] = (ints[sim + at.SIM_FLAGS] & ~at.BULLET) | (isBullet ? at.BULLET : 0);
  }

  /** From the origin. The extent is measured along the axes, and from the centre of mass. */
  #reachOf(sim: number): number {
    const { floats } = this.#world.instance;
    const center = sim + at.SIM_LOCAL_CENTER;
    return 1.5 * floats[sim + at.SIM_MAX_EXTENT] + 2 * (Math.abs(floats[center]) + Math.abs(floats[center + 1]));
  }

  /** As if neither turned. */
  #sweep(a: Flight, b: Flight): void {
    const world = this.#world;
    const { ints } = world.instance;
    const reach = this.#reachOf(world.bodySim(a.index)) + this.#reachOf(world.bodySim(b.index));
    const above = b.start[1] - a.start[1];
    const rise = b.y - a.y;
    if (above + Math.min(rise, 0) > reach || above + Math.max(rise, 0) < -reach) return;
    const moveX = b.x - a.x;
    const move = Math.sqrt(moveX * moveX + rise * rise);
    const { thicknesses } = this.#state;
    // The solver parts bodies that end up no deeper than this.
    const harmless = Math.min(thicknesses[a.index], thicknesses[b.index]) / 2;
    if (move < harmless) return;
    for (const shapeA of this.#shapesOf(a.index)) {
      outlineA.load(world.instance, shapeA, a.start);
      for (const shapeB of this.#shapesOf(b.index)) {
        const share = outlineB.load(world.instance, shapeB, b.start).castAt(outlineA, moveX, rise);
        if ((1 - share) * move < harmless) continue;
        if (!this.#host.shouldCollide(ints[shapeA + at.SHAPE_USER_DATA], ints[shapeB + at.SHAPE_USER_DATA])) continue;
        const clear = Math.max(share - GAP / move, 0);
        a.share = Math.min(a.share, clear);
        b.share = Math.min(b.share, clear);
      }
    }
  }

  #measure(index: number): number {
    let least = HUGE;
    for (const shape of this.#shapesOf(index)) {
      least = Math.min(least, outlineA.load(this.#world.instance, shape, [0, 0, 1, 0]).thickness());
    }
    return least;
  }

  *#shapesOf(index: number): Generator<number> {
    const world = this.#world;
    const { ints } = world.instance;
    for (let next = ints[world.body(index) + at.BODY_SHAPES]; next !== at.NONE; ) {
      const shape = world.shape(next);
      next = ints[shape + at.SHAPE_NEXT];
      yield shape;
    }
  }
}
