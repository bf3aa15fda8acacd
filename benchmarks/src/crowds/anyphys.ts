import { createCharacter } from '@anyphys/character';
import { type PhysicsAPI, Shapes } from '@anyphys/core';
import { GRAVITY, TIMESTEP } from '../worlds/world.js';
import { type Crowd, HEIGHT, RADIUS, Steering, type Terrain } from './crowd.js';

export async function openSdkCrowd(backend: PhysicsAPI, terrain: Terrain, call: 'walk' | 'move'): Promise<Crowd> {
  const scene = await backend.createScene();
  scene.createBody({ type: 'static', shape: Shapes.triangleMesh(terrain.vertices, terrain.indices) });
  const characters = terrain.starts.map((position) =>
    createCharacter(scene, { radius: RADIUS, height: HEIGHT, position }),
  );
  const steering = new Steering();
  const displacement = { x: 0, y: 10 * GRAVITY * TIMESTEP * TIMESTEP, z: 0 };
  const moved = { x: 0, y: 0, z: 0 };
  return {
    frame() {
      steering.turn(TIMESTEP);
      displacement.x = steering.velocity.x * TIMESTEP;
      displacement.z = steering.velocity.z * TIMESTEP;
      for (let i = 0; i < characters.length; i++) {
        if (call === 'walk') characters[i].walk(steering.velocity);
        else characters[i].move(displacement, undefined, moved);
      }
      scene.step();
    },
    positionOf: (index) => characters[index].body.getPosition(),
  };
}
