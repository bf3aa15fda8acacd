import { requireFeature, requireRotation, requireShape } from '../backends/support.js';
import { checkKeys } from '../base/checks/names.js';
import {
  checkBoolean,
  checkDensity,
  checkFraction,
  checkNonNegative,
  checkString,
  invalid,
  optional,
  within,
} from '../base/checks/values.js';
import { readDirection, readPose } from '../base/checks/vectors.js';
import type { BodyDesc, BodyType } from '../bodies/types.js';
import { cookShape } from '../collision/shapes/cook.js';
import type { CookedShape } from '../collision/shapes/cooked.js';
import { FILTER_KEYS, readFilter } from '../layers/filter.js';
import { checkReach, checkSize } from '../scene/limits.js';
import type { World } from '../scene/world.js';
import { type ColliderDefaults, type ColliderProps, colliderProps } from './record.js';
import type { ColliderDesc } from './types.js';

/** A `ColliderDesc` that was checked. */
export interface ColliderSpec {
  readonly props: ColliderProps;
  readonly name: string | undefined;
  readonly userData: unknown;
}

export const DEFAULT_KEYS = ['friction', 'restitution', 'density', 'sensor', ...FILTER_KEYS];
const HOLLOW_TYPES = ['triangleMesh', 'heightfield', 'chain'];
const KEYS = new Set(['shape', 'offset', 'rotation', 'oneWay', 'name', 'userData', ...DEFAULT_KEYS]);

export function readDefaults(world: World, desc: BodyDesc | ColliderDesc, base: ColliderDefaults): ColliderDefaults {
  const friction = optional(desc.friction, 'friction', checkNonNegative, base.friction);
  const restitution = optional(desc.restitution, 'restitution', checkFraction, base.restitution);
  const density = optional(desc.density, 'density', checkDensity, base.density);
  const sensor = optional(desc.sensor, 'sensor', checkBoolean, base.sensor);
  const filter = readFilter(world.layerTable, desc, base.filter);
  if (desc.friction) requireFeature(world.backend, 'friction', 'friction');
  if (desc.restitution) requireFeature(world.backend, 'restitution', 'restitution');
  const sameMaterial = friction === base.friction && restitution === base.restitution && density === base.density;
  if (sameMaterial && sensor === base.sensor && filter === base.filter) return base;
  return { friction, restitution, density, sensor, filter };
}

export function readShape(world: World, shape: unknown, type: BodyType): CookedShape {
  const cooked = cookShape(shape, world.dimensions, 'shape');
  requireShape(world.backend, cooked, 'shape');
  checkFitsType(cooked, type, 'shape');
  checkSize(cooked, world.unitsPerMeter, 'shape');
  return cooked;
}

export function checkFitsType(shape: CookedShape, type: BodyType, field: string): void {
  if (!shape.hollow || type !== 'dynamic') return;
  const hollowType = shape.types.find((name) => HOLLOW_TYPES.includes(name));
  invalid(field, `would put a ${hollowType} on a dynamic body: use a convex mesh or a compound, or a static body`);
}

export function readColliderDesc(
  world: World,
  desc: ColliderDesc,
  type: BodyType,
  defaults: ColliderDefaults,
  field: string,
): ColliderSpec {
  checkKeys(desc, field, KEYS);
  return within(field, () => {
    const { dimensions } = world;
    const pose = readPose(desc.offset, desc.rotation, 'offset', dimensions);
    checkReach(world, pose.position, 'offset');
    requireRotation(world.backend, pose.rotation, 'rotation');
    const oneWay = desc.oneWay === undefined ? undefined : readDirection(desc.oneWay, 'oneWay', dimensions);
    return {
      props: colliderProps(readShape(world, desc.shape, type), pose, readDefaults(world, desc, defaults), oneWay),
      name: optional(desc.name, 'name', checkString, undefined),
      userData: desc.userData,
    };
  });
}
