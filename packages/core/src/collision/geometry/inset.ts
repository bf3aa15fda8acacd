import { Vector } from '../../base/math/vector.js';
import { cookShape } from '../shapes/cook.js';
import type { ConvexForm, CookedShape, HullForm, Piece } from '../shapes/cooked.js';
import { massOf, reachOf } from '../shapes/measure.js';
import { toPoints, toTriples } from '../shapes/points.js';
import { hullPlanes } from './hull-planes.js';

/** A convex piece with its outer layer taken off. An engine's contacts may sink into that layer, but no further. */
export interface Inset {
  /** The piece and what is left of it, as shapes in the whole shape's frame. */
  readonly whole: CookedShape;
  readonly shape: CookedShape;
  /** The thickness of the layer. */
  readonly depth: number;
  /** The piece's centre, in the whole shape's frame, and as a shape. */
  readonly center: Vector;
  readonly point: CookedShape;
  /** From the centre to the nearest face. */
  readonly inradius: number;
  /** How far a long or flat piece reaches from its centre. 0 for a squat one, which turning takes nowhere new. */
  readonly span: number;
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
  // A spread would give these another hidden class, and V8 would then box each number that is read from a shape.
  const { source, checked, dimensions, types, tiles, hollow, radius, mass } = shape;
  const alone = (piece: Piece): CookedShape => ({
    source,
    checked,
    dimensions,
    types,
    pieces: [piece],
    tiles,
    hollow,
    radius,
    mass,
  });
  return shape.pieces.map(({ form, pose, child }) => {
    const { center } = massOf(form, shape.dimensions === 2);
    const inradius = inradiusOf(form as ConvexForm, center);
    const depth = Math.min(inradius / 2, maxDepth);
    const inner = shrink(form as ConvexForm, center, inradius, depth);
    const reach = reachOf(form, center);
    const middle = pose.clone();
    middle.position.copy(pose.toWorld(center));
    return {
      whole: alone({ form, pose, child }),
      shape: alone({ form: inner, pose, child }),
      depth,
      center,
      point: alone({ form: POINT, pose: middle, child }),
      inradius,
      span: reach > 3 * inradius ? reach : 0,
    };
  });
}

function inradiusOf(form: ConvexForm, center: Vector): number {
  // A 2D box has no depth.
  if (form.type === 'box') return Math.min(form.halfSize.x, form.halfSize.y, form.halfSize.z || Infinity);
  if (form.type === 'hull') return 1 / Math.max(...polarCorners(form, center, 0).map((corner) => corner.length()));
  return form.type === 'cylinder' ? Math.min(form.radius, form.halfHeight) : form.radius;
}

function shrink(form: ConvexForm, center: Vector, inradius: number, depth: number): ConvexForm {
  const { type } = form;
  if (type === 'box') {
    const { x, y, z } = form.halfSize;
    return { type, halfSize: new Vector(x - depth, y - depth, z && z - depth) };
  }
  if (type === 'sphere') return { type, radius: form.radius - depth };
  if (type !== 'hull') {
    return { type, radius: form.radius - depth, halfHeight: form.halfHeight - (type === 'cylinder' ? depth : 0) };
  }
  let corners: Vector[];
  try {
    // A face of a hull is a corner of its polar dual, and the other way round. So this moves each face in.
    const vertices = toTriples(polarCorners(form, center, depth));
    const dual = cookShape({ type: 'convexMesh', vertices }, form.indices.length ? 3 : 2, 'shape').pieces[0].form;
    corners = polarCorners(dual as HullForm, new Vector(), 0);
  } catch {
    // The dual of a needle is too flat to build, and that of a fine ball has too many corners.
    corners = toPoints(form.vertices).map((corner) => corner.sub(center).scale(1 - depth / inradius));
  }
  return {
    type,
    vertices: new Float64Array(toTriples(corners.map((corner) => corner.add(center)))),
    indices: form.indices,
  };
}

/** For each face: its outward normal over its distance from `center`, once it has moved in by `depth`. */
function polarCorners(hull: HullForm, center: Vector, depth: number): Vector[] {
  const planes = hullPlanes(hull);
  return Array.from({ length: planes.length / 4 }, (_, face) => {
    const normal = new Vector().load(planes, 4 * face);
    return normal.scale(1 / (planes[4 * face + 3] - normal.dot(center) - depth));
  });
}
