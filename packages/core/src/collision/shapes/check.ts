import { checkChoice, checkKeys } from '../../base/checks/names.js';
import {
  checkArray,
  checkBoolean,
  checkInteger,
  checkNumber,
  checkObject,
  checkPositive,
  expected,
  invalid,
  isArrayLike,
  LARGEST,
  optional,
} from '../../base/checks/values.js';
import { readRotation, readVector } from '../../base/checks/vectors.js';
import type { Vec3Like } from '../../base/math/types.js';
import type { Vector } from '../../base/math/vector.js';
import type { CookedShape } from './cooked.js';
import { checkLimit, MAX_COMPOUND_DEPTH, MAX_HULL_POINTS, MAX_PIECES, MAX_TRIANGLES, MAX_VERTICES } from './limits.js';
import { scaledMeshOf } from './scaled-mesh.js';
import { type CompoundChild, type PhysicsShape, SHAPE_TYPES, type ShapeType } from './types.js';

const { freeze, isFrozen } = Object;

export const SHAPE_KEYS: Readonly<Record<ShapeType, ReadonlySet<string>>> = {
  box: new Set(['type', 'size']),
  sphere: new Set(['type', 'radius']),
  capsule: new Set(['type', 'radius', 'height']),
  cylinder: new Set(['type', 'radius', 'height']),
  convexMesh: new Set(['type', 'vertices']),
  triangleMesh: new Set(['type', 'vertices', 'indices', 'oneSided']),
  heightfield: new Set(['type', 'heights', 'rows', 'columns', 'size']),
  chain: new Set(['type', 'points', 'loop']),
  tiles: new Set(['type', 'cells', 'columns', 'size', 'tiles']),
  compound: new Set(['type', 'children']),
};
const CHILD_KEYS = new Set(['shape', 'offset', 'rotation']);

/** As it is once checked. */
export type TilesShape = Omit<Extract<PhysicsShape, { type: 'tiles' }>, 'size'> & {
  readonly size: { readonly x: number; readonly y: number };
};

/** Filled in by the first use of tile maps, so that a game without them does not download their code. */
export const tileSupport = {
  check: (_shape: TilesShape, at: string): TilesShape =>
    invalid(`${at}type`, "is 'tiles': make such a shape with Shapes.tiles"),
} as {
  check(shape: TilesShape, at: string): TilesShape;
  cook(source: PhysicsShape, checked: TilesShape): CookedShape;
};

interface ShapeSize {
  pieces: number;
  vertices: number;
  depth: number;
}

const PRIMITIVE: Readonly<ShapeSize> = { pieces: 1, vertices: 0, depth: 0 };

/** The copies made here, which need no second check. Primitives are quicker to check again than to record. */
const checked = new WeakMap<PhysicsShape, ShapeSize>();

/**
 * Checks what holds in both 2D and 3D, and gives a deeply frozen equal: the shape itself if it already is one.
 * A factory passes an empty `field`, so that errors name its own parameters.
 */
export function checkShape(value: unknown, field: string, depth = 0): PhysicsShape {
  const shape = checkObject(value, field) as PhysicsShape;
  if (checked.has(shape) || scaledMeshOf(shape)) return shape;
  const at = field && `${field}.`;
  checkKeys(shape, field, SHAPE_KEYS[checkChoice(shape.type, `${at}type`, SHAPE_TYPES)]);
  const { type } = shape;
  switch (type) {
    case 'box': {
      const size = readVector(shape.size, `${at}size`, 3);
      checkPositive(size.x, `${at}size.x`);
      checkPositive(size.y, `${at}size.y`);
      return isFrozen(shape) && isFrozen(shape.size) ? shape : freeze({ type, size: freeze(size.toPlain()) });
    }
    case 'sphere':
    case 'capsule':
    case 'cylinder':
      checkPositive(shape.radius, `${at}radius`);
      if (type !== 'sphere') checkPositive(shape.height, `${at}height`);
      return isFrozen(shape) ? shape : freeze({ ...shape });
    case 'convexMesh': {
      const vertices = readTriples(shape.vertices, `${at}vertices`, 3, MAX_HULL_POINTS, 'points');
      return record({ type, vertices }, vertices.length / 3);
    }
    case 'triangleMesh': {
      const vertices = readTriples(shape.vertices, `${at}vertices`, 3, MAX_VERTICES, 'points');
      const indices = readTriples(shape.indices, `${at}indices`, 1, MAX_TRIANGLES, 'triangles');
      const count = vertices.length / 3;
      const wrong = indices.findIndex((index) => index >>> 0 !== index || index >= count);
      if (wrong >= 0) checkInteger(indices[wrong], `${at}indices[${wrong}]`, 0, count - 1);
      const oneSided = optional(shape.oneSided, `${at}oneSided`, checkBoolean, false);
      return record({ type, vertices, indices, ...(oneSided && { oneSided }) }, Math.max(count, indices.length / 6));
    }
    case 'heightfield': {
      const rows = checkInteger(shape.rows, `${at}rows`, 2, LARGEST);
      const columns = checkInteger(shape.columns, `${at}columns`, 2, LARGEST);
      checkLimit(rows * columns, MAX_VERTICES, `${at}heights`, 'points');
      if (!isArrayLike(shape.heights) || shape.heights.length !== rows * columns) {
        expected(`${at}heights`, `rows × columns = ${rows * columns} numbers`, shape.heights);
      }
      const { x, z } = checkObject(shape.size, `${at}size`);
      const size = freeze({ x: checkPositive(x, `${at}size.x`), z: checkPositive(z, `${at}size.z`) });
      return record({ type, heights: readNumbers(shape.heights, `${at}heights`), rows, columns, size }, rows * columns);
    }
    case 'chain': {
      const points = readPoints(shape.points, `${at}points`, MAX_VERTICES).map(({ x, y }) => freeze({ x, y }));
      const loop = optional(shape.loop, `${at}loop`, checkBoolean, false);
      return record({ type, points: freeze(points), loop }, points.length);
    }
    case 'tiles':
      return record(tileSupport.check(shape as TilesShape, at), 0);
    case 'compound':
      return checkCompound(shape.children, `${at}children`, depth + 1);
  }
}

