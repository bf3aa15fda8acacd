import type { Bounds } from '../../base/math/bounds.js';
import { IDENTITY, Transform } from '../../base/math/transform.js';
import { Vector } from '../../base/math/vector.js';
import { type CookedShape, type PartKey, pieceOf, type SurfaceForm } from '../shapes/cooked.js';

export class Part implements PartKey {
  piece = 0;
  /** Where it starts in a surface's `indices`. At -1 a surface stands for the hull of its vertices. */
  at = -1;

  set(piece: number, at: number): this {
    this.piece = piece;
    this.at = at;
    return this;
  }
}

export const FIRST_PART: Readonly<Part> = new Part();

const piecePose = new Transform();

/**
 * A part placed in some frame, as a core with a round margin. A sphere's core is a box with no size and a capsule's is
 * a box with only height, so their curves never have to be approximated.
 */
export class Convex {
  readonly position = new Vector();
  readonly axisX = new Vector();
  readonly axisY = new Vector();
  readonly axisZ = new Vector();
  /** Of a box or a cylinder. */
  readonly halfSize = new Vector();
  core: 'box' | 'cylinder' | 'points' = 'box';
  margin = 0;
  /** The radius of the shape that it belongs to, which sets the scale of rounding errors. */
  size = 0;
  planar = false;
  readonly #corners = new Float64Array(9);
  #points: Float64Array = this.#corners;
  #oneSided = false;

  place(shape: CookedShape, part: PartKey, frame: Transform): this {
    const { form, pose } = pieceOf(shape, part.piece);
    const { halfSize } = this;
    this.#orient(pose === IDENTITY ? frame : piecePose.copy(frame).append(pose));
    this.size = shape.radius;
    this.planar = shape.dimensions === 2;
    this.margin = 0;
    this.core = 'box';
    this.#oneSided = form.type === 'surface' && form.oneSided === true;
    if (form.type === 'box') {
      halfSize.copy(form.halfSize);
    } else if ('radius' in form) {
      const round = form.type !== 'cylinder';
      halfSize.x = halfSize.z = round ? 0 : form.radius;
      halfSize.y = form.type === 'sphere' ? 0 : form.halfHeight;
      if (round) this.margin = form.radius;
      else this.core = 'cylinder';
    } else {
      this.core = 'points';
      this.#points = form.type === 'hull' ? form.vertices : part.at < 0 ? usedVertices(form) : this.#corners;
      // A segment repeats its end.
      for (let corner = 0; part.at >= 0 && corner < 3; corner++) {
        const from = 3 * form.indices[part.at + Math.min(corner, shape.dimensions - 1)];
        for (let axis = 0; axis < 3; axis++) this.#corners[3 * corner + axis] = form.vertices[from + axis];
      }
    }
    return this;
  }

  /** Becomes a single point. */
  placePoint(point: Vector): this {
    this.#orient(IDENTITY);
    this.position.copy(point);
    this.halfSize.set(0, 0, 0);
    this.core = 'box';
    this.margin = this.size = 0;
    return this;
  }

  get isPoint(): boolean {
    return this.core === 'box' && this.halfSize.y === 0;
  }

  /** The core's furthest point along `direction`, or against it when `sign` is -1. */
  support(direction: Vector, sign: 1 | -1, out: Vector): Vector {
    const { position, axisX, axisY, axisZ, halfSize } = this;
    const dx = sign * (direction.x * axisX.x + direction.y * axisX.y + direction.z * axisX.z);
    const dy = sign * (direction.x * axisY.x + direction.y * axisY.y + direction.z * axisY.z);
    const dz = sign * (direction.x * axisZ.x + direction.y * axisZ.y + direction.z * axisZ.z);
    let x = dx < 0 ? -halfSize.x : halfSize.x;
    let y = dy < 0 ? -halfSize.y : halfSize.y;
    let z = dz < 0 ? -halfSize.z : halfSize.z;
    if (this.core === 'cylinder') {
      const radial = Math.sqrt(dx * dx + dz * dz);
      if (radial > 1e-100) x = (halfSize.x * dx) / radial;
      z = radial > 1e-100 ? (halfSize.x * dz) / radial : 0;
    } else if (this.core === 'points') {
      const points = this.#points;
      let furthest = -Infinity;
      let best = 0;
      for (let at = 0; at < points.length; at += 3) {
        const along = points[at] * dx + points[at + 1] * dy + points[at + 2] * dz;
        if (along > furthest) {
          furthest = along;
          best = at;
        }
      }
      x = points[best];
      y = points[best + 1];
      z = points[best + 2];
    }
    out.x = position.x + x * axisX.x + y * axisY.x + z * axisZ.x;
    out.y = position.y + x * axisX.y + y * axisY.y + z * axisZ.y;
    out.z = position.z + x * axisX.z + y * axisY.z + z * axisZ.z;
    return out;
  }

