import { readSettings } from '../../api/descs/read-settings.js';
import { Scene } from '../../api/scene/scene.js';
import { checkFunction, checkObject, invalid } from '../../base/checks/values.js';
import { PhysicsLayerManager } from '../../model/layer-manager.js';
import type { PhysicsAPI, PhysicsBody, PhysicsJoint, PhysicsScene } from '../../model/public/handles.js';
import type { PhysicsSettings } from '../../model/public/settings.js';
import { allOrNone } from './all-or-none.js';
import { addContents } from './contents.js';
import { SceneDocument } from './document.js';
import { listChecker } from './flat-vectors.js';
import { revive } from './revive.js';
import type { SceneSource } from './types.js';

/** Makes a scene with a file's settings and contents. If that rejects, no scene is left behind. */
export async function loadScene(backend: PhysicsAPI, file: SceneSource): Promise<PhysicsScene> {
  checkFunction(checkObject(backend, 'backend').createScene, 'backend.createScene');
  const document = new SceneDocument(file);
  const { settings, layers } = readFileSettings(document, backend);
  const scene = await backend.createScene(settings);
  try {
    const { clock } = Scene.simulationOf(scene);
    clock.paused = document.file.paused ?? false;
    clock.remainder = document.file.stepFraction ?? 0;
    // As one addition, the file's bodies and joints do not wake its sleepers.
    allOrNone(scene, () => addContents(scene, document, layers));
  } catch (error) {
    scene.dispose();
    throw error;
  }
  return scene;
}

/**
 * Adds a file's contents to a scene, or throws and adds nothing. The scene keeps its own settings and clock,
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
    const json = document.file.settings ?? {};
    const { dimensions } = readSettings(backend, revive(json, listChecker(document, 3)));
    const settings = revive<PhysicsSettings>(json, listChecker(document, dimensions));
    return { settings, layers: new PhysicsLayerManager(settings.layers) };
  });
}
