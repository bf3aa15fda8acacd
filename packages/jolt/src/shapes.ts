import { PhysicsError } from '@anyphys/core';
import {
  type BodyDef,
  type PartDef,
  type ShapeDef,
  type ShapeGeometry,
  type ShapeTable,
  Transform,
  Vector,
} from '@anyphys/core/driver';
import type Jolt from 'jolt-physics';
import type { Instance } from './instance.js';
import { heightfieldSettings, isStrip, type Mesh, meshSettings, toMesh } from './surfaces.js';
import { type Shape, type Tables, vacate } from './tables.js';

const ORIGIN = new Transform();
/** Building a mesh takes about 300 bytes a triangle, of which it keeps 14. So a large one is built in pieces. */
const INDICES_PER_PIECE = 3 * 2 ** 17;

export class Shapes implements ShapeTable {
  readonly #instance: Instance;
  readonly #tables: Tables;

  constructor(instance: Instance, tables: Tables) {
    this.#instance = instance;
    this.#tables = tables;
  }

  add({ id, geometry }: ShapeDef): void {
    this.#instance.checkRoom(0);
    this.#tables.shapes[id] = this.#describe(this.#build(geometry));
  }

  remove({ id }: ShapeDef): void {
    this.#tables.shapes[id].native.Release();
    vacate(this.#tables.shapes, id);
  }

  /** The one shape that Jolt wants for a body, with its centre of mass in the right place. Release it after use. */
  assemble(body: BodyDef, parts: readonly PartDef[]): Shape {
    const shape = this.#combine(parts);
    const offset = new Vector().copy(body.centerOfMass).sub(shape.center);
    if (body.type === 'static' || offset.length() < 1e-6) return shape;
    const shifted = new this.#instance.jolt.OffsetCenterOfMassShape(shape.native, this.#instance.vec3(offset));
    shape.native.Release();
    return this.#describe(retain(shifted));
  }

  #combine(parts: readonly PartDef[]): Shape {
    const instance = this.#instance;
    const { shapes } = this.#tables;
    if (parts.length === 0) return this.#describe(retain(new instance.jolt.EmptyShape()));
    if (parts.length === 1 && ORIGIN.equals(parts[0].pose)) {
      const shape = shapes[parts[0].shape.id];
      shape.native.AddRef();
      return shape;
    }
    const compound = new instance.jolt.StaticCompoundShapeSettings();
    for (const { pose, shape } of parts) {
      compound.AddShapeShape(instance.vec3(pose.position), instance.quat(pose.rotation), shapes[shape.id].native, 0);
    }
    return this.#describe(this.#create(compound));
  }

  #build(geometry: ShapeGeometry): Jolt.Shape {
    const instance = this.#instance;
    const { jolt } = instance;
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
        return this.#create(this.#hullSettings(geometry.vertices));
      case 'mesh':
        return this.#mesh(geometry);
      case 'heightfield':
        return isStrip(geometry) ? this.#mesh(toMesh(geometry)) : this.#create(heightfieldSettings(instance, geometry));
      default:
        throw new Error(`${geometry.type} is for planar engines`);
    }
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

  #hullSettings(vertices: Float32Array): Jolt.ShapeSettings {
    const instance = this.#instance;
    instance.checkRoom(100 * vertices.length);
    const settings = new instance.jolt.ConvexHullShapeSettings();
    const corner = new Vector();
    const first = new Vector().load(vertices, 0);
    let size = 0;
    for (let at = 0; at < vertices.length; at += 3) {
      settings.mPoints.push_back(instance.vec3(corner.load(vertices, at)));
      size = Math.max(size, corner.sub(first).length());
    }
    settings.mMaxConvexRadius = rounding(size / 4);
    settings.mHullTolerance = Math.min(1e-3, size / 1000);
    return settings;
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
    return { native, center, bits: native.GetSubShapeIDBitsRecursive() };
  }
}

function retain(shape: Jolt.Shape): Jolt.Shape {
  shape.AddRef();
  return shape;
}

/** Jolt rounds a solid's edges, which makes shallow contacts cheap. Its usual 5 cm would deform a small one. */
function rounding(...halfSizes: number[]): number {
  return Math.min(0.05, Math.min(...halfSizes) / 5);
}
