import { readFileSync } from 'node:fs';
import { afterAll, expect, it } from 'vitest';
import { ENGINES } from '../../../test/backends.js';
import { loadScene, nullBackend, saveScene } from '../src/index.js';

const fixture = (name) => JSON.parse(readFileSync(new URL(`fixtures/version-1-${name}.json`, import.meta.url), 'utf8'));

const level2d = fixture('2d');
level2d.joints = level2d.joints.map(({ breakForce, breakTorque, ...joint }) => joint);
for (let floor = 0; floor < 3; floor++) {
  const shape = { type: 'box', size: [50, 50] };
  level2d.bodies.push({ shape, position: [100, 575 - 50 * floor], sleeping: true });
  level2d.bodies.push({ shape, position: [600 + 20 * floor, 300 - 70 * floor], rotation: floor });
}

afterAll(() => {
  for (const backend of [...ENGINES, nullBackend]) backend.shutdown();
});

const runs = [fixture('3d'), level2d].flatMap((file) => {
  const { dimensions } = file.settings;
  const able = ENGINES.filter((engine) => engine.capabilities.dimensions.includes(dimensions));
  return able.map((engine) => ({ file, dimensions, engine, name: engine.name, readers: [...able, nullBackend] }));
});

it.each(runs)('a running $dimensions-D scene from $name saves the same from every backend', async (run) => {
  const scene = await loadScene(run.engine, run.file);
  const seen = new Set();
  for (const steps of [0, 7, 60]) {
    for (let step = 0; step < steps; step++) scene.step();
    const text = JSON.stringify(saveScene(scene), null, 1);
    seen.add(text);
    for (const reader of run.readers) {
      const copy = await loadScene(reader, text);
      expect(JSON.stringify(saveScene(copy), null, 1), reader.name).toBe(text);
      copy.dispose();
    }
  }
  expect(seen.size).toBe(3);
});
