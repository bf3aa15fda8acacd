import type { Instance } from '../src/instance.js';
import * as at from '../src/layout.js';

/** Sets up a small scene through the binding, and throws unless each value turns up where layout.ts says. */
export function checkLayout(instance: Instance): void {
  const { b2, floats, ints, gauge } = instance;
  const require = (holds: boolean | number): void => {
    if (!holds) throw new Error('its memory layout is not that of box2d-wasm 7.0.0');
  };
  const expectFloats = (object: Box2D.WrapperObject, field: number, ...values: number[]): void =>
    require(values.every((value, k) => Math.abs(floats[instance.indexOf(object) + field + k] - value) < 1e-5));
  const intAt = (object: Box2D.WrapperObject, field: number): number => ints[instance.indexOf(object) + field];
  const expectLink = (object: Box2D.WrapperObject, field: number, target: Box2D.WrapperObject): void =>
    require(intAt(object, field) === b2.getPointer(target));
  const vector = (x: number, y: number): Box2D.b2Vec2 => new b2.b2Vec2(x, y);

  const world = new b2.b2World(vector(0, 0));
  const def = new b2.b2BodyDef();
  const ground = world.CreateBody(def);
  const body = world.CreateBody(
    Object.assign(def, { type: 2, bullet: true, linearDamping: 3, angularDamping: 4, gravityScale: 5 }),
  );

  const box = new b2.b2PolygonShape();
  box.SetAsBox(2, 3, vector(1, 0), 0);
  expectFloats(box, at.SHAPE_RADIUS, box.m_radius);
  expectFloats(box, at.SHAPE_CENTER, 1, 0);
  expectFloats(box, at.POLYGON_VERTICES, -1, -3);
  expectFloats(box, at.POLYGON_NORMALS, 0, -1);
  require(intAt(box, at.POLYGON_COUNT) === 4);

  const floor = ground.CreateFixture(box, 0);
  const fixture = body.CreateFixture(box, 1);
  require(intAt(world, at.WORLD_NEW_CONTACTS) & 1);
  require(intAt(world, at.WORLD_PROXIES) === 2 && intAt(world, at.WORLD_PROXIES + 3) === 2);
  require(ints[(intAt(world, at.WORLD_PROXIES + 1) >> 2) + 1] === 1);
  for (const each of [floor, fixture]) each.SetRestitution(0.5);
  fixture.SetFilterData(Object.assign(new b2.b2Filter(), { categoryBits: 2, maskBits: 3, groupIndex: 4 }));
  fixture.GetUserData().pointer = 7;
  expectFloats(fixture, at.FIXTURE_MATERIAL, fixture.GetFriction(), 0.5);
  require(
    `${[at.FIXTURE_BITS, at.FIXTURE_GROUP, at.FIXTURE_USER_DATA].map((k) => intAt(fixture, k) & 0xffffff)}` ===
      '196610,4,7',
  );

  world.Step(0.25, 0, 0);
  const contact = world.GetContactList();
  require(!(intAt(world, at.WORLD_NEW_CONTACTS) & 1) && intAt(contact, at.CONTACT_FLAGS) & at.TOUCHING);
  require(intAt(contact, at.CONTACT_POINT_COUNT) === contact.GetManifold().pointCount);
  expectLink(contact, at.CONTACT_FIXTURES, contact.GetFixtureA());
  expectLink(contact, at.CONTACT_NEXT, contact.GetNext());
  expectFloats(contact, at.CONTACT_MATERIAL, contact.GetFriction(), 0.5);
  expectFloats(body, at.BODY_SLEEP_TIME, 0.25);
  expectLink(body, at.BODY_CONTACTS, body.GetContactList());
  expectLink(body.GetContactList(), at.EDGE_OTHER, ground);
  expectLink(fixture, at.FIXTURE_BODY, body);
  body.GetUserData().pointer = 8;
  require(intAt(body, at.BODY_USER_DATA) === 8);

  expectLink(body.CreateFixture(box, 0), at.FIXTURE_NEXT, fixture);
  expectLink(body, at.BODY_FIXTURES, body.GetFixtureList());
  body.SetTransform(vector(6, 7), Math.PI / 2);
  body.SetLinearVelocity(vector(8, 9));
  body.ApplyForceToCenter(vector(10, 11), true);
  require((intAt(body, at.BODY_FLAGS) & 14) === (at.AWAKE | at.CAN_SLEEP | at.BULLET));
  // The origin, the sine and cosine, and the three centres.
  expectFloats(body, at.BODY_ORIGIN, 6, 7, 1, 0, 1, 0, 6, 8, 6, 8);
  expectFloats(body, at.BODY_ANGLE, Math.PI / 2);
  expectFloats(body, at.BODY_VELOCITY, 8, 9, 0, 10, 11);
  // The mass and inertia with their inverses, the damping and the gravity scale.
  expectFloats(body, at.BODY_MASS, 24, 1 / 24, 104, 1 / 104, 3, 4, 5);

  const link = { bodyA: ground, bodyB: body, localAnchorA: vector(12, 13), referenceAngle: 14 };
  expectFloats(world.CreateJoint(Object.assign(new b2.b2WeldJointDef(), link)), at.WELD_REFERENCE_ANGLE, 14);
  expectFloats(world.CreateJoint(Object.assign(new b2.b2WheelJointDef(), link)), at.WHEEL_ANCHOR_A, 12, 13);
  expectLink(body, at.BODY_JOINTS, body.GetJointList());
  expectLink(body.GetJointList(), at.EDGE_NEXT, body.GetJointList().next);

  const listener = new b2.JSContactListener();
  world.SetContactListener(listener);
  expectLink(world, at.WORLD_LISTENER, listener);
  require(gauge.start > at.STACK_SIZE && gauge.start < at.STACK_SIZE + at.STATIC_END);
}
