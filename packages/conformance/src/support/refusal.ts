import { type PhysicsScene, saveScene } from '@anyphys/core';
import { expectEqual, expectError } from './expect.js';

/** Expects an `invalid-argument` error with each of `mentions` in its message, and a scene that has not changed. */
export function expectRefusal(scene: PhysicsScene, call: () => unknown, ...mentions: string[]): void {
  const describe = (): unknown[] => [scene.stepCount, scene.checksum(), JSON.stringify(saveScene(scene))];
  const before = describe();
  expectError('invalid-argument', call, ...mentions);
  expectEqual(describe(), before, `the scene after ${call}`);
}
