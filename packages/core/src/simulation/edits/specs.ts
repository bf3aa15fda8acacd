import type { Transform } from '../../base/math/transform.js';
import type { Vector } from '../../base/math/vector.js';
import type { JointType } from '../../collision/driver/capabilities.js';
import type { BodyProps, ColliderDefaults, ColliderProps, JointProps } from '../../model/props.js';
import type { PhysicsBody, PhysicsCollider, PhysicsJoint } from '../../model/public/handles.js';
import type { BodyRecord, ColliderRecord, JointRecord } from '../../model/records.js';

/** What a handle keeps of its desc. */
export interface Labels {
  readonly name: string | undefined;
  readonly userData?: unknown;
}

/** A `BodyDesc` that was checked. */
export interface BodySpec extends Labels {
  readonly props: BodyProps;
  readonly defaults: ColliderDefaults;
  readonly colliders: readonly ColliderSpec[];
  readonly pose: Transform;
  readonly linear: Vector | undefined;
  readonly angular: Vector | undefined;
  readonly sleeping: boolean;
}

/** A `ColliderDesc` that was checked. */
export interface ColliderSpec extends Labels {
  readonly props: ColliderProps;
}

/** A `JointDesc` that was checked. */
export interface JointSpec extends Labels {
  readonly type: JointType;
  readonly bodyA: BodyRecord | undefined;
  readonly bodyB: BodyRecord;
  readonly props: JointProps;
}

/** Makes the handle that a game holds for each new record. */
export interface HandleFactory {
  body(record: BodyRecord, spec: BodySpec): PhysicsBody;
  collider(record: ColliderRecord, spec: ColliderSpec): PhysicsCollider;
  joint(record: JointRecord, spec: JointSpec): PhysicsJoint;
}
