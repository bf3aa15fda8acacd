import type { HullForm } from '@anyphys/core/internal';
import { asin, type Transform, Vector } from '@anyphys/core/math';

/** A convex piece as the water sees it. */
export interface Float {
  readonly pose: Transform;
  /** Undefined for a ball or a disc, whose volume has a formula. */
  readonly hull: HullForm | undefined;
  readonly radius: number;
  /** The piece's true volume over its hull's, which cuts the corners of a round one. */
  readonly fill: number;
}

const normal = new Vector();
/** A point on the surface. Cuts along the surface then enclose nothing, so they need not be found. */
const apex = new Vector();
const from = new Vector();
const to = new Vector();
/** What is left of one face or edge, from the apex. */
const kept = [new Vector(), new Vector(), new Vector(), new Vector()];

/** Measures the part of a convex piece that lies under a plane. In 2D its volume is an area. */
export class Submerged {
  readonly up = new Vector();
  /** Of the plane, along `up`. */
  level = 0;
  volume = 0;
  /** In the world. */
  readonly center = new Vector();

  measure(piece: Float, pose: Transform, dimensions: 2 | 3): void {
    const depth = this.level - pose.position.dot(this.up);
    this.volume = 0;
    if (!piece.hull) {
      this.#measureRound(piece.radius, depth, dimensions);
      this.center.add(pose.position);
      return;
    }
    const { vertices, indices } = piece.hull;
    const count = dimensions === 3 ? indices.length / 3 : vertices.length / 3;
    normal.copy(this.up).unrotate(pose.rotation);
    apex.copy(normal).scale(depth);
    this.center.set(0, 0, 0);
    for (let face = 0; face < count; face++) {
      let corners = 0;
      // In 2D a face is one edge.
      for (let side = 0; side < (dimensions === 3 ? 3 : 1); side++) {
        from.load(vertices, 3 * (dimensions === 3 ? indices[3 * face + side] : face)).sub(apex);
        to.load(vertices, 3 * (dimensions === 3 ? indices[3 * face + ((side + 1) % 3)] : (face + 1) % count)).sub(apex);
        const start = from.x * normal.x + from.y * normal.y + from.z * normal.z;
        const end = to.x * normal.x + to.y * normal.y + to.z * normal.z;
        if (start < 0) kept[corners++].copy(from);
        if (start < 0 !== end < 0)
          kept[corners++]
            .copy(to)
            .sub(from)
            .scale(start / (start - end))
            .add(from);
        if (dimensions === 2 && end < 0) kept[corners++].copy(to);
      }
      if (dimensions === 2 && corners === 2) this.#addTriangle(kept[0], kept[1]);
      for (let k = 2; k < corners; k++) this.#addTetrahedron(kept[0], kept[k - 1], kept[k]);
    }
    if (this.volume > 0) pose.toWorld(this.center.scale(1 / this.volume).add(apex));
    this.volume *= piece.fill;
  }

  /** Leaves `center` as an offset from the ball's. */
  #measureRound(radius: number, depth: number, dimensions: 2 | 3): void {
    const top = Math.min(Math.max(depth, -radius), radius);
    const chord = radius * radius - top * top;
    const height = top + radius;
    const half = Math.sqrt(chord);
    this.volume =
      dimensions === 3
        ? (Math.PI * height * height * (3 * radius - height)) / 3
        : radius * radius * (asin(top / radius) + Math.PI / 2) + top * half;
    const moment = dimensions === 3 ? (Math.PI * chord * chord) / 4 : (2 * chord * half) / 3;
    this.center.copy(this.up).scale(this.volume > 0 ? -moment / this.volume : 0);
  }

  #addTriangle(a: Vector, b: Vector): void {
    const area = (a.x * b.y - a.y * b.x) / 2;
    this.volume += area;
    this.center.x += ((a.x + b.x) * area) / 3;
    this.center.y += ((a.y + b.y) * area) / 3;
  }

  #addTetrahedron(a: Vector, b: Vector, c: Vector): void {
    const volume = (a.x * (b.y * c.z - b.z * c.y) + a.y * (b.z * c.x - b.x * c.z) + a.z * (b.x * c.y - b.y * c.x)) / 6;
    this.volume += volume;
    this.center.x += ((a.x + b.x + c.x) * volume) / 4;
    this.center.y += ((a.y + b.y + c.y) * volume) / 4;
    this.center.z += ((a.z + b.z + c.z) * volume) / 4;
  }
}
