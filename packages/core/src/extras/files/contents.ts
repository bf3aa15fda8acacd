import { Body } from '../../api/handles/body.js';
import { Joint } from '../../api/handles/joint.js';
import { Scene } from '../../api/scene/scene.js';
import { checkNonNegative, checkObject } from '../../base/checks/values.js';
import type { PhysicsLayerManager } from '../../model/layer-manager.js';
import { refuseBody } from '../../model/limits.js';
import type { BodyDesc } from '../../model/public/descs.js';
import type { JointDesc, PhysicsBody, PhysicsJoint, PhysicsScene } from '../../model/public/handles.js';
import type { BodyRecord, JointRecord } from '../../model/records.js';
import type { Simulation } from '../../simulation/simulation.js';
import { applyAddOns } from './add-ons.js';
import { DataReader } from './data-reader.js';
import type { SceneDocument } from './document.js';
import { listChecker } from './flat-vectors.js';
import { bodyFinder, handleFinder } from './handles.js';
import { mergeLayers } from './layers.js';
import { ShapeReader } from './load-shapes.js';
import { applyPairs } from './pairs.js';
import { applyPending } from './pending.js';
import { withFileReach } from './reach.js';
import { type ListCheck, revive } from './revive.js';
import type { BodyJson, ColliderJson, JointJson } from './types.js';

/** Adds all that a file holds. `layers` are the file's own. */
export function addContents(
  scene: PhysicsScene,
  document: SceneDocument,
  layers: PhysicsLayerManager,
): { bodies: PhysicsBody[]; joints: PhysicsJoint[] } {
  const simulation = Scene.simulationOf(scene);
  const checkList = listChecker(document, scene.dimensions);
  const { version, data = [] } = document.file;
  const bodies = withFileReach(simulation.model, () => addBodies(simulation, document, layers, checkList));
  const findBody = bodyFinder(bodies);
  const joints = withFileReach(simulation.model, () =>
    document.each('joints', (json) => addJoint(simulation, revive(json, checkList), findBody)),
  );
  applyPairs(simulation, document, findBody);
  // These two come last, since they may refer to any handle.
  const reader = new DataReader(version > 1 ? data : undefined, handleFinder(findBody, joints));
  readUserData(document, reader, bodies, joints);
  applyAddOns(simulation, document, reader);
  return { bodies, joints };
}

function addBodies(
  simulation: Simulation,
  document: SceneDocument,
  layers: PhysicsLayerManager,
  checkList: ListCheck,
): PhysicsBody[] {
  const { scene, model } = simulation;
  const { maxBodies } = model.settings;
  const room = maxBodies - model.bodies.size;
  if ((document.file.bodies?.length ?? 0) > room) document.at(['bodies', room], () => refuseBody(maxBodies));
  const renumber = document.at(['settings', 'layers', 'names'], () => mergeLayers(scene.layers, layers));
  const shapes = new ShapeReader(document, scene.dimensions, checkList);
  const resolve = <T extends BodyJson | ColliderJson>(json: T, field: string): T => {
    const { shape } = checkObject(json, field);
    return renumber(shape === undefined ? json : { ...json, shape: shapes.read(shape, `${field}.shape`) });
  };
  return document.each('bodies', (json) => {
    const { pending, ...desc } = resolve(revive<BodyJson>(json, checkList), 'desc');
    if (Array.isArray(desc.colliders)) desc.colliders = desc.colliders.map((c, i) => resolve(c, `colliders[${i}]`));
    const body = scene.createBody(desc as BodyDesc);
    if (pending !== undefined) applyPending(simulation, Body.recordOf(body) as BodyRecord, pending);
    return body;
  });
}

function addJoint(
  { scene, model }: Simulation,
  json: JointJson,
  findBody: (key: unknown, field: string) => PhysicsBody,
): PhysicsJoint {
  const desc: Record<string, unknown> = { ...checkObject(json, 'desc') };
  for (const key of ['bodyA', 'bodyB']) if (desc[key] !== undefined) desc[key] = findBody(desc[key], key);
  if (json.type !== 'distance' || json.restLength === undefined) return scene.createJoint(desc as unknown as JointDesc);
  const { restLength, ...rest } = desc;
  const length = checkNonNegative(restLength, 'restLength');
  const joint = scene.createJoint({ limits: { min: length, max: length }, ...rest } as unknown as JointDesc);
  const record = Joint.recordOf(joint) as JointRecord;
  model.joints.set(record, { ...record.props, length });
  return joint;
}

function readUserData(
  document: SceneDocument,
  reader: DataReader,
  bodies: readonly PhysicsBody[],
  joints: readonly PhysicsJoint[],
): void {
  const read = (owner: { userData: unknown }, { userData }: { userData?: unknown }, field: string): void => {
    if (typeof userData === 'object') owner.userData = reader.read(userData, field);
  };
  document.each('bodies', (json, index) => {
    read(bodies[index], json, 'userData');
    if (!json.colliders) return;
    const colliders = bodies[index].colliders.slice(json.shape === undefined ? 0 : 1);
    for (const [i, collider] of json.colliders.entries()) read(colliders[i], collider, `colliders[${i}].userData`);
  });
  document.each('joints', (json, index) => read(joints[index], json, 'userData'));
}
