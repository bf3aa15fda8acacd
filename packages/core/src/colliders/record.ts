import type { Bounds } from '../base/math/bounds.js';
import { IDENTITY, Transform } from '../base/math/transform.js';
import type { Vector } from '../base/math/vector.js';
import type { BodyRecord } from '../bodies/record.js';
import { shapeBounds } from '../collision/geometry/index.js';
import type { CookedShape } from '../collision/shapes/cooked.js';
import type { Pair } from '../events/pair-table.js';
import { DEFAULT_FILTER, type Filter } from '../layers/filter.js';
import type { Registered } from '../model/record-table.js';
import { Collider } from './collider.js';
import type { ColliderSpec } from './read-desc.js';
import type { PhysicsCollider } from './types.js';

/** What a collider takes from its body's desc unless it has its own. */
export interface ColliderDefaults {
  readonly friction: number;
  readonly restitution: number;
  readonly density: number;
  readonly sensor: boolean;
  readonly filter: Filter;
}

export interface ColliderProps extends ColliderDefaults {
  readonly shape: CookedShape;
  /** In the body's frame. */
  readonly pose: Transform;
  readonly oneWay: Vector | undefined;
}

export const COLLIDER_DEFAULTS: ColliderDefaults = {
  friction: 0.5,
  restitution: 0,
  density: 1,
  sensor: false,
  filter: DEFAULT_FILTER,
};

export function colliderProps(
  shape: CookedShape,
  pose: Transform,
  { friction, restitution, density, sensor, filter }: ColliderDefaults,
  oneWay: Vector | undefined,
): ColliderProps {
  return { shape, pose, friction, restitution, density, sensor, filter, oneWay };
}

const scratch = new Transform();

export class ColliderRecord implements Registered<ColliderProps, PhysicsCollider> {
  readonly body: BodyRecord;
  readonly id: number;
  readonly slot: number;
  readonly handle: PhysicsCollider;
  props: ColliderProps;
  disposed = false;
  /** Its pairs, by the other collider. */
  contacts: Map<ColliderRecord, Pair> | undefined;
  triggers: Map<ColliderRecord, Pair> | undefined;

  constructor(body: BodyRecord, { props, name, userData }: ColliderSpec) {
    const { state } = body.world.colliders;
    this.body = body;
    this.id = state.nextId++;
    this.slot = state.slots.take();
    this.props = props;
    this.handle = new Collider(this, name, userData);
  }

  /** Whether anything can meet it or find it. */
  isPresent(): boolean {
    const { props, world } = this.body;
    return !this.disposed && props.enabled && props.canCollide && !world.inert;
  }

  isSolid(): boolean {
    return !this.props.sensor && this.isPresent();
  }

  worldPose(out: Transform): Transform {
    this.body.world.motion.getPose(this.body.slot, out);
    return this.props.pose === IDENTITY ? out : out.append(this.props.pose);
  }

  worldBounds(out: Bounds): Bounds {
    return shapeBounds(this.props.shape, this.worldPose(scratch), out);
  }
}
