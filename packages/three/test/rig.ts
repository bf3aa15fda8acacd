import type { PhysicsAPI, PhysicsSettings, Vec3 } from '@anyphys/core';
import { jolt } from '@anyphys/jolt';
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

export const refusal = (message: RegExp, code = 'invalid-argument') =>
  expect.objectContaining({ name: 'PhysicsError', code, message: expect.stringMatching(message) });
