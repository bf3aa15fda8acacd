import { type PhysicsShape, type RotationLike, Shapes, type Vec3Like } from '@anyphys/core';
import type { Frame } from './frame.js';

/** Numbers the shapes in use, so that each is sent once however many bodies share it. */
export class ShapeTable {
  readonly #entries = new Map<PhysicsShape, { number: number; uses: number }>();
  readonly #released = new Set<PhysicsShape>();
  #added: Frame['shapes'] = [];
  #nextNumber = 0;

  use(shape: PhysicsShape): number {
    let entry = this.#entries.get(shape);
    if (!entry) {
      entry = { number: this.#nextNumber++, uses: 0 };
      this.#entries.set(shape, entry);
      this.#added.push([entry.number, plainShape(shape)]);
    }
    entry.uses++;
    return entry.number;
  }

  release(shape: PhysicsShape): void {
    const entry = this.#entries.get(shape);
    if (entry && --entry.uses === 0) this.#released.add(shape);
  }

  takeChanges(): Pick<Frame, 'shapes' | 'unusedShapes'> {
    const changes = { shapes: this.#added, unusedShapes: [] as number[] };
    for (const shape of this.#released) {
      const entry = this.#entries.get(shape);
      if (entry?.uses !== 0) continue;
      changes.unusedShapes.push(entry.number);
      this.#entries.delete(shape);
    }
    this.#released.clear();
    this.#added = [];
    return changes;
  }
}

/** A copy in which every vector and rotation is an array. A game's own vector classes may not survive JSON. */
function plainShape(shape: PhysicsShape): PhysicsShape {
  switch (shape.type) {
    case 'box':
      return { ...shape, size: vector(shape.size) };
    case 'convexMesh':
      return { ...shape, vertices: new Float32Array(shape.vertices) };
    case 'triangleMesh':
      return { ...shape, vertices: new Float32Array(shape.vertices), indices: new Uint32Array(shape.indices) };
    case 'heightfield':
      return { ...shape, heights: new Float32Array(shape.heights), size: { x: shape.size.x, z: shape.size.z } };
    case 'chain':
      return { ...shape, points: shape.points.map(vector) };
    case 'tiles':
      return plainShape({ type: 'compound', children: Shapes.piecesOfTiles(shape) });
    case 'compound':
      return {
        ...shape,
        children: shape.children.map(({ shape, offset = [0, 0, 0], rotation = 0 }) => ({
          shape: plainShape(shape),
          offset: vector(offset),
          rotation: quaternion(rotation),
        })),
      };
    default:
      return shape;
  }
}

function vector(value: Vec3Like): number[] {
  return 'x' in value ? [value.x, value.y, value.z ?? 0] : [value[0], value[1], value[2] ?? 0];
}

function quaternion(value: RotationLike): number[] {
  if (typeof value === 'number') return [0, 0, Math.sin(value / 2), Math.cos(value / 2)];
  return 'w' in value ? [value.x, value.y, value.z, value.w] : Array.from(value);
}
