import { Vector } from '../../base/math/vector.js';
import type { SurfaceForm } from '../shapes/cooked.js';
import { perpendicular } from './frames.js';

/** Meets the triangles or segments of a surface, from either side, in the surface's own frame. */
export class SurfaceRay {
  readonly origin = new Vector();
  /** Unit. Call `aim` after changing it. */
  readonly direction = new Vector();
  enter = Infinity;
  /** Faces the ray. */
  readonly normal = new Vector();
  /** An origin this close to the surface is on it. */
  tolerance = Infinity;
  readonly #right = new Vector();
  readonly #up = new Vector();

  aim(): void {
    this.#up.copy(perpendicular(this.direction, this.#right)).cross(this.direction);
  }

  /** For the triangle or segment that starts at `at` in the indices. */
  hits({ vertices, indices }: SurfaceForm, at: number, planar: boolean): boolean {
    const { origin, direction, normal } = this;
    const right = this.#right;
    const up = this.#up;
    const a = 3 * indices[at];
    const b = 3 * indices[at + 1];
    const c = planar ? b : 3 * indices[at + 2];
    const ax = vertices[a] - origin.x;
    const ay = vertices[a + 1] - origin.y;
    const az = vertices[a + 2] - origin.z;
    const bx = vertices[b] - origin.x;
    const by = vertices[b + 1] - origin.y;
    const bz = vertices[b + 2] - origin.z;
    const cx = vertices[c] - origin.x;
    const cy = vertices[c + 1] - origin.y;
    const cz = vertices[c + 2] - origin.z;
    // Seen down the ray, a vertex lands on the same spot for every triangle that shares it, so there are no cracks.
    const au = ax * right.x + ay * right.y + az * right.z;
    const bu = bx * right.x + by * right.y + bz * right.z;
    if (planar) {
      if (au * bu > 0) return false;
    } else {
      const cu = cx * right.x + cy * right.y + cz * right.z;
      const av = ax * up.x + ay * up.y + az * up.z;
      const bv = bx * up.x + by * up.y + bz * up.z;
      const cv = cx * up.x + cy * up.y + cz * up.z;
      const ab = au * bv - av * bu;
      const bc = bu * cv - bv * cu;
      const ca = cu * av - cv * au;
      if ((ab < 0 || bc < 0 || ca < 0) && (ab > 0 || bc > 0 || ca > 0)) return false;
    }
    const ux = vertices[b] - vertices[a];
    const uy = vertices[b + 1] - vertices[a + 1];
    const uz = vertices[b + 2] - vertices[a + 2];
    const vx = planar ? 0 : vertices[c] - vertices[a];
    const vy = planar ? 0 : vertices[c + 1] - vertices[a + 1];
    const vz = planar ? 1 : vertices[c + 2] - vertices[a + 2];
    const nx = uy * vz - uz * vy;
    const ny = uz * vx - ux * vz;
    const nz = ux * vy - uy * vx;
    const length = Math.sqrt(nx * nx + ny * ny + nz * nz);
    const speed = nx * direction.x + ny * direction.y + nz * direction.z;
    const factor = (speed < 0 ? 1 : -1) / length;
    this.enter = (nx * ax + ny * ay + nz * az) / speed;
    if (Math.abs(this.enter) <= this.tolerance) this.enter = 0;
    normal.x = nx * factor;
    normal.y = ny * factor;
    normal.z = nz * factor;
    // From a point on a triangle, only its back is inwards. A chain has no back.
    return Math.abs(speed) > 1e-12 * length && (this.enter > 0 || (this.enter === 0 && speed < 0 && !planar));
  }
}
