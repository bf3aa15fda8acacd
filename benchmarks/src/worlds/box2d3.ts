import type Box2D3 from 'box2d3-wasm';
import {
  type BareBuild,
  FLOOR_WIDTH,
  FRICTION,
  GRAVITY,
  isStatic,
  LINK_SPACING,
  TIMESTEP,
  type World,
} from './world.js';

type Binding = Awaited<ReturnType<typeof Box2D3>>;

/** The main import picks the build without SIMD on any page that is not cross-origin isolated, as few are. */
export async function openBox2d3(build: BareBuild): Promise<World<ReturnType<Binding['b2CreateBody']>>> {
  const flavour = build === 'default' ? 'compat' : 'deluxe';
  const script = new URL(`${flavour}/Box2D.${flavour}.mjs`, import.meta.resolve('box2d3-wasm'));
  const b2: Binding = await (await import(script.href)).default({ pthreadCount: 0 });
  const worldDef = b2.b2DefaultWorldDef();
  worldDef.gravity.Set(0, GRAVITY);
  const world = b2.b2CreateWorld(worldDef);
  const shapeDef = b2.b2DefaultShapeDef();
  shapeDef.material.friction = FRICTION;
  const circle = Object.assign(new b2.b2Circle(), { center: new b2.b2Vec2(0, 0), radius: 0.5 });
  const [origin, translation] = [new b2.b2Vec2(0, 0), new b2.b2Vec2(0, 0)];
  const anyShape = b2.b2DefaultQueryFilter();

  return {
    readsAngles: true,
    add({ x, y, kind, round }) {
      const def = b2.b2DefaultBodyDef();
      origin.Set(x, y);
      def.position = origin;
      def.type = isStatic(kind) ? b2.b2BodyType.b2_staticBody : b2.b2BodyType.b2_dynamicBody;
      if (kind === 'sleepless') def.enableSleep = false;
      if (kind === 'asleep') def.isAwake = false;
      const body = b2.b2CreateBody(world, def);
      def.delete();
      if (round) {
        b2.b2CreateCircleShape(body, shapeDef, circle);
      } else {
        const box = b2.b2MakeBox(kind === 'floor' ? FLOOR_WIDTH / 2 : 0.5, 0.5);
        b2.b2CreatePolygonShape(body, shapeDef, box);
        box.delete();
      }
      return body;
    },
    hinge(left, right) {
      const def = b2.b2DefaultRevoluteJointDef();
      def.base.bodyIdA = left;
      def.base.bodyIdB = right;
      def.base.localFrameA.p.Set(LINK_SPACING / 2, 0);
      def.base.localFrameB.p.Set(-LINK_SPACING / 2, 0);
      b2.b2CreateRevoluteJoint(world, def);
      def.delete();
    },
    remove: (body) => b2.b2DestroyBody(body),
    step: () => b2.b2World_Step(world, TIMESTEP, 4),
    readPoses(list, out) {
      let at = 0;
      for (const body of list) {
        const position = b2.b2Body_GetPosition(body);
        const rotation = b2.b2Body_GetRotation(body);
        out[at] = position.x;
        out[at + 1] = position.y;
        out[at + 5] = Math.atan2(rotation.s, rotation.c);
        position.delete();
        rotation.delete();
        at += 7;
      }
    },
    castRay(rays, at, reach) {
      origin.Set(rays[at], rays[at + 1]);
      translation.Set(rays[at + 3] * reach, rays[at + 4] * reach);
      const result = b2.b2World_CastRayClosest(world, origin, translation, anyShape);
      const distance = result.hit ? result.fraction * reach : Infinity;
      result.delete();
      return distance;
    },
  };
}
