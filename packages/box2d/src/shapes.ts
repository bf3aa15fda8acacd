import { type PartDef, type StateRegistry, Transform, Vector } from '@anyphys/core/driver';
import type { Instance } from './instance.js';
import { POLYGON_COUNT, POLYGON_NORMALS, POLYGON_VERTICES, SHAPE_CENTER, SHAPE_RADIUS } from './layout.js';

/**
 * Box2D gives a polygon a skin of 1 cm and lets two bodies sink 5 mm, so two polygons rest 1.5 cm apart. Each gives up
 * half of that here. A thinner skin would do the same, but continuous collision depends on it.
 */
const INSET = 0.0075;

/** In metres. A sharp tip moves much further than the edges beside it, so a sliver is inset less. */
const MAX_TIP_RETREAT = 0.03;

const point = new Vector();
const frame = new Transform();
const boxCorners = new Float32Array(8);
/** For each corner of a polygon: how far it slides along its edges for each metre of inset. */
const slides = new Float64Array(8);
const lengths = new Float64Array(8);

/** Makes fixtures. Box2D copies a shape into each, so one shape of each kind serves for all. */
export class Shapes {
  readonly #instance: Instance;
  readonly #circle: number;
  readonly #polygon: number;
  /** The part that `#polygon` was last filled in for. */
  readonly #state = { polygonOf: null as PartDef | null };

  constructor(state: StateRegistry, instance: Instance) {
    state.register(this.#state);
    this.#instance = instance;
    this.#circle = instance.indexOf(new instance.b2.b2CircleShape());
    this.#polygon = instance.indexOf(new instance.b2.b2PolygonShape());
  }

  /** Puts one fixture at the head of the body's list, or two for a loop. */
  attach(body: number, part: PartDef): void {
    const { geometry } = part.shape;
    const last = this.#state.polygonOf;
    if (last?.shape === part.shape && last.pose === part.pose) {
      this.#createFixture(body, this.#polygon);
      return;
    }
    if (geometry.type === 'box' || geometry.type === 'polygon') this.#state.polygonOf = part;
    frame.copy(part.pose);
    if (geometry.type === 'sphere') {
      this.#instance.floats[this.#circle + SHAPE_RADIUS] = geometry.radius;
      this.#place(this.#circle + SHAPE_CENTER, 0, 0);
      this.#createFixture(body, this.#circle);
    } else if (geometry.type === 'box') {
      const { x, y } = geometry.halfSize;
      boxCorners[0] = boxCorners[6] = -x;
      boxCorners[1] = boxCorners[3] = -y;
      boxCorners[2] = boxCorners[4] = x;
      boxCorners[5] = boxCorners[7] = y;
      this.#attachPolygon(body, boxCorners);
    } else if (geometry.type === 'polygon') {
      this.#attachPolygon(body, geometry.points);
    } else if (geometry.type === 'chain') {
      // A Box2D chain is solid on one side. So a loop is laid in each direction, and a line goes there and back.
      const { points, loop } = geometry;
      const count = points.length / 2;
      if (loop) this.#attachLoop(body, points, count, (k) => k);
      if (loop) this.#attachLoop(body, points, count, (k) => count - 1 - k);
      else this.#attachLoop(body, points, 2 * count - 2, (k) => (k < count ? k : 2 * count - 2 - k));
    } else {
      throw new Error(`Box2D has no ${geometry.type}`);
    }
  }

  /** Fills in the polygon itself, because `Set` silently turns a small one into a 2 m box. */
  #attachPolygon(body: number, points: Float32Array): void {
    const { floats, ints } = this.#instance;
    const polygon = this.#polygon;
    const normals = polygon + POLYGON_NORMALS;
    const count = points.length / 2;
    let centerX = 0;
    let centerY = 0;
    for (let k = 0; k < count; k++) {
      const next = (k + 1) % count;
      point.set(points[2 * next + 1] - points[2 * k + 1], points[2 * k] - points[2 * next], 0);
      lengths[k] = point.length();
      point.normalize().rotate(frame.rotation);
      floats[normals + 2 * k] = point.x;
      floats[normals + 2 * k + 1] = point.y;
      centerX += points[2 * k] / count;
      centerY += points[2 * k + 1] / count;
    }
    for (let k = 0; k < count; k++) {
      const before = normals + 2 * ((k + count - 1) % count);
      const after = normals + 2 * k;
      const cosine = floats[before] * floats[after] + floats[before + 1] * floats[after + 1];
      slides[k] = Math.sqrt(Math.max(1 - cosine, 0) / Math.max(1 + cosine, 1e-12));
    }
    let inset = INSET;
    for (let k = 0; k < count; k++) {
      // Every edge keeps half its length, so the polygon stays convex.
      inset = Math.min(inset, lengths[k] / 2 / (slides[k] + slides[(k + 1) % count]), MAX_TIP_RETREAT / slides[k]);
    }
    for (let k = 0; k < count; k++) {
      const vertex = polygon + POLYGON_VERTICES + 2 * k;
      const normalX = floats[normals + 2 * k];
      const normalY = floats[normals + 2 * k + 1];
      this.#place(vertex, points[2 * k], points[2 * k + 1]);
      floats[vertex] -= inset * (normalX + slides[k] * normalY);
      floats[vertex + 1] -= inset * (normalY - slides[k] * normalX);
    }
    this.#place(polygon + SHAPE_CENTER, centerX, centerY);
    ints[polygon + POLYGON_COUNT] = count;
    this.#createFixture(body, polygon);
  }

  #attachLoop(body: number, points: Float32Array, count: number, pick: (corner: number) => number): void {
    const { b2 } = this.#instance;
    // The first corner comes again at the end, and the ghost corners beyond the ends close the loop.
    const corners = b2._malloc((count + 3) * 8);
    for (let k = 0; k < count + 3; k++) {
      const source = 2 * pick((k + count - 1) % count);
      this.#place((corners >> 2) + 2 * k, points[source], points[source + 1]);
    }
    const chain = new b2.b2ChainShape();
    chain.CreateChain(corners + 8, count + 1, corners, corners + (count + 2) * 8);
    this.#createFixture(body, this.#instance.indexOf(chain));
    b2.destroy(chain);
    b2._free(corners);
  }

  /** Writes a point of the part in its body's frame. */
  #place(field: number, x: number, y: number): void {
    const { floats } = this.#instance;
    frame.toWorld(point.set(x, y, 0));
    floats[field] = point.x;
    floats[field + 1] = point.y;
  }

  /** With no density, a fixture leaves its body's mass alone. */
  #createFixture(body: number, shape: number): void {
    this.#instance.b2._emscripten_bind_b2Body_CreateFixture_2(body << 2, shape << 2, 0);
  }
}
