import { Vector } from '../../base/math/vector.js';

/** A point of the Minkowski difference A − B. */
export class Corner {
  readonly point = new Vector();
  /** The point of B that made it. */
  readonly onB = new Vector();
  /** Its share of the simplex's point nearest the origin. */
  weight = 0;
}

/** A weight this far below 0 still counts as inside, because a face gives a more exact direction than its edge. */
const INSIDE = -1e-12;

/** Up to four corners, cut back after each new one to those that hold the point nearest the origin. */
export class Simplex {
  /** Newest first. The last is always spare. */
  readonly corners = [new Corner(), new Corner(), new Corner(), new Corner()];
  count = 0;
  distance = Infinity;
  /** Unit, from the nearest point to the origin. Means nothing at a distance of 0. */
  readonly direction = new Vector();
  #second = this.corners[1];
  #third = this.corners[2];

  /** Takes in the spare corner. */
  add(): void {
    const { corners, count } = this;
    const a = corners[3];
    const b = corners[0];
    const c = corners[1];
    const d = corners[2];
    corners[0] = a;
    corners[1] = b;
    corners[2] = c;
    corners[3] = d;
    this.distance = Infinity;
    if (count < 2) this.#edge(a, count ? b : a);
    else if (count === 2) this.#triangle(a, b, c);
    else this.#tetrahedron(a, b, c, d);
    if (this.count === 2 || this.count === 3) this.#keep(this.#second, 1);
    if (this.count === 3) this.#keep(this.#third, 2);
  }

  /** The point of B that matches the nearest point. */
  pointOnB(out: Vector): Vector {
    let x = 0;
    let y = 0;
    let z = 0;
    const base = this.corners[0].onB;
    for (let index = 1; index < this.count; index++) {
      const { onB, weight } = this.corners[index];
      x += (onB.x - base.x) * weight;
      y += (onB.y - base.y) * weight;
      z += (onB.z - base.z) * weight;
    }
    out.x = base.x + x;
    out.y = base.y + y;
    out.z = base.z + z;
    return out;
  }

  #keep(corner: Corner, slot: number): void {
    const { corners } = this;
    let from = slot;
    while (corners[from] !== corner) from++;
    corners[from] = corners[slot];
    corners[slot] = corner;
  }

  #edge({ point: a }: Corner, second: Corner): void {
    const ex = second.point.x - a.x;
    const ey = second.point.y - a.y;
    const ez = second.point.z - a.z;
    const squared = ex * ex + ey * ey + ez * ez;
    const along = -(a.x * ex + a.y * ey + a.z * ez) / squared;
    const inside = along > INSIDE;
    const weight = inside ? Math.min(along, 1) : 0;
    let x = a.x + ex * weight;
    let y = a.y + ey * weight;
    let z = a.z + ez * weight;
    if (inside && along < 1) {
      // Rounding leaves a little along the edge, which would tilt a short result.
      const rest = (x * ex + y * ey + z * ez) / squared;
      x -= ex * rest;
      y -= ey * rest;
      z -= ez * rest;
    }
    const distance = Math.sqrt(x * x + y * y + z * z);
    if (distance >= this.distance) return;
    this.distance = distance;
    this.direction.x = -x / distance;
    this.direction.y = -y / distance;
    this.direction.z = -z / distance;
    this.count = inside ? 2 : 1;
    this.#second = second;
    second.weight = weight;
  }

  /** True if the nearest point is on the face itself. */
  #triangle(first: Corner, second: Corner, third: Corner): boolean {
    const { x, y, z } = first.point;
    const ux = second.point.x - x;
    const uy = second.point.y - y;
    const uz = second.point.z - z;
    const vx = third.point.x - x;
    const vy = third.point.y - y;
    const vz = third.point.z - z;
    const nx = uy * vz - uz * vy;
    const ny = uz * vx - ux * vz;
    const nz = ux * vy - uy * vx;
    const squared = nx * nx + ny * ny + nz * nz;
    const sx = y * nz - z * ny;
    const sy = z * nx - x * nz;
    const sz = x * ny - y * nx;
    const u = (vx * sx + vy * sy + vz * sz) / squared;
    const v = -(ux * sx + uy * sy + uz * sz) / squared;
    if (!(u > INSIDE && v > INSIDE && 1 - u - v > INSIDE)) {
      this.#edge(first, second);
      this.#edge(first, third);
      return false;
    }
    const height = x * nx + y * ny + z * nz;
    const length = height > 0 ? -Math.sqrt(squared) : Math.sqrt(squared);
    this.distance = -height / length;
    this.direction.x = nx / length;
    this.direction.y = ny / length;
    this.direction.z = nz / length;
    this.count = 3;
    this.#second = second;
    this.#third = third;
    second.weight = u;
    third.weight = v;
    return true;
  }

  #tetrahedron(a: Corner, b: Corner, c: Corner, d: Corner): void {
    weigh(a, b, c, d);
    weigh(b, a, d, c);
    weigh(c, a, b, d);
    weigh(d, a, c, b);
    // The new corner lies on the origin's side of the old face, so its sign is the whole's, however flat that is.
    const beyondB = b.weight * a.weight < 0;
    const beyondC = c.weight * a.weight < 0;
    const beyondD = d.weight * a.weight < 0;
    if (beyondB && this.#triangle(a, c, d)) return;
    if (beyondC && this.#triangle(a, b, d)) return;
    if (beyondD) this.#triangle(a, b, c);
    if (beyondB || beyondC || beyondD) return;
    const total = a.weight + b.weight + c.weight + d.weight || 1;
    b.weight /= total;
    c.weight /= total;
    d.weight /= total;
    this.count = 4;
    this.distance = 0;
  }
}

/** Weighs a corner by the signed volume between the origin and the opposite face. */
function weigh(corner: Corner, { point: a }: Corner, { point: b }: Corner, { point: c }: Corner): void {
  const ux = b.x - a.x;
  const uy = b.y - a.y;
  const uz = b.z - a.z;
  const vx = c.x - a.x;
  const vy = c.y - a.y;
  const vz = c.z - a.z;
  corner.weight = a.x * (uy * vz - uz * vy) + a.y * (uz * vx - ux * vz) + a.z * (ux * vy - uy * vx);
}
