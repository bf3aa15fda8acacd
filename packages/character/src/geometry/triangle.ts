import type { Bounds } from '@anyphys/core/internal';
import { type Transform, Vector } from '@anyphys/core/math';

/** A triangle in world space. Terrain is most of what a character meets, so this spares it the general search. */
export class Triangle {
  readonly a = new Vector();
  readonly b = new Vector();
  readonly c = new Vector();
  /** Unit, out of the counter-clockwise face. */
  readonly front = new Vector();

  moveBy({ position, rotation }: Transform): void {
    const { a, b, c } = this;
    if (rotation.x !== 0 || rotation.y !== 0 || rotation.z !== 0) {
      a.rotate(rotation);
      b.rotate(rotation);
      c.rotate(rotation);
    }
    if (position.isZero()) return;
    a.add(position);
    b.add(position);
    c.add(position);
  }

  findBounds({ min, max }: Bounds): void {
    const { a, b, c } = this;
    min.x = Math.min(a.x, b.x, c.x);
    min.y = Math.min(a.y, b.y, c.y);
    min.z = Math.min(a.z, b.z, c.z);
    max.x = Math.max(a.x, b.x, c.x);
    max.y = Math.max(a.y, b.y, c.y);
    max.z = Math.max(a.z, b.z, c.z);
  }

  /** Call once the corners are set. */
  findFront(): void {
    const { a, b, c, front } = this;
    const ux = b.x - a.x;
    const uy = b.y - a.y;
    const uz = b.z - a.z;
    const vx = c.x - a.x;
    const vy = c.y - a.y;
    const vz = c.z - a.z;
    const x = uy * vz - uz * vy;
    const y = uz * vx - ux * vz;
    const z = ux * vy - uy * vx;
    const scale = 1 / Math.sqrt(x * x + y * y + z * z);
    front.x = x * scale;
    front.y = y * scale;
    front.z = z * scale;
  }

  /** Writes its nearest point to `p`, and returns whether that is on the face rather than an edge. */
  nearest(p: Vector, out: Vector): boolean {
    const { a, b, c, front } = this;
    best[0] = Infinity;
    this.#tryEdge(a, b, p, out);
    this.#tryEdge(b, c, p, out);
    this.#tryEdge(c, a, p, out);
    if (best[0] < Infinity) return false;
    const height = (p.x - a.x) * front.x + (p.y - a.y) * front.y + (p.z - a.z) * front.z;
    out.x = p.x - front.x * height;
    out.y = p.y - front.y * height;
    out.z = p.z - front.z * height;
    return true;
  }

  /** Only an edge that has `p` on its outer side can hold the nearest point. */
  #tryEdge(from: Vector, to: Vector, p: Vector, out: Vector): void {
    const { front } = this;
    const ex = to.x - from.x;
    const ey = to.y - from.y;
    const ez = to.z - from.z;
    const px = p.x - from.x;
    const py = p.y - from.y;
    const pz = p.z - from.z;
    if ((ey * pz - ez * py) * front.x + (ez * px - ex * pz) * front.y + (ex * py - ey * px) * front.z >= 0) return;
    const along = Math.max(0, Math.min(1, (px * ex + py * ey + pz * ez) / (ex * ex + ey * ey + ez * ez)));
    const x = px - ex * along;
    const y = py - ey * along;
    const z = pz - ez * along;
    const squared = x * x + y * y + z * z;
    if (squared >= best[0]) return;
    best[0] = squared;
    out.x = p.x - x;
    out.y = p.y - y;
    out.z = p.z - z;
  }
}

/** The square of the least distance so far. */
const best = new Float64Array(1);
