import type * as Rapier from '@dimforge/rapier3d-compat';
import { type BareBuild, FLOOR_WIDTH, GRAVITY, isStatic, LINK_SPACING, type World } from './world.js';

export async function openRapier(build: BareBuild): Promise<World<Rapier.RigidBody>> {
  const entry: string = build === 'default' ? '@dimforge/rapier3d-compat' : '@dimforge/rapier3d-simd-compat';
  const rapier: typeof Rapier = await import(entry);
  await rapier.init();
  let world = new rapier.World({ x: 0, y: GRAVITY, z: 0 });
  const ray = new rapier.Ray({ x: 0, y: 0, z: 0 }, { x: 0, y: 0, z: 0 });

  return {
    add({ x, y, z, kind, round }) {
      const half = kind === 'floor' ? FLOOR_WIDTH / 2 : 0.5;
      const desc = isStatic(kind) ? rapier.RigidBodyDesc.fixed() : rapier.RigidBodyDesc.dynamic();
      desc
        .setTranslation(x, y, z)
        .setCanSleep(kind !== 'sleepless')
        .setSleeping(kind === 'asleep');
      const body = world.createRigidBody(desc);
      world.createCollider(round ? rapier.ColliderDesc.ball(0.5) : rapier.ColliderDesc.cuboid(half, 0.5, half), body);
      return body;
    },
    hinge(left, right) {
      const [inLeft, inRight] = [1, -1].map((side) => ({ x: (side * LINK_SPACING) / 2, y: 0, z: 0 }));
      const desc = rapier.JointData.revolute(inLeft, inRight, { x: 0, y: 0, z: 1 });
      world.createImpulseJoint(desc, left, right, true).setContactsEnabled(false);
    },
    remove: (body) => world.removeRigidBody(body),
    step: () => (build === 'default' ? world.step() : stepPipeline(world)),
    readPoses(list, out) {
      let at = 0;
      for (const body of list) {
        const position = body.translation();
        const rotation = body.rotation();
        out[at++] = position.x;
        out[at++] = position.y;
        out[at++] = position.z;
        out[at++] = rotation.x;
        out[at++] = rotation.y;
        out[at++] = rotation.z;
        out[at++] = rotation.w;
      }
    },
    castRay(rays, at, reach) {
      ray.origin.x = rays[at];
      ray.origin.y = rays[at + 1];
      ray.origin.z = rays[at + 2];
      ray.dir.x = rays[at + 3];
      ray.dir.y = rays[at + 4];
      ray.dir.z = rays[at + 5];
      return world.castRay(ray, reach, true)?.timeOfImpact ?? Infinity;
    },
    saveAndRestore() {
      const bytes = world.takeSnapshot();
      world.free();
      world = rapier.World.restoreSnapshot(bytes);
    },
  };
}

/** `World.step` without its scan of every body and collider in JavaScript. */
function stepPipeline(world: Rapier.World): void {
  world.physicsPipeline.step(
    world.gravity,
    world.integrationParameters,
    world.islands,
    world.broadPhase,
    world.narrowPhase,
    world.bodies,
    world.colliders,
    world.softBodies,
    world.impulseJoints,
    world.multibodyJoints,
    world.ccdSolver,
  );
}
