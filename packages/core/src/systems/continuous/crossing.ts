import { Bounds } from '../../base/math/bounds.js';
import { Transform } from '../../base/math/transform.js';
import { Vector } from '../../base/math/vector.js';
import { CastHit, castShape, type Inset, insetsOf, shapeBounds } from '../../collision/geometry/index.js';
import type { Model } from '../../model/model.js';
import { shouldContact } from '../../model/pair-rule.js';
import type { BodyRecord, ColliderRecord } from '../../model/records.js';
import type { ColliderIndex } from '../../services/broad-phase/collider-index.js';

/** In metres: how deep a body is left in what it met, so that the engine sees the contact even with rounded corners. */
const MAX_SINK = 0.02;

const before = new Transform();
const after = new Transform();
const pose = new Transform();
const obstacle = new Transform();
const start = new Vector();
const end = new Vector();
const origin = new Vector();
const direction = new Vector();
const bounds = new Bounds();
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
  /** The rest of the way. */
  readonly rest = new Vector();
  /** How far along the normal the body must move, from where it went too deep, to just touch. */
  lift = Infinity;
  /** Whether it touched from the start, so that the engine has already failed to stop it. */
  wasTouching = false;
  readonly #model: Model;
  readonly #level: ColliderIndex;
  readonly #getStart: (body: BodyRecord, out: Transform) => Transform;

  constructor(model: Model, level: ColliderIndex, getStart: (body: BodyRecord, out: Transform) => Transform) {
    this.#model = model;
    this.#level = level;
    this.#getStart = getStart;
  }

  /** `lead` is the furthest that any part of a kinematic body has moved meanwhile. */
  find(body: BodyRecord, lead: number): boolean {
    const level = this.#level;
    this.share = Infinity;
    for (const collider of body.colliders) {
      if (!collider.isSolid()) continue;
      this.#getStart(body, before).append(collider.props.pose);
      collider.worldPose(after);
      for (const inset of insetsOf(collider.props.shape)) {
        before.toWorld(start.copy(inset.center));
        after.toWorld(end.copy(inset.center));
        const { min, max } = shapeBounds(inset.shape, after, bounds);
        direction.copy(start).sub(end);
        bounds.include(origin.copy(min).add(direction)).include(origin.copy(max).add(direction));
        const count = level.query(lead ? bounds.grow(lead) : bounds);
        for (let i = 0; i < count; i++) {
          if (shouldContact(this.#model, collider, level.found[i])) this.#sweep(collider, inset, level.found[i]);
        }
      }
    }
    return this.share < Infinity;
  }

  #sweep(collider: ColliderRecord, inset: Inset, other: ColliderRecord): void {
    const { shape } = other.props;
    this.#getStart(other.body, pose).append(other.props.pose).toLocal(origin.copy(start));
    other.worldPose(obstacle).toWorld(origin);
    const length = direction.copy(end).sub(origin).length();
    if (length < 1e-3 * inset.depth) return;
    pose.copy(after).position.sub(direction);
    direction.normalize();
    if (!castShape(inset.shape, pose, direction, length, shape, obstacle, hit, true)) return;
    // A body that was made deep inside, or was crushed or turned there, may still not take its centre through.
    const isDeep = hit.startedInside;
    if (isDeep && (!castShape(inset.point, pose, direction, length, shape, obstacle, hit, true) || hit.startedInside))
      return;
    const share = hit.distance / length;
    // The tree finds colliders in no fixed order.
    if (share > this.share || (share === this.share && other.id > this.obstacle.id)) return;
    this.collider = collider;
    this.obstacle = other;
    this.share = share;
    this.point.copy(hit.point);
    this.normal.copy(hit.normal);
    this.rest.copy(direction).scale(length - hit.distance);
    const sink = Math.min(inset.inradius / 10, MAX_SINK * this.#model.unitsPerMeter);
    this.lift = (isDeep ? inset.inradius : inset.depth) - sink;
    this.wasTouching = isDeep || -hit.distance * hit.normal.dot(direction) < inset.depth;
  }
}
