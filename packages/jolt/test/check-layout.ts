import { Vector } from '@anyphys/core/driver';
import type Jolt from 'jolt-physics';
import type { Instance } from '../src/instance.js';
import * as layout from '../src/layout.js';
import { MEGABYTE } from '../src/limits.js';
import { System } from '../src/system.js';

const SLOTS = 2000;

/** Throws unless the engine keeps its data where `layout` says. It uses up the instance. */
export function checkLayout(instance: Instance): void {
  const { jolt, words, floats } = instance;
  const system = new System(instance, { bodies: SLOTS, contacts: 4, bodyPairs: 64, scratch: MEGABYTE });
  const check = (what: string, ...facts: boolean[]): void => {
    if (facts.includes(false)) throw new Error(`its ${what} are not laid out as in jolt-physics 1.1.2`);
  };
  const holds = (owner: object, offset: number, field: object): boolean =>
    instance.at(owner) + offset === instance.at(field);
  const read = (owner: object, offset: number): number => floats[instance.at(owner) + offset];

  const shape = new jolt.SphereShape(1);
  const addBody = (y: number): Jolt.Body => {
    const position = instance.vec3(new Vector(0, y, 0));
    const turn = jolt.Quat.prototype.sIdentity();
    const body = system.bodies.CreateBody(
      new jolt.BodyCreationSettings(shape, position, turn, jolt.EMotionType_Dynamic, 0x10001),
    );
    system.bodies.AddBody(body.GetID(), jolt.EActivation_Activate);
    return body;
  };
  const body = addBody(1);
  const motion = body.GetMotionProperties();
  motion.SetLinearVelocity(instance.vec3(new Vector(2)));
  motion.SetAngularVelocity(instance.vec3(new Vector(3)));
  check(
    'bodies',
    holds(body, layout.BODY_ID, body.GetID()),
    holds(body, layout.BODY_GROUP, body.GetCollisionGroup()),
    words[instance.at(body) + layout.BODY_MOTION] === jolt.getPointer(motion),
    read(body, layout.BODY_CENTER + 1) === 1,
    read(body, layout.BODY_BOUNDS + 5) === 2,
    read(body, layout.BODY_ROTATION + 3) === 1,
    read(motion, layout.MOTION_LINEAR) === 2,
    read(motion, layout.MOTION_ANGULAR) === 3,
  );

  const manifold = new jolt.ContactManifold();
  const hit = new jolt.CollideShapeResult();
  const contact = Object.assign(new jolt.ContactSettings(), { mCombinedFriction: 2, mCombinedRestitution: 3 });
  check(
    'contacts',
    holds(manifold, layout.MANIFOLD_SUB_SHAPES, manifold.mSubShapeID1),
    holds(hit, layout.HIT_SUB_SHAPES, hit.mSubShapeID1),
    read(contact, layout.CONTACT_FRICTION) === 2,
    read(contact, layout.CONTACT_RESTITUTION) === 3,
  );

  // Each joint starts square to the world, so every axis has a known component of 1 or -1.
  const join = (settings: Jolt.TwoBodyConstraintSettings): Jolt.Constraint => {
    const constraint = settings.Create(system.root.sGetFixedToWorldBody(), body);
    system.physics.AddConstraint(constraint);
    return constraint;
  };
  const hinge = join(Object.assign(new jolt.HingeConstraintSettings(), { mLimitsMin: 0, mLimitsMax: 0 }));
  const slider = join(Object.assign(new jolt.SliderConstraintSettings(), { mLimitsMin: 0, mLimitsMax: 0 }));
  const distance = join(
    Object.assign(new jolt.DistanceConstraintSettings(), { mPoint2: instance.vec3(new Vector(1)) }),
  );
  const sixDof = jolt.castObject(join(new jolt.SixDOFConstraintSettings()), jolt.SixDOFConstraint);
  sixDof.SetRotationLimits(instance.vec3(new Vector()), instance.vec3(new Vector(1), 1));
  sixDof.SetMotorState(jolt.SixDOFConstraintSettings_EAxis_RotationX, jolt.EMotorState_Velocity);
  const overflowedAlone = system.step(0.01);
  const isUnit = (owner: object, offset: number): boolean => Math.abs(read(owner, offset)) === 1;
  check(
    'joints',
    isUnit(hinge, layout.HINGE_AXIS + 1),
    isUnit(hinge, layout.HINGE_NORMALS),
    isUnit(slider, layout.SLIDER_AXES),
    isUnit(distance, layout.DISTANCE_AXIS),
    isUnit(sixDof, layout.SIX_DOF_FRAME_B + 3),
    isUnit(sixDof, layout.SIX_DOF_LINEAR_AXES),
    isUnit(sixDof, layout.SIX_DOF_MOTOR_AXES),
    isUnit(sixDof, layout.SIX_DOF_LIMIT_AXES + 1),
  );

  // Four bodies in one place make six contacts, which is two too many.
  for (let count = 0; count < 4; count++) addBody(9);
  const caches = layout.CACHES.map((cache) => instance.at(system.physics) + cache);
  check(
    'pools',
    !overflowedAlone && system.step(0.01),
    words[instance.at(system.root.GetTempAllocator()) + layout.SCRATCH_BLOCK + 1] === MEGABYTE,
    ...caches.map((cache) => layout.CACHE_TABLES.map((table) => words[cache + table + 2]).join() === '4,64'),
  );

  const physics = instance.at(system.physics);
  const broadPhase = words[physics + layout.BROAD_PHASE] >> 2;
  const sizeOf = (field: number): number => words[(words[field] >> 2) - 1] & ~7;
  body.AddForce(instance.vec3(new Vector(4)));
  body.AddTorque(instance.vec3(new Vector(5)));
  check(
    'arrays',
    read(motion, layout.MOTION_FORCE) === 4 && read(motion, layout.MOTION_FORCE + 3) === 5,
    words[physics + layout.MAX_CONTACTS] === 4,
    ...layout.BODY_CAPACITIES.map((field) => words[physics + field] === SLOTS),
    ...layout.BODY_ARRAYS.map(([field, size]) => Math.abs(sizeOf(physics + field) - SLOTS * size) <= 16),
    words.subarray(broadPhase + layout.TRACKING - 3, broadPhase + layout.TRACKING).every((count) => count === SLOTS),
    Math.abs(sizeOf(broadPhase + layout.TRACKING) - 12 * SLOTS) <= 16,
    Math.abs(sizeOf(broadPhase + layout.NODE_PAGES) - 4 * words[broadPhase + layout.NODE_PAGE_COUNT]) <= 16,
  );
}
