import { Vector } from '../../base/math/vector.js';
import type { ConvexForm, CookedShape, HullForm, Piece } from '../shapes/cooked.js';
import { massOf } from '../shapes/measure.js';
import { toPoints, toTriples } from '../shapes/points.js';
import { hullPlanes } from './hull-planes.js';

/** A convex piece with its outer layer taken off. An engine's contacts may sink into that layer, but no further. */
export interface Inset {
  /** What is left, as a shape in the whole shape's frame. */
  readonly shape: CookedShape;
  /** The thickness of the layer. */
  readonly depth: number;
  /** The piece's centre, in the whole shape's frame, and as a shape. */
  readonly center: Vector;
  readonly point: CookedShape;
  /** From the centre to the nearest face. */
  readonly inradius: number;
}

const POINT = { type: 'sphere', radius: 0 } as const;
const cache = new WeakMap<CookedShape, Map<number, Inset[]>>();

/** One for each piece of a shape that has no surfaces. A layer is half the inradius, or `maxDepth` if that is less. */
export function insetsOf(shape: CookedShape, maxDepth = Infinity): readonly Inset[] {
  let byDepth = cache.get(shape);
  if (!byDepth) {
    byDepth = new Map();
    cache.set(shape, byDepth);
  }
  let insets = byDepth.get(maxDepth);
  if (!insets) {
    insets = buildInsets(shape, maxDepth);
    byDepth.set(maxDepth, insets);
  }
  return insets;
}

function buildInsets(shape: CookedShape, maxDepth: number): Inset[] {
  const alone = (piece: Piece): CookedShape => ({ ...shape, pieces: [piece] });
  return shape.pieces.map(({ form, pose }) => {
    const { center } = massOf(form, shape.dimensions === 2);
    const inradius = inradiusOf(form as ConvexForm, center);
    const depth = Math.min(inradius / 2, maxDepth);
    const inner = shrink(form as ConvexForm, center, inradius, depth);
    const middle = pose.clone();
    middle.position.copy(pose.toWorld(center));
    return {
      shape: alone({ form: inner, pose }),
      depth,
      center,
      point: alone({ form: POINT, pose: middle }),
      inradius,
    };
  });
}

function inradiusOf(form: ConvexForm, center: Vector): number {
  // A 2D box has no depth.
  if (form.type === 'box') return Math.min(form.halfSize.x, form.halfSize.y, form.halfSize.z || Infinity);
  if (form.type === 'hull') return clearance(form, center);
  return form.type === 'cylinder' ? Math.min(form.radius, form.halfHeight) : form.radius;
}

function shrink(form: ConvexForm, center: Vector, inradius: number, depth: number): ConvexForm {
  if (form.type === 'box') {
    const { x, y, z } = form.halfSize;
    return { ...form, halfSize: new Vector(x - depth, y - depth, z && z - depth) };
  }
  if (form.type === 'cylinder') return { ...form, radius: form.radius - depth, halfHeight: form.halfHeight - depth };
  if (form.type !== 'hull') return { ...form, radius: form.radius - depth };
  const corners = toPoints(form.vertices).map((corner) => {
    // Scaling alone would take half its length off a plank. It only finishes what a few pushes leave undone.
    for (let push = 0; push < 3; push++) {
      const lack = depth - clearance(form, corner);
      if (lack > 0) corner.addScaled(nearestFace, -lack);
    }
    const reached = Math.min(clearance(form, corner), depth);
    return corner.addScaled(center.clone().sub(corner), (depth - reached) / (inradius - reached));
  });
  return { ...form, vertices: new Float64Array(toTriples(corners)) };
}

const normal = new Vector();
const nearestFace = new Vector();

/** How far a point is inside a hull. Leaves the outward normal of the nearest face in `nearestFace`. */
function clearance(hull: HullForm, point: Vector): number {
  const planes = hullPlanes(hull);
  let least = Infinity;
  for (let at = 0; at < planes.length; at += 4) {
    const distance = planes[at + 3] - normal.load(planes, at).dot(point);
    if (distance >= least) continue;
    least = distance;
    nearestFace.copy(normal);
  }
  return least;
}
