import { arcade } from '@anyphys/arcade';
import { box2d } from '@anyphys/box2d';
import { defineAddOn, deserializeScene, Shapes, saveScene, serializeScene } from '@anyphys/core';
import { createJolt } from '@anyphys/jolt';
import { createRapier } from '@anyphys/rapier';
import { expect, it, vi } from 'vitest';
import { disposing } from './disposing.js';

const CUBE = Shapes.box(1, 1, 1);
const refusal = (message: RegExp, code = 'invalid-file') => ({ code, message: expect.stringMatching(message) });

async function createScene(backend = arcade, settings?) {
  const scene = disposing(await backend.createScene(settings));
  scene.createBody({ shape: CUBE, name: 'crate' });
  scene.step();
  return scene;
}

it('refuses bytes that are cut anywhere', async () => {
  const bytes = serializeScene(await createScene());
  for (let end = 0; end < bytes.length; end += end < 120 ? 1 : 97)
    await expect(deserializeScene(arcade, bytes.subarray(0, end))).rejects.toMatchObject(refusal(/cut short/));
});

it('refuses bytes with any bit flipped', async () => {
  const bytes = serializeScene(await createScene());
  for (let bit = 0; bit < 8 * bytes.length; bit += bit < 800 ? 1 : 37) {
    const flipped = bytes.slice();
    flipped[bit >> 3] ^= 1 << (bit & 7);
    await expect(deserializeScene(arcade, flipped)).rejects.toMatchObject(refusal(/damaged/));
  }
});

it('names both fingerprints for bytes from another backend or build', async () => {
  const [simd, plain] = [createRapier({ build: 'simd' }), createRapier({ build: 'plain' })];
  const scene = await createScene(simd);
  const bytes = serializeScene(scene);
  await expect(deserializeScene(plain, bytes)).rejects.toMatchObject(refusal(/simd build.*plain build/));
  await expect(deserializeScene(box2d, bytes)).rejects.toMatchObject(refusal(/rapier.*box2d/));
  expect((await createScene(plain)).fingerprint).not.toBe(scene.fingerprint);
});

it('points to loadScene for a scene file, and refuses what is not bytes', async () => {
  const text = JSON.stringify(saveScene(await createScene()));
  await expect(deserializeScene(arcade, new TextEncoder().encode(text))).rejects.toMatchObject(refusal(/loadScene/));
  for (const bytes of [text, undefined, [1, 2], new Blob([])])
    await expect(deserializeScene(arcade, bytes)).rejects.toMatchObject(refusal(/^bytes/, 'invalid-argument'));
});

it('takes an ArrayBuffer, or a view into a message that is then reused', async () => {
  const scene = await createScene();
  const bytes = serializeScene(scene);
  const message = Buffer.concat([Buffer.from('abc'), bytes, Buffer.from('z')]);
  const joining = [deserializeScene(arcade, bytes.buffer), deserializeScene(arcade, message.subarray(3, -1))];
  message.fill(0);
  for (const joiner of await Promise.all(joining)) expect(disposing(joiner).checksum()).toBe(scene.checksum());
});

it('sends settings, names and userData, unless userData is held back', async () => {
  const scene = await createScene(arcade, { timestep: 1 / 30, unitsPerMeter: 32, maxBodies: 7 });
  const crate = scene.findBody('crate');
  scene.createBody({ shape: CUBE, name: 'key', userData: { opens: crate, uses: new Map([['left', 2]]) } });
  scene.paused = true;
  const joiner = disposing(await deserializeScene(arcade, serializeScene(scene)));
  expect([joiner.fingerprint, joiner.paused]).toEqual([scene.fingerprint, true]);
  expect(joiner.findBody('key').userData.opens).toBe(joiner.findBody('crate'));
  expect(joiner.findBody('key').userData.uses).toEqual(new Map([['left', 2]]));
  const blind = disposing(await deserializeScene(arcade, serializeScene(scene, { userData: false })));
  expect(blind.findBody('key').userData).toBeUndefined();
});

it('names an add-on that the receiver lacks', async () => {
  const scene = await createScene();
  defineAddOn({ type: 'test/wind', create: () => ({}) }).attach(scene, {});
  const bytes = serializeScene(scene);
  vi.resetModules();
  const [core, other] = await Promise.all([import('@anyphys/core'), import('@anyphys/arcade')]);
  await expect(core.deserializeScene(other.arcade, bytes)).rejects.toMatchObject(refusal(/test\/wind.*import/));
});

it('refuses to serialize during a step, or without exact rollback', async () => {
  const scene = await createScene();
  const calls = [];
  scene.on('beforeSolve', () => calls.push(expect(() => serializeScene(scene)).toThrow(/serializeScene.*step/)));
  scene.step();
  expect(calls).toHaveLength(1);
  const threaded = createJolt({ threads: 2 });
  const fast = await createScene(threaded);
  expect(() => serializeScene(fast)).toThrow(expect.objectContaining(refusal(/exactRollback/, 'unsupported')));
  threaded.shutdown();
});
