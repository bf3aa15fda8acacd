import type { PhysicsScene, Vec3 } from '@anyphys/core';

/** A drag during one step. A body has the same id on every backend, so one drag serves all the panes. */
export interface Drag {
  readonly body: number;
  /** The point that was grabbed, in the body's frame. */
  readonly localAnchor: Vec3;
  readonly target: Vec3;
}

/** In m/s². Enough to carry a body's neighbours along, and too little to force it through a wall. */
const MAX_ACCELERATION = 400;
/** Without joints: the share of the gap that a body closes in a second. */
const CLOSING_RATE = 12;

/** Attaches a target joint for one step and returns a function that removes it, so no snapshot or engine switch sees it. */
export function applyDrag(scene: PhysicsScene, { body: id, localAnchor, target }: Drag): (() => void) | undefined {
  const body = scene.findBody(id);
  if (body?.type !== 'dynamic' || !body.enabled) return undefined;
  const anchor = body.localToWorld(localAnchor);
  if (!scene.backend.capabilities.joints.includes('target')) {
    body.setLinearVelocity((['x', 'y', 'z'] as const).map((axis) => CLOSING_RATE * (target[axis] - anchor[axis])));
    return undefined;
  }
  const maxForce = MAX_ACCELERATION * scene.unitsPerMeter * body.mass;
  const joint = scene.createJoint({ type: 'target', bodyB: body, anchor, maxForce });
  joint.setTarget(target);
  return () => joint.dispose();
}
