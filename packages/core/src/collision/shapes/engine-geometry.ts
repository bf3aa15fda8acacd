import { cos, sin } from '../../base/math/elementary.js';
import { IDENTITY, Transform } from '../../base/math/transform.js';
import { Vector } from '../../base/math/vector.js';
import type { GeometryType, ShapeGeometry } from '../driver/defs.js';
import type { CookedShape, Form, HullForm, SurfaceForm } from './cooked.js';
import { massOf } from './measure.js';
import { boxAround, toPoints, toTriples, turn } from './points.js';
import { around } from './polygon.js';
import { dropDegenerate, dropRepeats } from './surfaces.js';
import { consistentTriangles } from './winding.js';

export interface EngineOptions {
  readonly metersPerUnit: number;
  /** The engine has only two dimensions. */
  readonly planar: boolean;
  /** What the engine builds itself. */
  readonly geometries: readonly GeometryType[];
  split?(geometry: ShapeGeometry): readonly ShapeGeometry[];
}

export interface PlacedGeometry {
  readonly geometry: ShapeGeometry;
  /** In the shape's frame, in metres. */
  readonly pose: Transform;
}

/** Half depth over bounding radius for a 2D solid in a 3D engine. Above 1, the shortest way out is never along Z. */
const EXTRUSION = 1.5;
/** In metres. */
const RIBBON_HALF_DEPTH = 4;
const MAX_POLYGON_CORNERS = 8;
/** Engines keep about 255 corners of a hull. With 64 sides, a rolling wheel loses a quarter of its speed in 3 s. */
const PRISM_SIDES = 124;

/** What an engine must build for a shape. Pieces that share a form share its geometry. */
export function toEngineGeometry(shape: CookedShape, options: EngineOptions): (PlacedGeometry & { piece: number })[] {
  const converted = new Map<Form, PlacedGeometry[]>();
  return shape.pieces.flatMap(({ form, pose }, piece) => {
    const parts = converted.get(form) ?? splitAll(convert(form, shape.dimensions === 2, options), options);
    converted.set(form, parts);
    return parts.map(({ geometry, pose: own }) => {
      if (pose.equals(IDENTITY)) return { geometry, pose: own, piece };
      const inMeters = pose.clone();
      inMeters.position.scale(options.metersPerUnit);
      return { geometry, pose: inMeters.append(own), piece };
    });
  });
}

function splitAll(parts: PlacedGeometry[], { split }: EngineOptions): PlacedGeometry[] {
  return split ? parts.flatMap((part) => split(part.geometry).map((geometry) => ({ ...part, geometry }))) : parts;
}

function place(geometry: ShapeGeometry, y = 0): PlacedGeometry {
  const pose = y ? new Transform() : IDENTITY;
  if (y) pose.position.y = y;
  return { geometry, pose };
}

function convert(form: Form, isFlat: boolean, options: EngineOptions): PlacedGeometry[] {
  const { metersPerUnit: scale, planar } = options;
  const box = (halfSize: Vector): PlacedGeometry => {
    if (isFlat && !planar) halfSize.z = EXTRUSION * halfSize.length();
    return place({ type: 'box', halfSize });
  };
  switch (form.type) {
    case 'box':
      return [box(form.halfSize.clone().scale(scale))];
    case 'sphere':
      return [place({ type: 'sphere', radius: form.radius * scale })];
    case 'hull':
      return convertHull(form, isFlat, options).map((geometry) => place(geometry));
    case 'surface':
      return (isFlat ? convertChain : convertMesh)(form, options).map((geometry) => place(geometry));
  }
  const radius = form.radius * scale;
  const halfHeight = form.halfHeight * scale;
  const isNative = options.geometries.includes(form.type);
  if (!isFlat && !isNative && form.type === 'cylinder') return [place(prism(radius, halfHeight))];
  if (!isFlat || (planar && isNative)) return [place({ type: form.type, radius, halfHeight })];
  const middle = box(new Vector(radius, halfHeight));
  // Two 3D capsules that cross could only separate along Z. The box between the caps separates them in the plane.
  if (!planar) return [middle, place({ type: 'capsule', radius, halfHeight })];
  const cap = { type: 'sphere', radius } as const;
  return [middle, place(cap, halfHeight), place(cap, -halfHeight)];
}

function prism(radius: number, halfHeight: number): ShapeGeometry {
  const vertices = new Float32Array(6 * PRISM_SIDES);
  for (let side = 0; side < PRISM_SIDES; side++) {
    const angle = (2 * Math.PI * side) / PRISM_SIDES;
    const x = radius * cos(angle);
    const z = radius * sin(angle);
    vertices.set([x, halfHeight, z, x, -halfHeight, z], 6 * side);
  }
  return { type: 'hull', vertices, cylinderRadius: radius };
}

