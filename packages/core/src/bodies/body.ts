import { requireFeature, requireRotation } from '../backends/support.js';
import { checkKeys } from '../base/checks/names.js';
import { checkBoolean, checkMass, checkNonNegative, checkNumber, invalid, optional } from '../base/checks/values.js';
import { readAngular, readRotation, readVector } from '../base/checks/vectors.js';
import { Bounds } from '../base/math/bounds.js';
import { Quaternion } from '../base/math/quaternion.js';
import { Transform } from '../base/math/transform.js';
import type { Aabb, AngularLike, Quat, RotationLike, Vec3, Vec3Like, VecOut } from '../base/math/types.js';
import { Vector, ZERO } from '../base/math/vector.js';
import { addCollider } from '../colliders/edits.js';
import { checkFitsType, readColliderDesc } from '../colliders/read-desc.js';
import type { ColliderDesc, PhysicsCollider } from '../colliders/types.js';
import type { BodyEvents, ContactEvent, Unsubscribe } from '../events/types.js';
import { checkReach } from '../scene/limits.js';
import type { PhysicsScene } from '../scene/types.js';
import type { UserDataOf } from '../user-data.js';
import { disposeBody, recastBody, teleport, tuneBody } from './edits.js';
import { ASLEEP, STRIDE } from './motion-store.js';
import { giveRotation, giveVector } from './outputs.js';
import { checkType, readLock, requireSpin, writeLock } from './read-desc.js';
import type { BodyProps, BodyRecord } from './record.js';
import type { BodyType, PhysicsBody, RotationLock } from './types.js';
import { applyForce, applyImpulse, knownVelocityAt, leverArm, setVelocity } from './velocity.js';

const AABB_KEYS = new Set(['sensors']);
const pose = new Transform();
const rotation = new Quaternion();
const vector = new Vector();
const moment = new Vector();

/** The handle that a game holds. It checks arguments, and leaves the work to the scene's subsystems. */
export class Body implements PhysicsBody {
  readonly id: number;
  readonly name: string | undefined;
  userData: UserDataOf<'body'>;
  readonly #record: BodyRecord;
  readonly #slot: number;

  constructor(record: BodyRecord, name: string | undefined, userData: unknown) {
    this.#record = record;
    this.#slot = record.slot;
    this.id = record.id;
    this.name = name;
    this.userData = userData;
  }

  static recordOf(handle: unknown): BodyRecord | undefined {
    return handle instanceof Body ? handle.#record : undefined;
  }

  /** -1 unless `handle` is among `living`, which is by slot. It leaves the record unread, to save a cache miss. */
  static slotAmong(handle: unknown, living: readonly unknown[]): number {
    return handle instanceof Body && handle === living[handle.#slot] ? handle.#slot : -1;
  }

  get #live(): BodyRecord {
    return this.#record.world.live(this.#record, 'body');
  }

