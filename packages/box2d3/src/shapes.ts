import { type PartDef, Transform, Vector } from '@anyphys/core/driver';
import * as at from './layout.js';
import type { World } from './world.js';

const point = new Vector();
const frame = new Transform();
const boxCorners = new Float32Array(8);

/** Puts a part's shapes at the head of a body's list. Box2D copies each geometry, so one piece of room serves all. */
export class Shapes {
  readonly #world: World;
  readonly #shapeDef: number;
  readonly #chainDef: number;
  readonly #geometry: number;
  /** The address of the body's id. */
  readonly #body: number;

  constructor(world: World) {
    const { instance, b2 } = world;
    this.#world = world;
    this.#shapeDef = instance.reserve(24);
    this.#chainDef = instance.reserve(16);
    this.#geometry = instance.reserve(at.POLYGON_COUNT + 1);
    this.#body = instance.reserve(2) << 2;
    b2.b2DefaultShapeDef(this.#shapeDef << 2);
    b2.b2DefaultChainDef(this.#chainDef << 2);
    instance.bytes[4 * this.#shapeDef + at.SHAPE_DEF_UPDATES_MASS_BYTE] = 0;
  }

  /** Returns the indices of the chains that it made, if any. */
  attach(body: number, { shape: { geometry }, pose }: PartDef): readonly number[] | undefined {
    const { b2, instance } = this.#world;
    const room = this.#geometry;
    this.#world.idOf(body, this.#body);
    frame.copy(pose);
    if (geometry.type === 'chain') return [1, -1].map((way) => this.#attachChain(geometry.points, geometry.loop, way));
    let create = b2.b2CreatePolygonShape;
    if (geometry.type === 'sphere') {
      create = b2.b2CreateCircleShape;
      this.#place(room, 0, 0);
      instance.floats[room + 2] = geometry.radius;
    } else if (geometry.type === 'capsule') {
      create = b2.b2CreateCapsuleShape;
      this.#place(room, 0, -geometry.halfHeight);
      this.#place(room + 2, 0, geometry.halfHeight);
      instance.floats[room + 4] = geometry.radius;
    } else if (geometry.type === 'box') {
      const { x, y } = geometry.halfSize;
      boxCorners[0] = boxCorners[6] = -x;
      boxCorners[1] = boxCorners[3] = -y;
      boxCorners[2] = boxCorners[4] = x;
      boxCorners[5] = boxCorners[7] = y;
      this.#writePolygon(boxCorners);
    } else if (geometry.type === 'polygon') {
      this.#writePolygon(geometry.points);
    } else {
      throw new Error(`Box2D has no ${geometry.type}`);
    }
    create(this.#world.spareId, this.#body, this.#shapeDef << 2, room << 2);
    return undefined;
  }

  /** Box2D's own hull would merge corners that are less than 2 cm apart. */
  #writePolygon(points: Float32Array): void {
    const { floats, ints } = this.#world.instance;
    const polygon = this.#geometry;
    const count = points.length / 2;
    let centerX = 0;
    let centerY = 0;
    for (let k = 0; k < 2 * count; k += 2) {
      const next = (k + 2) % points.length;
      this.#place(polygon + k, points[k], points[k + 1]);
      point.set(points[next + 1] - points[k + 1], points[k] - points[next], 0);
      point.normalize().rotate(frame.rotation);
      floats[polygon + at.POLYGON_NORMALS + k] = point.x;
      floats[polygon + at.POLYGON_NORMALS + k + 1] = point.y;
      centerX += points[k] / count;
      centerY += points[k + 1] / count;
    }
    this.#place(polygon + at.POLYGON_CENTROID, centerX, centerY);
    floats[polygon + at.POLYGON_RADIUS] = 0;
    ints[polygon + at.POLYGON_COUNT] = count;
  }

  /**
   * A Box2D chain is solid on its right, so each is laid both ways. Its first and last points are ghosts, which only
   * shape its ends: they close a loop, and give a line square corners.
   */
  #attachChain(points: Float32Array, loop: boolean, way: number): number {
    const world = this.#world;
    const { instance } = world;
    const corners = points.length / 2;
    const count = corners + (loop ? 3 : 2);
    const first = instance.reserve(2 * count);
    for (let k = 0; k < count; k++) {
      const corner = (k + corners - 1) % corners;
      const source = 2 * (way > 0 ? corner : corners - 1 - corner);
      this.#place(first + 2 * k, points[source], points[source + 1]);
    }
    if (!loop) {
      const last = first + 2 * count - 2;
      this.#placeGhost(first, first + 2, first + 2);
      this.#placeGhost(last, last - 2, last - 4);
    }
    instance.ints.set([first << 2, count], this.#chainDef + at.CHAIN_DEF_POINTS);
    world.b2.b2CreateChain(world.spareId, this.#body, this.#chainDef << 2);
    instance.free(first << 2);
    return world.created();
  }

  /** Beside `end`, to the left of the segment that starts at `segment`. */
  #placeGhost(ghost: number, end: number, segment: number): void {
    const { floats } = this.#world.instance;
    floats[ghost] = floats[end] - (floats[segment + 3] - floats[segment + 1]);
    floats[ghost + 1] = floats[end + 1] + (floats[segment + 2] - floats[segment]);
  }

  /** Writes a point of the part in its body's frame. */
  #place(field: number, x: number, y: number): void {
    const { floats } = this.#world.instance;
    frame.toWorld(point.set(x, y, 0));
    floats[field] = point.x;
    floats[field + 1] = point.y;
  }
}
