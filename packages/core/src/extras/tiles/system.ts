import { Scene } from '../../api/scene/scene.js';
import { Bounds } from '../../base/math/bounds.js';
import { Transform } from '../../base/math/transform.js';
import { Vector } from '../../base/math/vector.js';
import { putAt } from '../../base/state/copy-state.js';
import { SlotSet } from '../../base/state/slot-set.js';
import type { Visitor } from '../../collision/geometry/box-tree.js';
import { relativePose } from '../../collision/geometry/frames.js';
import { isWithin, shapeBounds } from '../../collision/geometry/index.js';
import type { CookedShape, PartKey } from '../../collision/shapes/cooked.js';
import type { SceneContext } from '../../model/context.js';
import { ASLEEP } from '../../model/motion-store.js';
import { AFFECTS_PAIRS, ENGINE_PARTS, PAIR_RULE, SHAPE, SLEEP, TILE, TILE_NEARBY } from '../../model/observers.js';
import { shouldCollide } from '../../model/pair-rule.js';
import { NONE } from '../../model/props.js';
import { byAge } from '../../model/record-table.js';
import { type BodyRecord, type ColliderRecord, type JointRecord, type TileMap, tilesOf } from '../../model/records.js';
import type { System } from '../../model/system.js';
import type { ColliderIndex } from '../../services/broad-phase/collider-index.js';
import type { ProxyBody } from '../../services/engine/proxies.js';
import type { Simulation } from '../../simulation/simulation.js';
import { isOnSolidSide } from '../../systems/one-way/side.js';
import { type ChunkSolids, SIDE, type TilePiece } from './chunk.js';
import { isListed, type Layer } from './layer.js';

/** In metres: how far beyond one solve's travel a body's tiles are made ready. */
const LOOK_AHEAD = 0.1;
/** In metres: the engine keeps a chunk while any dynamic body is this near. */
const KEEP = 1;
/** Steps between searches for chunks to drop. */
const DROP_INTERVAL = 32;
/** In metres: a sleeper that an engine wakes for nothing moves less than this in the solve. */
const TWITCH = 0.004;
/** In metres: wider than the gap at which any engine lets a body rest on a tile. */
const SUPPORT_GAP = 0.05;

const systems = new WeakMap<SceneContext, TileMaps>();
const pose = new Transform();
const frame = new Transform();
const relative = new Transform();
const bounds = new Bounds();
/** Where a collider may get in the solve, in a map's frame. */
const reach = new Bounds();
const velocity = new Vector();
const spin = new Vector();

/**
 * Runs a scene's tile maps. A scene has none until its first one is made.
 *
 * The engine has only the chunks that are near dynamic bodies, each as a proxy. So a map's size costs nothing in a step
 * or a snapshot, and an edit rebuilds one chunk at most. Ledges are decided ahead of each solve, as one-way colliders are.
 */
export class TileMaps implements System, Visitor<PartKey> {
  readonly state = {
    /** By collider slot, two numbers for each ledge that blocks it: a map's id, and a piece. Lists are replaced. */
    ledges: [] as (readonly number[] | undefined)[],
    /** The maps and dynamic colliders that were placed or changed since the last solve. */
    dirty: new SlotSet(),
  };
  readonly reach = 0;
  readonly #simulation: Simulation;
  readonly #maps: ColliderIndex;
  /** The colliders to look at though they are not awake, and the maps near one. */
  readonly #due = new SlotSet();
  readonly #near = new SlotSet();
  /** The pieces near a collider, and then the ledges that block it. */
  readonly #pieces: number[] = [];
  #pieceCount = 0;
  readonly #ledges: number[] = [];
  #dt = 0;
  /** Set for a solve before which a chunk was replaced under a sleeper, and filled with the bodies that it woke. */
  #woken: SlotSet | undefined;

  static of({ body }: ColliderRecord): TileMaps {
    return systems.get(body.context) ?? TileMaps.in(Scene.simulationOf(body.handle.scene));
  }

  static in(simulation: Simulation): TileMaps {
    return systems.get(simulation.model) ?? new TileMaps(simulation);
  }

  private constructor(simulation: Simulation) {
    this.#simulation = simulation;
    this.#maps = simulation.broadPhase.createIndex((collider) => !!tilesOf(collider) && collider.isSolid());
    systems.set(simulation.model, this);
    simulation.addSystems({ tileMaps: this }, true);
  }

  added(body: BodyRecord): void {
    this.didChange(body, SHAPE, body.colliders);
  }

