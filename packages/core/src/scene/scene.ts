import type { PhysicsAPI } from '../backends/types.js';
import { checkChoice } from '../base/checks/names.js';
import {
  checkBoolean,
  checkFraction,
  checkNonNegative,
  checkString,
  expected,
  invalid,
  optional,
} from '../base/checks/values.js';
import { readVector } from '../base/checks/vectors.js';
import type { NumberArray, Vec3, Vec3Like } from '../base/math/types.js';
import { createBody, setPairCollides } from '../bodies/edits.js';
import { readBodyDesc } from '../bodies/read-desc.js';
import type { BodyDesc, PhysicsBody } from '../bodies/types.js';
import { Collider } from '../colliders/collider.js';
import { readShape } from '../colliders/read-desc.js';
import type { ColliderRecord } from '../colliders/record.js';
import type { PhysicsCollider } from '../colliders/types.js';
import { prepareShape } from '../collision/geometry/index.js';
import type { PhysicsShape } from '../collision/shapes/types.js';
import { PHASES } from '../events/dispatcher.js';
import type { Phase, SceneEvents, TriggerEvent, Unsubscribe } from '../events/types.js';
import { createJoint } from '../joints/edits.js';
import { Joint } from '../joints/joint.js';
import { readJointDesc } from '../joints/read-desc.js';
import type { JointDesc, PhysicsJoint } from '../joints/types.js';
import type { PhysicsLayerManager } from '../layers/layer-manager.js';
import { mayMeet } from '../layers/pair-rule.js';
import { Queries } from '../queries/scene-queries.js';
import type { SceneQueries } from '../queries/types.js';
import { checksum, readPoses, readRenderMatrices } from './bulk-reads.js';
import { disposeScene, setUnitsPerMeter, switchBackend } from './lifecycle.js';
import { checkTimestep, checkUnits } from './settings.js';
import { Snapshot } from './snapshot.js';
import type { PhysicsScene, PhysicsSnapshot } from './types.js';
import type { World } from './world.js';

/** The handle that a game holds. It checks arguments, and leaves the work to the scene's subsystems. */
export class Scene implements PhysicsScene {
  readonly dimensions: 2 | 3;
  readonly timestep: number;
  readonly layers: PhysicsLayerManager;
  readonly queries: SceneQueries;
  readonly #world: World;

  constructor(world: World) {
    this.#world = world;
    this.dimensions = world.dimensions;
    this.timestep = world.settings.timestep;
    this.layers = world.layers;
    this.queries = new Queries(world);
  }

  static worldOf(scene: unknown): World {
    return scene instanceof Scene ? scene.#live : expected('scene', 'a scene', scene);
  }

