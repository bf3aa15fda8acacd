// Prints the bytes of garbage for each body that bulk states and a history make, once V8 has optimised them.
import { Shapes } from '@anyphys/core';
import { jolt } from '@anyphys/jolt';
import { createHistory, readStates, STATE_SIZE, writeStates } from '@anyphys/net';

const COUNT = 500;
const scene = await jolt.createScene({ gravity: [0, 0, 0] });
const bodies = Array.from({ length: COUNT }, (_, i) =>
  scene.createBody({ shape: Shapes.box(1, 1, 1), position: [3 * i, 0], linearVelocity: [0, 1], angularVelocity: 1 }),
);
const states = new Float32Array(COUNT * STATE_SIZE);

function garbageOf(work, prepare) {
  const samples = Array.from({ length: 160 }, () => {
    prepare?.();
    globalThis.gc({ type: 'minor' });
    const before = process.memoryUsage().heapUsed;
    work();
    return (process.memoryUsage().heapUsed - before) / COUNT;
  });
  return samples.slice(100).sort((a, b) => a - b)[30];
}

const step = () => scene.step();
const read = garbageOf(() => readStates(scene, bodies, states), step);
const write = garbageOf(
  () => writeStates(scene, bodies, states),
  () => {
    for (let i = 0; i < COUNT; i++) states[i * STATE_SIZE + 7] += 0.01;
    step();
  },
);
const bare = garbageOf(step);
createHistory(scene);
console.log(JSON.stringify({ read, write, history: garbageOf(step) - bare }));
