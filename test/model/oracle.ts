// What the rules say, worked out the slow way from the public getters.
import { Geometry } from '@anyphys/core';
import { Transform } from '../../packages/core/src/base/math/transform.js';
import { Vector } from '../../packages/core/src/base/math/vector.js';
import { CastHit, castRay } from '../../packages/core/src/collision/geometry/index.js';
import { cookShape } from '../../packages/core/src/collision/shapes/cook.js';

export function placed(collider) {
  const { body } = collider;
  const pose = new Transform().copy({ position: body.getPosition(), rotation: body.getRotation() });
  return { shape: collider.shape, ...pose.append(collider.getLocalPose()).toPlain() };
}

export function presentColliders(scene) {
  return scene.bodies.filter((body) => body.enabled && body.canCollide).flatMap((body) => body.colliders);
}

export function distanceBetween(scene, a, b) {
  return Geometry.nearest(a, b, scene.dimensions).distance / scene.unitsPerMeter;
}

/** The filtering rule, layer by layer. `parted` holds the body pairs that `setPairCollides` turned off. */
export function shouldMeet(scene, parted, a, b) {
  if (a.body === b.body || parted.has(pairKey(a.body.id, b.body.id))) return false;
  const joins = ({ bodyA, bodyB }) => (bodyA === a.body && bodyB === b.body) || (bodyA === b.body && bodyB === a.body);
  if (scene.joints.some((joint) => joint.type !== 'target' && !joint.collideConnected && joins(joint))) return false;
  const [first, second] = [a.getFilter(), b.getFilter()];
  if (first.group !== 0 && first.group === second.group) return first.group > 0;
  const { names } = scene.layers;
  const admitted = (own, other) => [...Array(32).keys()].filter((bit) => own.layer & other.collidesWith & (1 << bit));
  const collide = (i, k) => !names[i] || !names[k] || scene.layers.collides(names[i], names[k]);
  return admitted(first, second).some((i) => admitted(second, first).some((k) => collide(i, k)));
}

export function pairKey(a, b) {
  return `${Math.min(a, b)}+${Math.max(a, b)}`;
}

/** Each collider that a ray meets, with its distance, found with no tree. */
export function rayHits(scene, origin, direction, maxDistance) {
  const flat = ([x, y, z]) => new Vector(x, y, scene.dimensions === 2 ? 0 : z);
  return presentColliders(scene).flatMap((collider) => {
    const hit = new CastHit();
    const shape = cookShape(collider.shape, scene.dimensions, 'shape');
    const pose = new Transform().copy(placed(collider));
    return castRay(shape, pose, flat(origin), flat(direction).normalize(), maxDistance, hit)
      ? [{ collider, distance: hit.distance }]
      : [];
  });
}

/** Everything that a refused call must leave alone. */
export function fingerprint(scene) {
  const colliderFacts = (collider) => [
    collider.friction,
    collider.restitution,
    collider.density,
    collider.surfaceVelocity,
    collider.shape.cells,
    collider.sensor,
    collider.getFilter(),
    collider.getLocalPose(),
    collider.getAabb(),
  ];
  const bodies = scene.bodies.map((body) => [
    [body.id, body.type, body.sleeping, body.enabled, body.canCollide, body.ccd, body.canSleep, body.reportContacts],
    [body.gravityScale, body.linearDamping, body.angularDamping, body.fixedRotation, body.getMassProperties()],
    body.colliders.map(colliderFacts),
  ]);
  const { stepCount, unitsPerMeter, layers, joints, paused } = scene;
  return JSON.stringify([
    scene.checksum(),
    stepCount,
    unitsPerMeter,
    paused,
    scene.getGravity(),
    layers,
    joints.length,
    bodies,
  ]);
}

/** Whether a result holds a NaN anywhere in its plain data. */
export function holdsNaN(value, depth = 0) {
  if (typeof value === 'number') return Number.isNaN(value);
  if (typeof value !== 'object' || value === null || 'disposed' in value || depth > 4) return false;
  return Object.values(value).some((item) => holdsNaN(item, depth + 1));
}
