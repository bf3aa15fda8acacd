// A living scene as the descs that would make it again, with defaults left out.

import { listRotation, listVector, unless, withoutBlanks } from '../base/math/plain.js';
import { Transform } from '../base/math/transform.js';
import { Vector } from '../base/math/vector.js';
import { ASLEEP } from '../bodies/motion-store.js';
import { writeLock } from '../bodies/read-desc.js';
import type { BodyRecord } from '../bodies/record.js';
import type { BodyDesc } from '../bodies/types.js';
import { COLLIDER_DEFAULTS, type ColliderDefaults, type ColliderRecord } from '../colliders/record.js';
import type { ColliderDesc } from '../colliders/types.js';
import { describeJoint } from '../joints/describe.js';
import type { JointDesc } from '../joints/types.js';
import { Scene } from './scene.js';
import type { PhysicsSettings } from './settings.js';
import type { PhysicsScene } from './types.js';
import type { World } from './world.js';

export function describeScene(scene: PhysicsScene): {
  settings: PhysicsSettings;
  bodies: BodyDesc[];
  joints: JointDesc[];
} {
  const world = Scene.worldOf(scene);
  return {
    settings: describeSettings(world),
    bodies: world.bodies.all().map(describeBody),
    joints: world.joints.all().map(describeJoint),
  };
}

/** Runs work that only adds to a scene. If it throws, the bodies, joints and layers are as they were. */
export function allOrNone<T>(scene: PhysicsScene, work: () => T): T {
  const world = Scene.worldOf(scene);
  const { bodies, joints, layers, layerTable, sleep } = world;
  const firstBody = bodies.state.nextId;
  const firstJoint = joints.state.nextId;
  const layerCount = layers.names.length;
  const rows = layerTable.state.rows.slice();
  const { spareFrom } = sleep;
  sleep.spareFrom = firstBody;
  try {
    return work();
  } catch (error) {
    if (world.isHalted) throw error;
    for (const joint of joints.all().filter(({ id }) => id >= firstJoint)) joint.handle.dispose();
    for (const body of bodies.all().filter(({ id }) => id >= firstBody)) body.handle.dispose();
    bodies.state.nextId = firstBody;
    const { names } = layers;
    for (const [i, a] of names.entries())
      for (const [k, b] of names.entries()) layers.setCollides(a, b, !!(rows[i] & (1 << k)));
    layerTable.state.names.length = layerCount;
    throw error;
  } finally {
    sleep.spareFrom = spareFrom;
  }
}

function describeSettings({ settings, state, unitsPerMeter, dimensions, layers, clock }: World): PhysicsSettings {
  const { velocityIterations, positionIterations } = settings;
  const { names = [], ignore = [] } = layers.toJSON();

  return withoutBlanks({
    dimensions,
    unitsPerMeter: unless(unitsPerMeter, 1),
    gravity: state.gravity.equals(new Vector(0, -9.81 * unitsPerMeter))
      ? undefined
      : listVector(state.gravity, dimensions),
    timestep: unless(settings.timestep, 1 / 60),
    substeps: unless(settings.substeps, 1),
    maxStepsPerUpdate: unless(settings.maxStepsPerUpdate, 5),
    interpolation: unless(clock.interpolation, true),
    maxBodies: unless(settings.maxBodies, 5700),
    maxContacts: settings.maxContacts,
    solver:
      velocityIterations || positionIterations ? withoutBlanks({ velocityIterations, positionIterations }) : undefined,
    frictionCombine: unless(settings.frictionCombine, 'geometric'),
    restitutionCombine: unless(settings.restitutionCombine, 'max'),
    hitThreshold: settings.hitThreshold,
    layers:
      names.length + ignore.length > 1
        ? withoutBlanks({ names, ignore: ignore.length ? ignore : undefined })
        : undefined,
  });
}

function describeBody(body: BodyRecord): BodyDesc {
  const { world, slot, props, defaults, handle } = body;
  const { motion, dimensions } = world;
  const { position, rotation } = motion.getPose(slot, new Transform());
  const linear = new Vector();
  const angular = new Vector();
  // A body that is led by moveTo stops when nothing leads it, so its last move is no velocity to keep.
  if (!world.kinematics.isLed(slot)) motion.getVelocity(slot, linear, angular);
  const colliders = props.colliders.map(describeCollider);
  const isOnlyAShape = colliders.length === 1 && Object.keys(colliders[0]).length === 1;
  return withoutBlanks({
    name: handle.name,
    type: unless(props.type, 'dynamic'),
    position: position.isZero() ? undefined : listVector(position, dimensions),
    rotation: listRotation(rotation),
    shape: isOnlyAShape ? colliders[0].shape : undefined,
    colliders: isOnlyAShape || colliders.length === 0 ? undefined : colliders,
    ...describeDefaults(defaults, COLLIDER_DEFAULTS),
    linearVelocity: linear.isZero() ? undefined : listVector(linear, dimensions),
    angularVelocity: angular.isZero() ? undefined : dimensions === 2 ? angular.z : listVector(angular, 3),
    mass: props.mass,
    centerOfMass: props.centerOfMass && listVector(props.centerOfMass, dimensions),
    inertia: props.inertia && (dimensions === 2 ? props.inertia.z : listVector(props.inertia, 3)),
    inertiaRotation: props.inertiaRotation && (listRotation(props.inertiaRotation) ?? [0, 0, 0, 1]),
    gravityScale: unless(props.gravityScale, 1),
    linearDamping: unless(props.linearDamping, 0),
    angularDamping: unless(props.angularDamping, 0),
    fixedRotation: unless(writeLock(props.lockedAxes), false),
    ccd: unless(props.ccd, false),
    canSleep: unless(props.canSleep, true),
    sleeping: unless(motion.has(slot, ASLEEP), false),
    enabled: unless(props.enabled, true),
    canCollide: unless(props.canCollide, true),
    reportContacts: unless(props.reportContacts, false),
    userData: handle.userData,
  });
}

function describeCollider({ props, body, handle }: ColliderRecord): ColliderDesc {
  const { dimensions } = body.world;
  const { position, rotation } = props.pose;
  return withoutBlanks({
    name: handle.name,
    shape: props.shape.source,
    offset: position.isZero() ? undefined : listVector(position, dimensions),
    rotation: listRotation(rotation),
    ...describeDefaults(props, body.defaults),
    oneWay: props.oneWay && listVector(props.oneWay, dimensions),
    userData: handle.userData,
  });
}

function describeDefaults(own: ColliderDefaults, base: ColliderDefaults): Omit<ColliderDesc, 'shape'> {
  return {
    friction: unless(own.friction, base.friction),
    restitution: unless(own.restitution, base.restitution),
    density: unless(own.density, base.density),
    sensor: unless(own.sensor, base.sensor),
    layer: unless(own.filter.layer >>> 0, base.filter.layer >>> 0),
    collidesWith: unless(own.filter.collidesWith >>> 0, base.filter.collidesWith >>> 0),
    group: unless(own.filter.group, base.filter.group),
  };
}
