import { filtersCollide } from './filter.js';
import type { Model } from './model.js';
import type { BodyRecord, ColliderRecord } from './records.js';

/** Whether filters, pair rules and joints let two colliders meet, wherever they are and whether or not enabled. */
export function shouldCollide(a: ColliderRecord, b: ColliderRecord): boolean {
  return (
    a.body !== b.body &&
    filtersCollide(a.body.context.layers, a.props.filter, b.props.filter) &&
    !areExcluded(a.body, b.body)
  );
}

/** Whether two colliders push each other when they meet. */
export function shouldContact(model: Model, a: ColliderRecord, b: ColliderRecord): boolean {
  return mayContact(a, b) && passFilters(model, a, b);
}

/** The part of `shouldContact` that only an edit changes. */
export function mayContact(a: ColliderRecord, b: ColliderRecord): boolean {
  const hasDynamic = a.body.props.type === 'dynamic' || b.body.props.type === 'dynamic';
  return hasDynamic && a.isSolid() && b.isSolid() && shouldCollide(a, b);
}

/** The rest of it, which depends on where they are. */
export function passFilters({ contactFilters }: Model, a: ColliderRecord, b: ColliderRecord): boolean {
  for (let i = 0; i < contactFilters.length; i++) if (!contactFilters[i](a, b)) return false;
  return true;
}

function areExcluded(a: BodyRecord, b: BodyRecord): boolean {
  // Each body lists the other, so the shorter list will do. A floor's may be long.
  const { ignored } = a.props;
  if (ignored.length <= b.props.ignored.length ? ignored.includes(b.slot) : b.props.ignored.includes(a.slot))
    return true;
  for (const { type, bodyA, bodyB, props } of a.joints.length <= b.joints.length ? a.joints : b.joints) {
    if (type === 'target') continue;
    if (!props.collideConnected && ((bodyA === a && bodyB === b) || (bodyA === b && bodyB === a))) return true;
  }
  return false;
}
