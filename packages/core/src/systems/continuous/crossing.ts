import { Bounds } from '../../base/math/bounds.js';
import { Transform } from '../../base/math/transform.js';
import { Vector } from '../../base/math/vector.js';
import { relativePose } from '../../collision/geometry/frames.js';
import { CastHit, castShape, type Inset, insetsOf, isWithin, shapeBounds } from '../../collision/geometry/index.js';
import type { Model } from '../../model/model.js';
import { shouldContact } from '../../model/pair-rule.js';
import type { BodyRecord, ColliderRecord } from '../../model/records.js';
import type { ColliderIndex } from '../../services/broad-phase/collider-index.js';

/** In metres: how deep a body is left in what it met, so that the engine sees the contact even with rounded corners. */
const MAX_SINK = 0.02;
const MAX_STAGES = 16;

const before = new Transform();
const after = new Transform();
const pose = new Transform();
const obstacle = new Transform();
const start = new Transform();
const relative = new Transform();
/** The body's centre of mass in the collider's frame, and from there to a piece's centre. */
const pivot = new Vector();
const arm = new Vector();
const from = new Vector();
const travel = new Vector();
const center = new Vector();
const direction = new Vector();
const bounds = new Bounds();
const earlier = new Bounds();
const hit = new CastHit();

/** Finds where a dynamic body first went too deep into a static or kinematic collider, on its way to where it is now. */
export class Crossing {
  collider!: ColliderRecord;
  obstacle!: ColliderRecord;
  /** How much of the way was behind it, from 0 to 1. */
  share = Infinity;
  /** These are as if the obstacle had always been where it is now. The normal points out of it. */
  readonly point = new Vector();
  readonly normal = new Vector();
  /** Of the body, just touching. */
  readonly pose = new Transform();
  /** The rest of the way. */
  readonly rest = new Vector();
  /** How far that is along the normal from where it went too deep. */
  lift = Infinity;
  /** Whether it touched from the start, so that the engine has already failed to stop it. */
  wasTouching = false;
  /** Whether the engine has already spun it about that point, and its centre came on regardless. */
  isCentral = false;
  readonly #model: Model;
  readonly #level: ColliderIndex;
  readonly #getStart: (body: BodyRecord, out: Transform) => Transform;

  constructor(model: Model, level: ColliderIndex, getStart: (body: BodyRecord, out: Transform) => Transform) {
    this.#model = model;
    this.#level = level;
    this.#getStart = getStart;
  }

  /**
   * `lead` is the furthest that any part of a kinematic body has moved meanwhile. `turns` is false once the body has been
   * put back, since it was lifted clear as it turned.
   */
  find(body: BodyRecord, lead: number, turns: boolean): boolean {
    const level = this.#level;
    this.share = Infinity;
    for (const collider of body.colliders) {
      if (!collider.isSolid()) continue;
      this.#getStart(body, before).append(collider.props.pose);
      collider.worldPose(after);
      collider.props.pose.toLocal(pivot.copy(body.mass.center));
      for (const inset of insetsOf(collider.props.shape)) {
        shapeBounds(inset.shape, after, bounds).merge(shapeBounds(inset.shape, before, earlier));
        // A turning piece bulges out between the two.
        const bulge =
          (inset.span + arm.copy(inset.center).sub(pivot).length()) *
          (1 - Math.abs(before.rotation.dot(after.rotation)));
        const count = level.query(bounds.grow(lead + bulge));
        for (let i = 0; i < count; i++) {
          if (shouldContact(this.#model, collider, level.found[i])) this.#sweep(collider, inset, level.found[i], turns);
        }
      }
    }
    return this.share < Infinity;
  }

  #sweep(collider: ColliderRecord, inset: Inset, other: ColliderRecord, turns: boolean): void {
    const shape = other.shapeFor(collider);
    relativePose(before, this.#getStart(other.body, pose).append(other.props.pose), relative);
    start.copy(other.worldPose(obstacle)).append(relative).toWorld(from.copy(pivot));
    after.toWorld(travel.copy(pivot)).sub(from);
    const cosine = start.rotation.dot(after.rotation);
    const swing = 2 * (inset.span + arm.length()) * Math.sqrt(Math.abs(1 - cosine * cosine));
    if (travel.length() + swing < 1e-3 * inset.depth) return;
    // It turns and slides by turns, and each turn is too small to take it right through anything.
    const stages = (turns && Math.min(Math.ceil(swing / (2 * inset.depth)), MAX_STAGES)) || 1;
    let stage = 0;
    let length = 0;
    start.toWorld(center.copy(inset.center));
    do {
      if (stage++ === stages) return;
      center.addScaled(direction, length);
      pose.rotation.copy(start.rotation).slerp(after.rotation, stage / stages);
      pose.position.copy(inset.center).rotate(pose.rotation).scale(-1).add(center);
      length = direction
        .copy(arm)
        .rotate(pose.rotation)
        .add(from)
        .addScaled(travel, stage / stages)
        .sub(center)
        .length();
      if (direction.normalize().isZero()) direction.y = -1;
    } while (!castShape(inset.shape, pose, direction, length, shape, obstacle, hit, true));
    const turnedIn = turns && hit.startedInside && (stage > 1 || !isWithin(inset.shape, start, shape, obstacle, 0));
    // A body that was made deep inside may still not take its centre through.
    const isDeep = hit.startedInside && !turnedIn;
    if (isDeep) {
      length = after.toWorld(direction.copy(inset.center)).sub(center).length();
      if (!castShape(inset.point, pose, direction.normalize(), length, shape, obstacle, hit, true) || hit.startedInside)
        return;
    }
    const share = (stage - 1 + (length && hit.distance / length)) / stages;
    // The tree finds colliders in no fixed order.
    if (share > this.share || (share === this.share && other.id > this.obstacle.id)) return;
    this.collider = collider;
    this.obstacle = other;
    this.share = share;
    this.point.copy(hit.point);
    this.normal.copy(hit.normal);
    after.toWorld(this.rest.copy(inset.center)).sub(center).addScaled(direction, -hit.distance);
    const sink = Math.min(inset.inradius / 10, MAX_SINK * this.#model.unitsPerMeter);
    this.lift = (isDeep ? inset.inradius : inset.depth) + hit.depth - sink;
    pose.position.addScaled(direction, hit.distance).addScaled(hit.normal, this.lift);
    this.pose.copy(pose).append(relative.copy(collider.props.pose).invert());
    this.wasTouching = stage === 1 && (isDeep || -hit.distance * hit.normal.dot(direction) < inset.depth);
    this.isCentral = this.wasTouching && !turnedIn;
  }
}