  get #live(): World {
    return this.#world.check();
  }

  #colliderOf(handle: unknown, field: string): ColliderRecord {
    const collider = Collider.recordOf(handle) ?? expected(field, 'a collider', handle);
    this.#world.checkOwns(collider.body.world, field);
    return this.#world.live(collider, field);
  }

  get backend(): PhysicsAPI {
    return this.#world.backend;
  }

  get unitsPerMeter(): number {
    return this.#world.unitsPerMeter;
  }

  get bodies(): readonly PhysicsBody[] {
    return this.#live.bodies.handles;
  }

  get joints(): readonly PhysicsJoint[] {
    return this.#live.joints.handles;
  }

  get movedBodies(): readonly PhysicsBody[] {
    return this.#live.moved.list;
  }

  get stepCount(): number {
    return this.#world.state.stepCount;
  }

  get disposed(): boolean {
    return this.#world.disposed;
  }

  get paused(): boolean {
    return this.#world.clock.paused;
  }

  set paused(paused: boolean) {
    this.#live.clock.paused = checkBoolean(paused, 'paused');
  }

  get interpolation(): boolean {
    return this.#world.clock.interpolation;
  }

  set interpolation(interpolation: boolean) {
    const { clock } = this.#live;
    if (checkBoolean(interpolation, 'interpolation') === clock.interpolation) return;
    clock.interpolation = interpolation;
    this.interpolate(clock.alpha);
  }

  createBody(desc: BodyDesc): PhysicsBody {
    const world = this.#live;
    const { handle } = createBody(world, readBodyDesc(world, desc), desc.userData);
    world.settle();
    return handle;
  }

  createJoint(desc: JointDesc): PhysicsJoint {
    const world = this.#live;
    return createJoint(world, readJointDesc(world, desc), desc.userData).handle;
  }

  findBody(nameOrId: string | number): PhysicsBody | undefined {
    const { bodies } = this.#live;
    if (typeof nameOrId === 'number') return bodies.find(nameOrId)?.handle;
    checkString(nameOrId, 'nameOrId');
    return bodies.all().find(({ handle }) => handle.name === nameOrId)?.handle;
  }

  setPairCollides(a: PhysicsBody, b: PhysicsBody, collides: boolean): void {
    const first = this.#world.bodyOf(a, 'a');
    const second = this.#world.bodyOf(b, 'b');
    if (first === second) invalid('b', 'is the same body as a: give two bodies');
    setPairCollides(first, second, checkBoolean(collides, 'collides'));
  }

  collides(a: PhysicsCollider, b: PhysicsCollider): boolean {
    return mayMeet(this.#colliderOf(a, 'a'), this.#colliderOf(b, 'b'));
  }

  cook(shape: PhysicsShape): void {
    const world = this.#live;
    const cooked = readShape(world, shape, 'static');
    world.link.parts.shapes.prepare(cooked);
    prepareShape(cooked);
  }

  getGravity(): Vec3 {
    return this.#live.state.gravity.toPlain();
  }

  setGravity(value: Vec3Like): void {
    const { state, link, bodies, sleep } = this.#live;
    const gravity = readVector(value, 'gravity', this.dimensions);
    if (gravity.equals(state.gravity)) return;
    state.gravity = gravity;
    link.syncGravity();
    for (const body of bodies.all()) if (body.props.gravityScale !== 0) sleep.wake(body);
  }

  setUnitsPerMeter(unitsPerMeter: number): void {
    setUnitsPerMeter(this.#live, checkUnits(unitsPerMeter, 'unitsPerMeter'));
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
    const world = this.#live;
    world.clock.draw(checkFraction(alpha, 'alpha'));
    world.settle();
  }

  on<K extends keyof SceneEvents>(type: K, listener: (event: SceneEvents[K]) => void): Unsubscribe {
    return this.#live.events.listenToScene(type, listener);
  }

  getTriggerEvents(body?: PhysicsBody): readonly TriggerEvent[] {
    const world = this.#live;
    return world.triggers.eventsOfFrame(body === undefined ? undefined : world.bodyOf(body, 'body'));
  }

  readPoses(bodies: readonly PhysicsBody[], out: NumberArray): void {
    readPoses(this.#live, bodies, out);
  }

  readRenderMatrices(bodies: readonly PhysicsBody[], out: NumberArray, scales?: ArrayLike<number>): void {
    readRenderMatrices(this.#live, bodies, out, scales);
  }

  stats(): { bodies: number; awakeBodies: number; joints: number; engineBytes: number } {
    const { bodies, joints, motion, link } = this.#live;
    const awakeBodies = motion.state.awake.size;
    return { bodies: bodies.size, awakeBodies, joints: joints.size, engineBytes: link.driver.memoryUsed() };
  }

  snapshot(reuse?: PhysicsSnapshot): PhysicsSnapshot {
    return Snapshot.save(this.#live, reuse);
  }

  restore(snapshot: PhysicsSnapshot): { revived: PhysicsBody[]; disposed: PhysicsBody[] } {
    return Snapshot.restore(this.#live, snapshot);
  }

  checksum(): number {
    return checksum(this.#live);
  }

  switchBackend(backend: PhysicsAPI): Promise<void> {
    return switchBackend(this.#world, backend);
  }

  native(handle?: PhysicsBody | PhysicsJoint): unknown {
    const world = this.#live;
    const { driver, state, joints } = world.link;
    if (handle === undefined) return driver.native('scene', 0);
    const joint = Joint.recordOf(handle);
    if (joint) world.checkOwns(joint.world, 'handle');
    const { slot } = joint ? world.live(joint, 'handle') : world.bodyOf(handle, 'handle');
    return (joint ? joints.state.bySlot : state.bodies)[slot] && driver.native(joint ? 'joint' : 'body', slot);
  }

  dispose(): void {
    disposeScene(this.#world);
  }
}
