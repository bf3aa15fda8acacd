import { checkChoice } from '../../base/checks/names.js';
import { giveVector } from '../../base/checks/outputs.js';
import {
  checkBoolean,
  checkFraction,
  checkNonNegative,
  checkString,
  expected,
  invalid,
  optional,
} from '../../base/checks/values.js';
import { readVector } from '../../base/checks/vectors.js';
import type { NumberArray, Vec3, Vec3Like, VecOut } from '../../base/math/types.js';
import { Vector } from '../../base/math/vector.js';
import { prepareShape } from '../../collision/geometry/index.js';
import type { PhysicsShape } from '../../collision/shapes/types.js';
import { PhysicsLayerManager, tableOf } from '../../model/layer-manager.js';
import { Model } from '../../model/model.js';
import { shouldCollide } from '../../model/pair-rule.js';
import type { BodyDesc } from '../../model/public/descs.js';
import type {
  JointDesc,
  Phase,
  PhysicsAPI,
  PhysicsBody,
  PhysicsCollider,
  PhysicsJoint,
  PhysicsScene,
  PhysicsSnapshot,
  SceneEvents,
  SceneQueries,
  TriggerEvent,
  Unsubscribe,
} from '../../model/public/handles.js';
import type { PhysicsSettings } from '../../model/public/settings.js';
import { PHASES } from '../../services/events/dispatcher.js';
import { type Backend, describeBackend } from '../../simulation/backend.js';
import { Simulation } from '../../simulation/simulation.js';
import { readBodyDesc } from '../descs/read-body.js';
import { readShape } from '../descs/read-collider.js';
import { readJointDesc } from '../descs/read-joint.js';
import { checkTimestep, checkUnits, readSettings } from '../descs/read-settings.js';
import { Body } from '../handles/body.js';
import { Collider } from '../handles/collider.js';
import { Joint } from '../handles/joint.js';
import { bodyOf, colliderOf } from '../handles/lookup.js';
import { readPoses, readRenderMatrices } from './bulk-reads.js';
import { checksum } from './checksum.js';
import { Queries } from './queries.js';

const scratch = new Vector();

/** The handle that a game holds. It checks arguments, and passes the work to the simulation. */
export class Scene implements PhysicsScene {
  declare readonly dimensions: 2 | 3;
  declare readonly timestep: number;
  declare readonly layers: PhysicsLayerManager;
  declare readonly queries: SceneQueries;
  readonly #simulation: Simulation;
  readonly #model: Model;

  constructor(backend: Backend, settings: PhysicsSettings) {
    const checked = readSettings(backend.api, settings);
    this.layers = new PhysicsLayerManager(settings.layers);
    const model = new Model(checked, tableOf(this.layers), backend.api);
    const simulation: Simulation = new Simulation(this, model, {
      body: (record, spec) => new Body(simulation, record, spec),
      collider: (record, spec) => new Collider(simulation.colliderEdits, record, spec),
      joint: (record, spec) => new Joint(simulation, record, spec),
    });
    this.#model = model;
    this.#simulation = simulation;
    this.dimensions = model.dimensions;
    this.timestep = checked.timestep;
    this.queries = new Queries(model, simulation.broadPhase);
  }

  /** For the parts of the core that a game imports separately, such as scene files. */
  static simulationOf(scene: unknown): Simulation {
    return scene instanceof Scene ? scene.#live : expected('scene', 'a scene', scene);
  }

