import { cos, sin } from '../../base/math/elementary.js';
import { Vector } from '../../base/math/vector.js';
import { hullPlanes } from '../../collision/geometry/hull-planes.js';
import { listPieces } from '../../collision/geometry/part-tree.js';
import type { CookedShape, Form, HullForm, SurfaceForm } from '../../collision/shapes/cooked.js';

type Point = readonly [number, number, number];
type Draw = (from: ArrayLike<number>, to: ArrayLike<number>) => void;

const CIRCLE_SEGMENTS = 24;
/** Triangles whose normals have a greater dot product are one face. */
const COPLANAR = 1 - 1e-9;

const outlines = new WeakMap<CookedShape, Float64Array>();

/** A shape's wireframe in its own frame: two x, y, z ends for each line. */
export function outlineOf(shape: CookedShape): Float64Array {
  const known = outlines.get(shape);
  if (known) return known;
  const ends: number[] = [];
  const end = new Vector();
  for (const { form, pose } of listPieces(shape)) {
    drawForm(form, shape.dimensions === 2, (...line) => {
      for (const point of line) pose.toWorld(end.load(point, 0)).store(ends, ends.length);
    });
  }
  const outline = new Float64Array(ends);
  outlines.set(shape, outline);
  return outline;
}

function drawForm(form: Form, planar: boolean, draw: Draw): void {
  if (form.type === 'box') drawBox(form.halfSize, planar, draw);
  else if (form.type === 'hull' || form.type === 'surface') drawEdges(form, planar, draw);
  else drawRound(form.radius, form.type === 'sphere' ? 0 : form.halfHeight, form.type !== 'cylinder', planar, draw);
}

function drawBox({ x, y, z }: Vector, planar: boolean, draw: Draw): void {
  const corner = (bits: number): Point => [bits & 1 ? x : -x, bits & 2 ? y : -y, bits & 4 ? z : -z];
  const corners = planar ? 4 : 8;
  for (let bits = 0; bits < corners; bits++) {
    for (let axis = 1; axis < corners; axis *= 2) if (bits & axis) draw(corner(bits - axis), corner(bits));
  }
}

function drawRound(radius: number, halfHeight: number, capped: boolean, planar: boolean, draw: Draw): void {
  const arc = (segments: number, at: (cos: number, sin: number) => Point): void => {
    const point = (step: number): Point => {
      const angle = (2 * Math.PI * step) / CIRCLE_SEGMENTS;
      return at(radius * cos(angle), radius * sin(angle));
    };
    for (let step = 0; step < segments; step++) draw(point(step), point(step + 1));
  };
  for (const side of [1, -1]) {
    const y = side * halfHeight;
    if (capped) arc(CIRCLE_SEGMENTS / 2, (cos, sin) => [cos, y + side * sin, 0]);
    if (halfHeight) draw([side * radius, y, 0], [side * radius, -y, 0]);
    if (planar) continue;
    if (capped) arc(CIRCLE_SEGMENTS / 2, (cos, sin) => [0, y + side * sin, cos]);
    if (halfHeight) draw([0, y, side * radius], [0, -y, side * radius]);
    if (halfHeight || side > 0) arc(CIRCLE_SEGMENTS, (cos, sin) => [cos, y, sin]);
  }
  // A spoke shows a disc turning.
  if (planar && !halfHeight) draw([0, 0, 0], [radius, 0, 0]);
}

function drawEdges(form: HullForm | SurfaceForm, planar: boolean, draw: Draw): void {
  const { vertices, indices } = form;
  const count = vertices.length / 3;
  const edge = (from: number, to: number): void =>
    draw(vertices.subarray(3 * from, 3 * from + 3), vertices.subarray(3 * to, 3 * to + 3));
  if (planar) {
    if (form.type === 'hull') for (let corner = 0; corner < count; corner++) edge(corner, (corner + 1) % count);
    for (let at = 0; at < indices.length; at += 2) edge(indices[at], indices[at + 1]);
    return;
  }
  const planes = form.type === 'hull' && hullPlanes(form);
  const normal = (triangle: number): Vector => new Vector().load(planes as Float64Array, 4 * triangle);
  const firstTriangle = new Map<number, number>();
  for (const [at, from] of indices.entries()) {
    const triangle = Math.floor(at / 3);
    const to = indices[3 * triangle + ((at + 1) % 3)];
    const key = Math.min(from, to) * count + Math.max(from, to);
    const neighbour = firstTriangle.get(key);
    if (neighbour === undefined) firstTriangle.set(key, triangle);
    // A surface shows every edge. A hull's is judged once both its triangles are known.
    if (neighbour === undefined ? !planes : planes && normal(neighbour).dot(normal(triangle)) < COPLANAR)
      edge(from, to);
  }
}
