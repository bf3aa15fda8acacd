import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { compileWasm } from '@anyphys/core/driver';
import { expect, it } from 'vitest';
import { USUAL_RECYCLING } from '../src/bullets.js';
import { Instance } from '../src/instance.js';
import { DETERMINISTIC_LAYOUT, RECYCLE_DISTANCE, USUAL_LAYOUT } from '../src/layout.js';
import { checkLayout } from './check-layout.js';

const { resolve } = createRequire(import.meta.url);

it.each([
  ['@dimforge/rapier3d-simd-compat', USUAL_LAYOUT],
  ['@dimforge/rapier3d-compat', USUAL_LAYOUT],
  ['@dimforge/rapier3d-deterministic-compat', DETERMINISTIC_LAYOUT],
])('%s keeps its data where layout.ts says', async (name, layout) => {
  const module = await compileWasm(join(dirname(resolve(name)), 'rapier_wasm3d_bg.wasm'));
  const instance = await Instance.create(module, layout);
  expect(instance.heap.floats[(instance.parameters >>> 2) + RECYCLE_DISTANCE]).toBe(Math.fround(USUAL_RECYCLING));
  checkLayout(instance);
  // The linker puts writable data after all constants, of which this message is one.
  const constant = Buffer.from(instance.heap.memory.buffer).lastIndexOf('already mutably borrowed');
  expect(constant).toBeGreaterThan(instance.heap.liveRanges()[0][0]);
});
