// A living scene as the descs that would make it again, with defaults left out.

import { writeLock } from '../../api/descs/read-body.js';
import { listRotation, listVector, unless, withoutBlanks } from '../../base/math/plain.js';
import { Transform } from '../../base/math/transform.js';
import { Vector } from '../../base/math/vector.js';
import type { PhysicsLayerManager } from '../../model/layer-manager.js';
import { MAX_BODIES } from '../../model/limits.js';
import type { Model } from '../../model/model.js';
import { ASLEEP } from '../../model/motion-store.js';
import { COLLIDER_DEFAULTS, type ColliderDefaults } from '../../model/props.js';
import type { BodyDesc, ColliderDesc } from '../../model/public/descs.js';
import type { PhysicsSettings } from '../../model/public/settings.js';
import type { BodyRecord, ColliderRecord } from '../../model/records.js';
import { listPoint } from './reach.js';

export function describeSettings(model: Model, layers: PhysicsLayerManager): PhysicsSettings {
  const { settings, unitsPerMeter, dimensions, motion } = model;
  const gravity = model.getGravity(new Vector());
  const { velocityIterations, positionIterations } = settings;
  const { names = [], ignore = [] } = layers.toJSON();

  return withoutBlanks({
    dimensions,
    unitsPerMeter: unless(unitsPerMeter, 1),
    gravity: gravity.equals(new Vector(0, -9.81 * unitsPerMeter)) ? undefined : listVector(gravity, dimensions),
    timestep: unless(settings.timestep, 1 / 60),
    substeps: unless(settings.substeps, 1),
    maxStepsPerUpdate: unless(settings.maxStepsPerUpdate, 5),
    interpolation: unless(motion.interpolation, true),
    maxBodies: unless(settings.maxBodies, MAX_BODIES),
    maxContacts: settings.maxContacts,
    solver:
      velocityIterations || positionIterations ? withoutBlanks({ velocityIterations, positionIterations }) : undefined,
    frictionCombine: unless(settings.frictionCombine, 'geometric'),
    restitutionCombine: unless(settings.restitutionCombine, 'max'),
    restitutionThreshold: settings.restitutionThreshold,
    hitThreshold: settings.hitThreshold,
    layers:
      names.length + ignore.length > 1
        ? withoutBlanks({ names, ignore: ignore.length ? ignore : undefined })
        : undefined,
  });
}

export function describeBody(body: BodyRecord): BodyDesc {
  const { context, slot, props, defaults, handle } = body;
  const { motion, dimensions } = context;
  const { position, rotation } = motion.getPose(slot, new Transform());
  const linear = new Vector();
  const angular = new Vector();
  motion.getVelocity(slot, linear, angular);
  const colliders = body.colliders.map(describeCollider);
  const isOnlyAShape = colliders.length === 1 && Object.keys(colliders[0]).length === 1;
  return withoutBlanks({
    name: handle.name,
    type: unless(props.type, 'dynamic'),
    position: position.isZero() ? undefined : listPoint(context, position),
    rotation: listRotation(rotation),
    shape: isOnlyAShape ? colliders[0].shape : undefined,
    colliders: isOnlyAShape || colliders.length === 0 ? undefined : colliders,
    ...describeDefaults(defaults, COLLIDER_DEFAULTS, dimensions),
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
  const { dimensions } = body.context;
  const { position, rotation } = props.pose;
  return withoutBlanks({
    name: handle.name,
    shape: props.shape.checked,
    offset: position.isZero() ? undefined : listPoint(body.context, position),
    rotation: listRotation(rotation),
    ...describeDefaults(props, body.defaults, dimensions),
    oneWay: props.oneWay && listVector(props.oneWay, dimensions),
    userData: handle.userData,
  });
}

function describeDefaults(
  own: ColliderDefaults,
  base: ColliderDefaults,
  dimensions: 2 | 3,
): Omit<ColliderDesc, 'shape'> {
  const { surfaceVelocity } = own;
  return {
    friction: unless(own.friction, base.friction),
    restitution: unless(own.restitution, base.restitution),
    frictionCombine: unless(own.frictionCombine ?? null, base.frictionCombine ?? null),
    restitutionCombine: unless(own.restitutionCombine ?? null, base.restitutionCombine ?? null),
    density: unless(own.density, base.density),
    surfaceVelocity: surfaceVelocity.equals(base.surfaceVelocity) ? undefined : listVector(surfaceVelocity, dimensions),
    sensor: unless(own.sensor, base.sensor),
    layer: unless(own.filter.layer >>> 0, base.filter.layer >>> 0),
    collidesWith: unless(own.filter.collidesWith >>> 0, base.filter.collidesWith >>> 0),
    group: unless(own.filter.group, base.filter.group),
  };
}
