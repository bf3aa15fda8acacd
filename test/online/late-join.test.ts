import { deserializeScene, Shapes, serializeScene } from '@anyphys/core';
import { describe, expect, it } from 'vitest';
import { BACKENDS } from '../backends.js';
import { disposing } from './disposing.js';
import { build, play } from './everything.js';

describe.for(BACKENDS)('$name', (backend) => {
  it.for(backend.capabilities.dimensions)(
    'a peer that joins a %iD game late plays on bit for bit',
    async (dimensions) => {
      const undisturbed = play(disposing(await build(backend, dimensions)), 150);
      let scene = disposing(await build(backend, dimensions));
      // Each peer takes over from the one before.
      for (let step = 0; step < 150; step += 30) {
        const joiner = disposing(await deserializeScene(backend, serializeScene(scene)));
        expect([joiner.stepCount, joiner.fingerprint]).toEqual([step, scene.fingerprint]);
        expect(play(scene, 30)).toEqual(undisturbed.slice(step, step + 30));
        expect(play(joiner, 30)).toEqual(undisturbed.slice(step, step + 30));
        scene = joiner;
      }
    },
  );

  it('32 bodies take under 150 kB', async () => {
    const scene = disposing(await backend.createScene());
    scene.createBody({ type: 'static', shape: Shapes.box(50, 1, 50), position: [0, -0.5] });
    for (let i = 0; i < 31; i++)
      scene.createBody({ shape: Shapes.box(1, 1, 1), position: [(i % 6) * 1.1 + i / 50, 1 + Math.floor(i / 6) * 1.1] });
    for (let step = 0; step < 40; step++) scene.step();
    expect(serializeScene(scene).length).toBeLessThan(150_000);
  });

  it("takes a scene that is far larger than a new engine's memory", async () => {
    const scene = disposing(await backend.createScene());
    scene.createBody({ type: 'static', shape: Shapes.box(4000, 1, 50), position: [0, -0.5] });
    const shape = Shapes.box(1, 1, 1);
    for (let i = 0; i < 6000; i++) scene.createBody({ shape, position: [(i >> 1) * 1.2 - 1800, 0.5 + (i % 2)] });
    scene.step();
    const joiner = disposing(await deserializeScene(backend, serializeScene(scene)));
    for (const peer of [scene, joiner]) {
      for (let i = 0; i < 500; i++) peer.createBody({ shape, position: [i * 1.2, 2.6] });
      for (let step = 0; step < 4; step++) peer.step();
    }
    expect(joiner.checksum()).toBe(scene.checksum());
  });
});
