import { checkKeys } from '../../base/checks/names.js';
import { giveRotation, giveVector } from '../../base/checks/outputs.js';
import {
  checkBoolean,
  checkMass,
  checkNonNegative,
  checkNumber,
  checkObject,
  invalid,
  optional,
} from '../../base/checks/values.js';
import { readAngular, readRotation, readVector } from '../../base/checks/vectors.js';
import { Bounds } from '../../base/math/bounds.js';
import { Quaternion } from '../../base/math/quaternion.js';
import { Transform } from '../../base/math/transform.js';
import type { Aabb, AngularLike, Quat, RotationLike, Vec3, Vec3Like, VecOut } from '../../base/math/types.js';
import { Vector, ZERO } from '../../base/math/vector.js';
import type { BodyType } from '../../collision/driver/defs.js';
import { checkReach } from '../../model/limits.js';
import { ASLEEP, STRIDE } from '../../model/motion-store.js';
import type { BodyProps } from '../../model/props.js';
import type { ColliderDesc, RotationLock } from '../../model/public/descs.js';
import type {
  BodyEvents,
  BodyMass,
  ContactEvent,
  PhysicsBody,
  PhysicsCollider,
  PhysicsScene,
  Unsubscribe,
} from '../../model/public/handles.js';
import type { UserDataOf } from '../../model/public/user-data.js';
import type { BodyRecord } from '../../model/records.js';
import { knownVelocityAt, leverArm } from '../../model/spin.js';
import { requireFeature, requireRotation, requireSpin } from '../../model/support.js';
import type { Labels } from '../../simulation/edits/specs.js';
import type { Simulation } from '../../simulation/simulation.js';
import { checkType, readLock, writeLock } from '../descs/read-body.js';
import { checkFitsType, readColliderDesc } from '../descs/read-collider.js';

const AABB_KEYS = new Set(['sensors']);
const pose = new Transform();
const rotation = new Quaternion();
const vector = new Vector();
const moment = new Vector();

/** The handle that a game holds. It checks arguments, and passes the work to the simulation. */
export class Body implements PhysicsBody {
  declare readonly id: number;
  declare readonly name: string | undefined;
  declare userData: UserDataOf<'body'>;
  readonly #simulation: Simulation;
  readonly #record: BodyRecord;
  readonly #slot: number;

  constructor(simulation: Simulation, record: BodyRecord, { name, userData }: Labels) {
    this.#simulation = simulation;
    this.#record = record;
    this.#slot = record.slot;
    this.id = record.id;
    this.name = name;
    this.userData = userData;
  }

  static recordOf(handle: unknown): BodyRecord | undefined {
    return handle instanceof Body ? handle.#record : undefined;
  }

  /** -1 unless `handle` is among `living`, which is by slot. It does not read the record, which saves a cache miss. */
  static slotAmong(handle: unknown, living: readonly unknown[]): number {
    return handle instanceof Body && handle === living[handle.#slot] ? handle.#slot : -1;
  }

  get #live(): BodyRecord {
    return this.#record.context.live(this.#record, 'body');
  }

