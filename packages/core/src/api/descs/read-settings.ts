import { checkChoice, checkKeys } from '../../base/checks/names.js';
import {
  checkBoolean,
  checkCap,
  checkInteger,
  checkNonNegative,
  checkRange,
  optional,
} from '../../base/checks/values.js';
import { type Dimensions, readVector } from '../../base/checks/vectors.js';
import { Vector } from '../../base/math/vector.js';
import type { Settings } from '../../model/context.js';
import { MAX_BODIES } from '../../model/limits.js';
import { COMBINE_RULES, FRICTION_RULES } from '../../model/materials.js';
import type { PhysicsAPI } from '../../model/public/handles.js';
import type { PhysicsSettings } from '../../model/public/settings.js';
import { unsupported } from '../../model/support.js';

const KEYS = new Set([
  ...['dimensions', 'unitsPerMeter', 'gravity', 'timestep', 'substeps', 'maxStepsPerUpdate', 'interpolation'],
  ...['maxBodies', 'maxContacts', 'solver', 'frictionCombine', 'restitutionCombine', 'hitThreshold', 'layers'],
  'restitutionThreshold',
]);
const SOLVER_KEYS = new Set(['velocityIterations', 'positionIterations']);

export function checkUnits(value: unknown, field: string): number {
  return checkRange(value, field, 1e-6, 1e6);
}

export function checkTimestep(value: unknown, field: string): number {
  return checkRange(value, field, 1e-6, 1);
}

export function readSettings(backend: PhysicsAPI, settings: PhysicsSettings): Settings {
  checkKeys(settings, 'settings', KEYS);
  const offered = backend.capabilities.dimensions;
  const {
    dimensions: wanted = offered.includes(3) ? 3 : 2,
    frictionCombine = 'geometric',
    restitutionCombine = 'max',
    solver = {},
    gravity,
  } = settings;
  const dimensions = checkChoice<Dimensions>(wanted, 'dimensions', [2, 3]);
  if (!offered.includes(dimensions)) unsupported(backend, 'dimensions', `${dimensions}D scenes`);
  checkKeys(solver, 'solver', SOLVER_KEYS);
  const unitsPerMeter = optional(settings.unitsPerMeter, 'unitsPerMeter', checkUnits, 1);
  const upTo = (max: number) => (value: unknown, field: string) => checkInteger(value, field, 1, max);
  return {
    dimensions,
    unitsPerMeter,
    gravity: gravity === undefined ? new Vector(0, -9.81 * unitsPerMeter) : readVector(gravity, 'gravity', dimensions),
    timestep: optional(settings.timestep, 'timestep', checkTimestep, 1 / 60),
    substeps: optional(settings.substeps, 'substeps', upTo(256), 1),
    maxStepsPerUpdate: optional(settings.maxStepsPerUpdate, 'maxStepsPerUpdate', upTo(1e6), 5),
    interpolation: optional(settings.interpolation, 'interpolation', checkBoolean, true),
    maxBodies: optional(settings.maxBodies, 'maxBodies', upTo(MAX_BODIES), MAX_BODIES),
    maxContacts: optional(settings.maxContacts, 'maxContacts', upTo(1e7), undefined),
    velocityIterations: optional(solver.velocityIterations, 'solver.velocityIterations', upTo(255), undefined),
    positionIterations: optional(solver.positionIterations, 'solver.positionIterations', upTo(255), undefined),
    frictionCombine: checkChoice(frictionCombine, 'frictionCombine', FRICTION_RULES),
    restitutionCombine: checkChoice(restitutionCombine, 'restitutionCombine', COMBINE_RULES),
    restitutionThreshold: optional(settings.restitutionThreshold, 'restitutionThreshold', checkNonNegative, undefined),
    hitThreshold: optional(settings.hitThreshold, 'hitThreshold', checkCap, undefined),
  };
}
