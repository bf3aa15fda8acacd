import { invalid } from '../../base/checks/values.js';
import type { Vec3 } from '../../base/math/types.js';
import type { ContactEvent, PairEvent, PhysicsBody, PhysicsCollider } from '../../model/public/handles.js';
import type { Pair, Touch } from './pair-table.js';

export class ColliderPairEvent implements PairEvent {
  declare readonly type: PairEvent['type'];
  declare readonly bodyA: PhysicsBody;
  declare readonly bodyB: PhysicsBody;
  declare readonly colliderA: PhysicsCollider;
  declare readonly colliderB: PhysicsCollider;

  /** With `swapped`, side A is the pair's newer collider. */
  constructor(type: PairEvent['type'], { older, newer }: Pair, swapped: boolean) {
    this.type = type;
    this.colliderA = (swapped ? newer : older).handle;
    this.colliderB = (swapped ? older : newer).handle;
    this.bodyA = this.colliderA.body;
    this.bodyB = this.colliderB.body;
  }

  involves(body: PhysicsBody): boolean {
    return body === this.bodyA || body === this.bodyB;
  }

  other(body: PhysicsBody): PhysicsBody {
    if (!this.involves(body)) invalid('body', 'is not in this event: ask involves(body) first');
    return body === this.bodyA ? this.bodyB : this.bodyA;
  }
}

export class ContactPairEvent extends ColliderPairEvent implements ContactEvent {
  declare readonly point: Readonly<Vec3>;
  declare readonly normal: Readonly<Vec3>;
  declare readonly approachSpeed: number;
  declare readonly impulse: number;
  declare readonly triangle: number;
  declare readonly child: number;
  declare readonly childA: number;
  declare readonly childB: number;

  constructor(type: PairEvent['type'], pair: Pair, swapped: boolean, touch: Touch = pair) {
    super(type, pair, swapped);
    const { x, y, z } = touch.normal;
    this.point = touch.point.toPlain();
    this.normal = swapped ? { x: 0 - x, y: 0 - y, z: 0 - z } : touch.normal.toPlain();
    this.approachSpeed = touch.approachSpeed;
    this.impulse = type === 'exit' ? 0 : touch.impulse;
    this.triangle = touch.triangle;
    this.childA = swapped ? touch.newerChild : touch.olderChild;
    this.childB = swapped ? touch.olderChild : touch.newerChild;
    const isLevelA = this.childA >= 0 && (swapped ? pair.newer : pair.older).body.props.type !== 'dynamic';
    this.child = isLevelA || this.childB < 0 ? this.childA : this.childB;
  }
}
