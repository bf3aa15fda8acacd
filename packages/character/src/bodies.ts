import type { PhysicsBody, SceneQueryHit, Vec3 } from '@anyphys/core';
import { add, dot, fromRotationVector, normalize, projectOnPlane, rotate, scale, sub } from '@anyphys/core/math';
import type { CapsuleQueries } from './queries.js';

/** In m/s². A character's strength does not depend on the scene's gravity. */
const STANDARD_GRAVITY = 9.81;

/** How far a body will carry a point in the coming step, if it keeps its velocities. */
export function motionOfPoint(body: PhysicsBody, point: Vec3, dt: number): Vec3 {
  const origin = body.getPosition();
  const arm = sub(point, origin);
  // Following the arc, not its tangent, keeps a rider from spiralling off a turntable.
  const turned = rotate(fromRotationVector(scale(body.getAngularVelocity(), dt)), arm);
  return add(sub(turned, arm), body.getVelocityAt(origin), dt);
}

/** Shoves each dynamic body in the way of a move once, as in an inelastic collision, but no harder than its weight. */
export function pushBodies(
  queries: CapsuleQueries,
  obstacles: readonly SceneQueryHit[],
  motion: Vec3,
  mass: number,
): void {
  const { up, dt } = queries;
  const strongest = mass * STANDARD_GRAVITY * queries.body.scene.unitsPerMeter * dt;
  for (const [index, { body, normal, point }] of obstacles.entries()) {
    if (body.type !== 'dynamic' || obstacles.findIndex((hit) => hit.body === body) < index) continue;
    // Pressing a body into the floor would only add friction.
    const direction = scale(dot(normal, up) > 0 ? normalize(projectOnPlane(normal, up)) : normal, -1);
    const closing = dot(motion, direction) / dt - Math.max(0, dot(body.getVelocityAt(point), direction));
    const impulse = Math.min(strongest, (closing * mass * body.mass) / (mass + body.mass));
    if (impulse > 0) body.applyImpulse(scale(direction, impulse));
  }
}
