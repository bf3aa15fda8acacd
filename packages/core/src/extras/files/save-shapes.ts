import { readRotation, readVector } from '../../base/checks/vectors.js';
import { checkShape, SHAPE_KEYS } from '../../collision/shapes/check.js';
import type { CompoundChild, PhysicsShape } from '../../collision/shapes/types.js';
import type { ShapeJson } from './types.js';

/** Names each shape that is used more than once. Equal shapes count as one, whether or not they are one object. */
export function shareShapes(users: readonly { shape?: PhysicsShape }[]): {
  shapes: Record<string, PhysicsShape>;
  keyOf: Map<PhysicsShape, ShapeJson>;
} {
  const texts = new Map<PhysicsShape, string>();
  const uses = new Map<string, number>();
  for (const { shape } of users) {
    if (!shape) continue;
    const text = texts.get(shape) ?? JSON.stringify(writeShape(checkShape(shape, 'shape')));
    texts.set(shape, text);
    uses.set(text, (uses.get(text) ?? 0) + 1);
  }
  const shapes: Record<string, PhysicsShape> = {};
  const written = new Map<string, ShapeJson>();
  let shared = 0;
  for (const [text, count] of uses) {
    const json: PhysicsShape = JSON.parse(text);
    const name = count > 1 ? `${json.type}${++shared}` : undefined;
    if (name) shapes[name] = json;
    written.set(text, name ?? json);
  }
  return { shapes, keyOf: new Map([...texts].map(([shape, text]) => [shape, written.get(text) as ShapeJson])) };
}

/** One spelling for each shape: keys in a fixed order, and vectors as lists. */
function writeShape(shape: PhysicsShape): unknown {
  const { type } = shape;
  if (type === 'box') return { type, size: listOf(shape.size) };
  if (type === 'compound') return { type, children: shape.children.map(writeChild) };
  if (type === 'chain') {
    return { type, points: shape.points.map((point) => listOf(point).slice(0, 2)), loop: shape.loop || undefined };
  }
  return Object.fromEntries([...SHAPE_KEYS[type]].map((key) => [key, shape[key as keyof PhysicsShape]]));
}

function writeChild({ shape, offset, rotation }: CompoundChild): unknown {
  const turn = rotation && readRotation(rotation, 'rotation', 3);
  return {
    shape: writeShape(shape),
    offset: offset && listOf(offset),
    rotation: turn && [turn.x, turn.y, turn.z, turn.w],
  };
}

function listOf(vector: unknown): number[] {
  const { x, y, z } = readVector(vector, 'vector', 3);
  return [x, y, z];
}
