import { StateContainer, withRoom } from '../base/state/copy-state.js';
import { type AxisDef, type JointDef, WORLD } from '../collision/driver/defs.js';

const LOCKED: AxisDef = { min: 0, max: 0, motor: null };
const FREE: AxisDef = { min: -Infinity, max: Infinity, motor: null };

/**
 * Any joint as six axes: x, y, z, rx, ry, rz. A ball's cone becomes equal limits on ry and rz. A distance or a spring
 * has no axis of its own, so all six are free. Pass `out` to make no new list.
 */
export function axesOf(joint: JointDef, out: AxisDef[] = []): readonly AxisDef[] {
  if (joint.type === 'sixDof') return joint.axes;
  const isDistance = joint.type === 'distance' || joint.type === 'spring';
  for (let index = 0; index < 6; index++) out[index] = isDistance ? FREE : LOCKED;
  if ('axis' in joint) out[joint.type === 'hinge' ? 3 : 0] = joint.axis;
  if (joint.type === 'wheel') out[5] = { ...FREE, motor: joint.motor };
  if (joint.type === 'ball') {
    out[3] = joint.twist;
    out[4] = out[5] = joint.swing < Math.PI ? { min: -joint.swing, max: joint.swing, motor: null } : FREE;
  }
  return out;
}

/** Whether a joint stops two bodies from colliding with each other. */
export function disablesCollision({ bodyA, collideConnected }: JointDef): boolean {
  return !collideConnected && bodyA !== WORLD;
}

/** Counts joints of some kind on each body, such as those that disable a collision. It can be registered as state. */
export class JointCounts extends StateContainer {
  /** By body id. */
  counts = new Int32Array(0);

  /** Counts a joint on both its bodies, or with -1 forgets it. */
  add({ bodyA, bodyB }: JointDef, change: 1 | -1): void {
    this.counts = withRoom(this.counts, Math.max(bodyA, bodyB) + 1);
    if (bodyA !== WORLD) this.counts[bodyA] += change;
    this.counts[bodyB] += change;
  }

  /** Whether any counted joint is on that body. */
  has(body: number): boolean {
    return body < this.counts.length && this.counts[body] > 0;
  }
}
