// Each change to a collider, with all that must hear of it: the engine, the indexes, its pairs and nearby sleepers.
import { massChanged } from '../bodies/edits.js';
import type { BodyRecord } from '../bodies/record.js';
import type { Filter } from '../layers/filter.js';
import type { ColliderSpec } from './read-desc.js';
import { type ColliderProps, ColliderRecord } from './record.js';

/** Has whatever was known about the collider's place and pairs checked again. */
export function recheck(collider: ColliderRecord): void {
  const { world } = collider.body;
  world.space.invalidate(collider);
  world.contacts.doubt(collider);
  world.triggers.doubt(collider);
}

export function addCollider(body: BodyRecord, spec: ColliderSpec): ColliderRecord {
  const { world } = body;
  const collider = new ColliderRecord(body, spec);
  world.colliders.add(collider);
  try {
    world.link.syncCollider(collider);
  } catch (error) {
    world.colliders.remove(collider);
    throw error;
  }
  world.bodies.set(body, { ...body.props, colliders: [...body.props.colliders, collider] });
  recheck(collider);
  if (!spec.props.sensor) solidsChanged(body);
  world.sleep.wakeInside(collider);
  return collider;
}

export function changeCollider(collider: ColliderRecord, props: ColliderProps): void {
  const { body, props: before } = collider;
  const { world } = body;
  const onlyMass = props.density !== before.density;
  if (!onlyMass) world.sleep.wakeAround(collider);
  world.commit(world.colliders, collider, props, () => onlyMass || world.link.syncCollider(collider));
  recheck(collider);
  if (!(before.sensor && props.sensor)) solidsChanged(body);
  world.sleep.wakeInside(collider);
}

export function refilterCollider(collider: ColliderRecord, filter: Filter): void {
  const { world } = collider.body;
  world.sleep.wakeAround(collider);
  world.commit(world.colliders, collider, { ...collider.props, filter }, () => world.link.parts.refilter(collider));
  recheck(collider);
  world.sleep.wakeAround(collider);
  if (!collider.props.sensor) world.sleep.wake(collider.body);
}

export function disposeCollider(collider: ColliderRecord): void {
  const { body } = collider;
  const { world } = body;
  world.sleep.wakeAround(collider);
  world.bodies.set(body, { ...body.props, colliders: body.props.colliders.filter((other) => other !== collider) });
  forgetCollider(collider);
  world.link.syncCollider(collider);
  if (!collider.props.sensor) solidsChanged(body);
}

/** The part of disposing that is the same when the whole body goes. */
export function forgetCollider(collider: ColliderRecord): void {
  const { world } = collider.body;
  world.colliders.remove(collider);
  world.oneWay.forget(collider);
  recheck(collider);
}

function solidsChanged(body: BodyRecord): void {
  massChanged(body);
  body.world.contacts.review(body);
}
