// PhysX's own cylinder falls through large boxes, so a cylinder is a prism here. A prism bumps from corner to corner as
// it rolls, and slows. This moves its contacts with flat faces to where the true cylinder would touch.
import type { Vec3 } from '@anyphys/core';
import { type ShapeGeometry, Transform, Vector } from '@anyphys/core/driver';
import * as layout from './layout.js';

/** The cosine of the widest angle between a contact's normal and the side that still counts as the side. */
const SIDE = 0.7;
/** Likewise between the normal and a face of the other shape. PhysX may give that of the prism's own face. */
const FACE = 0.995;

const own = new Transform();
const other = new Transform();
const point = new Vector();
const normal = new Vector();
const face = new Vector();
const corner = new Vector();
const edge = new Vector();
const best = new Vector();

/** Of the cylinder that a prism stands for, or else 0. */
export function radiusOf(geometry: ShapeGeometry): number {
  return (geometry.type === 'hull' && geometry.cylinderRadius) || 0;
}

/** `pair` and `contact` are indices into `floats`. `side` says which of the pair's shapes is the cylinder. */
export function roundContact(
  floats: Float32Array,
  pair: number,
  contact: number,
  side: number,
  radius: number,
  ground: ShapeGeometry,
): void {
  loadPose(floats, pair, side, own);
  loadPose(floats, pair, 1 - side, other);
  // PhysX's normal points from the second shape to the first, and this one into the cylinder.
  const sign = 1 - 2 * side;
  const normalAt = contact + layout.MODIFY_POINT_NORMAL / 4;
  normal.load(floats, normalAt).scale(sign).unrotate(other.rotation);
  other.toLocal(point.load(floats, contact));
  // PhysX's point is on the first shape.
  const height = heightOfFace(ground, normal.dot(point) - (side ? 0 : floats[contact + 3]));
  const { x, z } = face.copy(normal).rotate(other.rotation).unrotate(own.rotation);
  const across = Math.sqrt(x * x + z * z);
  if (across < SIDE || Number.isNaN(height)) return;
  const { y } = own.toLocal(point.load(floats, contact));
  own.toWorld(point.set((-radius * x) / across, y, (-radius * z) / across));
  const separation = other.toLocal(corner.copy(point)).dot(normal) - height;
  // PhysX keeps a face's contact for a while after the cylinder has rolled past its edge.
  if (ground.type === 'box' && isOutside(corner.addScaled(normal, -corner.dot(normal)), ground.halfSize)) return;
  point.store(floats, contact);
  floats[contact + 3] = separation;
  normal.rotate(other.rotation).scale(sign).store(floats, normalAt);
}

function isOutside({ x, y, z }: Vector, halfSize: Readonly<Vec3>): boolean {
  return Math.abs(x) > halfSize.x || Math.abs(y) > halfSize.y || Math.abs(z) > halfSize.z;
}

function loadPose(floats: Float32Array, pair: number, side: number, out: Transform): void {
  const at = pair + layout.MODIFY_PAIR_POSES / 4 + 7 * side;
  out.rotation.load(floats, at);
  out.position.load(floats, at + 4);
}

/**
 * Turns `normal` to the face of `ground` that it nearly is, and returns how far out that face lies, or NaN if there is
 * none. A triangle's contact has the right normal already, and so the height that PhysX `found`.
 */
function heightOfFace(ground: ShapeGeometry, found: number): number {
  if (ground.type === 'mesh' || ground.type === 'heightfield') return found;
  let height = Number.NaN;
  let cosine = FACE;
  if (ground.type === 'box') {
    const { x, y, z } = normal;
    best.set(Math.round(x), Math.round(y), Math.round(z));
    // Against a box the normal strays further, so this asks instead whether the contact is clear of the edges.
    const { halfSize } = ground;
    const isClear = (axis: 'x' | 'y' | 'z'): boolean =>
      best[axis] !== 0 || Math.abs(point[axis]) < halfSize[axis] - 0.01;
    const isOnFace = best.dot(normal) > FACE || (isClear('x') && isClear('y') && isClear('z'));
    if (best.dot(best) === 1 && isOnFace) height = Math.abs(best.dot(halfSize));
  } else if (ground.type === 'hull' && ground.indices) {
    const { vertices, indices } = ground;
    for (let at = 0; at < indices.length; at += 3) {
      corner.load(vertices, 3 * indices[at]);
      edge.load(vertices, 3 * indices[at + 2]).sub(corner);
      face
        .load(vertices, 3 * indices[at + 1])
        .sub(corner)
        .cross(edge)
        .normalize();
      if (face.dot(normal) <= cosine) continue;
      cosine = face.dot(normal);
      height = best.copy(face).dot(corner);
    }
  }
  normal.copy(best);
  return height;
}
