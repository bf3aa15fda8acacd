import { Bounds } from '../../base/math/bounds.js';
import type { BodyRecord } from '../../model/records.js';

/** A body as one survey sees it, in game units. Nothing here outlasts that survey. */
export class Member {
  body!: BodyRecord;
  /** All that the body may touch before the next survey. */
  readonly reach = new Bounds();
  /** Where `reach` starts along the direction in which members are sorted. */
  start = 0;
  /** Of its bounds: along the axis nearest to gravity, counted upward, and then the middle along the other two. */
  bottom = 0;
  height = 0;
  u = 0;
  v = 0;
  /** The least extent across that axis. */
  width = 0;
  mass = 0;
  /** Its own mass, and its share of all that lies on it. */
  load = 0;
  /** The total weight of its links to the members that it lies on, and the first of those links, or -1. */
  support = 0;
  link = -1;
  /** The tallest column that it is the foot of: how many bodies it has, and the one on top. */
  column = 0;
  top: Member = this;
  /** What the joints of its assembly call for. */
  jointEffort = 0;
  /** Leads to the root, the member that stands for the whole group. */
  parent: Member = this;
  // These are of the whole group, and valid in its root.
  size = 0;
  effort = 0;
  /** Whether any body is not at rest, is heading back to where it was, and is going somewhere. */
  isMoving = false;
  isRocking = false;
  isFree = false;
  /** Whether a joint holds it to the world, or to a body that is not dynamic. */
  isAnchored = false;

  get root(): Member {
    let member: Member = this;
    while (member.parent !== member) member = member.parent = member.parent.parent;
    return member;
  }

  join(other: Member): void {
    const { root } = this;
    const joined = other.root;
    if (joined === root) return;
    joined.parent = root;
    root.size += joined.size;
    root.isAnchored ||= joined.isAnchored;
  }
}
