// The core's own view of bodies, colliders and joints. They refer to each other, so they share a file.

import type { Bounds } from '../base/math/bounds.js';
import { IDENTITY, Transform } from '../base/math/transform.js';
import type { Vector } from '../base/math/vector.js';
import type { IdPool } from '../base/state/id-pool.js';
import type { JointType } from '../collision/driver/capabilities.js';
import { shapeBounds } from '../collision/geometry/index.js';
import type { CookedShape, TileSearch } from '../collision/shapes/cooked.js';
import type { SceneContext } from './context.js';
import type { Listeners } from './listeners.js';
import { type MassProperties, massOfBody } from './mass.js';
import { type BodyProps, type ColliderDefaults, type ColliderProps, type JointProps, NONE } from './props.js';
import type { PhysicsBody, PhysicsCollider, PhysicsJoint } from './public/handles.js';
import type { TableRecord } from './record-table.js';

export class BodyRecord implements TableRecord<BodyProps, PhysicsBody> {
  declare readonly context: SceneContext;
  declare readonly id: number;
  declare readonly slot: number;
  declare readonly defaults: ColliderDefaults;
  /** Set by the edit that creates the record. */
  handle!: PhysicsBody;
  declare props: BodyProps;
  /** These two list the living records that name this body, oldest first. They are replaced rather than changed. */
  colliders: readonly ColliderRecord[] = NONE;
  joints: readonly JointRecord[] = NONE;
  disposed = false;
  listeners: Listeners | undefined;
  #mass: MassProperties | undefined;

  constructor(context: SceneContext, ids: IdSource, props: BodyProps, defaults: ColliderDefaults) {
    this.context = context;
    this.id = ids.nextId++;
    this.slot = ids.slots.take();
    this.props = props;
    this.defaults = defaults;
  }

  /** Computed when first needed, so a static level made of many colliders never pays for it. */
  get mass(): MassProperties {
    this.#mass ??= massOfBody(this);
    return this.#mass;
  }

  invalidateMass(): void {
    this.#mass = undefined;
  }
}

const scratch = new Transform();

export class ColliderRecord implements TableRecord<ColliderProps, PhysicsCollider> {
  declare readonly body: BodyRecord;
  declare readonly id: number;
  declare readonly slot: number;
  handle!: PhysicsCollider;
  declare props: ColliderProps;
  disposed = false;

  constructor(body: BodyRecord, ids: IdSource, props: ColliderProps) {
    this.body = body;
    this.id = ids.nextId++;
    this.slot = ids.slots.take();
    this.props = props;
  }

  /** Whether other colliders and queries can find it. */
  isPresent(): boolean {
    const { props, context } = this.body;
    return !this.disposed && props.enabled && props.canCollide && !context.inert;
  }

  isSolid(): boolean {
    return !this.props.sensor && this.isPresent();
  }

  /** Its shape as `other` meets it, which leaves out the one-way tiles that `other` may pass. Use it at once. */
  shapeFor(other: ColliderRecord): CookedShape {
    return tilesOf(this)?.shapeFor(this, other) ?? this.props.shape;
  }

  worldPose(out: Transform): Transform {
    this.body.context.motion.getPose(this.body.slot, out);
    return this.props.pose === IDENTITY ? out : out.append(this.props.pose);
  }

  worldBounds(out: Bounds): Bounds {
    return shapeBounds(this.props.shape, this.worldPose(scratch), out);
  }
}

/** What the rest of the core asks of a tile map. The code that answers is in `extras/tiles`. */
export interface TileMap extends TileSearch {
  /** Gives the collider's scene the system that runs tile maps, if it has none yet. */
  join(collider: ColliderRecord): void;
  getTile(column: number, row: number): number;
  setTile(collider: ColliderRecord, column: number, row: number, value: number): void;
  getOneWay(cell: number): Vector | undefined;
  shapeFor(collider: ColliderRecord, other: ColliderRecord): CookedShape;
  /** One piece, under its own number. Use it at once. */
  shapeOf(piece: number): CookedShape;
  /** Visits the solid tiles as one shape, and then each one-way ledge that a box may meet as it moves in the map's frame. */
  eachLayer(
    collider: ColliderRecord,
    origin: Vector,
    direction: Vector,
    halfSize: Vector,
    reach: number,
    visit: (layer: CookedShape) => void,
  ): void;
  /** Whether a piece is solid to `other`. */
  blocks(collider: ColliderRecord, other: ColliderRecord, piece: number): boolean;
  /** Gives the engine the tiles that `other` may meet in the coming solve, in one lane, and visits their proxies. */
  load(collider: ColliderRecord, other: ColliderRecord, lane: number, visit: (proxy: { place: number }) => void): void;
}

export function tilesOf({ props }: ColliderRecord): TileMap | undefined {
  return props.shape.tiles as TileMap | undefined;
}

export class JointRecord implements TableRecord<JointProps, PhysicsJoint> {
  declare readonly context: SceneContext;
  declare readonly id: number;
  declare readonly slot: number;
  declare readonly type: JointType;
  declare readonly bodyA: BodyRecord | undefined;
  declare readonly bodyB: BodyRecord;
  handle!: PhysicsJoint;
  declare props: JointProps;
  disposed = false;

  constructor(ids: IdSource, { type, bodyA, bodyB, props }: Pick<JointRecord, 'type' | 'bodyA' | 'bodyB' | 'props'>) {
    this.context = bodyB.context;
    this.id = ids.nextId++;
    this.slot = ids.slots.take();
    this.type = type;
    this.bodyA = bodyA;
    this.bodyB = bodyB;
    this.props = props;
  }

  get bodies(): BodyRecord[] {
    return this.bodyA ? [this.bodyA, this.bodyB] : [this.bodyB];
  }

  worldFrameA(out: Transform): Transform {
    const { bodyA, props } = this;
    if (!bodyA || this.type === 'target') return out.copy(props.frameA);
    return this.context.motion.getPose(bodyA.slot, out).append(props.frameA);
  }

  worldFrameB(out: Transform): Transform {
    return this.context.motion.getPose(this.bodyB.slot, out).append(this.props.frameB);
  }
}

/** The `state` of the table that a new record will join. */
interface IdSource {
  nextId: number;
  readonly slots: IdPool;
}
