import type { Backend } from '../backends/backend.js';
import type { PhysicsAPI } from '../backends/types.js';
import { describe, expected, invalid } from '../base/checks/values.js';
import type { Dimensions } from '../base/checks/vectors.js';
import { PhysicsError } from '../base/errors.js';
import type { Vector } from '../base/math/vector.js';
import { Body } from '../bodies/body.js';
import { Forces } from '../bodies/forces.js';
import { Kinematics } from '../bodies/kinematics.js';
import { MotionStore } from '../bodies/motion-store.js';
import type { BodyRecord } from '../bodies/record.js';
import { Sleep } from '../bodies/sleep.js';
import type { ColliderRecord } from '../colliders/record.js';
import type { EngineLink } from '../engine/link.js';
import { Contacts } from '../events/contacts.js';
import { Dispatcher } from '../events/dispatcher.js';
import { Triggers } from '../events/triggers.js';
import { Warnings } from '../events/warnings.js';
import { JointLoads } from '../joints/loads.js';
import type { JointRecord } from '../joints/record.js';
import { type LayerTable, type PhysicsLayerManager, tableOf } from '../layers/layer-manager.js';
import { OneWayPlatforms } from '../layers/one-way.js';
import { type Registered, Registry } from '../model/record-table.js';
import { Space } from '../queries/space.js';
import { Clock } from './clock.js';
import { MovedBodies } from './moved-bodies.js';
import { Scene } from './scene.js';
import type { Settings } from './settings.js';
import { Stepper } from './stepper.js';
import type { PhysicsScene } from './types.js';

/** Everything behind one `PhysicsScene`. Its subsystems reach each other through it. */
export class World {
  readonly state: { gravity: Vector; stepCount: number };
  readonly settings: Settings;
  readonly dimensions: Dimensions;
  unitsPerMeter: number;
  readonly layers: PhysicsLayerManager;
  readonly layerTable: LayerTable;

  readonly bodies = new Registry<BodyRecord>();
  readonly colliders = new Registry<ColliderRecord>();
  readonly joints = new Registry<JointRecord>();
  readonly motion = new MotionStore(this);
  readonly forces = new Forces(this);
  readonly kinematics = new Kinematics(this);
  readonly sleep = new Sleep(this);
  readonly jointLoads = new JointLoads(this);
  readonly oneWay = new OneWayPlatforms(this);
  readonly space = new Space(this);
  readonly contacts = new Contacts(this);
  readonly triggers = new Triggers(this);
  readonly events = new Dispatcher(this);
  readonly warnings = new Warnings(this);
  readonly moved = new MovedBodies(this);
  readonly stepper = new Stepper(this);
  readonly clock: Clock;
  readonly scene: PhysicsScene;

  /** These four change together, when the scene takes a backend. */
  owner!: Backend;
  backend!: PhysicsAPI;
  link!: EngineLink;
  /** True on the null backend, where nothing moves or meets. */
  inert = false;

  disposed = false;
  fault: PhysicsError | undefined;
  /** Disposed or faulted. */
  isHalted = false;

  constructor(settings: Settings, layers: PhysicsLayerManager) {
    this.state = { gravity: settings.gravity, stepCount: 0 };
    this.settings = settings;
    this.dimensions = settings.dimensions;
    this.unitsPerMeter = settings.unitsPerMeter;
    this.layers = layers;
    this.layerTable = tableOf(layers);
    this.clock = new Clock(this);
    this.scene = new Scene(this);
  }

  /** Throws unless the scene can still be used. */
  check(): this {
    if (this.disposed) throw new PhysicsError('disposed', 'this scene was disposed: create another');
    if (this.fault) throw this.fault;
    return this;
  }

  live<T extends { disposed: boolean; handle: { name: string | undefined } }>(record: T, field: string): T {
    if (!this.isHalted && !record.disposed) return record;
    this.check();
    const { name } = record.handle;
    const label = name === undefined ? field : `${field} ${describe(name)}`;
    throw new PhysicsError('disposed', `${label} was disposed: check its disposed property first`);
  }

  /** The living record of a handle that a game passed in. */
  bodyOf(handle: unknown, field: string): BodyRecord {
    const body = Body.recordOf(handle) ?? expected(field, 'a body', handle);
    this.checkOwns(body.world, field);
    return this.live(body, field);
  }

  checkOwns(world: World, field: string): void {
    if (world !== this) invalid(field, 'belongs to another scene: use one made by this scene');
  }

  halt(fault: PhysicsError): void {
    this.fault ??= fault;
    this.isHalted = true;
  }

  /** Ends a call that may have raised a warning. Within a step, a listener's error waits for the step's end. */
  settle(): void {
    this.warnings.deliver();
    if (!this.stepper.isBusy) this.events.throwHeld();
  }

  /** Makes a change that the engine may refuse, and takes it back if so. */
  attempt(change: () => void, undo: () => void): void {
    try {
      change();
    } catch (error) {
      if (!this.isHalted) undo();
      throw error;
    }
  }

  /** Gives a record new props and has `sync` tell the engine. If that is refused, the old props are synced instead. */
  commit<T extends Registered<unknown, unknown>>(
    registry: Registry<T>,
    item: T,
    props: T['props'],
    sync: () => void,
  ): void {
    const before = item.props;
    const apply = (chosen: T['props']) => () => {
      registry.set(item, chosen);
      sync();
    };
    this.attempt(apply(props), apply(before));
  }
}
