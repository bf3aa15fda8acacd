import type { PhysicsBody, PhysicsJoint, Vec3 } from '@anyphys/core';

/** A body or a joint that went wrong. */
export interface Culprit {
  /** Such as `"crate" (body 12)`. */
  label: string;
  /** The body's id, or those of the joint's bodies. */
  bodies: number[];
  /** The step in which it happened, counting from 1. */
  step: number;
  /** In the scene's units. */
  position: Vec3;
}

/** Enough to find the cause. A collapse may have thousands. */
const MAX_CULPRITS = 10;

export function bodyCulprit(body: PhysicsBody, step: number, { x, y, z }: Readonly<Vec3>): Culprit {
  return { label: labelOf(body), bodies: [body.id], step, position: { x, y, z } };
}

export function jointCulprit(joint: PhysicsJoint, step: number, { x, y, z }: Readonly<Vec3>): Culprit {
  const { name, type, bodyA, bodyB } = joint;
  const ends = `between ${bodyA ? labelOf(bodyA) : 'the world'} and ${labelOf(bodyB)}`;
  const bodies = bodyA ? [bodyA.id, bodyB.id] : [bodyB.id];
  return { label: `the ${type} joint ${name ? `"${name}" ` : ''}${ends}`, bodies, step, position: { x, y, z } };
}

export function earliest(culprits: Iterable<Culprit>): Culprit[] {
  return [...culprits].sort((a, b) => a.step - b.step).slice(0, MAX_CULPRITS);
}

function labelOf({ name, id }: PhysicsBody): string {
  return name ? `"${name}" (body ${id})` : `body ${id}`;
}
