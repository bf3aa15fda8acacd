import { readRotation, readVector } from '../../base/checks/vectors.js';
import { checkShape, SHAPE_KEYS } from '../../collision/shapes/check.js';
import type { CompoundChild, PhysicsShape } from '../../collision/shapes/types.js';
import type { BodyDesc, ColliderDesc } from '../../model/public/descs.js';
import type { PhysicsScene } from '../../model/public/handles.js';
import { describeScene } from './describe-scene.js';
import { FORMAT, isRecord, mapValues, VERSION } from './format.js';
import { nameMasks } from './layers.js';
import type { BodyJson, JointJson, SceneFile, ShapeJson } from './types.js';
import { copyUserData } from './user-data.js';

/** The scene as it is now, as plain JSON that shares nothing with it. `userData` is kept where JSON can hold it. */
export function saveScene(scene: PhysicsScene): SceneFile {
  const { settings, bodies, joints } = describeScene(scene);
  const { shapes, keyOf } = shareShapes(bodies.flatMap((body) => [body, ...(body.colliders ?? [])]));
  const { names } = scene.layers;
  const saveDesc = (desc: BodyDesc | ColliderDesc): unknown =>
    mapValues(nameMasks(desc, names), (value, key) => {
      if (key === 'shape') return keyOf.get(value as PhysicsShape);
      return key === 'colliders' ? (value as ColliderDesc[] | undefined)?.map(saveDesc) : toJson(value, key);
    });

  const nameCounts = new Map<unknown, number>();
  for (const { name } of bodies) nameCounts.set(name, (nameCounts.get(name) ?? 0) + 1);
  const bodyKeys = new Map<unknown, string | number>(
    scene.bodies.map((body, index) => [body, nameCounts.get(body.name) === 1 ? (body.name ?? index) : index]),
  );
  const saveJoint = (desc: object): unknown => mapValues(desc, (value, key) => saveJointField(value, key, bodyKeys));

  const { dimensions, unitsPerMeter } = scene;
  return {
    format: FORMAT,
    version: VERSION,
    // These two are written even at their defaults, so that no backend or scene can take the file to mean others.
    settings: toJson({ ...settings, dimensions, unitsPerMeter }) as SceneFile['settings'],
    ...(Object.keys(shapes).length > 0 && { shapes }),
    bodies: bodies.map(saveDesc) as BodyJson[],
    ...(joints.length > 0 && { joints: joints.map(saveJoint) as JointJson[] }),
  };
}

function saveJointField(value: unknown, key: string, bodyKeys: ReadonlyMap<unknown, string | number>): unknown {
  return key === 'bodyA' || key === 'bodyB' ? bodyKeys.get(value) : toJson(value, key);
}

function toJson(value: unknown, key?: string | number): unknown {
  if (key === 'userData') return copyUserData(value);
  if (typeof value === 'number') return Number.isFinite(value) ? value + 0 : null;
  if (Array.isArray(value)) return value.map(toJson);
  return isRecord(value) ? mapValues(value, toJson) : value;
}

/** Names each shape that is used more than once. Equal shapes count as one, whether or not they are one object. */
function shareShapes(users: readonly { shape?: PhysicsShape }[]): {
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
