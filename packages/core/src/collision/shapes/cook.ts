import { checkPositive, invalid } from '../../base/checks/values.js';
import { type Dimensions, readPose, readVector } from '../../base/checks/vectors.js';
import { PhysicsError } from '../../base/errors.js';
import { IDENTITY } from '../../base/math/transform.js';
import { checkShape, type TilesShape, tileSupport } from './check.js';
import type { CookedShape, Form, HullForm, Piece } from './cooked.js';
import { hull3d } from './hull.js';
import { combineMass } from './mass.js';
import { massOf, reachOf } from './measure.js';
import { toPoints, toTriples } from './points.js';
import { hull2d } from './polygon.js';
import { type MeshShape, scaledMeshOf } from './scaled-mesh.js';
import { surfaceOf } from './surfaces.js';
import type { PhysicsShape, ShapeType } from './types.js';

const caches = { 2: new WeakMap<PhysicsShape, CookedShape>(), 3: new WeakMap<PhysicsShape, CookedShape>() };

/** The types that exist in only one kind of scene, and what to use in the other. */
const ONLY_IN: Partial<Record<ShapeType, readonly [Dimensions, string]>> = {
  cylinder: [3, 'box or circle'],
  triangleMesh: [3, 'chain or polygon'],
  heightfield: [3, 'chain'],
  chain: [2, 'triangleMesh'],
  tiles: [2, 'compound of boxes'],
};

/** Checks a shape from `Shapes` or a literal, and works out all that a scene needs to know of it, once. */
export function cookShape(shape: unknown, dimensions: Dimensions, field: string): CookedShape {
  const source = shape as PhysicsShape;
  let cooked = caches[dimensions].get(source);
  if (!cooked) {
    cooked = cook(source, checkShape(shape, field), dimensions, field);
    caches[dimensions].set(source, cooked);
  }
  return cooked;
}

function cook(source: PhysicsShape, shape: PhysicsShape, dimensions: Dimensions, field: string): CookedShape {
  if (shape.type === 'compound') return cookCompound(source, shape, dimensions, field);
  const only = ONLY_IN[shape.type];
  if (only && only[0] !== dimensions) {
    const name = shape.type.replace('tiles', 'tile map');
    throw new PhysicsError('unsupported', `${field} is a ${name}, which is ${only[0]}D only: use a ${only[1]}`);
  }
  if (shape.type === 'tiles') return tileSupport.cook(source, shape as TilesShape);
  const form = formOf(shape, dimensions, field);
  return {
    source,
    checked: shape,
    dimensions,
    types: [shape.type],
    pieces: [{ form, pose: IDENTITY, child: -1 }],
    tiles: undefined,
    hollow: form.type === 'surface',
    radius: reachOf(form),
    mass: massOf(form, dimensions === 2),
  };
}

function formOf(
  shape: Exclude<PhysicsShape, { type: 'compound' | 'tiles' }>,
  dimensions: Dimensions,
  field: string,
): Form {
  switch (shape.type) {
    case 'box': {
      const size = readVector(shape.size, field, dimensions);
      if (dimensions === 3 && size.z <= 0) checkPositive(size.z, `${field}.size.z`);
      return { type: 'box', halfSize: size.scale(0.5) };
    }
    case 'sphere':
      return { type: 'sphere', radius: shape.radius };
    case 'capsule':
    case 'cylinder':
      return { type: shape.type, radius: shape.radius, halfHeight: shape.height / 2 };
    case 'convexMesh': {
      if (dimensions === 3) return hullOf(shape, field);
      const corners = hull2d(toPoints(shape.vertices).map((point) => point.set(point.x, point.y, 0)));
      if (corners.length < 3) invalid(`${field}.vertices`, 'enclose no area in the XY plane, where a 2D scene lies');
      return { type: 'hull', vertices: new Float64Array(toTriples(corners)), indices: new Uint32Array() };
    }
    default:
      return surfaceOf(shape, `${field}.`);
  }
}

function hullOf(shape: MeshShape, field: string): HullForm {
  const scaled = scaledMeshOf(shape)?.scaleHull((original) => cookShape(original, 3, field).pieces[0].form as HullForm);
  return scaled ?? hull3d(shape.vertices, `${field}.vertices`);
}

function cookCompound(
  source: PhysicsShape,
  checked: Extract<PhysicsShape, { type: 'compound' }>,
  dimensions: Dimensions,
  field: string,
): CookedShape {
  const types = new Set<ShapeType>(['compound']);
  const pieces: Piece[] = [];
  let radius = 0;
  const items = checked.children.map((child, index) => {
    const shape = cookShape(child.shape, dimensions, `${field}.children[${index}].shape`);
    const pose = readPose(child.offset, child.rotation, 'offset', dimensions);
    for (const type of shape.types) types.add(type);
    for (const piece of shape.pieces) {
      pieces.push({
        form: piece.form,
        pose: piece.pose === IDENTITY ? pose : pose.clone().append(piece.pose),
        child: index,
      });
    }
    radius = Math.max(radius, pose.position.length() + shape.radius);
    return { shape, pose, density: 1 };
  });
  const { mass: volume, center, tensor } = combineMass(items);
  const hollow = items.some((item) => item.shape.hollow);
  return {
    source,
    checked,
    dimensions,
    types: [...types],
    pieces,
    tiles: undefined,
    hollow,
    radius,
    mass: { volume, center, tensor },
  };
}
