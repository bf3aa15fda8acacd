import type Jolt from 'jolt-physics';
import { createSystem, MOVING, STILL } from '../worlds/jolt.js';
import { GRAVITY, TIMESTEP } from '../worlds/world.js';
import { type Crowd, HEIGHT, RADIUS, Steering, type Terrain } from './crowd.js';

/** `CharacterVirtual`, which has no body. `ExtendedUpdate` adds steps and snapping to `Update`. */
export async function openJoltCrowd(terrain: Terrain, call: 'Update' | 'ExtendedUpdate'): Promise<Crowd> {
  const entry: string = 'jolt-physics';
  const jolt: typeof Jolt = await (await import(entry)).default();
  const root = createSystem(jolt, 10);
  const physics = root.GetPhysicsSystem();
  const upright = new jolt.Quat(0, 0, 0, 1);
  const mesh = meshOf(jolt, terrain);
  const ground = new jolt.BodyCreationSettings(mesh, new jolt.RVec3(0, 0, 0), upright, jolt.EMotionType_Static, STILL);
  physics.GetBodyInterface().CreateAndAddBody(ground, jolt.EActivation_DontActivate);
  physics.OptimizeBroadPhase();

  const settings = new jolt.CharacterVirtualSettings();
  settings.mShape = new jolt.CapsuleShape(HEIGHT / 2, RADIUS);
  const characters = terrain.starts.map(({ x, y, z }) => ({
    character: new jolt.CharacterVirtual(settings, new jolt.RVec3(x, y, z), upright, physics),
    rising: 0,
  }));
  const extended = new jolt.ExtendedUpdateSettings();
  const trees = new jolt.DefaultBroadPhaseLayerFilter(root.GetObjectVsBroadPhaseLayerFilter(), MOVING);
  const layers = new jolt.DefaultObjectLayerFilter(root.GetObjectLayerPairFilter(), MOVING);
  const [anyBody, anyShape, memory] = [new jolt.BodyFilter(), new jolt.ShapeFilter(), root.GetTempAllocator()];
  const [gravity, velocity] = [new jolt.Vec3(0, GRAVITY, 0), new jolt.Vec3(0, 0, 0)];
  const steering = new Steering();
  return {
    frame() {
      steering.turn(TIMESTEP);
      for (const each of characters) {
        const { character } = each;
        if (character.GetGroundState() === jolt.EGroundState_OnGround) each.rising = 0;
        each.rising += GRAVITY * TIMESTEP;
        velocity.Set(steering.velocity.x, each.rising, steering.velocity.z);
        character.SetLinearVelocity(velocity);
        if (call === 'Update') character.Update(TIMESTEP, gravity, trees, layers, anyBody, anyShape, memory);
        else character.ExtendedUpdate(TIMESTEP, gravity, extended, trees, layers, anyBody, anyShape, memory);
      }
      root.Step(TIMESTEP, 1);
    },
    positionOf(index) {
      const position = characters[index].character.GetPosition();
      return { x: position.GetX(), y: position.GetY(), z: position.GetZ() };
    },
  };
}

function meshOf(jolt: typeof Jolt, { vertices, indices }: Terrain): Jolt.Shape {
  const [points, triangles] = [new jolt.VertexList(), new jolt.IndexedTriangleList()];
  const [point, triangle] = [new jolt.Float3(0, 0, 0), new jolt.IndexedTriangle()];
  for (let at = 0; at < vertices.length; at += 3) {
    [point.x, point.y, point.z] = vertices.subarray(at, at + 3);
    points.push_back(point);
  }
  for (let at = 0; at < indices.length; at += 3) {
    for (let corner = 0; corner < 3; corner++) triangle.set_mIdx(corner, indices[at + corner]);
    triangles.push_back(triangle);
  }
  return new jolt.MeshShapeSettings(points, triangles, new jolt.PhysicsMaterialList()).Create().Get();
}
