import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import PhysX from 'physx-js-webidl';
import { FLOOR_WIDTH, FRICTION, GRAVITY, isStatic, LINK_SPACING, TIMESTEP, type World } from './world.js';

type Binding = Awaited<ReturnType<typeof PhysX>>;

/** There is one build. */
export async function openPhysx(): Promise<World<PhysX.PxRigidActor>> {
  const px = await load();
  const version = px.PHYSICS_VERSION;
  const foundation = px.CreateFoundation(version, new px.PxDefaultAllocator(), new px.PxDefaultErrorCallback());
  const scale = new px.PxTolerancesScale();
  const physics = px.CreatePhysics(version, foundation, scale);
  const desc = new px.PxSceneDesc(scale);
  desc.gravity = new px.PxVec3(0, GRAVITY, 0);
  desc.cpuDispatcher = px.DefaultCpuDispatcherCreate(0);
  desc.filterShader = px.DefaultFilterShader();
  const scene = physics.createScene(desc);
  const material = physics.createMaterial(FRICTION, FRICTION, 0);
  const flags = new px.PxShapeFlags(px.PxShapeFlagEnum.eSCENE_QUERY_SHAPE | px.PxShapeFlagEnum.eSIMULATION_SHAPE);
  const filter = new px.PxFilterData(1, 1, 0, 0);
  const position = new px.PxVec3(0, 0, 0);
  const pose = new px.PxTransform(px.PxIDENTITYEnum.PxIdentity);
  // The declarations call its functions static, but they are on the prototype.
  const masses = px.PxRigidBodyExt.prototype as typeof PhysX.PxRigidBodyExt;
  // A hinge turns about its frames' X.
  const toZ = new px.PxQuat(0, -Math.SQRT1_2, 0, Math.SQRT1_2);
  const hingeFrames = [1, -1].map((side) => new px.PxTransform(new px.PxVec3((side * LINK_SPACING) / 2, 0, 0), toZ));

  return {
    add({ x, y, z, kind, round }) {
      const half = kind === 'floor' ? FLOOR_WIDTH / 2 : 0.5;
      position.x = x;
      position.y = y;
      position.z = z;
      pose.p = position;
      const geometry = round ? new px.PxSphereGeometry(0.5) : new px.PxBoxGeometry(half, 0.5, half);
      const shape = physics.createShape(geometry, material, true, flags);
      shape.setSimulationFilterData(filter);
      const body = isStatic(kind) ? undefined : physics.createRigidDynamic(pose);
      const actor = body ?? physics.createRigidStatic(pose);
      actor.attachShape(shape);
      if (body) {
        masses.updateMassAndInertia(body, 1);
        body.setAngularDamping(0);
        if (kind === 'sleepless') body.setSleepThreshold(0);
        if (kind === 'asleep') body.setWakeCounter(0);
      }
      scene.addActor(actor);
      shape.release();
      px.destroy(geometry);
      return actor;
    },
    hinge(left, right) {
      px.RevoluteJointCreate(physics, left, hingeFrames[0], right, hingeFrames[1]);
    },
    remove(actor) {
      scene.removeActor(actor);
      actor.release();
    },
    step() {
      scene.simulate(TIMESTEP);
      scene.fetchResults(true);
    },
    readPoses(list, out) {
      let at = 0;
      for (const actor of list) {
        const { p, q } = actor.getGlobalPose();
        out[at++] = p.x;
        out[at++] = p.y;
        out[at++] = p.z;
        out[at++] = q.x;
        out[at++] = q.y;
        out[at++] = q.z;
        out[at++] = q.w;
      }
    },
    castRay: rayCaster(px, scene),
  };
}

/** The loader refuses to run in Node, and checks before its first `await`. */
function load(): Promise<Binding> {
  const wasmBinary = readFileSync(createRequire(import.meta.url).resolve('physx-js-webidl/physx-js-webidl.wasm'));
  const { process } = globalThis;
  Object.assign(globalThis, { process: undefined, window: {} });
  try {
    return PhysX({ wasmBinary });
  } finally {
    Object.assign(globalThis, { process });
    Reflect.deleteProperty(globalThis, 'window');
  }
}

function rayCaster(px: Binding, scene: PhysX.PxScene): World['castRay'] {
  const origin = new px.PxVec3(0, 0, 0);
  const direction = new px.PxVec3(0, 0, 0);
  const hits = new px.PxRaycastBuffer10();
  // With no room for other hits PhysX looks only for the nearest, which is its quickest search. There is no setter.
  px.HEAPU32[((hits as unknown as { ptr: number }).ptr + 64) >> 2] = 0;
  const nearest = hits.block;
  return (rays, at, reach) => {
    origin.x = rays[at];
    origin.y = rays[at + 1];
    origin.z = rays[at + 2];
    direction.x = rays[at + 3];
    direction.y = rays[at + 4];
    direction.z = rays[at + 5];
    return scene.raycast(origin, direction, reach, hits) ? nearest.distance : Infinity;
  };
}
