import {
  Bounds,
  type ColliderRecord,
  Convex,
  findPoints,
  gjk,
  IDENTITY,
  Part,
  Proximity,
  type SurfaceForm,
  separate,
} from '@anyphys/core/internal';
import { Transform, Vector } from '@anyphys/core/math';
import type { Figure } from '../model/figure.js';
import { Triangle } from './triangle.js';

const pair = new Proximity();
const tip = new Vector();

/**
 * One convex part of a collider near a character, in world space.
 *
 * It remembers the last plane that was found between it and the character. Wherever the character goes, it is at least
 * as far from the part as from that plane, so most parts are ruled out of most casts by two dot products.
 */
export class Obstacle {
  collider!: ColliderRecord;
  readonly part = new Part();
  readonly bounds = new Bounds();
  /** The solid side of a one-way part, and how deep a character may be in it and still be on top. */
  isOneWay = false;
  readonly side = new Vector();
  sink = 0.5;
  /** Whether the character has begun to pass through it. */
  isPassing = false;
  /** Set by `measureAround`: whether it is within two skins and solid, and at least how far it is. */
  isNear = false;
  distance = Infinity;
  /** The plane's normal, towards the character, whose shape is at least `normal · position - offset` away. */
  readonly normal = new Vector();
  offset = Infinity;
  /** The position at which the plane gives the true distance, and the part's nearest point then. */
  readonly measuredAt = new Vector();
  readonly point = new Vector();
  /** Lengths below this are rounding. */
  tolerance = 0.5;
  #isTriangle = false;
  #isOneSided = false;
  #isPlaced = false;
  readonly #pose = new Transform();
  readonly #triangle = new Triangle();
  readonly #convex = new Convex();

  /** `pose` is the collider's. */
  load(collider: ColliderRecord, part: Readonly<Part>, pose: Transform): void {
    const { shape } = collider.props;
    this.collider = collider;
    this.part.set(part.piece, part.at);
    this.#pose.copy(pose);
    this.#isTriangle = part.at >= 0 && shape.dimensions === 3;
    this.#isPlaced = this.#isOneSided = this.isPassing = this.isNear = false;
    this.distance = Infinity;
    this.tolerance = 1e-12 * shape.radius;
    this.forget();
    if (this.#isTriangle) this.#loadTriangle();
    else this.convex.bounds(this.bounds);
  }

  get convex(): Convex {
    if (!this.#isPlaced) this.#convex.place(this.collider.props.shape, this.part, this.#pose);
    this.#isPlaced = true;
    return this.#convex;
  }

  /** Whether the character is behind a triangle that bodies pass through from that side. */
  get isBehind(): boolean {
    return this.#isOneSided && this.normal.dot(this.#triangle.front) < -1e-6;
  }

  /** Drops the plane, which holds for only one figure. */
  forget(): void {
    this.offset = this.measuredAt.x = Infinity;
  }

  /** Finds the plane that is exact for the figure at a position. */
  measure(figure: Figure, position: Vector): void {
    if (position.equals(this.measuredAt)) return;
    this.measuredAt.copy(position);
    figure.convex.position.copy(position).add(figure.offset);
    if (!(this.#isTriangle && figure.isRound && this.#measureCap(figure.convex))) this.#search(figure.convex);
  }

  /** Moves `point` to the middle of the patch that they share. Call it straight after `measure`. */
  centerPoint({ convex, offset }: Figure): void {
    const { normal, measuredAt: at } = this;
    convex.position.copy(at).add(offset);
    pair.distance = normal.x * at.x + normal.y * at.y + normal.z * at.z - this.offset;
    pair.normal.copy(normal).scale(-1);
    findPoints(convex, this.convex, pair);
    this.point.copy(pair.pointB);
  }

  #search(figure: Convex): void {
    const { convex, normal, measuredAt: at, point } = this;
    gjk.measure(figure, convex);
    const isApart = gjk.distance > 0;
    if (isApart) gjk.simplex.pointOnB(point);
    separate(figure, convex, pair);
    normal.copy(pair.normal).scale(-1);
    if (!isApart) figure.support(normal, -1, point);
    const distance = isApart ? gjk.clearance - figure.margin - convex.margin : pair.distance;
    const out = isApart ? convex.margin : -distance - figure.margin;
    point.x += normal.x * out;
    point.y += normal.y * out;
    point.z += normal.z * out;
    this.offset = normal.x * at.x + normal.y * at.y + normal.z * at.z - distance;
    this.tolerance = Math.max(this.tolerance, 4 * gjk.tolerance);
  }

  /** Tries the end of a capsule that is nearer to the triangle. False if its side is nearer still. */
  #measureCap({ position, axisY, halfSize, margin }: Convex): boolean {
    const { normal, point, measuredAt: at } = this;
    const { a, front } = this.#triangle;
    const height = (position.x - a.x) * front.x + (position.y - a.y) * front.y + (position.z - a.z) * front.z;
    const leaning = axisY.x * front.x + axisY.y * front.y + axisY.z * front.z;
    const reach = height * leaning > 0 ? -halfSize.y : halfSize.y;
    tip.x = position.x + axisY.x * reach;
    tip.y = position.y + axisY.y * reach;
    tip.z = position.z + axisY.z * reach;
    const isOnFace = this.#triangle.nearest(tip, point);
    const x = tip.x - point.x;
    const y = tip.y - point.y;
    const z = tip.z - point.z;
    const distance = Math.sqrt(x * x + y * y + z * z);
    if (distance <= margin / 100 + this.tolerance || (x * axisY.x + y * axisY.y + z * axisY.z) * reach > 0)
      return false;
    const sign = x * front.x + y * front.y + z * front.z > 0 ? 1 : -1;
    normal.x = isOnFace ? sign * front.x : x / distance;
    normal.y = isOnFace ? sign * front.y : y / distance;
    normal.z = isOnFace ? sign * front.z : z / distance;
    this.offset = normal.x * at.x + normal.y * at.y + normal.z * at.z - distance + margin;
    return true;
  }

  #loadTriangle(): void {
    const { form, pose } = this.collider.props.shape.pieces[this.part.piece];
    const { vertices, indices, oneSided, grid } = form as SurfaceForm;
    const { at } = this.part;
    const triangle = this.#triangle;
    triangle.a.load(vertices, 3 * indices[at]);
    triangle.b.load(vertices, 3 * indices[at + 1]);
    triangle.c.load(vertices, 3 * indices[at + 2]);
    if (pose !== IDENTITY) triangle.moveBy(pose);
    triangle.moveBy(this.#pose);
    triangle.findFront();
    triangle.findBounds(this.bounds);
    // Terrain holds a character up whichever way its Y axis points.
    this.#isOneSided = oneSided === true && !grid;
  }
}
