// Each change to a body, with all that must hear of it: the engine, the indexes, its pairs and nearby sleepers.

import { PhysicsError } from '../base/errors.js';
import type { Transform } from '../base/math/transform.js';
import { ZERO } from '../base/math/vector.js';
import { forgetCollider, recheck } from '../colliders/edits.js';
import { ColliderRecord } from '../colliders/record.js';
import { disposeJoint } from '../joints/edits.js';
import type { World } from '../scene/world.js';
import type { BodySpec } from './read-desc.js';
import { type BodyProps, BodyRecord } from './record.js';
import { keepVelocityLegal, setVelocity } from './velocity.js';

export function createBody(world: World, spec: BodySpec, userData: unknown): BodyRecord {
  const { bodies, colliders, settings } = world;
  if (bodies.size >= settings.maxBodies) {
    throw new PhysicsError('capacity', `maxBodies is ${settings.maxBodies}, and the scene is full: raise that setting`);
  }
  const { props, linear, angular } = spec;
  const body = new BodyRecord(world, props, spec.defaults, spec.name, userData);
  props.colliders = spec.colliders.map((colliderSpec) => new ColliderRecord(body, colliderSpec));
  bodies.add(body);
  for (const collider of props.colliders) colliders.add(collider);
  const still = (linear ?? ZERO).isZero() && (angular ?? ZERO).isZero();
  const asleep = spec.sleeping && still && props.canSleep && props.type === 'dynamic';
  world.motion.add(body, spec.pose, asleep);
  try {
    world.link.syncBody(body);
  } catch (error) {
    forgetBody(body);
    bodies.state.nextId--;
    throw error;
  }
  for (const collider of props.colliders) {
    recheck(collider);
    if (!asleep) world.sleep.wakeInside(collider);
  }
  world.contacts.review(body);
  if (!still) setVelocity(body, linear, angular);
  return body;
}

export function disposeBody(body: BodyRecord): void {
  const { world, props } = body;
  for (const joint of props.joints) disposeJoint(joint);
  wakeAround(body);
  for (const other of props.ignored) setPairCollides(body, other, true);
  world.link.removeBody(body);
  forgetBody(body);
}

function forgetBody(body: BodyRecord): void {
  const { world } = body;
  for (const collider of body.props.colliders) forgetCollider(collider);
  world.bodies.remove(body);
  world.motion.remove(body.slot);
  world.sleep.forget(body.slot);
  world.forces.forget(body.slot);
  world.kinematics.forget(body.slot);
  world.contacts.forget(body.slot);
  world.moved.forget(body.slot);
}

/** For what changes how a body moves, but not what it meets. */
export function tuneBody(body: BodyRecord, change: Partial<BodyProps>): void {
  const { world } = body;
  world.commit(world.bodies, body, { ...body.props, ...change }, () => massChanged(body));
}

export function massChanged(body: BodyRecord): void {
  const { world } = body;
  if (body.props.type === 'dynamic') world.motion.pullVelocity(body.slot);
  body.forgetMass();
  if (body.props.type !== 'dynamic') return;
  world.sleep.wake(body);
  world.link.syncBody(body);
  keepVelocityLegal(body);
}

/** For `type`, `enabled` and `canCollide`, which change what a body meets. */
export function recastBody(body: BodyRecord, change: Partial<BodyProps>): void {
  const { world } = body;
  const { motion, link, sleep } = world;
  const before = body.props;
  wakeAround(body);
  if (change.canCollide !== false) wakeJoined(body);
  motion.pullVelocity(body.slot);
  // A sleeper that merely stops colliding has no new force on it, so it is the one change that lets it lie.
  if (change.canCollide !== false) sleep.wake(body);
  world.commit(world.bodies, body, { ...before, ...change }, () => {
    body.forgetMass();
    motion.classify(body);
    if (change.canCollide !== undefined) link.syncColliders(body);
    link.syncBody(body);
  });
  if (change.type) {
    world.kinematics.forget(body.slot);
    world.forces.forget(body.slot);
    if (change.type === 'static') motion.setVelocity(body.slot, ZERO, ZERO);
    else keepVelocityLegal(body);
  }
  for (const collider of body.props.colliders) {
    recheck(collider);
    sleep.wakeInside(collider);
  }
  world.contacts.review(body);
}

/** Only `part` of the pose is new. The other part goes on being interpolated. */
export function teleport(body: BodyRecord, pose: Transform, part: 'position' | 'rotation'): void {
  const { world, props } = body;
  wakeAround(body);
  wakeJoined(body);
  world.sleep.wake(body);
  world.kinematics.cancelTarget(body);
  world.motion.pullVelocity(body.slot);
  world.motion.teleport(body.slot, pose, part);
  world.link.setPose(body, pose);
  world.space.moved(body.slot);
  // Engines keep the velocity of different points, and a spin may no longer fit the body's free axes.
  if (props.type === 'dynamic' && part === 'rotation') keepVelocityLegal(body);
  for (const collider of props.colliders) {
    world.contacts.doubt(collider);
    world.triggers.doubt(collider);
    world.sleep.wakeInside(collider);
  }
}

export function setPairCollides(a: BodyRecord, b: BodyRecord, collides: boolean): void {
  const { world } = a;
  if (a.props.ignored.includes(b) !== collides) return;
  const list = (body: BodyRecord, other: BodyRecord, listed: boolean) => {
    const ignored = body.props.ignored.filter((item) => item !== other);
    world.bodies.set(body, { ...body.props, ignored: listed ? [...ignored, other] : ignored });
  };
  const apply = (ignore: boolean) => {
    list(a, b, ignore);
    list(b, a, ignore);
    for (const body of [a, b]) if (body.props.type === 'dynamic') refilterBody(body);
  };
  world.attempt(
    () => apply(!collides),
    () => apply(collides),
  );
  for (const body of [a, b]) {
    world.sleep.wake(body);
    for (const collider of body.props.colliders) world.triggers.doubt(collider);
  }
}

export function refilterBody(body: BodyRecord): void {
  for (const collider of body.props.colliders) {
    body.world.link.parts.refilter(collider);
    body.world.contacts.doubt(collider);
  }
}

function wakeAround(body: BodyRecord): void {
  for (const collider of body.props.colliders) body.world.sleep.wakeAround(collider);
}

function wakeJoined(body: BodyRecord): void {
  for (const joint of body.props.joints) joint.wakeBodies();
}
