import type Jolt from 'jolt-physics';
import { type BareBuild, FLOOR_WIDTH, FRICTION, isStatic, LINK_SPACING, TIMESTEP, type World } from './world.js';

export const STILL = 0;
export const MOVING = 1;
const LONGEST_CHAIN = 32;

export async function openJolt(build: BareBuild, capacity: number): Promise<World<Jolt.Body>> {
  const entry: string = build === 'default' ? 'jolt-physics' : 'jolt-physics/wasm-multithread';
  const jolt: typeof Jolt = await (await import(entry)).default();
  const root = createSystem(jolt, capacity);
  const physics = root.GetPhysicsSystem();
  const bodies = physics.GetBodyInterface();
  const upright = new jolt.Quat(0, 0, 0, 1);
  const neighbours = new jolt.GroupFilterTable(LONGEST_CHAIN + 1);
  for (let link = 0; link < LONGEST_CHAIN; link++) neighbours.DisableCollision(link, link + 1);
  let unsorted = 0;

  return {
    add({ x, y, z, kind, round }) {
      const isStill = isStatic(kind);
      const half = kind === 'floor' ? FLOOR_WIDTH / 2 : 0.5;
      const size = new jolt.Vec3(half, 0.5, half);
      const position = new jolt.RVec3(x, y, z);
      const shape = round ? new jolt.SphereShape(0.5) : new jolt.BoxShape(size, 0.05);
      shape.SetDensity(1);
      const motion = isStill ? jolt.EMotionType_Static : jolt.EMotionType_Dynamic;
      const settings = new jolt.BodyCreationSettings(shape, position, upright, motion, isStill ? STILL : MOVING);
      settings.mFriction = FRICTION;
      settings.mLinearDamping = 0;
      settings.mAngularDamping = 0;
      if (kind === 'sleepless') settings.mAllowSleeping = false;
      const body = bodies.CreateBody(settings);
      bodies.AddBody(body.GetID(), kind === 'asleep' ? jolt.EActivation_DontActivate : jolt.EActivation_Activate);
      jolt.destroy(settings);
      jolt.destroy(position);
      jolt.destroy(size);
      unsorted++;
      return body;
    },
    hinge(left, right) {
      const settings = new jolt.HingeConstraintSettings();
      settings.mSpace = jolt.EConstraintSpace_LocalToBodyCOM;
      settings.mPoint1.Set(LINK_SPACING / 2, 0, 0);
      settings.mPoint2.Set(-LINK_SPACING / 2, 0, 0);
      settings.mHingeAxis1.Set(0, 0, 1);
      settings.mHingeAxis2.Set(0, 0, 1);
      physics.AddConstraint(settings.Create(left, right));
      // Only a group filter keeps jointed bodies apart. Each body is the subgroup after the one that it hangs from.
      const [before, after] = [left, right].map((body) => body.GetCollisionGroup());
      const place = left.IsStatic() ? 0 : before.GetSubGroupID();
      for (const [offset, group] of [before, after].entries()) {
        group.SetGroupFilter(neighbours);
        group.SetGroupID(0);
        group.SetSubGroupID(place + offset);
      }
    },
    remove(body) {
      bodies.RemoveBody(body.GetID());
      bodies.DestroyBody(body.GetID());
    },
    step() {
      if (unsorted > 500) physics.OptimizeBroadPhase();
      unsorted = 0;
      root.Step(TIMESTEP, 1);
    },
    readPoses(list, out) {
      let at = 0;
      for (const body of list) {
        const position = body.GetPosition();
        const rotation = body.GetRotation();
        out[at++] = position.GetX();
        out[at++] = position.GetY();
        out[at++] = position.GetZ();
        out[at++] = rotation.GetX();
        out[at++] = rotation.GetY();
        out[at++] = rotation.GetZ();
        out[at++] = rotation.GetW();
      }
    },
    castRay: rayCaster(jolt, root),
  };
}

export function createSystem(jolt: typeof Jolt, capacity: number): Jolt.JoltInterface {
  const pairs = new jolt.ObjectLayerPairFilterTable(2);
  pairs.EnableCollision(STILL, MOVING);
  pairs.EnableCollision(MOVING, MOVING);
  const trees = new jolt.BroadPhaseLayerInterfaceTable(2, 2);
  for (const layer of [STILL, MOVING]) trees.MapObjectToBroadPhaseLayer(layer, new jolt.BroadPhaseLayer(layer));
  const settings = new jolt.JoltSettings();
  const contacts = capacity + 1024;
  settings.mMaxWorkerThreads = 0;
  settings.mMaxBodies = capacity;
  settings.mMaxContactConstraints = contacts;
  settings.mMaxBodyPairs = 2 * contacts;
  settings.mObjectLayerPairFilter = pairs;
  settings.mBroadPhaseLayerInterface = trees;
  settings.mObjectVsBroadPhaseLayerFilter = new jolt.ObjectVsBroadPhaseLayerFilterTable(trees, 2, pairs, 2);
  // The size of a step's scratch memory has no setter, and the default is too small for a large scene.
  jolt.HEAPU32[(jolt.getPointer(settings) >> 2) + 3] = 4e6 + 700 * contacts;
  return new jolt.JoltInterface(settings);
}

function rayCaster(jolt: typeof Jolt, root: Jolt.JoltInterface): World['castRay'] {
  const query = root.GetPhysicsSystem().GetNarrowPhaseQuery();
  const ray = new jolt.RRayCast();
  const { mOrigin: origin, mDirection: direction } = ray;
  const settings = new jolt.RayCastSettings();
  const hits = new jolt.CastRayClosestHitCollisionCollector();
  const trees = new jolt.DefaultBroadPhaseLayerFilter(root.GetObjectVsBroadPhaseLayerFilter(), MOVING);
  const layers = new jolt.DefaultObjectLayerFilter(root.GetObjectLayerPairFilter(), MOVING);
  const anyBody = new jolt.BodyFilter();
  const anyShape = new jolt.ShapeFilter();
  return (rays, at, reach) => {
    origin.Set(rays[at], rays[at + 1], rays[at + 2]);
    direction.Set(rays[at + 3] * reach, rays[at + 4] * reach, rays[at + 5] * reach);
    hits.Reset();
    query.CastRay(ray, settings, hits, trees, layers, anyBody, anyShape);
    return hits.HadHit() ? hits.mHit.mFraction * reach : Infinity;
  };
}
