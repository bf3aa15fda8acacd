type Triple = readonly number[];

/** A cube or a ball, 1 m across. A ball has no axes. */
interface Solid {
  readonly center: Triple;
  readonly axes: readonly Triple[];
}

/** No two bodies touch from further apart than a cube's diagonal. */
const REACH = Math.sqrt(3);

const dot = (a: Triple, b: Triple): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a: Triple, b: Triple): Triple => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

/** In metres: how deep a body is in the floor at y = 0 or in another body, at its deepest, averaged over the bodies. */
export function meanOverlap(poses: Float32Array, isBall: (index: number) => boolean): number {
  const solids = Array.from({ length: poses.length / 7 }, (_, index) =>
    solidAt(poses.subarray(7 * index, 7 * index + 7), isBall(index)),
  ).sort((a, b) => a.center[0] - b.center[0]);
  const deepest = solids.map((solid) => Math.max(extent(solid, [0, 1, 0]) - solid.center[1], 0));
  for (const [i, a] of solids.entries()) {
    for (let k = i + 1; k < solids.length && solids[k].center[0] - a.center[0] < REACH; k++) {
      const { center } = solids[k];
      if (Math.abs(center[1] - a.center[1]) > REACH || Math.abs(center[2] - a.center[2]) > REACH) continue;
      const depth = depthBetween(a, solids[k]);
      deepest[i] = Math.max(deepest[i], depth);
      deepest[k] = Math.max(deepest[k], depth);
    }
  }
  return deepest.reduce((sum, depth) => sum + depth) / solids.length;
}

function solidAt([px, py, pz, x, y, z, w]: Float32Array, isBall: boolean): Solid {
  const axisX = [1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)];
  const axisY = [2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)];
  return { center: [px, py, pz], axes: isBall ? [] : [axisX, axisY, cross(axisX, axisY)] };
}

/** From the centre, along a unit direction. */
function extent({ axes }: Solid, direction: Triple): number {
  return axes.length === 0 ? 0.5 : axes.reduce((sum, axis) => sum + Math.abs(dot(axis, direction)) / 2, 0);
}

/** The least overlap along any direction that could part the two. Negative if they are apart. */
function depthBetween(a: Solid, b: Solid): number {
  const offset = b.center.map((part, axis) => part - a.center[axis]);
  const faces = [...a.axes, ...b.axes];
  // For a ball, the way to it from the nearest point of the other body.
  const outside = faces.reduce((rest, face) => {
    const inside = Math.max(-0.5, Math.min(dot(offset, face), 0.5));
    return rest.map((part, axis) => part - inside * face[axis]);
  }, offset);
  let least = Infinity;
  for (const way of [...faces, outside, ...a.axes.flatMap((edge) => b.axes.map((other) => cross(edge, other)))]) {
    const length = Math.sqrt(dot(way, way));
    if (length < 1e-4) continue;
    const direction = way.map((part) => part / length);
    least = Math.min(least, extent(a, direction) + extent(b, direction) - Math.abs(dot(offset, direction)));
    if (least < 0) break;
  }
  return Math.min(least, 1);
}
