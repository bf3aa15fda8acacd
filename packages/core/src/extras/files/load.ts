import { readSettings } from '../../api/descs/read-settings.js';
import { suggest } from '../../base/checks/names.js';
import { checkFunction, checkInteger, checkObject, describe, invalid } from '../../base/checks/values.js';
import { checkShape } from '../../collision/shapes/check.js';
import { cookShape } from '../../collision/shapes/cook.js';
import type { PhysicsShape } from '../../collision/shapes/types.js';
import { PhysicsLayerManager } from '../../model/layer-manager.js';
import type { BodyDesc } from '../../model/public/descs.js';
import type { JointDesc, PhysicsAPI, PhysicsBody, PhysicsJoint, PhysicsScene } from '../../model/public/handles.js';
import type { PhysicsSettings } from '../../model/public/settings.js';
import { allOrNone } from './all-or-none.js';
import { SceneDocument } from './document.js';
import { mergeLayers } from './layers.js';
import { revive } from './revive.js';
import type { BodyJson, ColliderJson, JointJson, SceneSource, ShapeJson } from './types.js';

/** Makes a scene with a file's settings and contents. If that rejects, no scene is left behind. */
export async function loadScene(backend: PhysicsAPI, file: SceneSource): Promise<PhysicsScene> {
  checkFunction(checkObject(backend, 'backend').createScene, 'backend.createScene');
  const document = new SceneDocument(file);
  const { settings, layers } = readFileSettings(document, backend);
  const scene = await backend.createScene(settings);
  try {
    // As one addition, the file's bodies and joints do not wake its sleepers.
    allOrNone(scene, () => addContents(scene, document, layers));
  } catch (error) {
    scene.dispose();
    throw error;
  }
  return scene;
}

/**
 * Adds a file's layers, bodies and joints to a scene, or throws and adds nothing. The scene keeps its own settings,
 * and refuses a file that states other `dimensions` or `unitsPerMeter`.
 */
export function addToScene(scene: PhysicsScene, file: SceneSource): { bodies: PhysicsBody[]; joints: PhysicsJoint[] } {
  return allOrNone(scene, () => {
    const document = new SceneDocument(file);
    document.at(['settings'], () => {
      for (const key of ['dimensions', 'unitsPerMeter'] as const) {
        const stated = document.file.settings?.[key];
        if (typeof stated === 'number' && stated !== scene[key]) {
          invalid(key, `is ${stated}, but the scene's is ${scene[key]}: make them match, or use loadScene`);
        }
      }
    });
    return addContents(scene, document, readFileSettings(document, scene.backend).layers);
  });
}

function readFileSettings(
  document: SceneDocument,
  backend: PhysicsAPI,
): { settings: PhysicsSettings; layers: PhysicsLayerManager } {
  return document.at(['settings'], () => {
    const settings = revive<PhysicsSettings>(document.file.settings ?? {});
    readSettings(backend, settings);
    return { settings, layers: new PhysicsLayerManager(settings.layers) };
  });
}

function addContents(
  scene: PhysicsScene,
  document: SceneDocument,
  layers: PhysicsLayerManager,
): { bodies: PhysicsBody[]; joints: PhysicsJoint[] } {
  const renumber = document.at(['settings', 'layers', 'names'], () => mergeLayers(scene.layers, layers));
  const findShape = shapeFinder(document, scene);
  const resolve = <T extends BodyJson | ColliderJson>(json: T, field: string): T => {
    const { shape } = checkObject(json, field);
    return renumber(shape === undefined ? json : { ...json, shape: findShape(shape, `${field}.shape`) });
  };

  const bodies = Array.from(document.file.bodies, (json, index) =>
    document.at(['bodies', index], () => {
      const desc = resolve(revive<BodyJson>(json), 'desc');
      if (Array.isArray(desc.colliders)) desc.colliders = desc.colliders.map((c, i) => resolve(c, `colliders[${i}]`));
      return scene.createBody(desc as BodyDesc);
    }),
  );

  const findBody = bodyFinder(bodies);
  const joints = Array.from(document.file.joints ?? [], (json, index) =>
    document.at(['joints', index], () => {
      const { bodyA, bodyB, ...rest } = checkObject(revive<JointJson>(json), 'desc');
      const desc = { ...rest, bodyA: findBody(bodyA, 'bodyA'), bodyB: findBody(bodyB, 'bodyB') };
      return scene.createJoint(desc as JointDesc);
    }),
  );

  return { bodies, joints };
}

/** Shapes are copied, so a parsed file can be edited and loaded again. */
function shapeFinder(document: SceneDocument, scene: PhysicsScene): (json: ShapeJson, field: string) => PhysicsShape {
  const named = new Map<string, PhysicsShape>();
  for (const [name, json] of Object.entries(document.file.shapes ?? {})) {
    named.set(
      name,
      document.at(['shapes', name], () => checkShape(revive(json), 'desc')),
    );
  }
  return (json, field) => {
    if (typeof json !== 'string') return checkShape(json, field);
    const shape = named.get(json) ?? refuseName(field, json, [...named.keys()], 'shapes');
    return cookShape(shape, scene.dimensions, field).source;
  };
}

function bodyFinder(bodies: readonly PhysicsBody[]): (key: unknown, field: string) => PhysicsBody | undefined {
  const named = new Map<string, PhysicsBody | null>();
  for (const body of bodies) if (body.name !== undefined) named.set(body.name, named.has(body.name) ? null : body);
  return (key, field) => {
    if (key === undefined) return undefined;
    if (typeof key !== 'string') return bodies[checkInteger(key, field, 0, bodies.length - 1)];
    const body = named.get(key);
    if (body === null)
      invalid(field, `is ${describe(key)}, which several bodies are called: rename one, or give its index`);
    return body ?? refuseName(field, key, [...named.keys()], 'bodies');
  };
}

function refuseName(field: string, name: string, names: readonly string[], section: string): never {
  const likely = names.length > 0 && names.length < 10_000 ? suggest(name, names) : '';
  const fix = likely.length > 0 && likely.length < 200 ? likely : 'add it there, or check the spelling';
  invalid(field, `is ${describe(name)}, which is not in the file's ${section}: ${fix}`);
}
