import { requireFeature, requireRotation } from '../backends/support.js';
import { checkKeys } from '../base/checks/names.js';
import { checkBoolean, checkDensity, checkFraction, checkNonNegative } from '../base/checks/values.js';
import { POSE_KEYS, readRotation, readVector } from '../base/checks/vectors.js';
import { Bounds } from '../base/math/bounds.js';
import type { Aabb, Pose, PoseLike, Vec3 } from '../base/math/types.js';
import type { PhysicsBody } from '../bodies/types.js';
import type { PhysicsShape } from '../collision/shapes/types.js';
import { FILTER_KEYS, readFilter } from '../layers/filter.js';
import type { FilterDesc } from '../layers/types.js';
import { checkReach } from '../scene/limits.js';
import type { UserDataOf } from '../user-data.js';
import { changeCollider, disposeCollider, refilterCollider } from './edits.js';
import { readShape } from './read-desc.js';
import type { ColliderProps, ColliderRecord } from './record.js';
import type { PhysicsCollider } from './types.js';

const FILTER_KEY_SET = new Set(FILTER_KEYS);

/** The handle that a game holds. It checks arguments, and leaves the work to the scene's subsystems. */
export class Collider implements PhysicsCollider {
  readonly body: PhysicsBody;
  readonly name: string | undefined;
  userData: UserDataOf<'collider'>;
  readonly #record: ColliderRecord;

  constructor(record: ColliderRecord, name: string | undefined, userData: unknown) {
    this.#record = record;
    this.body = record.body.handle;
    this.name = name;
    this.userData = userData;
  }

  static recordOf(handle: unknown): ColliderRecord | undefined {
    return handle instanceof Collider ? handle.#record : undefined;
  }

  get #live(): ColliderRecord {
    return this.#record.body.world.live(this.#record, 'collider');
  }

  #set<K extends keyof ColliderProps>(key: K, value: ColliderProps[K]): void {
    const collider = this.#live;
    if (collider.props[key] !== value) changeCollider(collider, { ...collider.props, [key]: value });
  }

  get disposed(): boolean {
    return this.#record.disposed;
  }

  get shape(): PhysicsShape {
    return this.#live.props.shape.source;
  }

  get oneWay(): Vec3 | undefined {
    return this.#live.props.oneWay?.toPlain();
  }

  get friction(): number {
    return this.#live.props.friction;
  }

  set friction(friction: number) {
    if (checkNonNegative(friction, 'friction') > 0 && friction !== this.friction) {
      requireFeature(this.#live.body.world.backend, 'friction', 'friction');
    }
    this.#set('friction', friction);
  }

  get restitution(): number {
    return this.#live.props.restitution;
  }

  set restitution(restitution: number) {
    if (checkFraction(restitution, 'restitution') > 0) {
      requireFeature(this.#live.body.world.backend, 'restitution', 'restitution');
    }
    this.#set('restitution', restitution);
  }

  get density(): number {
    return this.#live.props.density;
  }

  set density(density: number) {
    this.#set('density', checkDensity(density, 'density'));
  }

  get sensor(): boolean {
    return this.#live.props.sensor;
  }

  set sensor(sensor: boolean) {
    this.#set('sensor', checkBoolean(sensor, 'sensor'));
  }

  getFilter(): { layer: number; collidesWith: number; group: number } {
    const { layer, collidesWith, group } = this.#live.props.filter;
    return { layer: layer >>> 0, collidesWith: collidesWith >>> 0, group };
  }

  setFilter(desc: FilterDesc): void {
    const collider = this.#live;
    const before = collider.props.filter;
    const filter = readFilter(collider.body.world.layerTable, checkKeys(desc, 'filter', FILTER_KEY_SET), before);
    if (filter !== before) refilterCollider(collider, filter);
  }

  setShape(shape: PhysicsShape): void {
    const { body } = this.#live;
    this.#set('shape', readShape(body.world, shape, body.props.type));
  }

  getLocalPose(): Pose {
    return this.#live.props.pose.toPlain();
  }

  setLocalPose(desc: PoseLike): void {
    const { body, props } = this.#live;
    const { world } = body;
    const { position, rotation } = checkKeys(desc, 'pose', POSE_KEYS);
    const pose = props.pose.clone();
    if (position !== undefined) readVector(position, 'position', world.dimensions, pose.position);
    if (rotation !== undefined) readRotation(rotation, 'rotation', world.dimensions, pose.rotation);
    checkReach(world, pose.position, 'position');
    requireRotation(world.backend, pose.rotation, 'rotation');
    if (!pose.equals(props.pose)) this.#set('pose', pose);
  }

  getAabb(): Aabb {
    return this.#live.worldBounds(new Bounds()).toPlain();
  }

  dispose(): void {
    if (!this.disposed) disposeCollider(this.#live);
  }
}
