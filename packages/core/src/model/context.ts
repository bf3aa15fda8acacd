import { describe, invalid } from '../base/checks/values.js';
import type { Dimensions } from '../base/checks/vectors.js';
import { PhysicsError } from '../base/errors.js';
import type { Vector } from '../base/math/vector.js';
import type { Stateful } from '../base/state/state-registry.js';
import type { DriverSettings } from '../collision/driver/driver.js';
import type { LayerTable } from './layer-manager.js';
import { MotionStore } from './motion-store.js';
import type { PhysicsAPI } from './public/handles.js';

/** In metres. Engines lose millimetres beyond 10 km; far beyond this their broad phases break. */
export const FURTHEST = 1e7;

/** Settings that were checked, with their defaults filled in. */
export interface Settings extends Omit<DriverSettings, 'timestep'> {
  readonly unitsPerMeter: number;
  readonly gravity: Vector;
  readonly timestep: number;
  readonly substeps: number;
  readonly maxStepsPerUpdate: number;
  readonly interpolation: boolean;
  readonly hitThreshold: number | undefined;
  readonly restitutionThreshold: number | undefined;
}

/**
 * What records know of their scene: its settings, scale and backend, its layers, where its bodies are, and whether it
 * can still be used. Everything here is in game units.
 */
export class SceneContext implements Stateful {
  readonly state = {
    stepCount: 0,
    gravity: new Float64Array(3),
    /** Three for each joint: how far its angles lean from the middle of their limits, which tells π from -π. */
    jointLeans: new Float64Array(0),
    /** The body slots that are set aside for proxies, on whatever engine. */
    proxyIds: [] as number[],
  };
  declare readonly settings: Settings;
  declare readonly dimensions: Dimensions;
  declare readonly layers: LayerTable;
  declare readonly motion: MotionStore;
  unitsPerMeter: number;
  /** In metres: how far from the origin a point may be placed. */
  reach = FURTHEST;
  declare backend: PhysicsAPI;
  /** True on the null backend, where nothing moves or collides. */
  inert = false;
  disposed = false;
  fault: PhysicsError | undefined;
  /** Disposed or faulted. */
  isHalted = false;

  constructor(settings: Settings, layers: LayerTable, backend: PhysicsAPI) {
    this.settings = settings;
    this.dimensions = settings.dimensions;
    this.layers = layers;
    this.motion = new MotionStore(settings.interpolation);
    this.unitsPerMeter = settings.unitsPerMeter;
    this.backend = backend;
    settings.gravity.store(this.state.gravity, 0);
  }

  getGravity(out: Vector): Vector {
    return out.load(this.state.gravity, 0);
  }

  /** The settings that decide the simulation, as text. Gravity is not one, since a game may change it. */
  describe(): string {
    const { gravity, interpolation, maxStepsPerUpdate, ...deciding } = this.settings;
    const entries = Object.entries({ ...deciding, unitsPerMeter: this.unitsPerMeter });
    return entries.flatMap(([key, value]) => (value === undefined ? [] : `${key} ${value}`)).join(', ');
  }

  /** Throws unless the scene can still be used. */
  check(): void {
    if (this.disposed) throw new PhysicsError('disposed', 'this scene was disposed: create another');
    if (this.fault) throw this.fault;
  }

  /** Throws unless the scene and the record can still be used. */
  live<T extends { disposed: boolean; handle: { name: string | undefined } }>(record: T, field: string): T {
    if (!this.isHalted && !record.disposed) return record;
    this.check();
    const { name } = record.handle;
    const label = name === undefined ? field : `${field} ${describe(name)}`;
    throw new PhysicsError('disposed', `${label} was disposed: check its disposed property first`);
  }

  checkOwns(context: SceneContext, field: string): void {
    if (context !== this) invalid(field, 'belongs to another scene: use one made by this scene');
  }

  halt(fault: PhysicsError): void {
    this.fault ??= fault;
    this.isHalted = true;
  }

  /** Makes a change that the engine may refuse, and undoes it if so. */
  attempt(change: () => void, undo: () => void): void {
    try {
      change();
    } catch (error) {
      if (!this.isHalted) undo();
      throw error;
    }
  }
}