  #set<K extends keyof BodyProps>(key: K, value: BodyProps[K], edit = tuneBody): void {
    const body = this.#live;
    if (body.props[key] !== value) edit(body, { [key]: value });
  }

  #read(value: Vec3Like, field: string, out = vector): Vector {
    return readVector(value, field, this.#live.world.dimensions, out);
  }

  #readSpin(value: AngularLike, field: string): Vector {
    const { backend, dimensions } = this.#live.world;
    return requireSpin(backend, readAngular(value, field, dimensions, moment), field);
  }

  /** The torque or angular impulse of `vector` acting at a point. */
  #momentAbout(point: Vec3Like | undefined): Vector {
    if (point === undefined) return moment.copy(ZERO);
    const body = this.#live;
    return requireSpin(
      body.world.backend,
      leverArm(body, this.#read(point, 'worldPoint', moment)).cross(vector),
      'worldPoint',
    );
  }

  #pose(): Transform {
    const { world, slot } = this.#live;
    return world.motion.getPose(slot, pose);
  }

  #renderPose(): Transform {
    const { world, slot } = this.#live;
    return world.motion.getRenderPose(slot, pose);
  }

  #give<T extends VecOut>(value: Vector, out: T | undefined): T {
    return giveVector(value, this.#record.world.dimensions, out);
  }

  get scene(): PhysicsScene {
    return this.#record.world.scene;
  }

  get disposed(): boolean {
    return this.#record.disposed;
  }

  get colliders(): readonly PhysicsCollider[] {
    return this.#live.props.colliders.map((collider) => collider.handle);
  }

  get sleeping(): boolean {
    const { world, slot } = this.#live;
    return world.motion.has(slot, ASLEEP);
  }

  get type(): BodyType {
    return this.#live.props.type;
  }

  set type(type: BodyType) {
    checkType(type, 'type');
    for (const { props } of this.#live.props.colliders) checkFitsType(props.shape, type, 'type');
    this.#set('type', type, recastBody);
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
    if (checkBoolean(ccd, 'ccd')) requireFeature(this.#live.world.backend, 'ccd', 'ccd');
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
    this.#set('enabled', checkBoolean(enabled, 'enabled'), recastBody);
  }

  get canCollide(): boolean {
    return this.#live.props.canCollide;
  }

  set canCollide(canCollide: boolean) {
    this.#set('canCollide', checkBoolean(canCollide, 'canCollide'), recastBody);
  }

  get reportContacts(): boolean {
    return this.#live.props.reportContacts;
  }

  set reportContacts(report: boolean) {
    const body = this.#live;
    body.world.bodies.set(body, { ...body.props, reportContacts: checkBoolean(report, 'reportContacts') });
    body.world.contacts.review(body);
  }

  getPosition<T extends VecOut = Vec3>(out?: T): T {
    const { world, slot } = this.#live;
    return giveVector(vector.load(world.motion.state.values, slot * STRIDE), world.dimensions, out);
  }

  getRotation<T extends Quat = Quat>(out?: T): T {
    const { world, slot } = this.#live;
    return giveRotation(world.motion.getRotation(slot, rotation), out);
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
    const { world, slot } = this.#live;
    world.motion.getVelocity(slot, vector, moment);
    return this.#give(vector, out);
  }

  getAngularVelocity<T extends VecOut = Vec3>(out?: T): T {
    const { world, slot } = this.#live;
    world.motion.getVelocity(slot, vector, moment);
    // The spin of a 2D body is its z, so that is written even where a position's would not be.
    return giveVector(moment, 3, out);
  }

  getVelocityAt<T extends VecOut = Vec3>(worldPoint: Vec3Like, out?: T): T {
    const body = this.#live;
    body.world.motion.pullVelocity(body.slot);
    return this.#give(knownVelocityAt(body, this.#read(worldPoint, 'worldPoint'), vector), out);
  }

  localToWorld<T extends VecOut = Vec3>(point: Vec3Like, out?: T): T {
    return this.#give(this.#pose().toWorld(this.#read(point, 'point')), out);
  }

  worldToLocal<T extends VecOut = Vec3>(point: Vec3Like, out?: T): T {
    return this.#give(this.#pose().toLocal(this.#read(point, 'point')), out);
  }

  getMassProperties(): { mass: number; centerOfMass: Vec3; inertia: Vec3; inertiaRotation: Quat } {
    const { mass, center, inertia, axes } = this.#live.mass;
    return {
      mass,
      centerOfMass: vector.copy(center).toPlain(),
      inertia: vector.copy(inertia).toPlain(),
      inertiaRotation: rotation.copy(axes).toPlain(),
    };
  }

  getAabb(options: { sensors?: boolean } = {}): Aabb {
    const sensors = optional(checkKeys(options, 'options', AABB_KEYS).sensors, 'sensors', checkBoolean, true);
    const colliders = this.#live.props.colliders.filter(({ props }) => sensors || !props.sensor);
    const bounds = new Bounds();
    for (const collider of colliders) bounds.merge(collider.worldBounds(new Bounds()));
    return (colliders.length > 0 ? bounds : bounds.include(this.#pose().position)).toPlain();
  }

  getContacts(): ContactEvent[] {
    const body = this.#live;
    return body.world.contacts.of(body);
  }

  setPosition(position: Vec3Like): void {
    const body = this.#live;
    checkReach(body.world, this.#read(position, 'position'), 'position');
    if (this.#pose().position.equals(vector)) return;
    pose.position.copy(vector);
    teleport(body, pose, 'position');
    body.world.settle();
  }

  setRotation(value: RotationLike): void {
    const body = this.#live;
    requireRotation(body.world.backend, readRotation(value, 'rotation', body.world.dimensions, rotation), 'rotation');
    if (this.#pose().rotation.equals(rotation)) return;
    pose.rotation.copy(rotation);
    teleport(body, pose, 'rotation');
    body.world.settle();
  }

  moveTo(position: Vec3Like, value?: RotationLike): void {
    const body = this.#live;
    const { world, props } = body;
    world.kinematics.getTarget(body.slot, pose);
    checkReach(world, this.#read(position, 'position', pose.position), 'position');
    if (value !== undefined) readRotation(value, 'rotation', world.dimensions, pose.rotation);
    requireRotation(world.backend, pose.rotation, 'rotation');
    if (props.type !== 'kinematic')
      invalid('moveTo', `needs type 'kinematic', not '${props.type}': or use setPosition`);
    world.kinematics.moveTo(body, pose);
  }

  setLinearVelocity(velocity: Vec3Like): void {
    setVelocity(this.#live, this.#read(velocity, 'velocity'));
    this.#record.world.settle();
  }

  setAngularVelocity(velocity: AngularLike): void {
    setVelocity(this.#live, undefined, this.#readSpin(velocity, 'velocity'));
    this.#record.world.settle();
  }

  applyForce(force: Vec3Like, worldPoint?: Vec3Like): void {
    applyForce(this.#live, this.#read(force, 'force'), this.#momentAbout(worldPoint));
  }

  applyTorque(torque: AngularLike): void {
    applyForce(this.#live, ZERO, this.#readSpin(torque, 'torque'));
  }

  applyImpulse(impulse: Vec3Like, worldPoint?: Vec3Like): void {
    applyImpulse(this.#live, this.#read(impulse, 'impulse'), this.#momentAbout(worldPoint));
    this.#record.world.settle();
  }

  applyAngularImpulse(impulse: AngularLike): void {
    applyImpulse(this.#live, ZERO, this.#readSpin(impulse, 'impulse'));
    this.#record.world.settle();
  }

  wake(): void {
    const body = this.#live;
    body.world.sleep.wake(body);
  }

  sleep(): void {
    const body = this.#live;
    requireFeature(body.world.backend, 'sleeping', 'sleep');
    if (!body.props.canSleep) invalid('canSleep', 'is false: set it to true before calling sleep');
    body.world.sleep.putToSleep(body);
  }

  regenerateContacts(): void {
    const body = this.#live;
    body.world.sleep.wake(body);
    body.world.link.syncColliders(body);
  }

  addCollider(desc: ColliderDesc): PhysicsCollider {
    const body = this.#live;
    return addCollider(body, readColliderDesc(body.world, desc, body.props.type, body.defaults, 'collider')).handle;
  }

  on<K extends keyof BodyEvents>(type: K, listener: (event: BodyEvents[K]) => void): Unsubscribe {
    const body = this.#live;
    return body.world.events.listenToBody(body, type, listener);
  }

  dispose(): void {
    if (!this.disposed) disposeBody(this.#live);
  }
}
