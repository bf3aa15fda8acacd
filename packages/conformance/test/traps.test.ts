// The suite cannot count on any call to make an engine trap or give NaN. These tests force both.
import { box2d } from '@anyphys/box2d';
import { Shapes } from '@anyphys/core';
import { expect, it } from 'vitest';
import { wrap } from './wrap.js';

it('a scene whose engine traps throws engine-fault from then on, and other scenes go on', async () => {
  let trapping = false;
  const backend = wrap(box2d, {
    driver: (driver) => ({
      step(dt, output) {
        if (trapping) throw new WebAssembly.RuntimeError('unreachable');
        driver.step(dt, output);
      },
    }),
  });
  const [broken, sound] = [await backend.createScene(), await backend.createScene()];
  const box = sound.createBody({ shape: Shapes.box(1, 1) });
  const fault = expect.objectContaining({ code: 'engine-fault' });
  trapping = true;
  expect(() => broken.step()).toThrow(fault);
  trapping = false;
  expect(() => broken.step()).toThrow(fault);
  expect(() => broken.createBody({})).toThrow(fault);
  broken.dispose();
  sound.step(0.1);
  expect(box.getLinearVelocity().y).toBeCloseTo(-0.981, 4);
  sound.dispose();
});

it('a body that an engine solves to NaN is put back at rest, with one warning', async () => {
  let spoiling = false;
  const backend = wrap(box2d, {
    driver: (driver) => ({
      step(dt, output) {
        driver.step(dt, output);
        if (spoiling) output.poses[0] = Number.NaN;
      },
    }),
  });
  const scene = await backend.createScene();
  const box = scene.createBody({ shape: Shapes.box(1, 1), linearVelocity: [1, 0] });
  const warnings = [];
  scene.on('warning', ({ code, body }) => warnings.push([code, body.id]));
  scene.step(0.1);
  const before = box.getPosition();

  spoiling = true;
  scene.step(0.1);
  scene.step(0.1);
  expect(box.getPosition()).toEqual(before);
  expect(box.getLinearVelocity()).toEqual({ x: 0, y: 0, z: 0 });
  expect(warnings).toEqual([['unstable', box.id]]);

  spoiling = false;
  scene.step(0.1);
  expect(box.getLinearVelocity().y).toBeCloseTo(-0.981, 4);
  scene.dispose();
});
