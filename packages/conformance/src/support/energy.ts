import type { PhysicsBody, Vec3 } from '@anyphys/core';
import { dot, invertRotation, length, multiplyRotations, rotate } from '@anyphys/core/math';

/** About the centre of mass, in world axes. */
export function momentumOf(body: PhysicsBody): Vec3 {
  const { inertia, inertiaRotation } = body.getMassProperties();
  const frame = multiplyRotations(body.getRotation(), inertiaRotation);
  const { x, y, z } = rotate(invertRotation(frame), body.getAngularVelocity());
  return rotate(frame, [x * inertia.x, y * inertia.y, z * inertia.z]);
}

export function spinEnergyOf(body: PhysicsBody): number {
  return dot(momentumOf(body), body.getAngularVelocity()) / 2;
}

/** Of motion, and of height above the origin. */
export function energyOf(...bodies: readonly PhysicsBody[]): number {
  return bodies.reduce((sum, body) => {
    const perMass = length(body.getLinearVelocity()) ** 2 / 2 - dot(body.scene.getGravity(), body.getPosition());
    return sum + body.mass * perMass + spinEnergyOf(body);
  }, 0);
}
