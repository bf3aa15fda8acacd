import { checkKeys } from '../../base/checks/names.js';
import { checkBoolean, checkDensity, checkFraction, checkNonNegative, invalid } from '../../base/checks/values.js';
import { POSE_KEYS, readRotation, readVector } from '../../base/checks/vectors.js';
import { Bounds } from '../../base/math/bounds.js';
import type { Aabb, Pose, PoseLike, Vec3, Vec3Like } from '../../base/math/types.js';
import type { CombineRule } from '../../collision/driver/defs.js';
import type { PhysicsShape } from '../../collision/shapes/types.js';
import { FILTER_KEYS, readFilter } from '../../model/filter.js';
import { checkReach } from '../../model/limits.js';
import { COMBINE_RULES, FRICTION_RULES, type FrictionRule } from '../../model/materials.js';
import type { ColliderProps } from '../../model/props.js';
import type { PhysicsBody, PhysicsCollider } from '../../model/public/handles.js';
import type { FilterDesc } from '../../model/public/layers.js';
import type { UserDataOf } from '../../model/public/user-data.js';
import { type ColliderRecord, type TileMap, tilesOf } from '../../model/records.js';
import { requireFeature, requireRotation } from '../../model/support.js';
import type { ColliderEdits } from '../../simulation/edits/collider-edits.js';
import type { Labels } from '../../simulation/edits/specs.js';
import { readRule, readShape, readSurfaceVelocity } from '../descs/read-collider.js';

const STILL = Object.freeze({ x: 0, y: 0, z: 0 });
const FILTER_KEY_SET = new Set(FILTER_KEYS);

/** The handle that a game holds. It checks arguments, and passes the work to the simulation. */
export class Collider implements PhysicsCollider {
  declare readonly body: PhysicsBody;
  declare readonly name: string | undefined;
  declare userData: UserDataOf<'collider'>;
  readonly #edits: ColliderEdits;
  readonly #record: ColliderRecord;

  constructor(edits: ColliderEdits, record: ColliderRecord, { name, userData }: Labels) {
    this.#edits = edits;
    this.#record = record;
    this.body = record.body.handle;
    this.name = name;
    this.userData = userData;
  }

  static recordOf(handle: unknown): ColliderRecord | undefined {
    return handle instanceof Collider ? handle.#record : undefined;
  }

  get #live(): ColliderRecord {
    return this.#record.body.context.live(this.#record, 'collider');
  }

  #set<K extends keyof ColliderProps>(key: K, value: ColliderProps[K]): void {
    const collider = this.#live;
    if (collider.props[key] !== value) this.#edits.setProperties(collider, { ...collider.props, [key]: value });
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
      requireFeature(this.#live.body.context.backend, 'friction', 'friction');
    }
    this.#set('friction', friction);
  }

  get restitution(): number {
    return this.#live.props.restitution;
  }

  set restitution(restitution: number) {
    if (checkFraction(restitution, 'restitution') > 0) {
      requireFeature(this.#live.body.context.backend, 'restitution', 'restitution');
    }
    this.#set('restitution', restitution);
  }

  get frictionCombine(): FrictionRule | undefined {
    return this.#live.props.frictionCombine;
  }

  set frictionCombine(rule: FrictionRule | undefined) {
    this.#set('frictionCombine', readRule(rule, 'frictionCombine', FRICTION_RULES));
  }

  get restitutionCombine(): CombineRule | undefined {
    return this.#live.props.restitutionCombine;
  }

  set restitutionCombine(rule: CombineRule | undefined) {
    this.#set('restitutionCombine', readRule(rule, 'restitutionCombine', COMBINE_RULES));
  }

  get density(): number {
    return this.#live.props.density;
  }

  set density(density: number) {
    this.#set('density', checkDensity(density, 'density'));
  }

  get surfaceVelocity(): Readonly<Vec3> {
    const { surfaceVelocity } = this.#live.props;
    return surfaceVelocity.isZero() ? STILL : Object.freeze(surfaceVelocity.toPlain());
  }

  set surfaceVelocity(velocity: Vec3Like) {
    const collider = this.#live;
    this.#edits.setSurfaceVelocity(collider, readSurfaceVelocity(collider.body.context, velocity));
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
    const filter = readFilter(collider.body.context.layers, checkKeys(desc, 'filter', FILTER_KEY_SET), before);
    if (filter !== before) this.#edits.setFilter(collider, filter);
  }

  setShape(shape: PhysicsShape): void {
    const collider = this.#live;
    const { body } = collider;
    this.#edits.setShape(collider, readShape(body.context, shape, body.props.type));
  }

  get #tiles(): TileMap {
    return tilesOf(this.#live) ?? invalid('shape', 'is not a tile map: make one with Shapes.tiles');
  }

  getTile(column: number, row: number): number {
    return this.#tiles.getTile(column, row);
  }

  setTile(column: number, row: number, value: number): void {
    this.#tiles.setTile(this.#live, column, row, value);
  }

  getOneWay(child: number): Vec3 | undefined {
    return tilesOf(this.#live)?.getOneWay(child)?.toPlain() ?? this.oneWay;
  }

  getLocalPose(): Pose {
    return this.#live.props.pose.toPlain();
  }

  setLocalPose(desc: PoseLike): void {
    const { body, props } = this.#live;
    const { context } = body;
    const { position, rotation } = checkKeys(desc, 'pose', POSE_KEYS);
    const pose = props.pose.clone();
    if (position !== undefined) readVector(position, 'position', context.dimensions, pose.position);
    if (rotation !== undefined) readRotation(rotation, 'rotation', context.dimensions, pose.rotation);
    checkReach(context, pose.position, 'position');
    requireRotation(context.backend, pose.rotation, 'rotation');
    if (!pose.equals(props.pose)) this.#set('pose', pose);
  }

  getAabb(): Aabb {
    return this.#live.worldBounds(new Bounds()).toPlain();
  }

  dispose(): void {
    if (!this.disposed) this.#edits.dispose(this.#live);
  }
}
