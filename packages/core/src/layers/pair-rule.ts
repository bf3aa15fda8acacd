import type { BodyRecord } from '../bodies/record.js';
import type { ColliderRecord } from '../colliders/record.js';
import { filtersCollide } from './filter.js';

/** Whether anything keeps two colliders from meeting, apart from where they are and whether they are switched on. */
export function mayMeet(a: ColliderRecord, b: ColliderRecord): boolean {
  return (
    a.body !== b.body &&
    filtersCollide(a.body.world.layerTable, a.props.filter, b.props.filter) &&
    !areApart(a.body, b.body)
  );
}

/** Whether two colliders push each other when they meet. */
export function mayTouch(a: ColliderRecord, b: ColliderRecord): boolean {
  const hasDynamic = a.body.props.type === 'dynamic' || b.body.props.type === 'dynamic';
  const { oneWay } = a.body.world;
  return hasDynamic && a.isSolid() && b.isSolid() && mayMeet(a, b) && oneWay.blocks(a, b) && oneWay.blocks(b, a);
}

function areApart(a: BodyRecord, b: BodyRecord): boolean {
  // Each body lists the other, so the shorter list will do. A floor's may be long.
  const { ignored, joints } = a.props;
  if (ignored.length <= b.props.ignored.length ? ignored.includes(b) : b.props.ignored.includes(a)) return true;
  const shorter = joints.length <= b.props.joints.length ? joints : b.props.joints;
  for (const { type, bodyA, bodyB, props } of shorter) {
    if (type === 'target') continue;
    if (!props.collideConnected && ((bodyA === a && bodyB === b) || (bodyA === b && bodyB === a))) return true;
  }
  return false;
}
