import { type ColliderRecord, Part } from '@anyphys/core/internal';
import { Vector } from '@anyphys/core/math';

/** The most surfaces that one move lists. */
export const MAX_HITS = 6;

/** Where a character meets one convex part of a collider. */
export class Hit {
  collider!: ColliderRecord;
  readonly part = new Part();
  /** Of the character, as it touches. */
  readonly position = new Vector();
  readonly point = new Vector();
  /** From the point towards the character. At an edge it is not the normal of any face. */
  readonly normal = new Vector();
  /** Of the surface that holds the character up, once the hit is known to be ground. */
  readonly slope = new Vector();
  /** How much of the motion came before it. */
  fraction = 0.5;

  copy(hit: Hit): this {
    this.collider = hit.collider;
    this.part.set(hit.part.piece, hit.part.at);
    this.position.copy(hit.position);
    this.point.copy(hit.point);
    this.normal.copy(hit.normal);
    this.slope.copy(hit.slope);
    this.fraction = hit.fraction;
    return this;
  }
}

/** A surface that a move met, as the game and the other bodies learn of it. */
export class Touch {
  /** Undefined once it is gone. */
  collider: ColliderRecord | undefined;
  readonly point = new Vector();
  readonly normal = new Vector();
  child = -1;
  triangle = -1;
  isGround = false;
  /** How fast the two were closing along the normal. */
  speed = 0.5;
  /** What it gave a dynamic body along the normal. This lasts only within a step. */
  impulse = 0.5;
}

export class TouchList {
  /** Those from `count` on are spare. */
  readonly items = Array.from({ length: MAX_HITS }, () => new Touch());
  count = 0;

  /** Takes out those from `from` up to `to`. */
  remove(from: number, to: number): void {
    const { items } = this;
    for (let at = to; at < this.count; at++) {
      const spare = items[at - to + from];
      items[at - to + from] = items[at];
      items[at] = spare;
    }
    this.count -= to - from;
  }

  /** Forgets the colliders that were disposed, as a snapshot does. */
  prune(): void {
    for (let i = 0; i < this.count; i++) if (this.items[i].collider?.disposed) this.items[i].collider = undefined;
  }
}
