import { onTestFinished } from 'vitest';

export function disposing(scene) {
  onTestFinished(() => scene.dispose());
  return scene;
}