  #set<K extends keyof BodyProps>(key: K, value: BodyProps[K]): void {
    const body = this.#live;
    if (body.props[key] !== value) this.#simulation.bodyEdits.set(body, key, value);
  }

  #read(value: Vec3Like, field: string, out = vector): Vector {
    return readVector(value, field, this.#live.context.dimensions, out);
  }

  #readSpin(value: AngularLike, field: string): Vector {
    const { backend, dimensions } = this.#live.context;
    return requireSpin(backend, readAngular(value, field, dimensions, moment), field);
  }

  /** The torque or angular impulse of `vector` acting at a point. */
  #momentAbout(point: Vec3Like | undefined): Vector {
    if (point === undefined) return moment.copy(ZERO);
    const body = this.#live;
    return requireSpin(
      body.context.backend,
      leverArm(body, this.#read(point, 'worldPoint', moment)).cross(vector),
      'worldPoint',
    );
  }

  #pose(): Transform {
    const { context, slot } = this.#live;
    return context.motion.getPose(slot, pose);
  }

  #renderPose(): Transform {
    const { context, slot } = this.#live;
    return context.motion.getRenderPose(slot, pose);
  }

  #give<T extends VecOut>(value: Vector, out: T | undefined): T {
    return giveVector(value, this.#record.context.dimensions, out);
  }

  get scene(): PhysicsScene {
    return this.#simulation.scene;
  }

  get disposed(): boolean {
    return this.#record.disposed;
  }

  get colliders(): readonly PhysicsCollider[] {
    return this.#live.colliders.map((collider) => collider.handle);
  }

  get sleeping(): boolean {
    const { context, slot } = this.#live;
    return context.motion.has(slot, ASLEEP);
  }

  get type(): BodyType {
    return this.#live.props.type;
  }

  set type(type: BodyType) {
    checkType(type, 'type');
    for (const { props } of this.#live.colliders) checkFitsType(props.shape, type, 'type');
    this.#set('type', type);
  }

  get mass(): number {
    return this.#live.mass.mass;
  }

  set mass(mass: number) {
    if (mass !== this.mass) this.#set('mass', checkMass(mass, 'mass'));
  }

  get gravityScale(): number {
    return this.#live.props.gravityScale;
  }

  set gravityScale(scale: number) {
    this.#set('gravityScale', checkNumber(scale, 'gravityScale'));
  }

  get linearDamping(): number {
    return this.#live.props.linearDamping;
  }

  set linearDamping(damping: number) {
    this.#set('linearDamping', checkNonNegative(damping, 'linearDamping'));
  }

  get angularDamping(): number {
    return this.#live.props.angularDamping;
  }

  set angularDamping(damping: number) {
    this.#set('angularDamping', checkNonNegative(damping, 'angularDamping'));
  }

  get fixedRotation(): RotationLock {
    return writeLock(this.#live.props.lockedAxes);
  }

  set fixedRotation(lock: RotationLock) {
    this.#set('lockedAxes', readLock(lock, 'fixedRotation'));
  }

  get ccd(): boolean {
    return this.#live.props.ccd;
  }

  set ccd(ccd: boolean) {
    if (checkBoolean(ccd, 'ccd')) requireFeature(this.#live.context.backend, 'ccd', 'ccd');
    this.#set('ccd', ccd);
  }

  get canSleep(): boolean {
    return this.#live.props.canSleep;
  }

  set canSleep(canSleep: boolean) {
    this.#set('canSleep', checkBoolean(canSleep, 'canSleep'));
  }

  get enabled(): boolean {
    return this.#live.props.enabled;
  }

  set enabled(enabled: boolean) {
    this.#set('enabled', checkBoolean(enabled, 'enabled'));
  }

  get canCollide(): boolean {
    return this.#live.props.canCollide;
  }

  set canCollide(canCollide: boolean) {
    this.#set('canCollide', checkBoolean(canCollide, 'canCollide'));
  }

  get reportContacts(): boolean {
    return this.#live.props.reportContacts;
  }

  set reportContacts(report: boolean) {
    const body = this.#live;
    this.#simulation.bodyEdits.setReportContacts(body, checkBoolean(report, 'reportContacts'));
  }

  getPosition<T extends VecOut = Vec3>(out?: T): T {
    const { context, slot } = this.#live;
    return giveVector(vector.load(context.motion.state.values, slot * STRIDE), context.dimensions, out);
  }

  getRotation<T extends Quat = Quat>(out?: T): T {
    const { context, slot } = this.#live;
    return giveRotation(context.motion.getRotation(slot, rotation), out);
  }

  getAngle(): number {
    return this.#pose().rotation.angle();
  }

  getRenderPosition<T extends VecOut = Vec3>(out?: T): T {
    return this.#give(this.#renderPose().position, out);
  }

  getRenderRotation<T extends Quat = Quat>(out?: T): T {
    return giveRotation(this.#renderPose().rotation, out);
  }

  getRenderAngle(): number {
    return this.#renderPose().rotation.angle();
  }

  getLinearVelocity<T extends VecOut = Vec3>(out?: T): T {
    const { context, slot } = this.#live;
    context.motion.getVelocity(slot, vector, moment);
    return this.#give(vector, out);
  }

  getAngularVelocity<T extends VecOut = Vec3>(out?: T): T {
    const { context, slot } = this.#live;
    context.motion.getVelocity(slot, vector, moment);
    // The spin of a 2D body is its z, so that is written even where a position's would not be.
    return giveVector(moment, 3, out);
  }

  getVelocityAt<T extends VecOut = Vec3>(worldPoint: Vec3Like, out?: T): T {
    const body = this.#live;
    body.context.motion.pullVelocity(body.slot);
    return this.#give(knownVelocityAt(body, this.#read(worldPoint, 'worldPoint'), vector), out);
  }

  localToWorld<T extends VecOut = Vec3>(point: Vec3Like, out?: T): T {
    return this.#give(this.#pose().toWorld(this.#read(point, 'point')), out);
  }

  worldToLocal<T extends VecOut = Vec3>(point: Vec3Like, out?: T): T {
    return this.#give(this.#pose().toLocal(this.#read(point, 'point')), out);
  }

  getMassProperties(out = {} as BodyMass): BodyMass {
    const { mass, center, inertia, axes } = this.#live.mass;
    checkObject(out, 'out').mass = mass;
    out.centerOfMass = giveVector(vector.copy(center), 3, out.centerOfMass);
    out.inertia = giveVector(vector.copy(inertia), 3, out.inertia);
    out.inertiaRotation = giveRotation(rotation.copy(axes), out.inertiaRotation);
    return out;
  }

  getAabb(options: { sensors?: boolean } = {}): Aabb {
    const sensors = optional(checkKeys(options, 'options', AABB_KEYS).sensors, 'sensors', checkBoolean, true);
    const colliders = this.#live.colliders.filter(({ props }) => sensors || !props.sensor);
    const bounds = new Bounds();
    for (const collider of colliders) bounds.merge(collider.worldBounds(new Bounds()));
    return (colliders.length > 0 ? bounds : bounds.include(this.#pose().position)).toPlain();
  }

  getContacts(): ContactEvent[] {
    return this.#simulation.contacts.of(this.#live);
  }

  setPosition(position: Vec3Like): void {
    const body = this.#live;
    checkReach(body.context, this.#read(position, 'position'), 'position');
    if (this.#pose().position.equals(vector)) return;
    pose.position.copy(vector);
    this.#simulation.bodyEdits.teleport(body, pose, 'position');
    this.#simulation.stepper.flush();
  }

  setRotation(value: RotationLike): void {
    const body = this.#live;
    requireRotation(
      body.context.backend,
      readRotation(value, 'rotation', body.context.dimensions, rotation),
      'rotation',
    );
    if (this.#pose().rotation.equals(rotation)) return;
    pose.rotation.copy(rotation);
    this.#simulation.bodyEdits.teleport(body, pose, 'rotation');
    this.#simulation.stepper.flush();
  }

  moveTo(position: Vec3Like, value?: RotationLike): void {
    const body = this.#live;
    const { context, props } = body;
    this.#simulation.kinematics.getTarget(body.slot, pose);
    checkReach(context, this.#read(position, 'position', pose.position), 'position');
    if (value !== undefined) readRotation(value, 'rotation', context.dimensions, pose.rotation);
    requireRotation(context.backend, pose.rotation, 'rotation');
    if (props.type !== 'kinematic')
      invalid('moveTo', `needs type 'kinematic', not '${props.type}': or use setPosition`);
    this.#simulation.kinematics.moveTo(body, pose);
  }

  setLinearVelocity(velocity: Vec3Like): void {
    this.#simulation.velocities.set(this.#live, this.#read(velocity, 'velocity'));
    this.#simulation.stepper.flush();
  }

  setAngularVelocity(velocity: AngularLike): void {
    this.#simulation.velocities.set(this.#live, undefined, this.#readSpin(velocity, 'velocity'));
    this.#simulation.stepper.flush();
  }

  applyForce(force: Vec3Like, worldPoint?: Vec3Like, wake = true): void {
    this.#simulation.bodyEdits.applyForce(
      this.#live,
      this.#read(force, 'force'),
      this.#momentAbout(worldPoint),
      checkBoolean(wake, 'wake'),
    );
  }

  applyTorque(torque: AngularLike, wake = true): void {
    this.#simulation.bodyEdits.applyForce(
      this.#live,
      ZERO,
      this.#readSpin(torque, 'torque'),
      checkBoolean(wake, 'wake'),
    );
  }

  applyImpulse(impulse: Vec3Like, worldPoint?: Vec3Like): void {
    this.#simulation.velocities.applyImpulse(this.#live, this.#read(impulse, 'impulse'), this.#momentAbout(worldPoint));
    this.#simulation.stepper.flush();
  }

  applyAngularImpulse(impulse: AngularLike): void {
    this.#simulation.velocities.applyImpulse(this.#live, ZERO, this.#readSpin(impulse, 'impulse'));
    this.#simulation.stepper.flush();
  }

  wake(): void {
    this.#simulation.sleep.wake(this.#live);
  }

  sleep(): void {
    const body = this.#live;
    requireFeature(body.context.backend, 'sleeping', 'sleep');
    if (!body.props.canSleep) invalid('canSleep', 'is false: set it to true before calling sleep');
    this.#simulation.bodyEdits.putToSleep(body);
  }

  regenerateContacts(): void {
    this.#simulation.bodyEdits.regenerateContacts(this.#live);
  }

  addCollider(desc: ColliderDesc): PhysicsCollider {
    const body = this.#live;
    const spec = readColliderDesc(body.context, desc, body.props.type, body.defaults, 'collider');
    return this.#simulation.colliderEdits.add(body, spec).handle;
  }

  on<K extends keyof BodyEvents>(type: K, listener: (event: BodyEvents[K]) => void): Unsubscribe {
    return this.#simulation.events.listenToBody(this.#live, type, listener);
  }

  dispose(): void {
    if (!this.disposed) this.#simulation.bodyEdits.dispose(this.#live);
  }
}
