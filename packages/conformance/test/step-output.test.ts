// What the adapters write to a step's output, seen from between the driver and the core.

import { box2d } from '@anyphys/box2d';
import { Shapes } from '@anyphys/core';
import { Vector } from '@anyphys/core/driver';
import { describe, expect, it, onTestFinished } from 'vitest';
import { BACKENDS } from '../../../test/backends.js';
import { guardDriver } from '../../core/src/services/engine/guard.js';
import { override, wrap } from './wrap.js';

const CUBE = Shapes.box(1, 1, 1);

async function watch(backend, afterStep, settings = {}) {
  const spy = (driver) => ({
    step(dt, output) {
      driver.step(dt, output);
      afterStep(output, driver);
    },
  });
  const scene = await wrap(backend, { driver: spy }).createScene(settings);
  onTestFinished(() => scene.dispose());
  return scene;
}

function run(scene, steps) {
  for (let step = 0; step < steps; step++) scene.step();
}

describe.each(BACKENDS)('$name', (backend) => {
  const turns = backend.capabilities.features.includes('rotation');

  it('lists the velocities that getVelocity gives, once a listener needs them', async () => {
    const seen = [];
    const scene = await watch(backend, ({ count, ids, velocities }, { bodies }) => {
      for (let i = 0; velocities && i < count; i++) {
        const [linear, angular] = [new Vector(), new Vector()];
        bodies.getVelocity(ids[i], linear, angular);
        const asked = [linear, angular].flatMap(({ x, y, z }) => [x, y, z]);
        seen.push([[...velocities.subarray(6 * i, 6 * i + 6)], asked]);
      }
    });
    const spin = (z) => (turns ? z : 0);
    const boxes = [1, 2].map((k) =>
      scene.createBody({ shape: CUBE, position: [5 * k, 0], linearVelocity: [k, 3], angularVelocity: spin(k) }),
    );
    scene.step();
    expect(seen).toEqual([]);
    scene.on('hit', () => {});
    scene.step();
    expect(seen).toHaveLength(2);
    for (const [listed, asked] of seen) expect(listed).toEqual(asked);
    expect(boxes[1].getLinearVelocity().y).toBeCloseTo(3 - 9.81 / 30, 4);
    expect(boxes[1].getAngularVelocity().z).toBeCloseTo(spin(2), 4);
  });

  it('is not asked for a velocity in each step by a contact listener', async () => {
    let calls = 0;
    const counting = wrap(backend, {
      driver: ({ bodies }) => ({
        bodies: override(bodies, {
          getVelocity(...args) {
            calls++;
            bodies.getVelocity(...args);
          },
        }),
      }),
    });
    const scene = await counting.createScene();
    onTestFinished(() => scene.dispose());
    scene.createBody({ shape: CUBE }).on('hit', () => {});
    run(scene, 20);
    expect(calls).toBe(0);
  });
});

it('asks for every contact when a listener comes, and again after a gap or on another engine', async () => {
  const modes = [];
  const scene = await watch(box2d, ({ contacts }) => modes.push(contacts.reporting));
  const listen = () => scene.on('hit', () => {});
  run(scene, 1);
  const stop = listen();
  run(scene, 1);
  const snapshot = scene.snapshot();
  run(scene, 1);
  stop();
  run(scene, 1);
  listen();
  run(scene, 1);
  scene.restore(snapshot);
  run(scene, 1);
  await scene.switchBackend(scene.backend);
  run(scene, 2);
  expect(modes).toEqual(['off', 'starting', 'on', 'off', 'starting', 'on', 'starting', 'on']);
});

it('guards every member of a driver, with all its arguments', () => {
  const faults = [];
  class Table {
    #offset = 1;
    sum(...values) {
      return values.reduce((total, value) => total + value, this.#offset);
    }
    trap() {
      throw new WebAssembly.RuntimeError('unreachable');
    }
  }
  const guarded = guardDriver({ table: new Table(), flag: true }, 'test', (fault) => faults.push(fault.code));
  expect([guarded.table.sum(1, 2, 3, 4, 5, 6), guarded.flag, guarded.joints]).toEqual([22, true, undefined]);
  expect(() => guarded.table.trap()).toThrow(expect.objectContaining({ code: 'engine-fault' }));
  expect(faults).toEqual(['engine-fault']);
});
