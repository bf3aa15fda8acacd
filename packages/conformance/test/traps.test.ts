// No call of the public API can make an engine trap, so the suite has no case for it. These tests force one.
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
