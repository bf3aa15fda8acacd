import type { PhysicsScene, Vec3 } from '@anyphys/core';

/** A drag during one step. A body has the same id on every backend, so one pull serves all the panes. */
export interface Pull {
  readonly body: number;
  /** The point that was grabbed, in the body's frame. */
  readonly grip: Vec3;
  readonly target: Vec3;
}

/** In m/s². Enough to carry a body's neighbours along, and too little to force it through a wall. */
const STRONGEST = 400;
/** Without joints: the share of the gap that a body closes in a second. */
const CLOSING_RATE = 12;

/** Takes hold for one step, and returns how to let go. So no snapshot or switch of engine ever meets the joint. */
export function applyPull(scene: PhysicsScene, { body: id, grip, target }: Pull): (() => void) | undefined {
  const body = scene.findBody(id);
  if (body?.type !== 'dynamic' || !body.enabled) return undefined;
  const anchor = body.localToWorld(grip);
  if (!scene.backend.capabilities.joints.includes('target')) {
    body.setLinearVelocity((['x', 'y', 'z'] as const).map((axis) => CLOSING_RATE * (target[axis] - anchor[axis])));
    return undefined;
  }
  const maxForce = STRONGEST * scene.unitsPerMeter * body.mass;
  const joint = scene.createJoint({ type: 'target', bodyB: body, anchor, maxForce });
  joint.setTarget(target);
  return () => joint.dispose();
}
