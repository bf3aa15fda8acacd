import type { Quaternion } from '../base/math/quaternion.js';
import type { Vector } from '../base/math/vector.js';
import type { ColliderDefaults, ColliderRecord } from '../colliders/record.js';
import type { Listeners } from '../events/listeners.js';
import type { JointRecord } from '../joints/record.js';
import type { Registered } from '../model/record-table.js';
import type { World } from '../scene/world.js';
import { Body } from './body.js';
import { type MassProperties, massOf } from './mass.js';
import type { BodyType, PhysicsBody } from './types.js';

/** All of a body that a step does not change. */
export interface BodyProps {
  readonly type: BodyType;
  /** These four are overrides. */
  readonly mass: number | undefined;
  readonly centerOfMass: Vector | undefined;
  readonly inertia: Vector | undefined;
  readonly inertiaRotation: Quaternion | undefined;
  readonly gravityScale: number;
  readonly linearDamping: number;
  readonly angularDamping: number;
  readonly lockedAxes: number;
  readonly ccd: boolean;
  readonly canSleep: boolean;
  readonly enabled: boolean;
  readonly canCollide: boolean;
  readonly reportContacts: boolean;
  readonly colliders: readonly ColliderRecord[];
  readonly joints: readonly JointRecord[];
  /** The bodies that `setPairCollides` parted it from. */
  readonly ignored: readonly BodyRecord[];
}

export const NONE: readonly never[] = [];

export class BodyRecord implements Registered<BodyProps, PhysicsBody> {
  readonly world: World;
  readonly id: number;
  readonly slot: number;
  readonly defaults: ColliderDefaults;
  readonly handle: PhysicsBody;
  props: BodyProps;
  disposed = false;
  listeners: Listeners | undefined;
  #mass: MassProperties | undefined;

  constructor(world: World, props: BodyProps, defaults: ColliderDefaults, name: string | undefined, userData: unknown) {
    this.world = world;
    this.id = world.bodies.state.nextId++;
    this.slot = world.bodies.state.slots.take();
    this.props = props;
    this.defaults = defaults;
    this.handle = new Body(this, name, userData);
  }

  /** Computed when first needed, so a static level made of many colliders never pays for it. */
  get mass(): MassProperties {
    this.#mass ??= massOf(this);
    return this.#mass;
  }

  forgetMass(): void {
    this.#mass = undefined;
  }
}
