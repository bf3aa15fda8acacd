import type { Caster, ColliderRecord } from '@anyphys/core/internal';
import { Transform, type Vector } from '@anyphys/core/math';
import { Basis } from './basis.js';

const pose = new Transform();

/**
 * The face of a box that a vehicle's rays come down on. They are parallel, so it is found once, and each ray then meets
 * one plane instead of searching the shape.
 */
export class BoxFace {
  #collider!: ColliderRecord;
  readonly #basis = new Basis();
  /** Its normal, and the box's other two axes. */
  #normal = this.#basis.y;
  #u = this.#basis.z;
  #v = this.#basis.x;
  /** The box's centre, and its half size along those three. */
  #x = 0;
  #y = 0;
  #z = 0;
  #height = 0;
  #halfU = 0;
  #halfV = 0;
  /** How much nearer to the plane a unit of ray gets. */
  #closing = 0;

  /** False for anything but a plain box. */
  load(collider: ColliderRecord, direction: Vector): boolean {
    const { shape, oneWay } = collider.props;
    const { form, child } = shape.pieces[0];
    if (form.type !== 'box' || child >= 0 || shape.hollow || oneWay) return false;
    const { position, rotation } = collider.worldPose(pose);
    this.#basis.set(rotation);
    const { x, y, z } = this.#basis;
    const { halfSize } = form;
    const depth = shape.dimensions === 3 ? halfSize.z : Infinity;
    const a = direction.x * x.x + direction.y * x.y + direction.z * x.z;
    const b = direction.x * y.x + direction.y * y.y + direction.z * y.z;
    const c = direction.x * z.x + direction.y * z.y + direction.z * z.z;
    const isY = Math.abs(b) >= Math.max(Math.abs(a), Math.abs(c));
    const isX = !isY && Math.abs(a) >= Math.abs(c);
    const along = isY ? b : isX ? a : c;
    this.#collider = collider;
    this.#normal = isY ? y : isX ? x : z;
    this.#u = isY ? z : y;
    this.#v = isX ? z : x;
    this.#height = isY ? halfSize.y : isX ? halfSize.x : depth;
    this.#halfU = isY ? depth : halfSize.y;
    this.#halfV = isX ? depth : halfSize.x;
    this.#closing = Math.abs(along);
    this.#x = position.x;
    this.#y = position.y;
    this.#z = position.z;
    if (along > 0) this.#normal.scale(-1);
    return true;
  }

  /** Does what `caster.visit` would. */
  cast(caster: Caster): void {
    const { direction, best, reach, collider: rival } = caster;
    const { position } = caster.start;
    const normal = this.#normal;
    const u = this.#u;
    const v = this.#v;
    const distance =
      ((position.x - this.#x) * normal.x +
        (position.y - this.#y) * normal.y +
        (position.z - this.#z) * normal.z -
        this.#height) /
      this.#closing;
    if (distance > reach || (distance === reach && rival && rival.id < this.#collider.id)) return;
    const x = position.x + direction.x * distance;
    const y = position.y + direction.y * distance;
    const z = position.z + direction.z * distance;
    const alongU = (x - this.#x) * u.x + (y - this.#y) * u.y + (z - this.#z) * u.z;
    const alongV = (x - this.#x) * v.x + (y - this.#y) * v.y + (z - this.#z) * v.z;
    if (!(distance > 0 && Math.abs(alongU) < this.#halfU && Math.abs(alongV) < this.#halfV)) {
      // It may meet another face.
      caster.visit(this.#collider);
      return;
    }
    best.point.x = x;
    best.point.y = y;
    best.point.z = z;
    best.normal.copy(normal);
    best.part.set(0, -1);
    caster.reach = best.distance = distance;
    caster.collider = this.#collider;
  }
}
