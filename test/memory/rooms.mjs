// Counts the full collections that 30 new scenes cause. Then makes and disposes scenes of a large level, and leaves
// the collecting to the runtime.
import { constants, PerformanceObserver } from 'node:perf_hooks';
import { setTimeout } from 'node:timers/promises';
import { Shapes } from '@anyphys/core';
import { backendNamed } from './measure.mjs';

const backend = await backendNamed(process.argv[2]);
await backend.createScene();
let collections = 0;
new PerformanceObserver((list) => {
  collections += list.getEntries().filter(({ detail }) => detail.kind === constants.NODE_PERFORMANCE_GC_MAJOR).length;
}).observe({ entryTypes: ['gc'] });
for (let room = 0; room < 30; room++) await backend.createScene();
await setTimeout(100);
const result = { collections, mostLeftOver: 0 };

if (process.argv[3] === 'levels') {
  const side = 300;
  const vertices = Float32Array.from(
    { length: 3 * side ** 2 },
    (_, k) => [(k / 3) % side, Math.sin(k), Math.floor(k / 3 / side)][k % 3],
  );
  const corners = Array.from({ length: side * (side - 1) }, (_, at) => at).filter((at) => at % side < side - 1);
  const shape = Shapes.triangleMesh(
    vertices,
    corners.flatMap((at) => [at, at + side, at + 1, at + 1, at + side, at + side + 1]),
  );
  const sizes = [];
  for (let round = 0; round < 16; round++) {
    const scene = await backend.createScene();
    scene.createBody({ type: 'static', shape });
    scene.dispose();
    await setTimeout(10);
    sizes.push(process.memoryUsage.rss());
  }
  result.mostLeftOver = Math.max(...sizes) - sizes[0];
}
console.log(JSON.stringify(result));
