import { BufferGeometry, Float32BufferAttribute, PlaneGeometry, Vector2 } from 'three';

const HALF_CIRCLE_SEGMENTS = 14;

export const unitSquare = (): BufferGeometry => new PlaneGeometry();

/** Of radius 1. With no height it is a disc, which gets a spoke to show it turning. */
export function stadium(height: number): BufferGeometry {
  const corners = [1, -1].flatMap((side) =>
    Array.from({ length: HALF_CIRCLE_SEGMENTS + 1 }, (_, step) => {
      const angle = (Math.PI * step) / HALF_CIRCLE_SEGMENTS;
      return new Vector2(Math.cos(angle), Math.sin(angle) + height / 2).multiplyScalar(side);
    }),
  );
  return fan(corners, new Vector2(), height === 0);
}

/** The convex hull of the points' x and y. */
export function polygon(vertices: ArrayLike<number>): BufferGeometry {
  const points = Array.from(
    { length: vertices.length / 3 },
    (_, i) => new Vector2(vertices[3 * i], vertices[3 * i + 1]),
  );
  points.sort((a, b) => a.x - b.x || a.y - b.y);
  const corners = [...leftTurns(points), ...leftTurns(points.toReversed())];
  const centre = corners.reduce((sum, corner) => sum.add(corner), new Vector2()).divideScalar(corners.length);
  return fan(corners, centre, false);
}

/** One side of the hull of sorted points, without its last corner. */
function leftTurns(points: readonly Vector2[]): Vector2[] {
  const path: Vector2[] = [];
  const turnsLeft = (next: Vector2): boolean => {
    const [before, last] = path.slice(-2);
    return last.clone().sub(before).cross(next.clone().sub(last)) > 0;
  };
  for (const point of points) {
    while (path.length >= 2 && !turnsLeft(point)) path.pop();
    path.push(point);
  }
  return path.slice(0, -1);
}

/** v is 0 along the rim and u is 0 along the spoke, which is where the material draws lines. */
function fan(corners: readonly Vector2[], centre: Vector2, hasSpoke: boolean): BufferGeometry {
  const points = corners.flatMap((corner, i) => [centre, corner, corners[(i + 1) % corners.length]]);
  const uv = corners.flatMap((_, i) => (hasSpoke && i === 0 ? [0, 0.5, 0, 0, 0.1, 0] : [0.5, 0.5, 0.5, 0, 0.5, 0]));
  return new BufferGeometry().setFromPoints(points).setAttribute('uv', new Float32BufferAttribute(uv, 2));
}
