import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { FLOOR_WIDTH, FRICTION, GRAVITY, isStatic, LINK_SPACING, TIMESTEP, type World } from './world.js';

type Binding = typeof Box2D;

/** The package's main import picks its SIMD build, so the default build is also the fastest. */
export async function openBox2d(): Promise<World<Box2D.b2Body>> {
  const require = createRequire(import.meta.url);
  const wasmBinary = readFileSync(require.resolve('box2d-wasm/dist/umd/Box2D.simd.wasm'));
  const b2: Binding = await require('box2d-wasm')({ wasmBinary });
  const world = new b2.b2World(new b2.b2Vec2(0, GRAVITY));

  return {
    readsAngles: true,
    add({ x, y, kind, round }) {
      const def = new b2.b2BodyDef();
      const position = new b2.b2Vec2(x, y);
      def.set_position(position);
      def.set_type(isStatic(kind) ? b2.b2_staticBody : b2.b2_dynamicBody);
      if (kind === 'sleepless') def.set_allowSleep(false);
      if (kind === 'asleep') def.set_awake(false);
      const body = world.CreateBody(def);
      const shape = round ? new b2.b2CircleShape() : new b2.b2PolygonShape();
      if ('SetAsBox' in shape) shape.SetAsBox(kind === 'floor' ? FLOOR_WIDTH / 2 : 0.5, 0.5);
      else shape.set_m_radius(0.5);
      body.CreateFixture(shape, 1).SetFriction(FRICTION);
      b2.destroy(shape);
      b2.destroy(position);
      b2.destroy(def);
      return body;
    },
    hinge(bodyA, bodyB) {
      const def = Object.assign(new b2.b2RevoluteJointDef(), { bodyA, bodyB });
      def.localAnchorA.Set(LINK_SPACING / 2, 0);
      def.localAnchorB.Set(-LINK_SPACING / 2, 0);
      world.CreateJoint(def);
      b2.destroy(def);
    },
    remove: (body) => world.DestroyBody(body),
    step: () => world.Step(TIMESTEP, 8, 3),
    readPoses(list, out) {
      let at = 0;
      for (const body of list) {
        const position = body.GetPosition();
        out[at] = position.x;
        out[at + 1] = position.y;
        out[at + 5] = body.GetAngle();
        at += 7;
      }
    },
    castRay: rayCaster(b2, world),
  };
}

function rayCaster(b2: Binding, world: Box2D.b2World): World['castRay'] {
  const from = new b2.b2Vec2(0, 0);
  const to = new b2.b2Vec2(0, 0);
  const callback = new b2.JSRayCastCallback();
  let nearest = Infinity;
  callback.ReportFixture = (_fixture, _point, _normal, fraction) => {
    nearest = fraction;
    return fraction;
  };
  return (rays, at, reach) => {
    from.Set(rays[at], rays[at + 1]);
    to.Set(rays[at] + rays[at + 3] * reach, rays[at + 1] + rays[at + 4] * reach);
    nearest = Infinity;
    world.RayCast(callback, from, to);
    return nearest * reach;
  };
}
