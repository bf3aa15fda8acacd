import { PhysicsError, type Vec3 } from '@anyphys/core';
import {
  type BodyDef,
  heightfieldToMesh,
  type PartDef,
  type ShapeDef,
  type ShapeGeometry,
  type ShapeTable,
  type StateRegistry,
  Transform,
  Vector,
} from '@anyphys/core/driver';
import type Jolt from 'jolt-physics';
import type { Instance } from './instance.js';
import { childBits, clearEntry } from './records.js';
import { heightfieldSettings, isStrip, type Mesh, meshSettings, usualEdge } from './surfaces.js';

export interface Shape {
  /** Where Jolt's shape starts in the heap's words. */
  readonly at: number;
  readonly center: Readonly<Vec3>;
  /** How many bits of a sub-shape id it needs to name one of its triangles. */
  readonly bits: number;
}

const ORIGIN = new Transform();
const BYTES_PER_CHILD = 200;
/** Building a mesh takes about 300 bytes a triangle, of which it keeps 14. So a large one is built in pieces. */
const INDICES_PER_PIECE = 3 * (1 << 17);
/** In metres. Jolt discards a triangle, of a mesh or of a hull, whose sides are a millimetre or less. */
const FINEST_DETAIL = 0.02;
/** In metres. Jolt rounds a solid's edges, which makes shallow contacts cheap. This much would deform a small one. */
const MAX_ROUNDING = 0.05;
/** In metres: the most that rounding may take off a hull's sharp corner. */
const MAX_TIP_LOSS = 0.015;

export class Shapes implements ShapeTable {
  readonly #instance: Instance;
  readonly #state = { byId: [] as Shape[], sharp: [] as (Shape | undefined)[] };

