import type { PhysicsAPI, PhysicsScene } from '@anyphys/core';
import { defineBackend } from '@anyphys/core/driver';

/**
 * Whether the backend has all that the scene now uses. A switch checks that before it loads the engine, and changes
 * nothing if it fails. So a stand-in that never loads gets the answer without a download.
 */
export async function canSwitch(
  scene: PhysicsScene,
  { name, engineVersion, capabilities }: PhysicsAPI,
): Promise<boolean> {
  const load = () => Promise.reject(new Error('only asking'));
  const standIn = defineBackend({ name, engineVersion, capabilities, geometries: [], damping: 'explicit', load });
  return scene.switchBackend(standIn).then(
    () => true,
    ({ code }) => code !== 'unsupported',
  );
}
