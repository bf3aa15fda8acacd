import { arcade } from '@anyphys/arcade';
import { createCharacter, findCharacter } from '@anyphys/character';
import { loadScene, Shapes, saveScene } from '@anyphys/core';
import { findDesync, listChecksums } from '@anyphys/net';
import { createRapier, rapier } from '@anyphys/rapier';
import { expect, it } from 'vitest';
import { disposing } from '../../../test/online/disposing.js';

const BOX = Shapes.box(1, 1);

async function peer(backend = rapier, settings = {}) {
  const scene = disposing(await backend.createScene({ dimensions: 2, layers: { names: ['other'] }, ...settings }));
  scene.createBody({ type: 'static', shape: Shapes.tiles([1, 1, 1], { columns: 3, size: 9 }), name: 'map' });
  const a = scene.createBody({ colliders: [{ shape: BOX }, { shape: BOX }], position: [0, 20], name: 'a' });
  const b = scene.createBody({ shape: BOX, position: [2, 20], name: 'b' });
  const lift = scene.createBody({ type: 'kinematic', shape: BOX, position: [9, 20], name: 'lift' });
  const joint = scene.createJoint({ type: 'hinge', bodyB: b });
  createCharacter(scene, { radius: 0.3, height: 1, position: [5, 20], name: 'hero' });
  scene.step();
  return { scene, a, b, lift, joint };
}

const overTheWire = ({ scene }) => JSON.parse(JSON.stringify(listChecksums(scene)));

it.for([
  ['gravity', 'gravity', null, ({ scene }) => scene.setGravity([0, -9])],
  ['the layer matrix', 'layers', null, ({ scene }) => scene.layers.setCollides('other', 'other', false)],
  ['a disposed body', 'existence', 'lift', ({ lift }) => lift.dispose()],
  ['a mass', 'properties', 'b', ({ b }) => Object.assign(b, { mass: 3 })],
  ['damping', 'properties', 'a', ({ a }) => Object.assign(a, { linearDamping: 0.7 })],
  ['a disposed collider', 'colliders', 'a', ({ a }) => a.colliders[1].dispose()],
  ['friction', 'colliders', 'b', ({ b }) => Object.assign(b.colliders[0], { friction: 0.11 })],
  ['a shape', 'colliders', 'lift', ({ lift }) => lift.colliders[0].setShape(Shapes.box(1, 1.001))],
  ['a tile', 'colliders', 'map', ({ scene }) => scene.findBody('map').colliders[0].setTile(1, 0, 0)],
  ['a motor', 'joints', 'b', ({ joint }) => joint.setMotor({ velocity: 1, maxForce: 1 })],
  ['a pair rule', 'pairRules', 'a', ({ scene, a, b }) => scene.setPairCollides(a, b, false)],
  ['a force', 'pending', 'a', ({ a }) => a.applyForce([1, 0])],
  ['a move', 'pending', 'lift', ({ lift }) => lift.moveTo([9, 21])],
  ['a velocity', 'velocity', 'a', ({ a }) => a.applyImpulse([1e-3, 0])],
  ['a position', 'pose', 'lift', ({ lift }) => lift.setPosition([9.00001, 20])],
  ["a character's wish", 'addOns', null, ({ scene }) => findCharacter(scene, 'hero').walk([1, 0])],
])('%s changes the checksum, and is found', async ([, part, name, change]) => {
  const [mine, theirs] = [await peer(), await peer()];
  expect(findDesync(listChecksums(mine.scene), overTheWire(theirs))).toBeNull();
  change(theirs);
  expect(theirs.scene.checksum()).not.toBe(mine.scene.checksum());
  const desync = findDesync(listChecksums(mine.scene), overTheWire(theirs));
  expect([desync.part, desync.body?.name ?? null]).toEqual([part, name]);
  expect(desync.message).toContain(name ?? 'the scene');
});

it('neither listeners nor userData change the checksum', async () => {
  const [mine, theirs] = [await peer(), await peer()];
  theirs.a.on('contactStay', () => {});
  theirs.a.userData = 1;
  expect(theirs.scene.checksum()).toBe(mine.scene.checksum());
});

it('a scene file opens with the checksum that it was saved with', async () => {
  const { scene } = await peer();
  expect(disposing(await loadScene(rapier, saveScene(scene))).checksum()).toBe(scene.checksum());
});

it('on arcade, sees a difference below 32 bits', async () => {
  const sums = [];
  for (const x of [100, 100 + 1e-9]) {
    const scene = disposing(await arcade.createScene({ dimensions: 2 }));
    scene.createBody({ shape: BOX, position: [x, 0] });
    scene.step();
    sums.push(scene.checksum());
  }
  expect(sums[0]).not.toBe(sums[1]);
});

it('another build, or another setting, is another fingerprint', async () => {
  const mine = await peer(createRapier({ build: 'simd' }));
  for (const theirs of [await peer(createRapier({ build: 'plain' })), await peer(mine.scene.backend, { substeps: 2 })])
    expect(findDesync(listChecksums(mine.scene), overTheWire(theirs)).part).toBe('fingerprint');
});

it('refuses lists that are not whole, or of different steps', async () => {
  const { scene } = await peer();
  const mine = listChecksums(scene);
  for (const theirs of [undefined, 7, { ...mine, bodies: [null] }, { ...mine, sums: [] }])
    expect(() => findDesync(mine, theirs)).toThrow(/theirs/);
  scene.step();
  expect(() => findDesync(mine, listChecksums(scene))).toThrow(/same step/);
});
