import type { Pose } from '@anyphys/core';
import { type BodyDef, type PartDef, Vector } from '@anyphys/core/driver';
import type Jolt from 'jolt-physics';
import { type Filter, layerOf } from './filter.js';
import { BODY_ID } from './layout.js';
import { MAX_ANGULAR_SPEED, MAX_LINEAR_SPEED } from './limits.js';
import type { Body } from './records.js';
import type { Shapes } from './shapes.js';
import type { System } from './system.js';

const inverseInertia = new Vector();

/** Turns the core's description of a body into one of Jolt's. */
export class BodyFactory {
  readonly #system: System;
  readonly #shapes: Shapes;
  readonly #filter: Filter;
  /** Jolt's bits for the axes that a body may move along. The next three are for turning. */
  readonly #freeAxes: number;
  readonly #settings: Jolt.BodyCreationSettings;
  /** A placeholder: given the real inertia, Jolt would replace a moment of zero. */
  readonly #anyMass: Jolt.MassProperties;

  constructor(system: System, shapes: Shapes, filter: Filter, dimensions: 2 | 3) {
    const { jolt } = system.instance;
    const settings = new jolt.BodyCreationSettings();
    settings.mMaxLinearVelocity = MAX_LINEAR_SPEED;
    settings.mMaxAngularVelocity = MAX_ANGULAR_SPEED;
    settings.mOverrideMassProperties = jolt.EOverrideMassProperties_MassAndInertiaProvided;
    this.#anyMass = settings.mMassPropertiesOverride;
    this.#anyMass.mMass = 1;
    this.#anyMass.mInertia = jolt.Mat44.prototype.sIdentity();
    this.#system = system;
    this.#shapes = shapes;
    this.#filter = filter;
    this.#freeAxes = dimensions === 2 ? 0b011 : 0b111;
    this.#settings = settings;
  }

  create(def: BodyDef, pose: Readonly<Pose>, parts: readonly PartDef[]): Body {
    const { instance, bodies } = this.#system;
    const { jolt } = instance;
    const settings = this.#settings;
    const dynamic = def.type === 'dynamic';
    const shape = this.#shapes.assemble(def, parts);
    const { friction = 0, restitution = 0 } = parts[0]?.material ?? {};
    const nativeShape = this.#shapes.native(shape);
    settings.SetShape(nativeShape);
    nativeShape.Release();
    settings.mPosition = instance.vec3(pose.position);
    settings.mRotation = instance.quat(pose.rotation);
    settings.mMotionType = dynamic
      ? jolt.EMotionType_Dynamic
      : jolt[def.type === 'static' ? 'EMotionType_Static' : 'EMotionType_Kinematic'];
    settings.mObjectLayer = layerOf(parts);
    settings.mFriction = friction;
    settings.mRestitution = restitution;
    // A kinematic body is awake exactly while it moves, however slowly.
    settings.mAllowSleeping = dynamic && def.canSleep;
    // Reduction merges the contacts of children that lie flush, and would lose which part each is on.
    settings.mUseManifoldReduction = parts.length < 2;
    // Stops bumps on the inner edges of meshes. It slows every contact of the body, so others go without.
    settings.mEnhancedInternalEdgeRemoval = parts.some(({ shape }) => this.#shapes.hasTriangles(shape));
    this.#system.chooseTree(def.type === 'static');
    const at = instance.at(bodies.CreateBody(settings));
    const { center } = shape;
    const { needsCallback, asksByPart } = this.#filter.needsOf(def.id, parts);
    const body: Body = {
      def,
      at,
      joltId: instance.words[at + BODY_ID],
      center: center.x || center.y || center.z ? center : null,
      parts: parts.map(({ id }) => id),
      needsCallback,
      asksByPart,
      hasMixedMaterials: parts.some(
        ({ material }) => material.ask || material.friction !== friction || material.restitution !== restitution,
      ),
    };
    if (body.needsCallback) this.#filter.setGroup(body);
    if (dynamic) this.setDynamics(body);
    return body;
  }

  setDynamics({ at, joltId, def }: Body): void {
    const { instance, bodies } = this.#system;
    const { jolt } = instance;
    const { x, y, z } = def.inertia;
    const native = instance.wrap(at, 'Body');
    const motion = native.GetMotionProperties();
    motion.SetMassProperties(this.#freeAxes | ((~def.lockedAxes & 0b111) << 3), this.#anyMass);
    motion.SetInverseMass(1 / def.mass);
    inverseInertia.set(x && 1 / x, y && 1 / y, z && 1 / z);
    motion.SetInverseInertia(instance.vec3(inverseInertia), instance.quat(def.inertiaRotation));
    motion.SetGravityFactor(def.gravityScale);
    motion.SetLinearDamping(def.linearDamping);
    motion.SetAngularDamping(def.angularDamping);
    const quality = def.ccd ? jolt.EMotionQuality_LinearCast : jolt.EMotionQuality_Discrete;
    bodies.SetMotionQuality(instance.bodyId(joltId), quality);
  }
}
