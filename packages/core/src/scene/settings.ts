import { unsupported } from '../backends/support.js';
import type { PhysicsAPI } from '../backends/types.js';
import { checkChoice, checkKeys } from '../base/checks/names.js';
import { checkBoolean, checkCap, checkInteger, checkRange, optional } from '../base/checks/values.js';
import { type Dimensions, readVector } from '../base/checks/vectors.js';
import type { Vec3Like } from '../base/math/types.js';
import { Vector } from '../base/math/vector.js';
import type { DriverSettings } from '../collision/driver/driver.js';
import type { LayersDesc } from '../layers/types.js';

/** How two colliders' friction or restitution become one value. */
export type CombineRule = 'average' | 'min' | 'multiply' | 'max';

export interface PhysicsSettings {
  /** Default 3, unless the backend has only 2. */
  dimensions?: 2 | 3;
  /** How many game units make a metre: 100 suits a game in pixels. Default 1. */
  unitsPerMeter?: number;
  /** In game units per second². Defaults to 9.81 m/s² along -Y. */
  gravity?: Vec3Like;
  /** The length of a fixed step in seconds, up to 1. Default 1/60. */
  timestep?: number;
  /** How many solves make a step. Default 1. */
  substeps?: number;
  /** Time that would take more steps than this is dropped, so a slow frame does not cause a slower one. Default 5. */
  maxStepsPerUpdate?: number;
  /** Default true. */
  interpolation?: boolean;
  /** Default 5700. */
  maxBodies?: number;
  /** The size of the contact pool on an engine that has one. The default holds a dense pile of `maxBodies`. */
  maxContacts?: number;
  /** Each adapter has its own defaults, tuned to meet the shared tolerances. */
  solver?: { velocityIterations?: number; positionIterations?: number };
  /** Default 'geometric', which is √(a·b). */
  frictionCombine?: CombineRule | 'geometric';
  /** Default 'max'. */
  restitutionCombine?: CombineRule;
  /** The least approach speed of a `hit`, in game units per second. Defaults to 1 m/s. */
  hitThreshold?: number;
  layers?: LayersDesc;
}

/** Settings that were checked, with their defaults filled in. */
export interface Settings extends Omit<DriverSettings, 'timestep'> {
  readonly unitsPerMeter: number;
  readonly gravity: Vector;
  readonly timestep: number;
  readonly substeps: number;
  readonly maxStepsPerUpdate: number;
  readonly interpolation: boolean;
  readonly hitThreshold: number | undefined;
}

const KEYS = new Set([
  ...['dimensions', 'unitsPerMeter', 'gravity', 'timestep', 'substeps', 'maxStepsPerUpdate', 'interpolation'],
  ...['maxBodies', 'maxContacts', 'solver', 'frictionCombine', 'restitutionCombine', 'hitThreshold', 'layers'],
]);
const SOLVER_KEYS = new Set(['velocityIterations', 'positionIterations']);
const RULES = ['average', 'min', 'multiply', 'max'] as const;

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
    maxBodies: optional(settings.maxBodies, 'maxBodies', upTo(1e6), 5700),
    maxContacts: optional(settings.maxContacts, 'maxContacts', upTo(1e7), undefined),
    velocityIterations: optional(solver.velocityIterations, 'solver.velocityIterations', upTo(255), undefined),
    positionIterations: optional(solver.positionIterations, 'solver.positionIterations', upTo(255), undefined),
    frictionCombine: checkChoice(frictionCombine, 'frictionCombine', [...RULES, 'geometric' as const]),
    restitutionCombine: checkChoice(restitutionCombine, 'restitutionCombine', RULES),
    hitThreshold: optional(settings.hitThreshold, 'hitThreshold', checkCap, undefined),
  };
}
