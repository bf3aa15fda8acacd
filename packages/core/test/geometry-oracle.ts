// Random placed shapes, and slow, plain answers about them that share no code with the kernels.
import fc from 'fast-check';
import { Quaternion } from '../src/base/math/quaternion.js';
import { Transform } from '../src/base/math/transform.js';
import { Vector } from '../src/base/math/vector.js';
import { cookShape } from '../src/collision/shapes/cook.js';
import type { ConvexForm, CookedShape, SurfaceForm } from '../src/collision/shapes/cooked.js';

export interface Placed {
  shape: CookedShape;
  pose: Transform;
}

export const vec = (x = 0, y = 0, z = 0) => new Vector(x, y, z);
export const box = (x: number, y: number, z = 1) => ({ type: 'box', size: [x, y, z] }) as const;
export const sphere = (radius: number) => ({ type: 'sphere', radius }) as const;
export const capsule = (radius: number, height: number) => ({ type: 'capsule', radius, height }) as const;
export const cylinder = (radius: number, height: number) => ({ type: 'cylinder', radius, height }) as const;
export const flatGrid = (cells: number, size: number) =>
  ({
    type: 'heightfield',
    heights: new Array((cells + 1) ** 2).fill(0),
    rows: cells + 1,
    columns: cells + 1,
    size: { x: size, z: size },
  }) as const;

export function place(shape: unknown, position = vec(), dimensions: 2 | 3 = 3, turn = vec()): Placed {
  const pose = new Transform();
  pose.position.copy(position);
  pose.rotation.setTurn(turn);
  return { shape: cookShape(shape, dimensions, 'shape'), pose };
}

export function moved({ shape, pose }: Placed, direction: Vector, distance: number): Placed {
  const next = pose.clone();
  next.position.addScaled(direction, distance);
  return { shape, pose: next };
}

/** Draws from one seed. Half of all cases snap to a grid, so that faces align and centres coincide. */
export class Dice {
  readonly snaps: boolean;
  /** Game units in a metre. */
  readonly unit: number;
  readonly #origin: Vector;
  #state: number;

  constructor(
    seed: number,
    readonly dimensions: 2 | 3,
  ) {
    this.#state = seed;
    this.snaps = this.next() < 0.5;
    this.unit = this.pick([1, 1, 100, 1000]);
    this.#origin = this.vector(this.pick([0, 100]) * this.unit);
  }

