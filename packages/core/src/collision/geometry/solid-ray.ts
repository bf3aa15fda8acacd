import { Vector } from '../../base/math/vector.js';
import type { ConvexForm } from '../shapes/cooked.js';
import { hullPlanes } from './hull-planes.js';

/** What rounding leaves of a right angle's cosine. */
const PARALLEL = 1e-13;

/** Cuts a line down to the stretch that lies in a convex form, in the form's own frame. */
export class SolidRay {
  readonly origin = new Vector();
  /** Unit. */
  readonly direction = new Vector();
  /** Negative if the origin is inside. */
  enter = -Infinity;
  /** Where it enters. */
  readonly normal = new Vector();
  /** An origin this close to the surface is on it. */
  tolerance = Infinity;
  #exit = Infinity;
  /** The line runs along the surface. That counts from afar, so that none slips between two tiles. */
  #grazes = false;
  /** For `#clipRound`. */
  #radius = Infinity;

  /** True if the ray enters the form or starts inside it. */
  hits(form: ConvexForm, planar: boolean): boolean {
    this.enter = -Infinity;
    this.#exit = Infinity;
    this.#grazes = false;
    if (form.type === 'box') {
      this.#clipSlabs(form.halfSize, 0, planar ? 2 : 3);
    } else if (form.type === 'hull') {
      this.#clipPlanes(hullPlanes(form));
    } else {
      this.#radius = form.radius;
      extent.y = form.type === 'sphere' ? 0 : form.halfHeight;
      this.#clipRound(form.type === 'sphere' ? 1 : 0, 0);
      if (form.type === 'cylinder') this.#clipSlabs(extent, 1, 2);
      else if (form.type === 'capsule' && this.#exit > 0) this.#clipCap();
    }
    if (Math.abs(this.enter) <= this.tolerance) this.enter = 0;
    return this.enter <= this.#exit && this.#exit > this.tolerance && !(this.#grazes && this.enter < 0);
  }

  #clipSlabs(halfSize: Vector, fromAxis: number, toAxis: number): void {
    const { origin, direction, normal } = this;
    for (let axis = fromAxis; axis < toAxis; axis++) {
      const start = axis === 0 ? origin.x : axis === 1 ? origin.y : origin.z;
      const speed = axis === 0 ? direction.x : axis === 1 ? direction.y : direction.z;
      const half = axis === 0 ? halfSize.x : axis === 1 ? halfSize.y : halfSize.z;
      if (Math.abs(speed) < PARALLEL) {
        if (Math.abs(start) - half > this.tolerance) this.#exit = -Infinity;
        if (half - Math.abs(start) <= this.tolerance) this.#grazes = true;
        continue;
      }
      const side = speed > 0 ? -1 : 1;
      const enter = (side * half - start) / speed;
      const exit = (-side * half - start) / speed;
      if (exit < this.#exit) this.#exit = exit;
      if (enter <= this.enter) continue;
      this.enter = enter;
      normal.x = axis === 0 ? side : 0;
      normal.y = axis === 1 ? side : 0;
      normal.z = axis === 2 ? side : 0;
    }
  }

  #clipPlanes(planes: Float64Array): void {
    const { origin, direction } = this;
    for (let at = 0; at < planes.length && this.enter <= this.#exit; at += 4) {
      const depth = planes[at + 3] - planes[at] * origin.x - planes[at + 1] * origin.y - planes[at + 2] * origin.z;
      const speed = planes[at] * direction.x + planes[at + 1] * direction.y + planes[at + 2] * direction.z;
      const distance = depth / speed;
      if (Math.abs(speed) < PARALLEL) {
        if (depth < -this.tolerance) this.#exit = -Infinity;
        if (depth <= this.tolerance) this.#grazes = true;
      } else if (speed > 0) {
        if (distance < this.#exit) this.#exit = distance;
      } else if (distance > this.enter) {
        this.enter = distance;
        this.normal.load(planes, at);
      }
    }
  }

  /** A ball at one `end` of the axis (-1, 0 or 1) when `ball` is 1, or an endless tube around the axis when it is 0. */
  #clipRound(ball: 0 | 1, end: number): void {
    const { x, z } = this.origin;
    const { x: dx, z: dz } = this.direction;
    const y = ball * (this.origin.y - end * extent.y);
    const dy = ball * this.direction.y;
    const radius = this.#radius;
    const rate = dx * dx + dy * dy + dz * dz;
    if (rate < PARALLEL * PARALLEL) {
      const depth = radius - Math.sqrt(x * x + z * z);
      if (depth < -this.tolerance) this.#exit = -Infinity;
      this.#grazes = depth <= this.tolerance;
      return;
    }
    // Working from the closest approach stays exact far from a small ball, where the usual discriminant cancels.
    const closest = -(x * dx + y * dy + z * dz) / rate;
    const cx = x + dx * closest;
    const cy = y + dy * closest;
    const cz = z + dz * closest;
    const squared = (radius * radius - cx * cx - cy * cy - cz * cz) / rate;
    const half = Math.sqrt(squared);
    this.enter = closest - half;
    this.#exit = closest + half;
    this.normal.x = (cx - dx * half) / radius;
    this.normal.y = (cy - dy * half) / radius;
    this.normal.z = (cz - dz * half) / radius;
  }

  /** A ray that enters a capsule's tube beyond its straight part can only reach it through that end's cap. */
  #clipCap(): void {
    const y = this.origin.y + this.direction.y * Math.max(0, this.enter);
    if (Math.abs(y) > extent.y) this.#clipRound(1, y > 0 ? 1 : -1);
  }
}

/** Its y is the half height of a round form. */
const extent = new Vector();
