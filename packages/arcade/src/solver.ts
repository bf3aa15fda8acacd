import { Vector } from '@anyphys/core/driver';
import { type Body, type Box, Contact } from './body.js';
import { separate } from './motion.js';

/** In metres. Boxes within this of each other touch, and an overlap this small blocks no move along it. */
export const SLOP = 1e-4;

/** Separates boxes along one axis. Each keeps the side that it started on, however far it has moved. */
export class AxisSolver {
  readonly #axis: Vector;
  readonly #normal = new Vector();
  // These lists only grow, so that a step allocates nothing.
  readonly #contacts: Contact[] = [];
  readonly #queue: Contact[] = [];
  #count = 0;

  constructor(x: number, y: number) {
    this.#axis = new Vector(x, y);
  }

  add(a: Box, b: Box): void {
    const { x, y } = this.#axis;
    const offset = x * (b.offset.x - a.offset.x) + y * (b.offset.y - a.offset.y);
    const isBAbove = x * (b.body.start.x - a.body.start.x) + y * (b.body.start.y - a.body.start.y) + offset >= 0;
    const span = x * (a.halfSize.x + b.halfSize.x) + y * (a.halfSize.y + b.halfSize.y);
    this.#contacts[this.#count] ??= new Contact();
    const contact = this.#contacts[this.#count++];
    const low = isBAbove ? a.body : b.body;
    const high = isBAbove ? b.body : a.body;
    contact.low = low;
    contact.high = high;
    contact.reach = isBAbove ? span - offset : span + offset;
    contact.nextAbove = low.above;
    contact.nextBelow = high.below;
    low.above = high.below = contact;
  }

  /** Solves the contacts that were added, and forgets them. */
  solve(gravity: Vector, passes: number): void {
    for (let pass = 0; pass < passes; pass++) this.#shareByMass();
    // The last push wins, so that what is crushed stays out of the floor.
    const up = gravity.dot(this.#axis) > 0 ? -1 : 1;
    const carries = gravity.y * this.#axis.y !== 0;
    this.#pushAway('kinematic', -up, false);
    this.#pushAway('kinematic', up, carries);
    this.#pushAway('static', -up, false);
    this.#pushAway('static', up, carries);
    for (let k = 0; k < this.#count; k++) {
      const { low, high } = this.#contacts[k];
      low.above = high.below = null;
      low.round = high.round = 0;
    }
    this.#count = 0;
  }

  /** Pushes each pair apart by mass. That keeps momentum, but would need many passes to hold up a stack. */
  #shareByMass(): void {
    for (let k = 0; k < this.#count; k++) {
      const contact = this.#contacts[k];
      const depth = this.#depth(contact);
      if (depth <= 0) continue;
      const inverseLow = inverseMass(contact.low);
      separate(contact.low, contact.high, this.#axis, depth, inverseLow / (inverseLow + inverseMass(contact.high)));
    }
  }

  /** Works outwards from bodies that cannot be pushed, so a stack of any height and any masses is exact in one round. */
  #pushAway(source: 'static' | 'kinematic', direction: number, carries: boolean): void {
    const queue = this.#queue;
    const normal = this.#normal.copy(this.#axis).scale(direction);
    const rising = direction > 0;
    const round = source === 'static' ? direction : 2 * direction;
    let length = 0;
    for (let k = 0; k < this.#count; k++) {
      const contact = this.#contacts[k];
      if ((rising ? contact.low : contact.high).def.type === source) queue[length++] = contact;
    }
    // Bodies of several boxes can jam into each other and push round in a ring. So none pushes back at the body that
    // pushed it, and the queue's length cuts a longer ring short.
    for (let k = 0; k < length && length < 16 * this.#count; k++) {
      const contact = queue[k];
      const pusher = rising ? contact.low : contact.high;
      const pushed = rising ? contact.high : contact.low;
      const depth = this.#depth(contact);
      if (depth < -SLOP || pushed.def.type !== 'dynamic' || pushed.def.id === pusher.pushedBy) continue;
      pushed.pushedBy = pusher.def.id;
      separate(pusher, pushed, normal, Math.max(depth, 0), 0);
      if (carries) pushed.carry = pusher.carry;
      if (pushed.round === round && depth < SLOP) continue;
      pushed.round = round;
      for (let next = rising ? pushed.above : pushed.below; next; next = rising ? next.nextAbove : next.nextBelow) {
        queue[length++] = next;
      }
    }
  }

  #depth({ low, high, reach }: Contact): number {
    const { x, y } = this.#axis;
    return reach + x * (low.position.x - high.position.x) + y * (low.position.y - high.position.y);
  }
}

function inverseMass({ def }: Body): number {
  return def.type === 'dynamic' ? 1 / def.mass : 0;
}