  constructor(state: StateRegistry, instance: Instance) {
    state.register(this.#state);
    this.#instance = instance;
  }

  add({ id, geometry }: ShapeDef): void {
    this.#instance.checkRoom(0);
    this.#state.byId[id] = this.#describe(this.#build(geometry));
  }

  remove({ id }: ShapeDef): void {
    const { byId, sharp } = this.#state;
    this.native(byId[id]).Release();
    clearEntry(byId, id);
    if (!sharp[id]) return;
    this.native(sharp[id]).Release();
    sharp[id] = undefined;
  }

  native({ at }: Shape): Jolt.Shape {
    return this.#instance.wrap(at, 'Shape');
  }

  hasTriangles({ id }: ShapeDef): boolean {
    return this.#state.byId[id].bits > 0;
  }

  /** Throws unless Jolt can make `parts` children of a body that has `count` in all, while `queued` others wait. */
  checkFit(parts: readonly PartDef[], count: number, queued: number): void {
    this.#instance.checkRoom(BYTES_PER_CHILD * (queued + parts.length));
    const bitsLeft = 32 - childBits(count);
    if (parts.some(({ shape }) => this.#state.byId[shape.id].bits > bitsLeft)) {
      throw new PhysicsError('capacity', 'A mesh this large cannot share a body with so many shapes. Give it its own.');
    }
  }

  /** The one shape that Jolt wants for a body, with its centre of mass in the right place. Release it after use. */
  assemble(body: BodyDef, parts: readonly PartDef[]): Shape {
    const shape = this.#combine(parts, body.type !== 'dynamic');
    const offset = new Vector().copy(body.centerOfMass).sub(shape.center);
    if (body.type === 'static' || offset.length() < 1e-6) return shape;
    const shifted = new this.#instance.jolt.OffsetCenterOfMassShape(this.native(shape), this.#instance.vec3(offset));
    this.native(shape).Release();
    return this.#describe(retain(shifted));
  }

  #combine(parts: readonly PartDef[], isLevel: boolean): Shape {
    const instance = this.#instance;
    if (parts.length === 0) return this.#describe(retain(new instance.jolt.EmptyShape()));
    if (parts.length === 1 && ORIGIN.equals(parts[0].pose)) {
      const shape = this.#pick(parts[0].shape, isLevel);
      this.native(shape).AddRef();
      return shape;
    }
    const compound = new instance.jolt.StaticCompoundShapeSettings();
    for (const { pose, shape } of parts) {
      const child = this.native(this.#pick(shape, isLevel));
      compound.AddShapeShape(instance.vec3(pose.position), instance.quat(pose.rotation), child, 0);
    }
    return this.#describe(this.#create(compound));
  }

  /** The level's solids have sharp edges. Rounded ones would leave a groove between two flush tiles. */
  #pick({ id, geometry }: ShapeDef, isLevel: boolean): Shape {
    const { byId, sharp } = this.#state;
    if (!isLevel || (geometry.type !== 'box' && geometry.type !== 'hull')) return byId[id];
    while (sharp.length < id) sharp.push(undefined);
    sharp[id] ??= this.#describe(this.#build(geometry, 0));
    return sharp[id];
  }

  #build(geometry: ShapeGeometry, maxRounding = MAX_ROUNDING): Jolt.Shape {
    const instance = this.#instance;
    const { jolt } = instance;
    const rounding = (...halfSizes: number[]): number => Math.min(maxRounding, Math.min(...halfSizes) / 5);
    switch (geometry.type) {
      case 'box': {
        const { x, y, z } = geometry.halfSize;
        return retain(new jolt.BoxShape(instance.vec3(geometry.halfSize), rounding(x, y, z)));
      }
      case 'sphere':
        return retain(new jolt.SphereShape(geometry.radius));
      case 'capsule':
        return retain(new jolt.CapsuleShape(geometry.halfHeight, geometry.radius));
      case 'cylinder': {
        const { halfHeight, radius } = geometry;
        return retain(new jolt.CylinderShape(halfHeight, radius, rounding(halfHeight, radius)));
      }
      case 'hull':
        return this.#buildScaled(geometry.vertices, spanOf(geometry.vertices), (vertices) =>
          this.#hull(vertices, rounding(spanOf(vertices) / 4)),
        );
      case 'mesh': {
        const { vertices, indices } = geometry;
        return this.#buildScaled(vertices, usualEdge(geometry), (vertices) => this.#mesh({ vertices, indices }));
      }
      case 'heightfield':
        return isStrip(geometry)
          ? this.#build(heightfieldToMesh(geometry))
          : this.#create(heightfieldSettings(instance, geometry));
      default:
        throw new Error(`${geometry.type} is for planar engines`);
    }
  }

  /** Builds a shape whose `detail` is too fine for Jolt at a larger size, and shrinks it back. */
  #buildScaled(vertices: Float32Array, detail: number, build: (vertices: Float32Array) => Jolt.Shape): Jolt.Shape {
    if (detail >= FINEST_DETAIL) return build(vertices);
    let factor = 2;
    while (factor * detail < FINEST_DETAIL && factor < 1e30) factor *= 2;
    const large = build(vertices.map((value) => value * factor));
    const scale = this.#instance.vec3(new Vector(1, 1, 1).scale(1 / factor));
    const shrunk = retain(new this.#instance.jolt.ScaledShape(large, scale));
    large.Release();
    return shrunk;
  }

  #mesh({ vertices, indices }: Mesh): Jolt.Shape {
    const instance = this.#instance;
    instance.checkRoom(
      110 * Math.min(indices.length, INDICES_PER_PIECE) + 8 * indices.length + 2 * vertices.byteLength,
    );
    // Given one child, Jolt returns that child.
    const pieces = new instance.jolt.StaticCompoundShapeSettings();
    for (let at = 0; at < indices.length; at += INDICES_PER_PIECE) {
      const piece = this.#create(meshSettings(instance, vertices, indices.subarray(at, at + INDICES_PER_PIECE)));
      pieces.AddShapeShape(instance.vec3(ORIGIN.position), instance.quat(ORIGIN.rotation), piece, 0);
      piece.Release();
    }
    return this.#create(pieces);
  }

  /** Jolt keeps the 256 corners that stand out most. */
  #hull(vertices: Float32Array, rounding: number, slack = 1): Jolt.Shape {
    const instance = this.#instance;
    instance.checkRoom(100 * vertices.length);
    const settings = new instance.jolt.ConvexHullShapeSettings();
    const corner = new Vector();
    const size = spanOf(vertices);
    for (let at = 0; at < vertices.length; at += 3)
      settings.mPoints.push_back(instance.vec3(corner.load(vertices, at)));
    settings.mMaxConvexRadius = rounding;
    settings.mMaxErrorConvexRadius = MAX_TIP_LOSS;
    settings.mHullTolerance = slack * Math.min(1e-3, size / 1000);
    try {
      return this.#create(settings);
    } catch (error) {
      // On a thin hull, Jolt can merge faces until it misses its own tolerance, and then gives up.
      if (!(error instanceof PhysicsError) || slack >= 64) throw error;
      return this.#hull(vertices, rounding, 4 * slack);
    }
  }

  /** Uses up `settings`. The caller holds one reference to the result. */
  #create(settings: Jolt.ShapeSettings): Jolt.Shape {
    const result = settings.Create();
    const shape = result.IsValid() ? retain(result.Get()) : result.GetError().c_str();
    result.Clear();
    this.#instance.jolt.destroy(settings);
    if (typeof shape === 'string') throw new PhysicsError('unsupported', `Jolt cannot build this shape: ${shape}`);
    return shape;
  }

  #describe(native: Jolt.Shape): Shape {
    const center = new Vector().load(this.#instance.floats, this.#instance.at(native.GetCenterOfMass()));
    return { at: this.#instance.at(native), center, bits: native.GetSubShapeIDBitsRecursive() };
  }
}

/** How far the points reach from the first. */
function spanOf(vertices: Float32Array): number {
  const first = new Vector().load(vertices, 0);
  const point = new Vector();
  let span = 0;
  for (let at = 3; at < vertices.length; at += 3) span = Math.max(span, point.load(vertices, at).sub(first).length());
  return span;
}

function retain(shape: Jolt.Shape): Jolt.Shape {
  shape.AddRef();
  return shape;
}