  didChange(body: BodyRecord, change: number, colliders: readonly ColliderRecord[]): void {
    if (change & SLEEP && this.#simulation.readback.isReading) this.#woken?.add(body.slot);
    if (!(change & (AFFECTS_PAIRS | ENGINE_PARTS))) return;
    const { ledges, dirty } = this.state;
    for (const collider of colliders) {
      const { slot, disposed } = collider;
      if (disposed && ledges[slot]) ledges[slot] = undefined;
      dirty.toggle(slot, !disposed && (body.props.type === 'dynamic' || !!tilesOf(collider)));
    }
  }

  /** A chunk asks about each pair only if its body had a joint when it was made. */
  jointAdded({ bodies }: JointRecord): void {
    for (const { colliders, joints } of bodies)
      for (const collider of colliders)
        if (tilesOf(collider) && joints.length === 1) this.#simulation.engine.link.refilter(collider);
  }

  afterRestore(wasSaved: boolean): void {
    if (wasSaved) return;
    this.state.ledges.length = 0;
    this.state.dirty.clear();
  }

  /** Gives a map its edited shape. If the cell's geometry `differs`, whatever is near it hears of that. */
  edit(map: ColliderRecord, shape: CookedShape, column: number, row: number, differs: boolean): void {
    const { model, broadPhase, sleep, sensors, contacts } = this.#simulation;
    model.observers.willChange(map.body, TILE);
    model.colliders.set(map, { ...map.props, shape });
    if (!differs) return;
    const { size, cell } = (shape.tiles as Layer).grid;
    const gap = SUPPORT_GAP * model.unitsPerMeter;
    relative.position.set((column + 0.5) * size.x, (row + 0.5) * size.y, 0);
    relative.rotation.set(0, 0, 0, 1);
    shapeBounds(cell, map.worldPose(frame).append(relative), bounds).grow(gap);
    for (const index of [broadPhase.solids, broadPhase.sensors]) {
      const count = index.query(bounds);
      for (const other of index.found.slice(0, count).sort(byAge)) {
        if (!shouldCollide(map, other) || !isWithin(cell, frame, other.props.shape, other.worldPose(pose), gap))
          continue;
        sensors.state.dirty.add(other.slot);
        if (!map.isSolid() || other.props.sensor) continue;
        sleep.wake(other.body);
        contacts.forget(map, other);
        model.observers.didChange(other.body, TILE_NEARBY);
      }
    }
  }

  beforeSolve(dt: number): void {
    const { model, kinematics } = this.#simulation;
    const { bodies, colliders, motion } = model;
    const { awake } = motion.state;
    const { movers } = kinematics.state;
    const { dirty } = this.state;
    const due = this.#due;
    this.#dt = dt;
    if (awake.size > 0 && model.state.stepCount % DROP_INTERVAL === 0) this.#dropFarChunks();
    due.clear();
    for (let i = 0; i < dirty.size; i++) this.#gather(colliders.at(dirty.slots[i]));
    for (let i = 0; i < movers.size; i++)
      for (const collider of bodies.at(movers.slots[i]).colliders) this.#gather(collider);
    due.sort();
    for (let i = 0; i < due.size; i++) this.#update(colliders.at(due.slots[i]));
    for (let i = 0; i < awake.size && this.#maps.tree.size > 0; i++) {
      const { colliders } = bodies.at(awake.slots[i]);
      for (let k = 0; k < colliders.length; k++) this.#update(colliders[k]);
    }
    dirty.clear();
  }

  /** Some engines wake all that touched a removed chunk, though its successor holds them. Those go back to sleep. */
  afterSolve(): void {
    const woken = this.#woken;
    const { model, engine } = this.#simulation;
    const { motion } = model;
    this.#woken = undefined;
    for (let i = 0; woken && i < woken.size; i++) {
      const body = model.bodies.at(woken.slots[i]);
      const { slot } = body;
      if (!motion.state.awake.has(slot)) continue;
      const moved = motion.getPose(slot, frame).position.sub(motion.getLastPose(slot, pose).position).length();
      if (moved > TWITCH * model.unitsPerMeter) continue;
      model.setAsleep(slot, true);
      engine.link.setAwake(body, false, true);
    }
  }

  /** Gives the engine the chunks that `other` may meet in the coming solve. Leaves their place in `reach`. */
  load(map: ColliderRecord, other: ColliderRecord, lane: number, visit?: (proxy: ProxyBody) => void): void {
    const { grid, edits } = tilesOf(map) as TileMap & Layer;
    const { proxies } = this.#simulation.engine.link;
    const { min, max } = shapeBounds(
      other.props.shape,
      relativePose(other.worldPose(pose), map.worldPose(frame), relative),
      reach,
    ).grow(this.#travelOf(other) + this.#travelOf(map));
    const width = SIDE * grid.size.x;
    const height = SIDE * grid.size.y;
    const left = Math.max(0, Math.floor(min.x / width));
    const right = Math.min(max.x / width, grid.chunksAcross - 1);
    for (let y = Math.max(0, Math.floor(min.y / height)); y <= max.y / height && y * SIDE < grid.rows; y++) {
      for (let x = left; x <= right; x++) {
        const { solids } = grid.chunkAt(edits, y * grid.chunksAcross + x);
        let proxy = proxies.find(map, lane, solids.id);
        if (proxy ? proxy.section.key !== solids.key : solids.pieces.length > 0)
          proxy = this.#replace(map, lane, solids, proxy);
        if (proxy) visit?.(proxy);
      }
    }
  }

  visit({ piece }: PartKey): void {
    this.#pieces[this.#pieceCount++] = piece;
  }

  /** Notes a sleeper that was changed, or those that a changed or moving map may meet. */
  #gather(collider: ColliderRecord): void {
    const { model, broadPhase } = this.#simulation;
    const { sleepers } = broadPhase;
    const { slot, props } = collider.body;
    if (props.type === 'dynamic' && !model.motion.state.awake.has(slot)) this.#due.add(collider.slot);
    if (!tilesOf(collider)) return;
    for (let k = sleepers.query(collider.worldBounds(bounds).grow(this.#travelOf(collider))); k--; )
      this.#due.add(sleepers.found[k].slot);
  }

  #travelOf({ body, props }: ColliderRecord): number {
    const { motion, unitsPerMeter } = body.context;
    if (body.props.type === 'static') return 0;
    motion.getVelocity(body.slot, velocity, spin);
    const turning = Math.min(Math.abs(spin.z) * this.#dt, 1) * (props.pose.position.length() + props.shape.radius);
    return velocity.length() * this.#dt + turning + LOOK_AHEAD * unitsPerMeter;
  }

  #update(collider: ColliderRecord): void {
    const { model, engine } = this.#simulation;
    const { ledges } = this.state;
    const before = ledges[collider.slot] ?? NONE;
    const near = this.#near;
    let count = 0;
    let isSame = true;
    if (!collider.isSolid()) return;
    near.clear();
    collider.worldBounds(bounds).grow(this.#travelOf(collider) + KEEP * model.unitsPerMeter);
    for (let k = this.#maps.query(bounds); k--; ) near.add(this.#maps.found[k].slot);
    near.sort();
    for (let i = 0; i < near.size; i++) {
      const map = model.colliders.at(near.slots[i]);
      const tiles = tilesOf(map) as TileMap & Layer;
      if (!shouldCollide(collider, map)) continue;
      this.load(map, collider, 0);
      this.#pieceCount = 0;
      if (map.props.oneWay || tiles.grid.hasOneWay) tiles.near(reach, this);
      for (let k = 0; k < this.#pieceCount; k++) {
        const piece = this.#pieces[k];
        const side = (tiles.find(piece) as TilePiece).oneWay ?? map.props.oneWay;
        const wasBlocked = isListed(before, map.id, piece);
        if (!side || !isOnSolidSide(collider, map, tiles.shapeOf(piece), side, wasBlocked, this.#dt)) continue;
        this.#ledges[count++] = map.id;
        this.#ledges[count++] = piece;
        isSame &&= wasBlocked;
      }
    }
    if (isSame && count === before.length) return;
    putAt(ledges, collider.slot, this.#ledges.slice(0, count));
    engine.link.parts.refilter(collider);
    engine.link.keepAsleep(collider.body);
    model.observers.didChange(collider.body, PAIR_RULE, [collider]);
  }

  /** The engine must neither wake the bodies on the chunk, nor be trusted to end their contacts. */
  #replace(map: ColliderRecord, lane: number, solids: ChunkSolids, old: ProxyBody | undefined): ProxyBody | undefined {
    const { engine, contacts } = this.#simulation;
    const { link } = engine;
    if (old) link.proxies.remove(old);
    const proxy = solids.pieces.length > 0 ? link.proxies.add(map, lane, solids) : undefined;
    for (const other of old ? this.#bodiesNear(old, SUPPORT_GAP) : NONE) {
      if (link.model.motion.has(other.body.slot, ASLEEP)) this.#woken ??= new SlotSet();
      link.keepAsleep(other.body);
      contacts.forget(map, other);
    }
    return proxy;
  }

  #dropFarChunks(): void {
    const { proxies } = this.#simulation.engine.link;
    for (const proxy of proxies.objects.all)
      if (proxy?.lane === 0 && this.#bodiesNear(proxy, KEEP).length === 0) proxies.remove(proxy);
  }

  /** The dynamic colliders within `meters` of a chunk's bounds, oldest first. */
  #bodiesNear({ owner, section }: ProxyBody, meters: number): ColliderRecord[] {
    const { solids } = this.#simulation.broadPhase;
    shapeBounds(section.shape, owner.worldPose(frame), bounds).grow(meters * owner.body.context.unitsPerMeter);
    const count = solids.query(bounds);
    return solids.found
      .slice(0, count)
      .filter((other) => other.body.props.type === 'dynamic')
      .sort(byAge);
  }
}
