import { refilterBody } from '../bodies/edits.js';
import type { World } from '../scene/world.js';
import type { JointSpec } from './read-desc.js';
import { type JointProps, JointRecord } from './record.js';

export function createJoint(world: World, spec: JointSpec, userData: unknown): JointRecord {
  const joint = new JointRecord(world, spec, userData);
  world.joints.add(joint);
  for (const body of joint.bodies) world.bodies.set(body, { ...body.props, joints: [...body.props.joints, joint] });
  world.jointLoads.add(joint);
  world.attempt(
    () => {
      if (joint.bodyB.id < world.sleep.spareFrom) joint.wakeBodies();
      world.link.syncJoint(joint);
      if (!spec.props.collideConnected) pairRuleChanged(joint);
    },
    () => disposeJoint(joint),
  );
  return joint;
}

export function changeJoint(joint: JointRecord, change: Partial<JointProps>): void {
  const { world } = joint;
  joint.wakeBodies();
  world.commit(world.joints, joint, { ...joint.props, ...change }, () => world.link.syncJoint(joint));
  if (change.collideConnected !== undefined) pairRuleChanged(joint);
}

export function disposeJoint(joint: JointRecord): void {
  const { world } = joint;
  joint.wakeBodies();
  world.link.joints.remove(joint);
  world.jointLoads.forget(joint);
  world.joints.remove(joint);
  for (const body of joint.bodies) {
    world.bodies.set(body, { ...body.props, joints: body.props.joints.filter((other) => other !== joint) });
  }
  if (!joint.props.collideConnected) pairRuleChanged(joint);
}

/** Every pair between the two bodies includes a collider of each, so it is enough to look at one that can move. */
function pairRuleChanged({ bodyA, bodyB, world }: JointRecord): void {
  if (!bodyA) return;
  const body = bodyB.props.type === 'dynamic' || bodyA.props.type !== 'dynamic' ? bodyB : bodyA;
  if (body.props.type === 'dynamic') refilterBody(body);
  for (const collider of body.props.colliders) world.triggers.doubt(collider);
  world.link.keepAsleep(bodyA);
  world.link.keepAsleep(bodyB);
}
