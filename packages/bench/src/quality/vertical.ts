import type { Aabb, PhysicsCollider, PhysicsScene } from '@anyphys/core';
import { Vector } from '@anyphys/core/math';

/** The way gravity pulls, which is +Y in many pixel games. Zero if there is none. */
export function downOf(scene: PhysicsScene): Vector {
  return new Vector().copy(scene.getGravity()).normalize();
}

/** How far along `direction` a box reaches. */
export function reach({ min, max }: Aabb, { x, y, z }: Readonly<Vector>): number {
  return x * (x > 0 ? max.x : min.x) + y * (y > 0 ? max.y : min.y) + z * (z > 0 ? max.z : min.z);
}

export function isGround({ body, sensor }: PhysicsCollider): boolean {
  return body.type !== 'dynamic' && body.enabled && body.canCollide && !sensor;
}
