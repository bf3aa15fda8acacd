import { sizeOf } from '../../collision/shapes/check.js';
import { checkLimit } from '../../collision/shapes/limits.js';
import type { PhysicsShape } from '../../collision/shapes/types.js';

/** What all the copies in one file may add up to. */
const MAX_COPIED_POINTS = 50_000_000;
/** A shape without vertices takes about as much memory as this many. */
const POINTS_PER_PIECE = 10;

/** A copy of a shape takes a few bytes in a file but its whole size in an engine, so their sum is limited. */
export class ShapeBudget {
  #points = 0;

  addScaled(original: PhysicsShape, field: string): void {
    const { vertices, pieces } = sizeOf(original);
    this.#add(vertices + POINTS_PER_PIECE * pieces, field);
  }

  /** For a compound's child that is given by name. */
  addChild(child: PhysicsShape, field: string): void {
    this.#add(POINTS_PER_PIECE * sizeOf(child).pieces, field);
  }

  #add(points: number, field: string): void {
    this.#points += points;
    checkLimit(this.#points, MAX_COPIED_POINTS, field, "points, counting the file's other copies of shapes");
  }
}
