import { Vector } from '../../base/math/vector.js';
import { Part } from './convex.js';

/** How two shapes lie to each other, in world space. */
export class Proximity {
  /** Negative by the depth of an overlap. */
  distance = Infinity;
  readonly pointA = new Vector();
  readonly pointB = new Vector();
  /** Unit, from A to B. */
  readonly normal = new Vector();
}

/** Where a ray or a moving shape meets its target, in world space. */
export class CastHit {
  distance = Infinity;
  /** On the target. */
  readonly point = new Vector();
  /** Unit, out of the target. */
  readonly normal = new Vector();
  startedInside = false;
  /** How far a shape that started inside must move along `normal` to be free; else 0. */
  depth = 0;
  /** Of the target. */
  readonly part = new Part();
}
