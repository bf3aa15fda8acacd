import type { Transform } from '../../base/math/transform.js';
import { IdPool } from '../../base/state/id-pool.js';
import type { Stateful } from '../../base/state/state-registry.js';
import type { ShapeDef, ShapeGeometry } from '../../collision/driver/defs.js';
import type { CookedShape } from '../../collision/shapes/cooked.js';
import { toEngineGeometry } from '../../collision/shapes/engine-geometry.js';
import { keyOf } from '../../collision/shapes/key.js';
import type { EngineConnection } from './connection.js';

/** A shape as the engine holds it. */
export interface EngineShape {
  readonly id: number;
  readonly key: number;
  readonly source: CookedShape;
  readonly defs: readonly ShapeDef[];
  /** `piece` says which of the source's pieces each one is made from. */
  readonly pieces: readonly { readonly def: ShapeDef; readonly pose: Transform; readonly piece: number }[];
  /** A rough measure of its memory, in which a box or a sphere is 1. */
  readonly weight: number;
}

/** Unused shapes are kept up to this weight, so a game that spawns and despawns the same things cooks them once. */
const IDLE_WEIGHT = 64;
const NUMBERS_PER_WEIGHT = 4096;

/** Builds each shape in the engine once, however many colliders use it or its equals. */
export class ShapeCache implements Stateful {
  readonly state = {
    ids: new IdPool(),
    defIds: new IdPool(),
    uses: [] as number[],
    /** The ids of the unused shapes, longest unused first. */
    idle: [] as number[],
    idleWeight: 0,
  };
  readonly objects = { byId: [] as (EngineShape | undefined)[] };
  readonly #connection: EngineConnection;
  readonly #byKey = new Map<number, EngineShape>();

  constructor(connection: EngineConnection) {
    this.#connection = connection;
  }

  /** A shape that was prepared and never used stays until the scene ends. */
  prepare(source: CookedShape): EngineShape {
    return this.#byKey.get(keyOf(source)) ?? this.#build(source);
  }

  acquire(source: CookedShape): EngineShape {
    const { state } = this;
    const known = this.#byKey.get(keyOf(source));
    const shape = known ?? this.#build(source);
    const place = state.uses[shape.id]++ === 0 && known ? state.idle.lastIndexOf(shape.id) : -1;
    if (place >= 0) {
      state.idle.copyWithin(place, place + 1).pop();
      state.idleWeight -= shape.weight;
    }
    return shape;
  }

  release(id: number): void {
    const { state } = this;
    const byId = this.objects.byId as EngineShape[];
    if (--state.uses[id] > 0) return;
    state.idle.push(id);
    state.idleWeight += byId[id].weight;
    while (state.idleWeight > IDLE_WEIGHT && state.idle.length > 1) {
      const oldest = byId[state.idle.shift() as number];
      state.idleWeight -= oldest.weight;
      this.#destroy(oldest);
    }
  }

  /** No collider may be using any. */
  clear(): void {
    for (const shape of this.#byKey.values()) this.#destroy(shape);
    this.state.idle.length = 0;
    this.state.idleWeight = 0;
  }

  afterRestore(): void {
    const { byId } = this.objects;
    for (const shape of this.#byKey.values()) if (byId[shape.id] !== shape) this.#byKey.delete(shape.key);
    for (const shape of byId) if (shape) this.#byKey.set(shape.key, shape);
  }

  #build(source: CookedShape): EngineShape {
    const { spec, metersPerUnit, isPlanar, driver, model } = this.#connection;
    const { ids, defIds, uses } = this.state;
    const options = { metersPerUnit, planar: isPlanar, geometries: spec.geometries, split: spec.split };
    const defs = new Map<ShapeGeometry, ShapeDef>();
    const pieces = toEngineGeometry(source, options).map(({ geometry, pose, piece }) => {
      const def = defs.get(geometry) ?? { id: defIds.take(), geometry };
      defs.set(geometry, def);
      return { def, pose, piece };
    });
    let weight = 0;
    for (const { form } of source.pieces)
      weight += 1 + ('vertices' in form ? form.vertices.length / NUMBERS_PER_WEIGHT : 0);
    const key = keyOf(source);
    const shape = { id: ids.take(), key, source, defs: [...defs.values()], pieces, weight: Math.ceil(weight) };
    this.objects.byId[shape.id] = shape;
    uses[shape.id] = 0;
    this.#byKey.set(key, shape);
    let built = 0;
    try {
      for (; built < shape.defs.length; built++) driver.shapes?.add(shape.defs[built]);
    } catch (error) {
      if (!model.fault) this.#destroy(shape, built);
      throw error;
    }
    return shape;
  }

  #destroy(shape: EngineShape, built = Infinity): void {
    const { ids, defIds } = this.state;
    this.#byKey.delete(shape.key);
    this.objects.byId[shape.id] = undefined;
    ids.release(shape.id);
    for (const def of shape.defs) {
      if (built-- > 0) this.#connection.driver.shapes?.remove(def);
      defIds.release(def.id);
    }
  }
}
