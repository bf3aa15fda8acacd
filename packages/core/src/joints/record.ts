import type { Transform } from '../base/math/transform.js';
import type { BodyRecord } from '../bodies/record.js';
import type { AxisDef } from '../collision/driver/defs.js';
import type { Registered } from '../model/record-table.js';
import type { World } from '../scene/world.js';
import { Joint } from './joint.js';
import type { JointSpec } from './read-desc.js';
import type { JointType, PhysicsJoint } from './types.js';

/** In game units. Each type reads the fields that it has. */
export interface JointProps {
  /** In the world when there is no body A. A target joint's is its target. */
  readonly frameA: Transform;
  readonly frameB: Transform;
  /** Six for a sixDof joint. One for a hinge, a slider, a ball's twist or a distance. */
  readonly axes: readonly AxisDef[];
  readonly swing: number;
  /** A spring's rest length, or a distance joint's length at the start. */
  readonly length: number;
  readonly stiffness: number;
  readonly damping: number;
  readonly frequency: number;
  readonly dampingRatio: number;
  readonly maxForce: number;
  readonly collideConnected: boolean;
  readonly breakForce: number;
  readonly breakTorque: number;
}

export class JointRecord implements Registered<JointProps, PhysicsJoint> {
  readonly world: World;
  readonly id: number;
  readonly slot: number;
  readonly type: JointType;
  readonly bodyA: BodyRecord | undefined;
  readonly bodyB: BodyRecord;
  readonly handle: PhysicsJoint;
  props: JointProps;
  disposed = false;

  constructor(world: World, { type, bodyA, bodyB, props, name }: JointSpec, userData: unknown) {
    this.world = world;
    this.id = world.joints.state.nextId++;
    this.slot = world.joints.state.slots.take();
    this.type = type;
    this.bodyA = bodyA;
    this.bodyB = bodyB;
    this.props = props;
    this.handle = new Joint(this, name, userData);
  }

  get bodies(): BodyRecord[] {
    return this.bodyA ? [this.bodyA, this.bodyB] : [this.bodyB];
  }

  wakeBodies(): void {
    if (this.bodyA) this.world.sleep.wake(this.bodyA);
    this.world.sleep.wake(this.bodyB);
  }

  worldFrameA(out: Transform): Transform {
    const { bodyA, props } = this;
    if (!bodyA || this.type === 'target') return out.copy(props.frameA);
    return this.world.motion.getPose(bodyA.slot, out).append(props.frameA);
  }

  worldFrameB(out: Transform): Transform {
    return this.world.motion.getPose(this.bodyB.slot, out).append(this.props.frameB);
  }
}
