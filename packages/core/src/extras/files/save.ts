import { Scene } from '../../api/scene/scene.js';
import { checkKeys } from '../../base/checks/names.js';
import { checkFunction, optional } from '../../base/checks/values.js';
import { unless, withoutBlanks } from '../../base/math/plain.js';
import type { PhysicsShape } from '../../collision/shapes/types.js';
import type { BodyDesc, ColliderDesc } from '../../model/public/descs.js';
import type { PhysicsBody, PhysicsScene } from '../../model/public/handles.js';
import type { BodyRecord, JointRecord } from '../../model/records.js';
import type { Simulation } from '../../simulation/simulation.js';
import { describeAddOns } from './add-ons.js';
import { DataWriter } from './data-writer.js';
import { describeJoint } from './describe-joint.js';
import { describeBody, describeSettings } from './describe-scene.js';
import { FORMAT, hasTooManyNodes, isRecord, MAX_FILE_SIZE, mapValues, refuseToSave, VERSION } from './format.js';
import { describeHandles, keyBodies } from './handles.js';
import { nameMasks } from './layers.js';
import { describeIgnoredPairs, describeOneWayPairs } from './pairs.js';
import { describePending } from './pending.js';
import { shareShapes } from './save-shapes.js';
import type { BodyJson, BodyKey, JointJson, SaveOptions, SceneFile, ShapeLiteralJson } from './types.js';

const OPTION_KEYS = new Set(['filter']);

/** The scene as it is now, as plain JSON that shares nothing with it. */
export function saveScene(scene: PhysicsScene, options: SaveOptions = {}): SceneFile {
  const filter = optional(
    checkKeys(options, 'options', OPTION_KEYS).filter,
    'filter',
    checkFunction<Filter>,
    undefined,
  );
  // The filter is a game's code, so it runs before anything is read.
  const chosen = new Set(Scene.simulationOf(scene).model.bodies.handles.filter((body) => !filter || filter(body)));
  const simulation = Scene.simulationOf(scene);
  const { model, clock } = simulation;
  const keys = keyBodies(model.bodies.all().filter(({ handle }) => chosen.has(handle)));
  const joints = model.joints.all().filter(({ bodies }) => bodies.every((body) => keys.has(body)));
  let handles: ReturnType<typeof describeHandles> | undefined;
  const describeHandle = (value: object): [string, unknown] | undefined => {
    handles ??= describeHandles(keys, joints);
    return handles.get(value);
  };
  const data = new DataWriter(describeHandle);
  const { shapes, bodies } = saveBodies(simulation, [...keys.keys()], data);
  const { dimensions, unitsPerMeter } = model;

  const file: SceneFile = withoutBlanks({
    format: FORMAT,
    version: VERSION,
    // These two are written even at their defaults, so that no backend or scene can take the file to mean others.
    settings: toJson({ ...describeSettings(model, scene.layers), dimensions, unitsPerMeter }) as SceneFile['settings'],
    paused: unless(clock.paused, false),
    stepFraction: unless(Math.max(0, clock.remainder), 0),
    shapes: Object.keys(shapes).length > 0 ? shapes : undefined,
    bodies,
    joints: unlessEmpty(joints.map((joint) => saveJoint(joint, keys, data))),
    ignoredPairs: unlessEmpty(describeIgnoredPairs(simulation, keys)),
    oneWayPairs: unlessEmpty(describeOneWayPairs(simulation, keys)),
    addOns: unlessEmpty(describeAddOns(simulation, (handle) => !!describeHandle(handle), data)),
    data: unlessEmpty(data.shared),
  });
  if (!fitsLimits(file)) refuseToSave();
  return file;
}

type Filter = (body: PhysicsBody) => unknown;

function saveBodies(
  simulation: Simulation,
  records: readonly BodyRecord[],
  data: DataWriter,
): { shapes: Record<string, ShapeLiteralJson>; bodies: BodyJson[] } {
  const descs = records.map((body) => ({ ...describeBody(body), pending: describePending(simulation, body) }));
  const { shapes, keyOf } = shareShapes(descs.flatMap((body) => [body, ...(body.colliders ?? [])]));
  const { names } = simulation.scene.layers;
  const saveDesc = ({ userData, ...desc }: BodyDesc | ColliderDesc): object => {
    const json = mapValues(nameMasks(desc, names), (value, key) => {
      if (key === 'shape') return keyOf.get(value as PhysicsShape);
      return key === 'colliders' ? (value as ColliderDesc[] | undefined)?.map(saveDesc) : toJson(value);
    });
    data.write(json, 'userData', userData);
    return json;
  };
  return { shapes, bodies: descs.map(saveDesc) };
}

function saveJoint(joint: JointRecord, keys: ReadonlyMap<BodyRecord, BodyKey>, data: DataWriter): JointJson {
  const { bodyA, bodyB, handle } = joint;
  const json = toJson(describeJoint(joint, bodyA && keys.get(bodyA), keys.get(bodyB) as BodyKey)) as JointJson;
  data.write(json, 'userData', handle.userData);
  return json;
}

function toJson(value: unknown): unknown {
  if (typeof value === 'number') return Number.isFinite(value) ? value + 0 : null;
  if (Array.isArray(value)) return value.map(toJson);
  return isRecord(value) ? mapValues(value, toJson) : value;
}

function unlessEmpty<T>(list: T[]): T[] | undefined {
  return list.length > 0 ? list : undefined;
}

function fitsLimits(file: SceneFile): boolean {
  let text: string;
  try {
    text = JSON.stringify(file);
  } catch {
    // It is longer than any string can be.
    return false;
  }
  // UTF-8 takes at most three bytes for each of a string's units.
  const isSmall = text.length * 3 <= MAX_FILE_SIZE || new TextEncoder().encode(text).length <= MAX_FILE_SIZE;
  return isSmall && !hasTooManyNodes(text);
}
