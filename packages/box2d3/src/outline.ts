import type { Instance } from './instance.js';
import * as at from './layout.js';

/** A copy of a convex shape: corners, counter-clockwise, grown by a radius. A circle has one, and a capsule two. */
export class Outline {
  readonly x = new Float64Array(8);
  readonly y = new Float64Array(8);
  count = 0;
  radius = 0;

  /** `transform` is x, y, cosine and sine. */
  load({ floats, ints }: Instance, shape: number, transform: ArrayLike<number>): this {
    const type = ints[shape + at.SHAPE_TYPE];
    const points = shape + at.SHAPE_GEOMETRY;
    this.count = type === at.POLYGON ? ints[points + at.POLYGON_COUNT] : type + 1;
    this.radius = type === at.POLYGON ? 0 : floats[points + 2 * this.count];
    for (let k = 0; k < this.count; k++) {
      const x = floats[points + 2 * k];
      const y = floats[points + 2 * k + 1];
      this.x[k] = transform[0] + transform[2] * x - transform[3] * y;
      this.y[k] = transform[1] + transform[3] * x + transform[2] * y;
    }
    return this;
  }

  /** Half of its least width. */
  thickness(): number {
    const { x, y, count } = this;
    let least = count < 3 ? 2 * this.radius : Infinity;
    for (let k = 0; count > 2 && k < count; k++) {
      const edgeX = x[(k + 1) % count] - x[k];
      const edgeY = y[(k + 1) % count] - y[k];
      let area = 0;
      for (let i = 0; i < count; i++) area = Math.max(area, edgeX * (y[i] - y[k]) - edgeY * (x[i] - x[k]));
      least = Math.min(least, area / Math.sqrt(edgeX * edgeX + edgeY * edgeY));
    }
    return least / 2;
  }

  /** The share of a move at which it first touches `other`, or 1. */
  castAt(other: Outline, moveX: number, moveY: number): number {
    return Math.min(this.#castCorners(other, moveX, moveY), other.#castCorners(this, -moveX, -moveY));
  }

  /** Each corner is a ray, and `other` is grown by both radii. */
  #castCorners(other: Outline, moveX: number, moveY: number): number {
    const radius = this.radius + other.radius;
    const moveSquared = moveX * moveX + moveY * moveY;
    let first = 1;
    for (let k = 0; k < other.count; k++) {
      const edgeX = other.x[(k + 1) % other.count] - other.x[k];
      const edgeY = other.y[(k + 1) % other.count] - other.y[k];
      const length = Math.sqrt(edgeX * edgeX + edgeY * edgeY);
      const closing = moveY * edgeX - moveX * edgeY;
      for (let i = 0; i < this.count; i++) {
        const x = this.x[i] - other.x[k];
        const y = this.y[i] - other.y[k];
        const toEdge = (x * edgeY - y * edgeX - radius * length) / closing;
        const along = ((x + toEdge * moveX) * edgeX + (y + toEdge * moveY) * edgeY) / (length * length);
        // Equal boxes that meet squarely do so corner on corner.
        if (closing > 0 && toEdge > 0 && Math.abs(along - 0.5) < 0.501) first = Math.min(first, toEdge);
        const nearest = -(x * moveX + y * moveY) / moveSquared;
        const toCorner = nearest - Math.sqrt(nearest * nearest - (x * x + y * y - radius * radius) / moveSquared);
        if (toCorner > 0) first = Math.min(first, toCorner);
      }
    }
    return first;
  }
}
