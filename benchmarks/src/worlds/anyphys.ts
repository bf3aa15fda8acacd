import { type PhysicsAPI, type PhysicsBody, type PhysicsScene, type SceneQueryHit, Shapes } from '@anyphys/core';
import { FLOOR_WIDTH, LINK_SPACING, type World } from './world.js';

export interface SdkWorld extends World<PhysicsBody> {
  readonly scene: PhysicsScene;
}

/** The SDK with its default settings. */
export async function openSdk(backend: PhysicsAPI, dimensions: 2 | 3, capacity: number): Promise<SdkWorld> {
  const scene = await backend.createScene({ dimensions, maxBodies: capacity });
  const ray = { origin: { x: 0, y: 0, z: 0 }, direction: { x: 0, y: 0, z: 0 }, maxDistance: 0 };
  const hit = {} as SceneQueryHit;

  return {
    scene,
    add({ x, y, z, kind, round }) {
      const position = { x, y, z };
      if (kind === 'floor') {
        return scene.createBody({ type: 'static', shape: Shapes.box(FLOOR_WIDTH, 1, FLOOR_WIDTH), position });
      }
      const shape = round ? Shapes.sphere(0.5) : Shapes.box(1, 1, 1);
      if (kind === 'post') return scene.createBody({ type: 'static', shape, position });
      return scene.createBody({ shape, position, canSleep: kind !== 'sleepless', sleeping: kind === 'asleep' });
    },
    hinge(bodyA, bodyB) {
      const { x, y, z } = bodyA.getPosition();
      scene.createJoint({ type: 'hinge', bodyA, bodyB, anchor: [x + LINK_SPACING / 2, y, z], axis: [0, 0, 1] });
    },
    remove: (body) => body.dispose(),
    step: () => scene.step(),
    readPoses: (list, out) => scene.readPoses(list, out),
    castRay(rays, at, reach) {
      ray.origin.x = rays[at];
      ray.origin.y = rays[at + 1];
      ray.origin.z = rays[at + 2];
      ray.direction.x = rays[at + 3];
      ray.direction.y = rays[at + 4];
      ray.direction.z = rays[at + 5];
      ray.maxDistance = reach;
      return scene.queries.castRay(ray, hit)?.distance ?? Infinity;
    },
    flush: () => void scene.native(),
  };
}
