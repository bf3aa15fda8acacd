import type { PhysicsAPI, PhysicsSettings, Vec3 } from '@anyphys/core';
import { jolt } from '@anyphys/jolt';
import { type Object3D, Vector3 } from 'three';
import { expect, onTestFinished } from 'vitest';

export const DT = 1 / 60;

export async function openScene(settings: PhysicsSettings = {}, backend: PhysicsAPI = jolt) {
  const scene = await backend.createScene({ gravity: [0, 0], ...settings });
  onTestFinished(() => scene.dispose());
  return scene;
}

export function expectAt(actual: Vec3 | undefined, expected: number[] | Vec3, tolerance = 1e-4) {
  const [x, y, z] = Array.isArray(expected) ? expected : [expected.x, expected.y, expected.z];
  const gap = actual ? Math.hypot(actual.x - x, actual.y - y, actual.z - z) : Infinity;
  expect(gap, `from ${JSON.stringify(actual)} to ${[x, y, z]}`).toBeLessThanOrEqual(tolerance);
}

/** Where the renderer would put a point of the mesh. */
export function drawnAt(mesh: Object3D, point = new Vector3()) {
  let root = mesh;
  while (root.parent) root = root.parent;
  root.updateMatrixWorld(true);
  return point.clone().applyMatrix4(mesh.matrixWorld);
}

export const refusal = (message: RegExp, code = 'invalid-argument') =>
  expect.objectContaining({ name: 'PhysicsError', code, message: expect.stringMatching(message) });
