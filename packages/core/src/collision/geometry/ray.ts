import { IDENTITY, type Transform } from '../../base/math/transform.js';
import { Vector, ZERO } from '../../base/math/vector.js';
import { type CookedShape, type Piece, pieceOf } from '../shapes/cooked.js';
import type { Visitor } from './box-tree.js';
import { FIRST_PART, Part } from './convex.js';
import { partTree } from './part-tree.js';
import type { CastHit } from './results.js';
import { SolidRay } from './solid-ray.js';
import { SurfaceRay } from './surface-ray.js';

const solid = new SolidRay();
const surface = new SurfaceRay();

/** Looks for the first part of a shape that a ray meets, in the shape's frame. */
class RaySearch implements Visitor<Part> {
  /** The distance of the best hit once there is one, and negative if the ray starts inside. */
  reach = Infinity;
  readonly #origin = new Vector();
  readonly #direction = new Vector();
  readonly #normal = new Vector();
  readonly #part = new Part();
  #shape!: CookedShape;
  /** The piece whose frame its kernel's ray is in. */
  #piece: Piece | undefined;
  #found = false;

  run(shape: CookedShape, pose: Transform, origin: Vector, direction: Vector, out: CastHit): boolean {
    const tree = partTree(shape);
    this.#shape = shape;
    this.#piece = undefined;
    this.#found = false;
    // Enough that a ray can bounce on from the point of its last hit.
    const scale = shape.radius + Math.abs(origin.x) + Math.abs(origin.y) + Math.abs(origin.z);
    solid.tolerance = surface.tolerance = 1e-12 * scale;
    intoFrame(pose, origin, direction, this.#origin, this.#direction);
    if (tree) tree.cast(this.#origin, this.#direction, ZERO, this);
    else this.visit(FIRST_PART);
    if (this.#found) this.#report(pose, origin, direction, out);
    return this.#found;
  }

  visit(part: Readonly<Part>): void {
    const piece = pieceOf(this.#shape, part.piece);
    const planar = this.#shape.dimensions === 2;
    const { form, pose } = piece;
    const ray = form.type === 'surface' ? surface : solid;
    if (piece !== this.#piece) {
      this.#piece = piece;
      intoFrame(pose, this.#origin, this.#direction, ray.origin, ray.direction);
      if (ray === surface) surface.aim();
    }
    const hits = form.type === 'surface' ? surface.hits(form, part.at, planar) : solid.hits(form, planar);
    if (!hits || ray.enter > this.reach) return;
    this.#found = true;
    this.reach = ray.enter;
    this.#part.set(part.piece, part.at);
    this.#normal.copy(ray.normal);
    if (pose !== IDENTITY) this.#normal.rotate(pose.rotation);
  }

  #report(pose: Transform, origin: Vector, direction: Vector, out: CastHit): void {
    const distance = Math.max(0, this.reach);
    out.startedInside = this.reach < 0;
    out.distance = distance;
    out.depth = 0;
    out.part.set(this.#part.piece, this.#part.at);
    out.point.x = origin.x + direction.x * distance;
    out.point.y = origin.y + direction.y * distance;
    out.point.z = origin.z + direction.z * distance;
    if (out.startedInside) out.normal.copy(direction).scale(-1);
    else out.normal.copy(this.#normal).rotate(pose.rotation);
  }
}

function intoFrame(frame: Transform, origin: Vector, direction: Vector, outOrigin: Vector, outDirection: Vector): void {
  const { position, rotation } = frame;
  outOrigin.x = origin.x - position.x;
  outOrigin.y = origin.y - position.y;
  outOrigin.z = origin.z - position.z;
  outDirection.copy(direction);
  if (rotation.x === 0 && rotation.y === 0 && rotation.z === 0) return;
  outOrigin.unrotate(rotation);
  outDirection.unrotate(rotation);
}

const search = new RaySearch();

/**
 * Fills `out` if a ray with a unit direction meets the shape. From inside a solid it hits at once, with the normal
 * against the ray. From a point on the surface it hits only if it heads inwards.
 */
export function castRay(
  shape: CookedShape,
  pose: Transform,
  origin: Vector,
  direction: Vector,
  maxDistance: number,
  out: CastHit,
): boolean {
  search.reach = maxDistance;
  return search.run(shape, pose, origin, direction, out);
}