  /** The way that a triangle of a one-sided surface faces, at any length. Zero for any other part. */
  front(out: Vector): Vector {
    if (!this.#oneSided) return out.set(0, 0, 0);
    const corners = this.#corners;
    placed.load(corners, 6).sub(out.load(corners, 0));
    const { x, y, z } = out.set(corners[3] - out.x, corners[4] - out.y, corners[5] - out.z).cross(placed);
    return out.copy(this.axisX).scale(x).addScaled(this.axisY, y).addScaled(this.axisZ, z);
  }

  /** A point well inside it. */
  center(out: Vector): Vector {
    out.copy(this.position);
    if (this.core !== 'points') return out;
    const points = this.#points;
    const share = 3 / points.length;
    for (let at = 0; at < points.length; at += 3) {
      out.addScaled(this.axisX, points[at] * share);
      out.addScaled(this.axisY, points[at + 1] * share);
      out.addScaled(this.axisZ, points[at + 2] * share);
    }
    return out;
  }

  /** Tight, margin included. */
  bounds(out: Bounds): Bounds {
    if (this.core === 'points') return this.#boundPoints(out);
    const { position, axisX, axisY, axisZ, halfSize, margin } = this;
    const { min, max } = out;
    let x = Math.abs(axisY.x) * halfSize.y + margin;
    let y = Math.abs(axisY.y) * halfSize.y + margin;
    let z = Math.abs(axisY.z) * halfSize.y + (this.planar ? 0 : margin);
    if (this.core === 'box') {
      x += Math.abs(axisX.x) * halfSize.x + Math.abs(axisZ.x) * halfSize.z;
      y += Math.abs(axisX.y) * halfSize.x + Math.abs(axisZ.y) * halfSize.z;
      z += Math.abs(axisX.z) * halfSize.x + Math.abs(axisZ.z) * halfSize.z;
    } else {
      x += Math.sqrt(axisX.x * axisX.x + axisZ.x * axisZ.x) * halfSize.x;
      y += Math.sqrt(axisX.y * axisX.y + axisZ.y * axisZ.y) * halfSize.x;
      z += Math.sqrt(axisX.z * axisX.z + axisZ.z * axisZ.z) * halfSize.x;
    }
    min.x = position.x - x;
    min.y = position.y - y;
    min.z = position.z - z;
    max.x = position.x + x;
    max.y = position.y + y;
    max.z = position.z + z;
    return out;
  }

  #boundPoints(out: Bounds): Bounds {
    const { position, axisX, axisY, axisZ } = this;
    const points = this.#points;
    out.clear();
    for (let at = 0; at < points.length; at += 3) {
      const x = points[at];
      const y = points[at + 1];
      const z = points[at + 2];
      placed.x = position.x + x * axisX.x + y * axisY.x + z * axisZ.x;
      placed.y = position.y + x * axisX.y + y * axisY.y + z * axisZ.y;
      placed.z = position.z + x * axisX.z + y * axisY.z + z * axisZ.z;
      out.include(placed);
    }
    return out;
  }

  #orient({ position, rotation: { x, y, z, w } }: Transform): void {
    const { axisX, axisY, axisZ } = this;
    this.position.copy(position);
    axisX.x = 1 - 2 * (y * y + z * z);
    axisX.y = 2 * (x * y + w * z);
    axisX.z = 2 * (x * z - w * y);
    axisY.x = 2 * (x * y - w * z);
    axisY.y = 1 - 2 * (x * x + z * z);
    axisY.z = 2 * (y * z + w * x);
    axisZ.x = 2 * (x * z + w * y);
    axisZ.y = 2 * (y * z - w * x);
    axisZ.z = 1 - 2 * (x * x + y * y);
  }
}

const placed = new Vector();
const used = new WeakMap<SurfaceForm, Float64Array>();

/** A mesh may draw on only some of a vertex buffer that it shares. */
function usedVertices(form: SurfaceForm): Float64Array {
  const known = used.get(form);
  if (known) return known;
  const isUsed = new Uint8Array(form.vertices.length / 3);
  for (const index of form.indices) isUsed[index] = 1;
  const vertices = isUsed.includes(0) ? form.vertices.filter((_, at) => isUsed[Math.floor(at / 3)]) : form.vertices;
  used.set(form, vertices);
  return vertices;
}
