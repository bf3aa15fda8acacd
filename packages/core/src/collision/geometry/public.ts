import { checkChoice, checkKeys } from '../../base/checks/names.js';
import { checkObject, invalid, within } from '../../base/checks/values.js';
import { type Dimensions, readPose, readVector } from '../../base/checks/vectors.js';
import { Bounds } from '../../base/math/bounds.js';
import type { Transform } from '../../base/math/transform.js';
import type { Aabb, PoseLike, Vec3 } from '../../base/math/types.js';
import { cookShape } from '../shapes/cook.js';
import type { CookedShape } from '../shapes/cooked.js';
import type { PhysicsShape } from '../shapes/types.js';
import { shapeBounds } from './bounds.js';
import { isWithin, proximity } from './proximity.js';
import { Proximity } from './results.js';

/** A shape and its pose in the world. */
export interface PlacedShape extends PoseLike {
  /** In game units. */
  shape: PhysicsShape;
}

/** The nearest points of two shapes, or the deepest if they overlap. */
export interface Separation {
  /** Negative by the depth of an overlap. */
  distance: number;
  /** On A, in world space. */
  pointA: Vec3;
  /** On B, in world space. */
  pointB: Vec3;
  /** Unit, from A to B. */
  normal: Vec3;
}

const PLACED_KEYS = /* @__PURE__ */ new Set(['shape', 'position', 'rotation']);
const AXES = ['x', 'y', 'z'] as const;

/** Questions about shapes that need no scene. Shapes or boxes that only touch count as overlapping. */
export const Geometry = {
  /** The smallest axis-aligned box around a shape. */
  aabb(placed: PlacedShape): Aabb {
    const dimensions = hasChain(checkObject(placed, 'placed').shape) ? 2 : 3;
    return shapeBounds(...readPlaced(placed, 'placed', dimensions), new Bounds()).toPlain();
  },

  /** Whether two axis-aligned boxes share a point. */
  aabbsOverlap(a: Aabb, b: Aabb): boolean {
    return readAabb(a, 'a').overlaps(readAabb(b, 'b'));
  },

  /** The axis of least penetration, from A to B, or null when apart. Two boxes with no depth are compared in 2D. */
  aabbManifold(a: Aabb, b: Aabb): { normal: Vec3; depth: number } | null {
    const first = readAabb(a, 'a');
    const second = readAabb(b, 'b');
    if (!first.overlaps(second)) return null;
    const planar = first.min.z === first.max.z && second.min.z === second.max.z;
    let least = { normal: { x: 0, y: 0, z: 0 }, depth: Infinity };
    for (const axis of AXES.slice(0, planar ? 2 : 3)) {
      const forwards = first.max[axis] - second.min[axis];
      const backwards = second.max[axis] - first.min[axis];
      const depth = Math.min(forwards, backwards);
      if (depth < least.depth) least = { normal: { x: 0, y: 0, z: 0, [axis]: backwards < forwards ? -1 : 1 }, depth };
    }
    return least;
  },

  /** Whether two shapes share a point. `dimensions` defaults to 3. */
  intersects(a: PlacedShape, b: PlacedShape, dimensions: 2 | 3 = 3): boolean {
    return isWithin(...readPlaced(a, 'a', dimensions), ...readPlaced(b, 'b', dimensions), 0);
  },

  /** Of compounds and meshes that overlap, it describes the deepest pair of convex parts. */
  nearest(a: PlacedShape, b: PlacedShape, dimensions: 2 | 3 = 3): Separation {
    const out = new Proximity();
    proximity(...readPlaced(a, 'a', dimensions), ...readPlaced(b, 'b', dimensions), Infinity, out);
    const { distance, pointA, pointB, normal } = out;
    return { distance, pointA: pointA.toPlain(), pointB: pointB.toPlain(), normal: normal.toPlain() };
  },
};

function readPlaced(placed: PlacedShape, field: string, dimensions: Dimensions): [CookedShape, Transform] {
  checkChoice(dimensions, 'dimensions', [2, 3]);
  const { shape, position, rotation } = checkKeys(placed, field, PLACED_KEYS);
  return within(field, () => [
    cookShape(shape, dimensions, 'shape'),
    readPose(position, rotation, 'position', dimensions),
  ]);
}

function readAabb(box: Aabb, field: string): Bounds {
  const bounds = new Bounds();
  readVector(checkObject(box, field).min, `${field}.min`, 3, bounds.min);
  readVector(box.max, `${field}.max`, 3, bounds.max);
  for (const axis of AXES) {
    if (bounds.min[axis] > bounds.max[axis]) invalid(`${field}.min.${axis}`, `is above max.${axis}: swap them`);
  }
  return bounds;
}

/** A chain exists only in 2D. The shape is not checked yet, so it may be anything, even part of itself. */
function hasChain(root: PhysicsShape): boolean {
  const shapes = new Set([root]);
  for (const shape of shapes) {
    if (shape?.type === 'chain') return true;
    if (shape?.type !== 'compound' || !Array.isArray(shape.children)) continue;
    for (const child of shape.children) shapes.add(child?.shape);
  }
  return false;
}