function checkCompound(given: readonly CompoundChild[], field: string, depth: number): PhysicsShape {
  if (checkArray(given, field).length === 0) expected(field, 'at least one shape', given);
  const root = field.split('[')[0];
  // Checking on the way down as well stops a compound that contains itself.
  checkLimit(depth, MAX_COMPOUND_DEPTH, root, 'levels of nesting');
  const total = { pieces: 0, vertices: 0, depth: 0 };
  const children = Array.from(given, (child, index) => {
    const at = `${field}[${index}]`;
    const { offset, rotation } = checkKeys(child, at, CHILD_KEYS);
    const shape = checkShape(child.shape, `${at}.shape`, depth);
    if (shape.type === 'tiles') invalid(`${at}.shape`, 'is a tile map: give it a collider of its own');
    const size = sizeOf(shape);
    total.pieces += size.pieces;
    total.vertices += size.vertices;
    total.depth = Math.max(total.depth, size.depth + 1);
    checkLimit(total.pieces, MAX_PIECES, root, 'shapes');
    checkLimit(total.vertices, MAX_VERTICES, root, 'points');
    checkLimit(total.depth, MAX_COMPOUND_DEPTH, root, 'levels of nesting');
    return freeze({
      shape,
      ...(offset !== undefined && { offset: freeze(readVector(offset, `${at}.offset`, 3).toPlain()) }),
      ...(rotation !== undefined && { rotation: freeze(readRotation(rotation, `${at}.rotation`, 3).toPlain()) }),
    });
  });
  const compound = freeze({ type: 'compound', children: freeze(children) } as const);
  checked.set(compound, total);
  return compound;
}

/** True for a frozen copy that was made here, unless it is a primitive. */
export function isRecorded(shape: PhysicsShape): boolean {
  return checked.has(shape);
}

/** What a checked shape counts for against the limits. */
export function sizeOf(shape: PhysicsShape): Readonly<ShapeSize> {
  return checked.get(scaledMeshOf(shape)?.original ?? shape) ?? PRIMITIVE;
}

export function record(shape: PhysicsShape, vertices: number): PhysicsShape {
  checked.set(freeze(shape), { ...PRIMITIVE, vertices });
  return shape;
}

/** Reads points in the XY plane. */
export function readPoints(points: readonly Vec3Like[], field: string, most: number): Vector[] {
  checkLimit(checkArray(points, field).length, most, field, 'points');
  return Array.from(points, (point, index) => readVector(point, `${field}[${index}]`, 2));
}

export function readTriples(
  list: unknown,
  field: string,
  least: number,
  most: number,
  things: string,
): readonly number[] {
  if (!isArrayLike(list) || list.length % 3 || list.length < 3 * least) {
    expected(field, `a flat list of ${least} or more ${things}, 3 numbers each`, list);
  }
  checkLimit(list.length / 3, most, field, things);
  return readNumbers(list, field);
}

/** The copy is a plain array, because a typed one can neither be frozen nor written as JSON. */
function readNumbers(list: ArrayLike<unknown>, field: string): readonly number[] {
  const numbers: number[] = [];
  for (let index = 0; index < list.length; index++) {
    const value = list[index];
    const isGood = typeof value === 'number' && Math.abs(value) <= LARGEST;
    numbers.push(isGood ? value : checkNumber(value, `${field}[${index}]`));
  }
  return freeze(numbers);
}
