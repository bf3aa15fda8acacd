import { checkChoice, checkKeys } from '../../base/checks/names.js';
import {
  checkBoolean,
  checkDensity,
  checkFraction,
  checkNonNegative,
  checkRange,
  checkString,
  invalid,
  optional,
  within,
} from '../../base/checks/values.js';
import { readDirection, readPose, readVector } from '../../base/checks/vectors.js';
import type { Vec3Like } from '../../base/math/types.js';
import type { Vector } from '../../base/math/vector.js';
import type { BodyType } from '../../collision/driver/defs.js';
import { cookShape } from '../../collision/shapes/cook.js';
import type { CookedShape } from '../../collision/shapes/cooked.js';
import type { SceneContext } from '../../model/context.js';
import { FILTER_KEYS, readFilter } from '../../model/filter.js';
import { checkReach, checkSize } from '../../model/limits.js';
import { COMBINE_RULES, FRICTION_RULES } from '../../model/materials.js';
import { type ColliderDefaults, colliderProps } from '../../model/props.js';
import type { BodyDesc, ColliderDesc } from '../../model/public/descs.js';
import { requireFeature, requireRotation, requireShape } from '../../model/support.js';
import type { ColliderSpec } from '../../simulation/edits/specs.js';

export const DEFAULT_KEYS = [
  'friction',
  'restitution',
  'frictionCombine',
  'restitutionCombine',
  'density',
  'surfaceVelocity',
  'sensor',
  ...FILTER_KEYS,
];
/** In m/s. Every engine can move a body this fast. */
const MAX_SURFACE_SPEED = 100;
const HOLLOW_TYPES = ['triangleMesh', 'heightfield', 'chain', 'tiles'];
const KEYS = new Set(['shape', 'offset', 'rotation', 'oneWay', 'name', 'userData', ...DEFAULT_KEYS]);

/** Null stands for no rule, and undefined for `base`. */
export function readRule<T extends string>(rule: unknown, field: string, rules: readonly T[], base?: T): T | undefined {
  if (rule === null) return undefined;
  return rule === undefined ? base : checkChoice(rule, field, rules);
}

export function readSurfaceVelocity({ dimensions, unitsPerMeter }: SceneContext, value: Vec3Like): Vector {
  const velocity = readVector(value, 'surfaceVelocity', dimensions);
  checkRange(velocity.length(), 'surfaceVelocity', 0, MAX_SURFACE_SPEED * unitsPerMeter);
  return velocity;
}

export function readDefaults(
  context: SceneContext,
  desc: BodyDesc | ColliderDesc,
  base: ColliderDefaults,
): ColliderDefaults {
  const friction = optional(desc.friction, 'friction', checkNonNegative, base.friction);
  const restitution = optional(desc.restitution, 'restitution', checkFraction, base.restitution);
  const frictionCombine = readRule(desc.frictionCombine, 'frictionCombine', FRICTION_RULES, base.frictionCombine);
  const restitutionCombine = readRule(
    desc.restitutionCombine,
    'restitutionCombine',
    COMBINE_RULES,
    base.restitutionCombine,
  );
  const density = optional(desc.density, 'density', checkDensity, base.density);
  const surfaceVelocity =
    desc.surfaceVelocity === undefined ? base.surfaceVelocity : readSurfaceVelocity(context, desc.surfaceVelocity);
  const sensor = optional(desc.sensor, 'sensor', checkBoolean, base.sensor);
  const filter = readFilter(context.layers, desc, base.filter);
  if (desc.friction) requireFeature(context.backend, 'friction', 'friction');
  if (desc.restitution) requireFeature(context.backend, 'restitution', 'restitution');
  const sameMaterial = friction === base.friction && restitution === base.restitution && density === base.density;
  const sameRules = frictionCombine === base.frictionCombine && restitutionCombine === base.restitutionCombine;
  const sameRest = surfaceVelocity === base.surfaceVelocity && sensor === base.sensor && filter === base.filter;
  if (sameMaterial && sameRules && sameRest) return base;
  return { friction, restitution, frictionCombine, restitutionCombine, density, surfaceVelocity, sensor, filter };
}

export function readShape(context: SceneContext, shape: unknown, type: BodyType): CookedShape {
  const cooked = cookShape(shape, context.dimensions, 'shape');
  requireShape(context.backend, cooked, 'shape');
  checkFitsType(cooked, type, 'shape');
  checkSize(cooked, context.unitsPerMeter, 'shape');
  return cooked;
}

export function checkFitsType(shape: CookedShape, type: BodyType, field: string): void {
  if (!shape.hollow || type !== 'dynamic') return;
  const hollowType = shape.types.find((name) => HOLLOW_TYPES.includes(name))?.replace('tiles', 'tile map');
  invalid(field, `would put a ${hollowType} on a dynamic body: use a convex mesh or a compound, or a static body`);
}

export function readColliderDesc(
  context: SceneContext,
  desc: ColliderDesc,
  type: BodyType,
  defaults: ColliderDefaults,
  field: string,
): ColliderSpec {
  checkKeys(desc, field, KEYS);
  return within(field, () => {
    const { dimensions } = context;
    const pose = readPose(desc.offset, desc.rotation, 'offset', dimensions);
    checkReach(context, pose.position, 'offset');
    requireRotation(context.backend, pose.rotation, 'rotation');
    const oneWay = desc.oneWay === undefined ? undefined : readDirection(desc.oneWay, 'oneWay', dimensions);
    return {
      props: colliderProps(readShape(context, desc.shape, type), pose, readDefaults(context, desc, defaults), oneWay),
      name: optional(desc.name, 'name', checkString, undefined),
      userData: desc.userData,
    };
  });
}
