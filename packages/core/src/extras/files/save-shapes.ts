import { readRotation, readVector } from '../../base/checks/vectors.js';
import { checkShape, SHAPE_KEYS } from '../../collision/shapes/check.js';
import { scaledMeshOf } from '../../collision/shapes/scaled-mesh.js';
import type { CompoundChild, PhysicsShape } from '../../collision/shapes/types.js';
import { ShapeBudget } from './shape-budget.js';
import type { ShapeJson, ShapeLiteralJson } from './types.js';

/** Inside a compound, these are shorter written out than named. */
const PRIMITIVES = new Set(['box', 'sphere', 'capsule', 'cylinder']);

/** One of the distinct shapes. */
interface Entry {
  readonly index: number;
  readonly shape: PhysicsShape;
  uses: number;
  json?: ShapeJson;
}

/**
 * Names each shape that is used more than once, whether by a collider, a compound or a scaled copy. Equal shapes count
 * as one, whether or not they are one object.
 */
export function shareShapes(users: readonly { shape?: PhysicsShape }[]): {
  shapes: Record<string, ShapeLiteralJson>;
  keyOf: Map<PhysicsShape, ShapeJson>;
} {
  const byShape = new Map<PhysicsShape, Entry>();
  // A shape's parts come before it.
  const byText = new Map<string, Entry>();
  const entryOf = (given: PhysicsShape): Entry => {
    const known = byShape.get(given);
    if (known) return known;
    const shape = checkShape(given, 'shape');
    const parts: Entry[] = [];
    const text = JSON.stringify(writeShape(shape, (part) => parts[parts.push(entryOf(part)) - 1].index));
    const entry = byText.get(text) ?? { index: byText.size, shape, uses: 0 };
    if (!byText.has(text)) for (const part of parts) part.uses++;
    byText.set(text, entry);
    byShape.set(given, entry);
    return entry;
  };
  for (const { shape } of users) if (shape) entryOf(shape).uses++;

  const shapes: Record<string, ShapeLiteralJson> = {};
  const budget = new ShapeBudget();
  let named = 0;
  for (const entry of byText.values()) {
    const isScaled = scaledMeshOf(entry.shape) !== undefined;
    const written = writeShape(entry.shape, (part) => {
      const { json, shape } = entryOf(part);
      if (isScaled) budget.addScaled(shape, 'scene');
      else if (typeof json === 'string') budget.addChild(shape, 'scene');
      return json;
    });
    const json: ShapeLiteralJson = JSON.parse(JSON.stringify(written));
    const name = entry.uses > 1 ? `${json.type}${++named}` : undefined;
    if (name) shapes[name] = json;
    entry.json = name ?? json;
  }
  return { shapes, keyOf: new Map([...byShape].map(([shape, { json }]) => [shape, json as ShapeJson])) };
}

type WritePart = (part: PhysicsShape) => unknown;

/** One spelling for each shape: keys in a fixed order, and vectors as lists. */
function writeShape(shape: PhysicsShape, writePart: WritePart): unknown {
  const { type } = shape;
  const copy = scaledMeshOf(shape);
  if (copy) return { type: 'scaled', shape: writePart(copy.original), scale: Object.values(copy.scale) };
  if (type === 'box') return { type, size: listOf(shape.size) };
  if (type === 'compound') return { type, children: shape.children.map((child) => writeChild(child, writePart)) };
  if (type === 'chain') {
    return { type, points: shape.points.map((point) => listOf(point).slice(0, 2)), loop: shape.loop || undefined };
  }
  return Object.fromEntries([...SHAPE_KEYS[type]].map((key) => [key, shape[key as keyof PhysicsShape]]));
}

function writeChild({ shape, offset, rotation }: CompoundChild, writePart: WritePart): unknown {
  const turn = rotation && readRotation(rotation, 'rotation', 3);
  return {
    shape: PRIMITIVES.has(shape.type) ? writeShape(shape, writePart) : writePart(shape),
    offset: offset && listOf(offset),
    rotation: turn && [turn.x, turn.y, turn.z, turn.w],
  };
}

function listOf(vector: unknown): number[] {
  const { x, y, z } = readVector(vector, 'vector', 3);
  return [x, y, z];
}