function toMeters(values: ArrayLike<number>, { metersPerUnit }: EngineOptions): Float32Array {
  const meters = new Float32Array(values.length);
  for (let at = 0; at < values.length; at++) meters[at] = values[at] * metersPerUnit;
  return meters;
}

function toPairs(points: readonly Vector[]): number[] {
  return points.flatMap(({ x, y }) => [x, y]);
}

/** Each point at `halfDepth`, then at `-halfDepth`. */
function extrude(points: readonly Vector[], halfDepth: number): number[] {
  return toTriples(points.flatMap(({ x, y }) => [halfDepth, -halfDepth].map((z) => ({ x, y, z }))));
}

function convertHull(form: HullForm, isFlat: boolean, options: EngineOptions): ShapeGeometry[] {
  if (!isFlat) return [{ type: 'hull', vertices: toMeters(form.vertices, options), indices: form.indices }];
  const corners = toPoints(form.vertices);
  if (!options.planar) {
    const halfDepth = (EXTRUSION * boxAround(form.vertices).size.length()) / 2;
    return [{ type: 'hull', vertices: toMeters(extrude(corners, halfDepth), options) }];
  }
  const polygons = corners.length > MAX_POLYGON_CORNERS ? cutWedges(corners, massOf(form, true).center) : [corners];
  return polygons.map((polygon) => ({ type: 'polygon', points: toMeters(toPairs(polygon), options) }));
}

/** Slices a polygon like a cake. Cutting from corner to corner instead would shave slivers off a rounded one. */
function cutWedges(corners: readonly Vector[], center: Vector): Vector[][] {
  const wedges: Vector[][] = [];
  for (let start = 0; start < corners.length; ) {
    const left = corners.length - start;
    let edges = Math.ceil(left / Math.ceil(left / (MAX_POLYGON_CORNERS - 2)));
    // A wedge is convex only while it opens less than half a turn.
    const margin = 1e-3 * turn(center, corners[start], around(corners, start + 1));
    while (edges > 1 && turn(center, corners[start], around(corners, start + edges)) <= margin) edges--;
    wedges.push([center, ...Array.from({ length: edges + 1 }, (_, step) => around(corners, start + step))]);
    start += edges;
  }
  return wedges;
}

function convertMesh(form: SurfaceForm, options: EngineOptions): ShapeGeometry[] {
  const { vertices, grid, oneSided } = form;
  const indices = oneSided ? form.indices : consistentTriangles(form);
  const meters = toMeters(vertices, options);
  if (!(grid && options.geometries.includes('heightfield'))) return meshOf(meters, indices, options, oneSided);
  const heights = new Float32Array(meters.length / 3).map((_, index) => meters[3 * index + 1]);
  const toSize = -2 * options.metersPerUnit;
  return [{ type: 'heightfield', heights, ...grid, sizeX: vertices[0] * toSize, sizeZ: vertices[2] * toSize }];
}

function meshOf(
  vertices: Float32Array,
  triangles: ArrayLike<number>,
  { geometries }: EngineOptions,
  oneSided = false,
): ShapeGeometry[] {
  // Rounding to 32 bits can flatten a small triangle that is far from the origin.
  const indices = dropDegenerate(vertices, triangles);
  if (indices.length === 0) return [];
  if (!oneSided && geometries.includes('twoSidedMesh')) return [{ type: 'twoSidedMesh', vertices, indices }];
  return (oneSided ? [indices] : [indices, indices.toReversed()]).map((indices) => ({
    type: 'mesh',
    vertices,
    indices,
  }));
}

function convertChain({ vertices, loop = false }: SurfaceForm, options: EngineOptions): ShapeGeometry[] {
  const points = dropRepeats(toPoints(toMeters(vertices, options)), loop);
  if (points.length < 2) return [];
  const closed = loop && points.length > 2;
  if (options.planar) return [{ type: 'chain', points: new Float32Array(toPairs(points)), loop: closed }];
  const ribbon = new Float32Array(extrude(points, RIBBON_HALF_DEPTH));
  const oneSide = points.slice(closed ? 0 : 1).flatMap((_, segment) => {
    const from = 2 * segment;
    const to = (from + 2) % (2 * points.length);
    return [from, to, from + 1, from + 1, to, to + 1];
  });
  return meshOf(ribbon, oneSide, options);
}
