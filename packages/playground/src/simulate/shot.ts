import { type PhysicsScene, Shapes, type Vec3 } from '@anyphys/core';

/** A ball that the user throws, in the scene's own units. */
export interface Shot {
  readonly position: Vec3;
  readonly velocity: Vec3;
  readonly radius: number;
}

/** A backend with no round shapes gets a box, so that later bodies have the same ids in every pane. */
export function applyShot(scene: PhysicsScene, { position, velocity, radius }: Shot): void {
  const { shapes, features } = scene.backend.capabilities;
  const shape = shapes.includes('sphere') ? Shapes.sphere(radius) : Shapes.box(2 * radius, 2 * radius, 2 * radius);
  scene.createBody({ shape, position, linearVelocity: velocity, ccd: features.includes('ccd') });
}
