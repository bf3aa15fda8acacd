import { Bounds, type ColliderRecord, Convex, type CookedShape, FIRST_PART } from '@anyphys/core/internal';
import { Quaternion, Transform, Vector } from '@anyphys/core/math';

/** The gap kept around the shape, in metres, so that engines don't take it to be pressing on things. */
const SKIN = 0.01;
/** Sharp edges are rounded by this share of the skin, so that they still slide where no skin fits. */
const ROUNDING = 0.25;

const pose = new Transform();
const corner = new Vector();
const across = new Vector();

/** A character's shape as it stands in the world, measured from its body's position. */
export class Figure {
  /** Casts move it, to a place plus `offset`. */
  readonly convex = new Convex();
  readonly offset = new Vector();
  readonly bounds = new Bounds();
  readonly up = new Vector();
  /** How far it reaches below and above the body's position. */
  below = 0.5;
  above = 0.5;
  /** Half its least width. */
  radius = 0.5;
  skin = 0.5;
  /** The least gap that casts keep, which lets it into a passage of exactly its own size. */
  leastSkin = 0.5;
  /** True for a capsule or a sphere. */
  isRound = false;
  #props: ColliderRecord['props'] | undefined;
  #unitsPerMeter = 0.5;
  readonly #rotation = new Quaternion();
  readonly #localUp = new Vector();

  /** A figure with no size. */
  static point(): Figure {
    const figure = new Figure();
    figure.convex.placePoint(figure.offset);
    figure.bounds.include(figure.offset);
    figure.isRound = true;
    return figure;
  }

  /** Call before each use. It does next to nothing unless something has changed. */
  refresh({ body, props }: ColliderRecord, localUp: Vector): this {
    const { motion, unitsPerMeter } = body.context;
    const now = motion.getRotation(body.slot, pose.rotation);
    const was = this.#rotation;
    const isTurned = now.x !== was.x || now.y !== was.y || now.z !== was.z || now.w !== was.w;
    if (!isTurned && props === this.#props && unitsPerMeter === this.#unitsPerMeter && localUp.equals(this.#localUp))
      return this;
    this.#props = props;
    this.#unitsPerMeter = unitsPerMeter;
    this.#localUp.copy(localUp);
    this.up.copy(localUp).rotate(was.copy(now));
    pose.position.set(0, 0, 0);
    return this.#place(props.shape, pose.append(props.pose));
  }

  /** Becomes what `figure` would be with another shape, whose pose is given from the body's position. */
  reshape(figure: Figure, shape: CookedShape, place: Transform): this {
    this.#props = undefined;
    this.#unitsPerMeter = figure.#unitsPerMeter;
    this.up.copy(figure.up);
    return this.#place(shape, place);
  }

  #place(shape: CookedShape, place: Transform): this {
    const { convex, up } = this;
    const { halfSize } = convex.place(shape, FIRST_PART, place);
    convex.bounds(this.bounds);
    this.offset.copy(convex.position);
    this.isRound = convex.margin > 0;
    this.below = convex.margin - convex.support(up, -1, corner).dot(up);
    this.above = convex.margin + convex.support(up, 1, corner).dot(up);
    this.radius = (this.below + this.above) / 2;
    this.#narrow(convex.axisX);
    this.#narrow(convex.axisY);
    if (!convex.planar) this.#narrow(convex.axisZ);
    this.skin = Math.min(SKIN * this.#unitsPerMeter, this.radius / 10);
    this.leastSkin = this.skin * (convex.core === 'points' ? ROUNDING / 10 : -ROUNDING / 10);
    if (this.isRound || convex.core === 'points') return this;
    convex.margin = ROUNDING * this.skin;
    halfSize.x -= convex.margin;
    halfSize.y -= convex.margin;
    if (!convex.planar) halfSize.z -= convex.margin;
    return this;
  }

  #narrow(axis: Vector): void {
    const { convex } = this;
    convex.support(axis, 1, across).sub(convex.support(axis, -1, corner));
    this.radius = Math.min(this.radius, across.dot(axis) / 2 + convex.margin);
  }
}
