// Rapier rests a hull on four neighbouring corners of a face. On a face with many, such as a barrel's, they lie to one
// side, and the hull topples into a mesh. A brace is a pyramid inside the hull, on four corners that are well spread.
import { type ShapeGeometry, Vector } from '@anyphys/core/driver';
import { measureExtents } from '@anyphys/core/math';

/** Four neighbours out of this many corners, or more, may fail to surround the middle. */
const FEWEST_CORNERS = 6;
/** A hull comes to rest on its largest faces, and each brace costs as much as a shape. */
const MOST_BRACES = 4;
const TRIANGLES_TRIED = 64;
/** As a share of its face. A brace that reached the rim would catch on seams while the hull lies on another face. */
const SPREAD = 0.75;
/** As a share of the hull's size. */
const FLATNESS = 1e-4;
/** As a share of the hull's length. Rapier may fail to build the braces of a narrower hull. */
const NARROWEST = 5e-3;

export function withBraces(geometry: ShapeGeometry): ShapeGeometry[] {
  if (geometry.type !== 'hull' || !geometry.indices) return [geometry];
  const { vertices, indices } = geometry;
  const { length, width } = measureExtents(vertices);
  if (width < NARROWEST * length) return [geometry];
  const corners = Array.from({ length: vertices.length / 3 }, (_, index) => new Vector().load(vertices, 3 * index));
  const center = corners.reduce((sum, corner) => sum.addScaled(corner, 1 / corners.length), new Vector());
  const braces = largeFaces(corners, indices, center).map(({ points, normal }): ShapeGeometry => {
    const base = [...spreadCorners(points, normal)];
    const middle = base.reduce((sum, corner) => sum.addScaled(corner, 1 / base.length), new Vector());
    const pyramid = [
      ...base.map((corner) =>
        corner
          .clone()
          .scale(SPREAD)
          .addScaled(middle, 1 - SPREAD),
      ),
      center,
    ];
    return { type: 'hull', vertices: new Float32Array(pyramid.flatMap(({ x, y, z }) => [x, y, z])) };
  });
  return [geometry, ...braces];
}

interface Face {
  readonly points: Vector[];
  readonly normal: Vector;
}

function largeFaces(corners: Vector[], indices: Uint32Array, center: Vector): Face[] {
  const triangles = Array.from({ length: indices.length / 3 }, (_, index) => {
    const [a, b, c] = [0, 1, 2].map((offset) => corners[indices[3 * index + offset]]);
    const normal = b.clone().sub(a).cross(c.clone().sub(a));
    return { corner: a, area: normal.length(), normal: normal.normalize() };
  });
  const margin = FLATNESS * Math.max(...corners.map((corner) => corner.clone().sub(center).length()));
  const faces: Face[] = [];
  for (const { corner, normal } of triangles.sort((a, b) => b.area - a.area).slice(0, TRIANGLES_TRIED)) {
    if (faces.some((face) => face.normal.dot(normal) > 0.999)) continue;
    const points = corners.filter((other) => normal.dot(corner) - normal.dot(other) < margin);
    if (points.length >= FEWEST_CORNERS && faces.push({ points, normal }) === MOST_BRACES) break;
  }
  return faces;
}

/** The ends of a long diagonal, and the corner furthest to each side of it. */
function spreadCorners(points: Vector[], normal: Vector): Set<Vector> {
  const first = furthest(points, (point) => point.clone().sub(points[0]).length());
  const second = furthest(points, (point) => point.clone().sub(first).length());
  const across = second.clone().sub(first).cross(normal);
  return new Set([first, second, ...[1, -1].map((side) => furthest(points, (point) => side * point.dot(across)))]);
}

function furthest(points: Vector[], distance: (point: Vector) => number): Vector {
  return points.reduce((best, point) => (distance(point) > distance(best) ? point : best));
}
