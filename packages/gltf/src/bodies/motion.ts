import type { BodyJson, Vec3, Vec3Like } from '@anyphys/core';
import { rotate, scale, toVector, ZERO } from '@anyphys/core/math';
import { rotationJson, transformPoints, vectorJson } from '../base/transforms.js';
import type { Warn } from '../base/warnings.js';
import type { SceneNode } from '../nodes/tree.js';

/** In kg, for a body that can turn but not be moved. */
const IMMOVABLE = 1e6;

/** The part of a body's desc that comes from its node's `motion`. There, a mass or a moment of 0 means infinity. */
export function readMotion({ physics, placement, signs }: SceneNode, warn: Warn): BodyJson {
  const motion = physics.get('motion');
  // A mirror flips a velocity along its axis, but a spin about the other two.
  const mirror = (vector: Vec3Like): Vec3 => {
    const { x, y, z } = toVector(vector);
    return { x: x * signs[0], y: y * signs[1], z: z * signs[2] };
  };
  const mirrorSpin = (spin: Vec3Like): Vec3 => scale(mirror(spin), signs[0] * signs[1] * signs[2]);
  const toWorld = (vector: Vec3) => vectorJson(rotate(placement.rotation, vector));

  const center = motion.get('centerOfMass').given?.numbers(3);
  const inertia = motion.get('inertiaDiagonal').given?.numbers(3);
  if (inertia?.some((moment) => moment < 0)) motion.get('inertiaDiagonal').fail('must not be negative');
  const turn = motion.get('inertiaOrientation').quaternion();
  const inertiaRotation = rotationJson({ ...mirrorSpin(turn), w: turn.w });
  if (inertiaRotation && !inertia) warn('its inertiaOrientation is left out, as it has no inertiaDiagonal');
  const gravityScale = motion.get('gravityFactor').number(1);

  const body: BodyJson = {
    type: motion.get('isKinematic').flag() ? 'kinematic' : 'dynamic',
    linearVelocity: toWorld(mirror(motion.get('linearVelocity').numbers(3, ZERO))),
    angularVelocity: toWorld(mirrorSpin(motion.get('angularVelocity').numbers(3, ZERO))),
    mass: motion.get('mass').given?.nonNegative(),
    centerOfMass: center && transformPoints(placement.stretch, center),
    inertia,
    inertiaRotation: inertia && inertiaRotation,
    gravityScale: gravityScale === 1 ? undefined : gravityScale,
  };
  if (body.mass !== 0) return body;
  if (body.type === 'dynamic' && inertia?.some((moment) => moment > 0)) {
    warn(`its infinite mass becomes ${IMMOVABLE} kg, without gravity`);
    return { ...body, mass: IMMOVABLE, gravityScale: 0 };
  }
  if (body.type === 'dynamic') warn('it is made kinematic, as its mass is infinite');
  return { ...body, type: 'kinematic', mass: undefined };
}
