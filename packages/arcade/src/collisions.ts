import type { DriverHost, Vector } from '@anyphys/core/driver';
import type { Body, Box } from './body.js';
import { AxisSolver, SLOP } from './solver.js';
import { BoxTree } from './tree.js';

/** In metres. Pairs this far apart are kept too, since a push may close the gap within the step. */
const MARGIN = 0.05;

/**
 * Finds the boxes that meet in a step, and separates them along the axis on which they overlapped least at its start.
 * All of Y is solved before X. By then a box stands clear of its floor, so the next tile's edge cannot catch it.
 */
export class Collisions {
  readonly #host: DriverHost;
  readonly #statics = new BoxTree();
  readonly #movers = new BoxTree();
  readonly #vertical = new AxisSolver(0, 1);
  readonly #horizontal = new AxisSolver(1, 0);
  /** Pairs of boxes that wait for the X pass. */
  readonly #waiting: Box[] = [];
  #waitingLength = 0;

  constructor(host: DriverHost) {
    this.#host = host;
  }

  setStatics(bodies: readonly Body[]): void {
    for (const body of bodies) body.start.copy(body.position);
    const boxes = bodies.flatMap((body) => body.boxes);
    for (const box of boxes) sweep(box, 0);
    this.#statics.build(boxes);
  }

  /** Takes the bodies that are not static, and their boxes, once they have moved. */
  resolve(bodies: readonly Body[], boxes: readonly Box[], gravity: Vector, passes: number): void {
    for (const box of boxes) sweep(box, MARGIN);
    this.#movers.build(boxes);
    for (const box of boxes) {
      if (box.body.def.type !== 'dynamic') continue;
      this.#statics.query(box, this.#meet);
      this.#movers.query(box, this.#meet);
    }

    for (const body of bodies) body.carry = body.def.type === 'kinematic' ? body.position.x - body.start.x : 0;
    this.#vertical.solve(gravity, passes);
    for (const body of bodies) if (body.def.type === 'dynamic') body.position.x += body.carry;

    for (let k = 0; k < this.#waitingLength; k += 2) {
      const a = this.#waiting[k];
      const b = this.#waiting[k + 1];
      if (depthY(a, b, a.body.position, b.body.position) > SLOP) this.#horizontal.add(a, b);
    }
    this.#waitingLength = 0;
    this.#horizontal.solve(gravity, passes);
  }

  /** `a` is on a dynamic body. Two such boxes find each other, and the pair is taken once. */
  readonly #meet = (a: Box, b: Box): void => {
    if (b.body.def.type === 'dynamic' && b.def.body <= a.def.body) return;
    const filterA = a.def.filter;
    const filterB = b.def.filter;
    if (!(filterA.categoryBits & filterB.maskBits && filterB.categoryBits & filterA.maskBits)) return;
    if ((filterA.ask || filterB.ask) && !this.#host.shouldCollide(a.def.id, b.def.id)) return;
    const startA = a.body.start;
    const startB = b.body.start;
    const depthX = a.halfSize.x + b.halfSize.x - Math.abs(startB.x + b.offset.x - startA.x - a.offset.x);
    if (depthX > SLOP && depthY(a, b, startA, startB) <= depthX) {
      this.#vertical.add(a, b);
    } else {
      this.#waiting[this.#waitingLength++] = a;
      this.#waiting[this.#waitingLength++] = b;
    }
  };
}

/** How far two boxes overlap along Y with their bodies at the given places. A gap is negative. */
function depthY(a: Box, b: Box, placeA: Vector, placeB: Vector): number {
  return a.halfSize.y + b.halfSize.y - Math.abs(placeB.y + b.offset.y - placeA.y - a.offset.y);
}

function sweep(box: Box, margin: number): void {
  const { offset, halfSize } = box;
  const { start, position } = box.body;
  box.minX = Math.min(start.x, position.x) + offset.x - halfSize.x - margin;
  box.minY = Math.min(start.y, position.y) + offset.y - halfSize.y - margin;
  box.maxX = Math.max(start.x, position.x) + offset.x + halfSize.x + margin;
  box.maxY = Math.max(start.y, position.y) + offset.y + halfSize.y + margin;
}
