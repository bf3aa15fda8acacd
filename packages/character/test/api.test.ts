import { describe, expect, test } from 'vitest';
import { createCharacter } from '../src/index.js';
import { BACKENDS, DT, Rig } from './rig.js';

describe.each(BACKENDS)('moved from a control listener on $name', (backend) => {
  test.each([
    [20, 1],
    [144, 1],
    [47, 3],
  ])('it keeps its pace on a ferry at %i frames a second, with %i substeps', async (rate, substeps) => {
    const rig = await Rig.open(backend, backend.capabilities.dimensions[0], 'pixels with Y down', { substeps });
    rig.block(-9, 9, 0, { type: 'kinematic', linearVelocity: rig.vector(1, -2) });
    const { body } = rig.spawn();
    rig.scene.on('control', () => rig.control(3));
    for (let frame = 1; frame <= rate / 2; frame++) {
      rig.scene.update(1 / rate);
      // It is drawn one step behind the clock.
      expect(rig.metres(body.getRenderPosition()).x).toBeCloseTo(4 * Math.max(0, frame / rate - DT), 4);
    }
    expect(rig.at.x).toBeCloseTo(4 * DT * rig.scene.stepCount, 4);
    expect(rig.at.y).toBeCloseTo(-2 * DT * rig.scene.stepCount, 4);
  });
});

describe('a character', () => {
  async function standing() {
    const rig = await Rig.open(BACKENDS[0], 3);
    rig.floor();
    rig.spawn();
    return rig;
  }

  test('rides for the length of each step, whatever that is', async () => {
    const rig = await standing();
    rig.scene.bodies[0].type = 'kinematic';
    rig.scene.bodies[0].setLinearVelocity([2, 0]);
    rig.scene.on('control', (dt) => rig.control(0, 0, dt));
    for (const dt of [0.1, 0.004, 0.046]) rig.scene.step(dt);
    expect(rig.at.x).toBeCloseTo(0.3, 6);
  });

  test('makes only its last move, and makes it once', async () => {
    const rig = await standing();
    rig.character.move([1, 0]);
    expect(rig.scene.update(DT / 4)).toBe(0);
    rig.character.move([-0.5, 0]);
    expect(rig.at.x).toBe(0);
    expect(rig.scene.update(3 * DT)).toBe(3);
    rig.scene.step();
    expect(rig.at.x).toBeCloseTo(-0.5, 6);
  });

  test('follows a change of units with its defaults', async () => {
    const rig = await standing();
    rig.block(1, 9, 0.5);
    rig.run(0.5, 3);
    expect(rig.at.y).toBeCloseTo(0, 6);
    rig.scene.setUnitsPerMeter(2);
    rig.run(0.5, 3);
    expect(rig.metres(rig.character.body.getPosition(), 1).y).toBeCloseTo(0.5 + 0.9 + 0.02, 6);
  });

  test('may be disposed by a trigger that it fires', async () => {
    const rig = await standing();
    rig.block(1, 2, 2, { sensor: true }, 2);
    const { character } = rig;
    character.body.on('triggerEnter', (event) => event.bodyB.id === 2 && character.dispose());
    character.move([1, 0]);
    rig.scene.step();
    expect(() => character.ground).toThrow(expect.objectContaining({ code: 'disposed' }));
  });

  test('is disposed with its scene, which takes no more', async () => {
    const { scene, character } = await standing();
    const disposed = expect.objectContaining({ code: 'disposed' });
    scene.dispose();
    expect(() => character.move([1, 0])).toThrow(disposed);
    expect(() => createCharacter(scene, { radius: 1, height: 1 })).toThrow(disposed);
    character.dispose();
  });

  test('needs a scene and a description', async () => {
    const { scene } = await standing();
    expect(() => createCharacter(Promise.resolve(scene) as never, { radius: 1, height: 1 })).toThrow(/^scene/);
    expect(() => createCharacter(scene, undefined as never)).toThrow(/^desc/);
  });

  test('forgets a jump that a restore takes back', async () => {
    const { scene, character } = await standing();
    const snapshot = scene.snapshot();
    character.move([0, 0.1]);
    expect(character.ground).toBeNull();
    scene.restore(snapshot);
    expect(character.ground?.body).toBe(scene.bodies[0]);
  });

  test('is gone once disposed, and back after a restore', async () => {
    const rig = await standing();
    const snapshot = rig.scene.snapshot();
    rig.character.dispose();
    rig.character.dispose();
    expect(() => rig.character.move([1, 0])).toThrow(expect.objectContaining({ code: 'disposed' }));
    rig.scene.restore(snapshot);
    rig.run(1, 2);
    expect(rig.at.x).toBeCloseTo(2, 6);
  });

  test.each([
    ['radius', { radius: 0 }],
    ['height', { height: NaN }],
    ['position', { position: [0, Infinity] }],
    ['up', { up: [0, 0, 0] }],
    ['stepHeight', { stepHeight: -1 }],
    ['maxSlope', { maxSlope: 45 }],
    ['snapDistance', { snapDistance: '1' }],
    ['mass', { mass: Infinity }],
    ['layer', { layer: 'unheard of' }],
    ['stepheight', { stepheight: 1 }],
  ])('with a bad %s is refused, and adds nothing', async (field, wrong) => {
    const { scene } = await standing();
    const error = expect.objectContaining({ code: 'invalid-argument', message: expect.stringContaining(field) });
    expect(() => createCharacter(scene, { radius: 1, height: 1, ...wrong } as never)).toThrow(error);
    expect(scene.bodies.length).toBe(2);
  });

  test.each([[[NaN, 0]], [{ x: 1 }], [[1]], [null], [3]])('refuses to move by %j', async (displacement) => {
    const rig = await standing();
    rig.character.move([0.5, 0]);
    expect(() => rig.character.move(displacement as never)).toThrow(/^displacement/);
    rig.scene.step();
    expect(rig.at.x).toBeCloseTo(0.5, 6);
  });
});