  next(): number {
    this.#state = (this.#state + 0x9e3779b9) | 0;
    let bits = Math.imul(this.#state ^ (this.#state >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32;
  }

  pick<T>(choices: readonly T[]): T {
    return choices[Math.floor(this.next() * choices.length)];
  }

  signed(): number {
    return this.snaps ? this.pick([-1, -0.5, 0, 0, 0.5, 1]) : 2 * this.next() - 1;
  }

  vector(reach: number): Vector {
    return vec(this.signed(), this.signed(), this.dimensions === 3 ? this.signed() : 0).scale(reach);
  }

  point(metres: number): Vector {
    return this.vector(metres * this.unit).add(this.#origin);
  }

  direction(): Vector {
    const direction = this.vector(1);
    return direction.isZero() ? this.direction() : direction.normalize();
  }

  rotation(): Quaternion {
    const angle = () => this.signed() * Math.PI;
    const tilt = () => (this.dimensions === 3 ? angle() : 0);
    return new Quaternion().setTurn(this.snaps && this.next() < 0.5 ? vec() : vec(tilt(), tilt(), angle()));
  }

  convex(metres = 1) {
    const length = () => (this.snaps ? this.pick([0.5, 1, 2]) : 0.1 + 2 * this.next()) * metres * this.unit;
    const kind = this.pick(['box', 'box', 'sphere', 'capsule', 'hull', this.dimensions === 3 ? 'cylinder' : 'hull']);
    if (kind === 'box') return box(length(), length(), length());
    if (kind === 'sphere') return sphere(length() / 2);
    if (kind !== 'hull') return (kind === 'capsule' ? capsule : cylinder)(length() / 2, length());
    const size = length() / 2;
    const vertices = [0, 0, 0, size, 0, 0, 0, size, 0, 0, 0, size];
    for (let extra = this.pick([0, 4, 20]); extra > 0; extra--) {
      vertices.push(size * this.signed(), size * this.signed(), size * this.signed());
    }
    return { type: 'convexMesh', vertices };
  }

  compound() {
    const child = () => ({ shape: this.convex(0.6), offset: this.vector(this.unit), rotation: this.rotation() });
    return { type: 'compound', children: Array.from({ length: this.pick([1, 2, 7]) }, child) };
  }

  surface() {
    const heights = Array.from({ length: 20 }, () => 0.4 * this.unit * this.signed());
    const size = { x: 4 * this.unit, z: 3 * this.unit };
    if (this.dimensions === 3) return { type: 'heightfield', heights, rows: 4, columns: 5, size };
    return { type: 'chain', points: heights.map((y, index) => [((index - 10) * this.unit) / 4, y]) };
  }

  anything() {
    const mixed = () => ({
      type: 'compound',
      children: [{ shape: this.surface(), rotation: this.rotation() }, { shape: this.compound() }],
    });
    return this.pick([() => this.convex(), () => this.compound(), () => this.surface(), mixed])();
  }

  place(shape: unknown, metres = 1.5): Placed {
    const placed = place(shape, this.point(metres), this.dimensions);
    placed.pose.rotation.copy(this.rotation());
    return placed;
  }
}

export function forAll(dimensions: 2 | 3, runs: number, check: (dice: Dice) => void) {
  fc.assert(
    fc.property(fc.noShrink(fc.noBias(fc.integer())), (seed) => void check(new Dice(seed, dimensions))),
    { numRuns: runs * Number(process.env.GEOMETRY_RUNS ?? 1), seed: 1 },
  );
}

/** Each convex piece, triangle and segment as a shape of its own. */
export function partsOf({ shape, pose }: Placed): Placed[] {
  return shape.pieces.flatMap((piece) => {
    const forms = piece.form.type === 'surface' ? split(piece.form, shape.dimensions) : [piece.form];
    return forms.map((form) => ({
      shape: { ...shape, hollow: form.type === 'surface', pieces: [{ form, pose: new Transform() }] },
      pose: pose.clone().append(piece.pose),
    }));
  });
}

function split(form: SurfaceForm, step: number): SurfaceForm[] {
  return Array.from({ length: form.indices.length / step }, (_, index) => ({
    ...form,
    indices: form.indices.slice(index * step, (index + 1) * step),
  }));
}

const cornerOf = (form: { vertices: Float64Array }, index: number) => vec().load(form.vertices, 3 * index);

/** How far a placed shape reaches along a unit direction. */
export function extent({ shape, pose }: Placed, direction: Vector): number {
  const reaches = shape.pieces.map(({ form, pose: local }) => {
    const world = pose.clone().append(local);
    const d = direction.clone().unrotate(world.rotation);
    const base = world.position.dot(direction);
    if (form.type === 'box') return base + vec(Math.abs(d.x), Math.abs(d.y), Math.abs(d.z)).dot(form.halfSize);
    if ('radius' in form) {
      const straight = form.type === 'sphere' ? 0 : form.halfHeight * Math.abs(d.y);
      return base + straight + form.radius * (form.type === 'cylinder' ? Math.hypot(d.x, d.z) : 1);
    }
    const all = Array.from({ length: form.vertices.length / 3 }, (_, index) => index);
    return base + Math.max(...(form.type === 'hull' ? all : [...form.indices]).map((i) => cornerOf(form, i).dot(d)));
  });
  return Math.max(...reaches);
}

/** The empty width between two shapes along a direction from A to B. */
export const gapAlong = (a: Placed, b: Placed, normal: Vector) =>
  -extent(b, normal.clone().scale(-1)) - extent(a, normal);

/** Negative inside a convex shape, 0 on it, and positive outside, where it never exceeds the distance. */
export function outside({ shape, pose }: Placed, point: Vector): number {
  const form = shape.pieces[0].form as ConvexForm;
  const { x, y, z } = pose.toLocal(point.clone());
  if (form.type === 'box') {
    const depth = shape.dimensions === 3 ? Math.abs(z) - form.halfSize.z : -Infinity;
    return Math.max(Math.abs(x) - form.halfSize.x, Math.abs(y) - form.halfSize.y, depth);
  }
  if (form.type === 'sphere') return Math.hypot(x, y, z) - form.radius;
  if (form.type === 'hull') return Math.max(...facesOf(form).map(([at, normal]) => vec(x, y, z).sub(at).dot(normal)));
  if (form.type === 'cylinder') return Math.max(Math.hypot(x, z) - form.radius, Math.abs(y) - form.halfHeight);
  return Math.hypot(x, Math.max(0, Math.abs(y) - form.halfHeight), z) - form.radius;
}

function facesOf(form: { vertices: Float64Array; indices: Uint32Array }) {
  const count = (form.indices.length || form.vertices.length) / 3;
  return Array.from({ length: count }, (_, face) => {
    const corners = form.indices.length ? [...form.indices.slice(3 * face, 3 * face + 3)] : [face, (face + 1) % count];
    const [a, b, c = a.clone().add(vec(0, 0, 1))] = corners.map((index) => cornerOf(form, index));
    return [a, b.sub(a).cross(c.sub(a)).normalize()];
  });
}

/** Every direction in which two boxes or hulls can overlap least: their faces, and each pair of edges. */
export function separatingAxes(a: Placed, b: Placed): Vector[] {
  const [first, second] = [a, b].map(({ shape, pose }) => {
    const { form } = shape.pieces[0];
    const axes = [vec(1), vec(0, 1), vec(0, 0, 1)].slice(0, shape.dimensions);
    const turn = (v: Vector) => v.clone().rotate(pose.rotation);
    if (form.type !== 'hull') return { faces: axes.map(turn), edges: axes.map(turn) };
    const edges = [...form.indices].map((from, at) =>
      cornerOf(form, from).sub(cornerOf(form, form.indices[at % 3 === 2 ? at - 2 : at + 1])),
    );
    return { faces: facesOf(form).map(([, normal]) => turn(normal)), edges: edges.slice(0, 12).map(turn) };
  });
  const crossed =
    a.shape.dimensions === 2 ? [] : first.edges.flatMap((u) => second.edges.map((v) => u.clone().cross(v)));
  return [...first.faces, ...second.faces, ...crossed.filter((axis) => axis.length() > 1e-6)].flatMap((axis) => [
    axis.normalize(),
    axis.clone().scale(-1),
  ]);
}
