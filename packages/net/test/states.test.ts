import { Shapes } from '@anyphys/core';
import { readStates, STATE_SIZE, writeStates } from '@anyphys/net';
import { rapier } from '@anyphys/rapier';
import { describe, expect, it } from 'vitest';
import { BACKENDS } from '../../../test/backends.js';
import { disposing } from '../../../test/online/disposing.js';

const BOX = Shapes.box(1, 1, 1);

/** One box lies on the floor, and two are thrown. */
async function yard(backend, dimensions) {
  const scene = disposing(await backend.createScene({ dimensions }));
  scene.createBody({ type: 'static', shape: Shapes.box(90, 1, 90), position: [0, -0.5] });
  const bodies = [0, 1, 2].map((i) => scene.createBody({ shape: BOX, position: [3 * i, 0.5 + 200 * i] }));
  const run = (steps) => Array.from({ length: steps }, () => scene.step());
  const read = (Numbers = Float64Array) => {
    const states = new Numbers(bodies.length * STATE_SIZE);
    readStates(scene, bodies, states);
    return states;
  };
  return { scene, bodies, run, read };
}

const stateOf = (body) => [
  ...[body.getPosition(), body.getRotation(), body.getLinearVelocity(), body.getAngularVelocity()].flatMap(
    Object.values,
  ),
  +body.sleeping,
];

/** A quaternion and its negative are one rotation. */
const upright = (states) =>
  [...states].map((value, at) => {
    const k = at % STATE_SIZE;
    return k >= 3 && k < 7 && states[at - k + 6] < 0 ? -value : value;
  });

describe.for(BACKENDS)('$name', (backend) => {
  it.for(backend.capabilities.dimensions)(
    "a %iD client takes the server's states and follows it",
    async (dimensions) => {
      const [server, client] = [await yard(backend, dimensions), await yard(backend, dimensions)];
      if (backend.capabilities.features.includes('rotation')) server.bodies[1].setAngularVelocity(2);
      server.bodies[2].setLinearVelocity([3, 1]);
      server.run(150);
      expect([...server.read()]).toEqual(server.bodies.flatMap(stateOf));

      writeStates(client.scene, client.bodies, server.read(Float32Array));
      for (const steps of [0, 20]) {
        for (const peer of [server, client]) peer.run(steps);
        expect(upright(client.read())).toEqual(upright(server.read()).map((value) => expect.closeTo(value, 2)));
      }
    },
  );

  it('leaves alone the bodies that already have their state', async () => {
    const [written, twin] = [await yard(backend, 2), await yard(backend, 2)];
    for (let step = 0; step < 90; step++) {
      writeStates(written.scene, written.bodies, written.read(step % 2 ? Float32Array : Float64Array));
      for (const peer of [written, twin]) peer.run(1);
    }
    expect(written.scene.checksum()).toBe(twin.scene.checksum());
  });
});

it('wakes a sleeper, and puts a body to sleep', async () => {
  const { scene, bodies, run, read } = await yard(rapier, 3);
  run(150);
  const states = read();
  expect([states[13], states[27]]).toEqual([1, 0]);
  [states[13], states[27]] = [0, 1];
  writeStates(scene, bodies, states);
  expect(bodies.map(({ sleeping }) => sleeping)).toEqual([false, true, false]);
});

it('refuses a bad state by name, and changes no body', async () => {
  const { scene, bodies, run, read } = await yard(rapier, 3);
  const other = await yard(rapier, 3);
  const good = read();
  run(5);
  const before = scene.checksum();
  const attempts = [
    [bodies, good.with(30, Number.NaN), /states\[30\]/],
    [bodies, good.with(34, 0), /states\[28\]/],
    [bodies, good.subarray(1), /states.*42/],
    [bodies, undefined, /states/],
    [bodies.with(2, other.bodies[0]), good, /bodies\[2\]/],
  ];
  for (const [list, states, message] of attempts) expect(() => writeStates(scene, list, states)).toThrow(message);
  expect(() => readStates(scene, bodies, new Float32Array(41))).toThrow(/out.*42/);
  expect(scene.checksum()).toBe(before);
});
