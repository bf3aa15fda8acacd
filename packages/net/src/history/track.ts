import type { PhysicsCollider } from '@anyphys/core';
import { Transform } from '@anyphys/core/driver';
import {
  type BodyRecord,
  type Bounds,
  type ColliderRecord,
  IDENTITY,
  radiusOf,
  shapeBounds,
} from '@anyphys/core/internal';

const POSE_SIZE = 7;
const scratch = new Transform();
/** Where the body that is being sought was. Each past collider copies it. */
const sought = new Transform();

/** Stands in for a collider in a query, with the properties that it had for some steps. */
class PastCollider implements ColliderRecord {
  readonly body: BodyRecord;
  readonly id: number;
  readonly slot: number;
  readonly handle: PhysicsCollider;
  readonly props: ColliderRecord['props'];
  readonly wasPresent: boolean;
  readonly #live: ColliderRecord;
  #pose: Transform | undefined;

  constructor(live: ColliderRecord) {
    this.#live = live;
    this.body = live.body;
    this.id = live.id;
    this.slot = live.slot;
    this.handle = live.handle;
    this.props = live.props;
    this.wasPresent = live.isPresent();
  }

  get disposed(): boolean {
    return this.#live.disposed;
  }

  equals(live: ColliderRecord): boolean {
    return live === this.#live && live.props === this.props && live.isPresent() === this.wasPresent;
  }

  place(bodyPose: Transform): void {
    this.#pose ??= new Transform();
    this.#pose.copy(bodyPose);
    if (this.props.pose !== IDENTITY) this.#pose.append(this.props.pose);
  }

  isPresent(): boolean {
    return this.wasPresent && !this.disposed;
  }

  isSolid(): boolean {
    return !this.props.sensor && this.isPresent();
  }

  shapeFor(): ColliderRecord['props']['shape'] {
    return this.props.shape;
  }

  worldPose(out: Transform): Transform {
    return out.copy(this.#pose as Transform);
  }

  worldBounds(out: Bounds): Bounds {
    return shapeBounds(this.props.shape, this.#pose as Transform, out);
  }
}

/** A body's colliders at one step. Steps share it until one of them changes. */
export interface Form {
  readonly colliders: readonly PastCollider[];
  /** No point of them is further from the body's position. */
  readonly radius: number;
}

const ABSENT: Form = { colliders: [], radius: 0 };

/** One body's past. It holds a single entry until the body changes, and then a ring of them until it has long been still. */
export class Track {
  readonly body: BodyRecord;
  /** The latest step whose entry may differ from the one before. */
  changedAt = 0;
  /** An entry is at its step modulo the length. */
  #forms: Form[] = [ABSENT];
  #poses = new Float64Array(POSE_SIZE);

  constructor(body: BodyRecord) {
    this.body = body;
    body.context.motion.getPose(body.slot, scratch).store(this.#poses, 0);
  }

  get isChanging(): boolean {
    return this.#forms.length > 1;
  }

  /** Makes every entry a copy of the first. */
  resize(length: number): void {
    const poses = this.#poses;
    this.#forms = new Array(length).fill(this.#forms[0]);
    this.#poses = new Float64Array(length * POSE_SIZE).map((_, at) => poses[at % POSE_SIZE]);
  }

  record(step: number): void {
    const { body } = this;
    const forms = this.#forms;
    const entry = step % forms.length;
    const before = (entry || forms.length) - 1;
    if (body.disposed) this.#poses.copyWithin(entry * POSE_SIZE, before * POSE_SIZE, (before + 1) * POSE_SIZE);
    else body.context.motion.getPose(body.slot, scratch).store(this.#poses, entry * POSE_SIZE);
    forms[entry] = body.disposed ? ABSENT : formOf(body, forms[before]);
  }

  formAt({ step }: Moment): Form {
    return this.#forms[step % this.#forms.length];
  }

  positionAt({ step, fraction }: Moment, out: Transform['position']): Transform['position'] {
    out.load(this.#poses, this.#offset(step));
    if (fraction === 0) return out;
    return out.addScaled(scratch.position.load(this.#poses, this.#offset(step + 1)).sub(out), fraction);
  }

  /** Its colliders, placed where they were. They stay so until the next call. */
  seek(moment: Moment): readonly ColliderRecord[] {
    const { step, fraction } = moment;
    const { colliders } = this.formAt(moment);
    this.positionAt(moment, sought.position);
    sought.rotation.load(this.#poses, this.#offset(step) + 3);
    if (fraction > 0) sought.rotation.slerp(scratch.rotation.load(this.#poses, this.#offset(step + 1) + 3), fraction);
    for (let i = 0; i < colliders.length; i++) colliders[i].place(sought);
    return colliders;
  }

  #offset(step: number): number {
    return (step % this.#forms.length) * POSE_SIZE;
  }
}

/** A whole step, and how far on from it to the next. */
export interface Moment {
  readonly step: number;
  readonly fraction: number;
}

function formOf(body: BodyRecord, last: Form): Form {
  const { colliders } = body;
  let isSame = colliders.length === last.colliders.length;
  for (let i = 0; isSame && i < colliders.length; i++) isSame = last.colliders[i].equals(colliders[i]);
  if (isSame) return last;
  return { colliders: colliders.map((collider) => new PastCollider(collider)), radius: radiusOf(body) };
}
