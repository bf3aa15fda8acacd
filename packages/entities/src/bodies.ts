// Creates the bodies of entities, and applies a server's state to them.
import type { ColliderDesc, PhysicsBody, PhysicsCollider, PhysicsScene, Pose } from '@anyphys/core';
import type { EntityBodyDesc, EntityState } from './types.js';

/** Copies the colliders of `proxy` in the same `createBody` call, so an error leaves nothing half made. */
export function createBody(scene: PhysicsScene, desc: EntityBodyDesc, pose: Pose, proxy?: PhysicsBody): PhysicsBody {
  const { collisionWake: _wake, collideOnAnchor: _anchor, predicted, syncRotation, ...rest } = desc;
  const { type = 'dynamic', colliders = [] } = rest;
  return scene.createBody({
    ...rest,
    type: predicted === false && type === 'dynamic' ? 'kinematic' : type,
    position: pose.position,
    rotation: syncRotation === false ? undefined : pose.rotation,
    colliders: [...colliders, ...(proxy?.colliders.map(describeCollider) ?? [])],
  });
}

function describeCollider(collider: PhysicsCollider): ColliderDesc {
  const { shape, sensor, oneWay, restitution, frictionCombine, restitutionCombine, density, name, userData } = collider;
  const { position: offset, rotation } = collider.getLocalPose();
  const friction = collider.body.scene.backend.capabilities.features.includes('friction')
    ? collider.friction
    : undefined;
  const material = {
    friction,
    restitution,
    frictionCombine,
    restitutionCombine,
    density,
    surfaceVelocity: collider.surfaceVelocity,
  };
  return { shape, offset, rotation, sensor, oneWay, name, userData, ...material, ...collider.getFilter() };
}

export function applyState(body: PhysicsBody, state: EntityState, predicted: boolean): void {
  const hasVelocity = state.linearVelocity !== undefined || state.angularVelocity !== undefined;
  if (!predicted && !hasVelocity && body.type === 'kinematic' && body.enabled) {
    body.moveTo(state.position === undefined ? body.getPosition() : state.position, state.rotation);
    return;
  }
  const { sleeping } = body;
  const before = {
    position: body.getPosition(),
    rotation: body.getRotation(),
    linearVelocity: body.getLinearVelocity(),
    angularVelocity: body.getAngularVelocity(),
  };
  try {
    setState(body, state);
  } catch (error) {
    setState(body, before);
    if (sleeping) body.sleep();
    throw error;
  }
}

function setState(body: PhysicsBody, { position, rotation, linearVelocity, angularVelocity }: EntityState): void {
  if (position !== undefined) body.setPosition(position);
  if (rotation !== undefined) body.setRotation(rotation);
  if (linearVelocity !== undefined) body.setLinearVelocity(linearVelocity);
  if (angularVelocity !== undefined) body.setAngularVelocity(angularVelocity);
}