  get #live(): Simulation {
    this.#model.check();
    return this.#simulation;
  }

  get backend(): PhysicsAPI {
    return this.#model.backend;
  }

  get unitsPerMeter(): number {
    return this.#model.unitsPerMeter;
  }

  get bodies(): readonly PhysicsBody[] {
    return this.#live.model.bodies.handles;
  }

  get joints(): readonly PhysicsJoint[] {
    return this.#live.model.joints.handles;
  }

  get movedBodies(): readonly PhysicsBody[] {
    return this.#live.moved.list;
  }

  get stepCount(): number {
    return this.#model.state.stepCount;
  }

  get fingerprint(): string {
    return `${describeBackend(this.#live.model.backend)}, ${this.#model.describe()}`;
  }

  get disposed(): boolean {
    return this.#model.disposed;
  }

  get paused(): boolean {
    return this.#simulation.clock.paused;
  }

  set paused(paused: boolean) {
    this.#live.clock.paused = checkBoolean(paused, 'paused');
  }

  get interpolation(): boolean {
    return this.#model.motion.interpolation;
  }

  set interpolation(interpolation: boolean) {
    const { motion } = this.#live.model;
    if (checkBoolean(interpolation, 'interpolation') === motion.interpolation) return;
    motion.interpolation = interpolation;
    this.interpolate(motion.alpha);
  }

  createBody(desc: BodyDesc): PhysicsBody {
    const simulation = this.#live;
    const { handle } = simulation.bodyEdits.create(readBodyDesc(this.#model, desc));
    simulation.stepper.flush();
    return handle;
  }

  createJoint(desc: JointDesc): PhysicsJoint {
    const { model, jointEdits } = this.#live;
    return jointEdits.create(readJointDesc(model, desc, (body, field) => bodyOf(model, body, field))).handle;
  }

  findBody(nameOrId: string | number): PhysicsBody | undefined {
    const { bodies } = this.#live.model;
    if (typeof nameOrId === 'number') return bodies.find(nameOrId)?.handle;
    checkString(nameOrId, 'nameOrId');
    return bodies.all().find(({ handle }) => handle.name === nameOrId)?.handle;
  }

  setPairCollides(a: PhysicsBody, b: PhysicsBody, collides: boolean): void {
    const first = bodyOf(this.#model, a, 'a');
    const second = bodyOf(this.#model, b, 'b');
    if (first === second) invalid('b', 'is the same body as a: give two bodies');
    this.#simulation.pairEdits.setPairCollides(first, second, checkBoolean(collides, 'collides'));
  }

  collides(a: PhysicsCollider, b: PhysicsCollider): boolean {
    return shouldCollide(colliderOf(this.#model, a, 'a'), colliderOf(this.#model, b, 'b'));
  }

  cook(shape: PhysicsShape): void {
    const { model, engine } = this.#live;
    const cooked = readShape(model, shape, 'static');
    engine.link.parts.shapes.prepare(cooked);
    prepareShape(cooked);
  }

  getGravity<T extends VecOut = Vec3>(out?: T): T {
    return giveVector(this.#live.model.getGravity(scratch), this.dimensions, out);
  }

  setGravity(value: Vec3Like): void {
    this.#live.bodyEdits.setGravity(readVector(value, 'gravity', this.dimensions));
  }

  setUnitsPerMeter(unitsPerMeter: number): void {
    this.#live.lifecycle.setUnitsPerMeter(checkUnits(unitsPerMeter, 'unitsPerMeter'));
  }

  update(elapsedSeconds: number): number {
    return this.#live.clock.update(checkNonNegative(elapsedSeconds, 'elapsedSeconds'));
  }

  step(dt?: number): void {
    this.#live.stepper.step(optional(dt, 'dt', checkTimestep, this.timestep));
  }

  runPhase(phase: Phase, dt?: number): void {
    this.#live.stepper.runPhase(checkChoice(phase, 'phase', PHASES), optional(dt, 'dt', checkTimestep, this.timestep));
  }

  interpolate(alpha: number): void {
    this.#live.stepper.interpolate(checkFraction(alpha, 'alpha'));
    this.#simulation.stepper.flush();
  }

  on<K extends keyof SceneEvents>(type: K, listener: (event: SceneEvents[K]) => void): Unsubscribe {
    return this.#live.events.listenToScene(type, listener);
  }

  getTriggerEvents(body?: PhysicsBody): readonly TriggerEvent[] {
    return this.#live.sensors.ofFrame(body === undefined ? undefined : bodyOf(this.#model, body, 'body'));
  }

  readPoses(bodies: readonly PhysicsBody[], out: NumberArray): void {
    readPoses(this.#live.model, bodies, out);
  }

  readRenderMatrices(bodies: readonly PhysicsBody[], out: NumberArray, scales?: ArrayLike<number>): void {
    readRenderMatrices(this.#live.model, bodies, out, scales);
  }

  stats(): { bodies: number; awakeBodies: number; joints: number; engineBytes: number } {
    const { link } = this.#live.engine;
    const { bodies, joints, motion } = this.#model;
    const awakeBodies = motion.state.awake.size;
    return { bodies: bodies.size, awakeBodies, joints: joints.size, engineBytes: link.driver.memoryUsed() };
  }

  snapshot(reuse?: PhysicsSnapshot): PhysicsSnapshot {
    return this.#live.snapshots.save(reuse);
  }

  restore(snapshot: PhysicsSnapshot): { revived: PhysicsBody[]; disposed: PhysicsBody[] } {
    return this.#live.snapshots.restore(snapshot);
  }

  checksum(): number {
    return checksum(this.#live);
  }

  switchBackend(backend: PhysicsAPI): Promise<void> {
    return this.#simulation.lifecycle.switchBackend(backend);
  }

  native(handle?: PhysicsBody | PhysicsJoint | 'module'): unknown {
    const { link } = this.#live.engine;
    const model = this.#model;
    if (handle === undefined) return link.driver.native('scene', 0);
    if (handle === 'module') return link.driver.nativeModule?.();
    const joint = Joint.recordOf(handle);
    if (joint) model.checkOwns(joint.context, 'handle');
    const { slot } = joint ? model.live(joint, 'handle') : bodyOf(model, handle, 'handle');
    const def = (joint ? link.joints.objects.bySlot : link.objects.bodies)[slot];
    return def && link.driver.native(joint ? 'joint' : 'body', def.id);
  }

  dispose(): void {
    this.#simulation.lifecycle.dispose();
  }
}

export async function createScene(backend: Backend, settings: PhysicsSettings): Promise<PhysicsScene> {
  const scene = new Scene(backend, settings);
  await Scene.simulationOf(scene).lifecycle.start(backend);
  return scene;
}
