import type * as Rapier from '@dimforge/rapier3d-compat';
import { GRAVITY, TIMESTEP } from '../worlds/world.js';
import { type Crowd, HEIGHT, RADIUS, Steering, type Terrain } from './crowd.js';

/** `KinematicCharacterController` on the SIMD build. By default it neither climbs steps nor snaps to the ground. */
export async function openRapierCrowd(terrain: Terrain): Promise<Crowd> {
  const entry: string = '@dimforge/rapier3d-simd-compat';
  const rapier: typeof Rapier = await import(entry);
  await rapier.init();
  const world = new rapier.World({ x: 0, y: GRAVITY, z: 0 });
  world.createCollider(rapier.ColliderDesc.trimesh(terrain.vertices, terrain.indices));
  const controller = world.createCharacterController(0.01);
  const characters = terrain.starts.map(({ x, y, z }) => {
    const body = world.createRigidBody(rapier.RigidBodyDesc.kinematicPositionBased().setTranslation(x, y, z));
    const collider = world.createCollider(rapier.ColliderDesc.capsule(HEIGHT / 2, RADIUS), body);
    return { body, collider, position: { x, y, z }, rising: 0 };
  });
  const steering = new Steering();
  const displacement = { x: 0, y: 0, z: 0 };
  const moved = { x: 0, y: 0, z: 0 };
  world.step();
  return {
    frame() {
      steering.turn(TIMESTEP);
      displacement.x = steering.velocity.x * TIMESTEP;
      displacement.z = steering.velocity.z * TIMESTEP;
      for (const character of characters) {
        const { body, collider, position } = character;
        character.rising += GRAVITY * TIMESTEP;
        displacement.y = character.rising * TIMESTEP;
        controller.computeColliderMovement(collider, displacement);
        controller.computedMovement(moved);
        if (controller.computedGrounded()) character.rising = 0;
        position.x += moved.x;
        position.y += moved.y;
        position.z += moved.z;
        body.setNextKinematicTranslation(position);
      }
      world.step();
    },
    positionOf: (index) => characters[index].position,
  };
}
