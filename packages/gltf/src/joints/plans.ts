import type { JointJson, PhysicsBody, Pose } from '@anyphys/core';
import { cross, dot, invertRotation, rotate, square, sub, toArray, X, Y, Z } from '@anyphys/core/math';
import type { Field } from '../base/field.js';
import { ORIGIN, relativeTo } from '../base/transforms.js';
import type { Warn, Warnings } from '../base/warnings.js';
import { type BodyPlan, type BodyPlans, hasPhysics } from '../bodies/plans.js';
import type { NodeTree, SceneNode } from '../nodes/tree.js';
import { isLocked, type MassOf, readJointLimits } from './limits.js';
import { jointsFor } from './types.js';

/** The two bodies of a glTF joint, and its frame on each. */
export interface JointPlan {
  readonly node: SceneNode;
  /** Undefined for the world. */
  readonly bodyA: BodyPlan | undefined;
  readonly bodyB: BodyPlan;
  readonly frameA: Pose;
  readonly frameB: Pose;
}

export function planJoints(tree: NodeTree, plans: BodyPlans, warnings: Warnings): JointPlan[] {
  return tree.scene.flatMap((node) => {
    const joint = node.physics.get('joint');
    if (!joint.exists) return [];
    const other = tree.find(joint.get('connectedNode'));
    const bodyA = plans.containing(node);
    const held = plans.containing(other);
    const isAbsent = !other.inScene && (other.parent !== undefined || hasPhysics(other));
    if (isAbsent || bodyA === held || (!held && bodyA?.node === other)) {
      const reason = isAbsent ? `${other.label} is not in the scene` : 'it does not join two bodies';
      warnings.about(node)(`its joint is left out, as ${reason}`);
      return [];
    }
    // Only A may be the world, and swapping the ends would change what the limits mean.
    const bodyB = held ?? plans.at(other);
    const frameA = relativeTo(bodyA?.node.placement ?? ORIGIN, node.placement);
    return { node, bodyA, bodyB, frameA, frameB: relativeTo(bodyB.node.placement, other.placement) };
  });
}

/** The bodies of a test load. Each one's `id` is its index in the file. */
type LoadedBodies = ReadonlyMap<BodyPlan, PhysicsBody>;

/** One glTF joint may become several. */
export function readJoints(
  jointPlans: readonly JointPlan[],
  list: Field,
  loaded: LoadedBodies,
  warnings: Warnings,
): { node: SceneNode; json: JointJson }[] {
  return jointPlans.flatMap((plan) => {
    const { node } = plan;
    return readJoint(plan, list, loaded, warnings.about(node)).map((json) => ({ node, json }));
  });
}

function readJoint(plan: JointPlan, list: Field, loaded: LoadedBodies, warn: Warn): JointJson[] {
  const { node, frameA, frameB } = plan;
  const joint = node.physics.get('joint');
  const bodyA = plan.bodyA && loaded.get(plan.bodyA);
  const bodyB = loaded.get(plan.bodyB) as PhysicsBody;
  const massOf: MassOf = (type, axis, { linear }) => {
    if (bodyA?.type === 'dynamic' && bodyB.type === 'dynamic') {
      warn('an acceleration drive of its joint is scaled by the masses of its two bodies alone');
    }
    const ease = (body: PhysicsBody | undefined, frame: Pose): number => {
      if (body?.type !== 'dynamic') return 0;
      return 1 / (type === 'linear' ? body.mass : momentAbout(body, frame, axis, linear.every(isLocked)));
    };
    return 1 / (ease(bodyA, frameA) + ease(bodyB, frameB) || 1);
  };
  const limits = readJointLimits(joint.get('joint').lookUp(list), massOf, warn);
  const collideConnected = joint.get('enableCollision').flag() || undefined;
  const shared = { name: node.name, bodyA: bodyA?.id, bodyB: bodyB.id, collideConnected };
  return jointsFor(limits, frameA, frameB, warn).map((kind) => ({ ...shared, ...kind }));
}

/** The moment of inertia about a frame's axis: through the frame if the body is pinned there, or else its centre. */
function momentAbout(body: PhysicsBody, frame: Pose, axis: number, isPinned: boolean): number {
  const { mass, centerOfMass, inertia, inertiaRotation } = body.getMassProperties();
  const direction = rotate(frame.rotation, [X, Y, Z][axis]);
  const shares = toArray(rotate(invertRotation(inertiaRotation), direction)).map((part) => square(part));
  const moments = toArray(inertia);
  if (moments.some((moment, at) => moment === 0 && shares[at] > 1e-9)) return Infinity;
  const lever = cross(direction, sub(centerOfMass, frame.position));
  return dot(moments, shares) + (isPinned ? mass * dot(lever, lever) : 0);
}
