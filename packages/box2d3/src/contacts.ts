import type { ContactOutput, StateRegistry } from '@anyphys/core/driver';
import * as at from './layout.js';
import { contactRate, writeSoftness } from './softness.js';
import type { World } from './world.js';

/** The solver soon absorbs a smaller change of the substep than this. */
const SLIGHT = 1.1;

export class Contacts {
  readonly #world: World;
  /** The length of substep that the contacts' impulses are for. */
  readonly #state = { substep: 0 };

  constructor(state: StateRegistry, world: World) {
    state.register(this.#state);
    this.#world = world;
  }

  beforeStep(substep: number, effort: number): void {
    const world = this.#world;
    const { floats } = world.instance;
    writeSoftness(floats, world.start + at.WORLD_SOFTNESS, contactRate(effort), substep);
    // Box2D starts from the last impulses whatever the length of its substep, so a shorter one would kick a stack.
    const ratio = substep / this.#state.substep;
    if (ratio < SLIGHT && ratio > 1 / SLIGHT) return;
    this.#state.substep = substep;
    for (let index = world.count(at.WORLD_CONTACTS); index--; ) {
      if (!this.#isTouching(index)) continue;
      const impulses = world.contactSim(index) + at.MANIFOLD_POINTS + at.POINT_IMPULSES;
      for (let k = 0; k < 4; k++) floats[impulses + (k >> 1) * at.POINT_SIZE + (k & 1)] *= ratio;
    }
  }

  report(output: ContactOutput): void {
    const world = this.#world;
    const { ints } = world.instance;
    if (output.reporting === 'starting') {
      for (let index = 0; index < world.count(at.WORLD_CONTACTS); index++) {
        if (this.#isTouching(index)) this.#begin(output, index);
      }
    } else if (output.reporting === 'on') {
      const ends = at.WORLD_ENDS + 3 * (1 - ints[world.start + at.WORLD_ENDS + 6]);
      for (let left = world.count(ends), event = world.array(ends); left--; event += at.EVENT_SIZE) {
        const a = this.#partOf(event);
        const b = this.#partOf(event + 2);
        if (a !== at.NONE && b !== at.NONE) output.end(a, b);
      }
      const begins = at.WORLD_BEGINS;
      for (let left = world.count(begins), event = world.array(begins); left--; event += at.EVENT_SIZE) {
        this.#begin(output, ints[event + at.EVENT_CONTACT] - 1);
      }
    }
  }

  /** `body` is Box2D's index. */
  impulseOn(body: number, counts: (partA: number, partB: number) => boolean): number {
    const world = this.#world;
    const { floats, ints } = world.instance;
    let total = 0;
    for (let key = ints[world.body(body) + at.BODY_CONTACTS]; key !== at.NONE; ) {
      const index = key >> 1;
      key = ints[world.contact(index) + at.CONTACT_EDGES + (key & 1) * at.EDGE_SIZE + at.EDGE_NEXT];
      if (!this.#isTouching(index) || !counts(this.#partIn(index, 0), this.#partIn(index, 1))) continue;
      const sim = world.contactSim(index);
      for (let k = 0; k < ints[sim + at.MANIFOLD_COUNT]; k++) {
        total += floats[sim + at.MANIFOLD_POINTS + k * at.POINT_SIZE + at.POINT_TOTAL_IMPULSE];
      }
    }
    return total / 2;
  }

  #partIn(contact: number, side: number): number {
    const { ints } = this.#world.instance;
    return ints[this.#world.shape(ints[this.#world.contact(contact) + at.CONTACT_SHAPES + side]) + at.SHAPE_USER_DATA];
  }

  #isTouching(index: number): boolean {
    const { ints } = this.#world.instance;
    const contact = this.#world.contact(index);
    return ints[contact + at.CONTACT_SET] !== at.NONE && (ints[contact + at.CONTACT_FLAGS] & at.TOUCHING) !== 0;
  }

  #begin(output: ContactOutput, index: number): void {
    const world = this.#world;
    const { floats, ints } = world.instance;
    const sim = world.contactSim(index);
    output.begin(this.#partIn(index, 0), this.#partIn(index, 1));
    output.setNormal(floats[sim + at.MANIFOLD_NORMAL], floats[sim + at.MANIFOLD_NORMAL + 1], 0);
    for (let k = 0; k < ints[sim + at.MANIFOLD_COUNT]; k++) {
      const point = sim + at.MANIFOLD_POINTS + k * at.POINT_SIZE;
      output.addPoint(floats[point], floats[point + 1], 0);
    }
  }

  /** The part that a shape id leads to, or `NONE` if the shape has been destroyed. */
  #partOf(id: number): number {
    const { ints } = this.#world.instance;
    const shape = this.#world.shape(ints[id] - 1);
    const isAlive = ints[shape] !== at.NONE && (ints[shape + at.SHAPE_GENERATION] & 0xffff) === ints[id + 1] >>> 16;
    return isAlive ? ints[shape + at.SHAPE_USER_DATA] : at.NONE;
  }
}
