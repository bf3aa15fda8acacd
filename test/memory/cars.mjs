// Prints the bytes of garbage that a step makes for each car, once V8 has optimised it.
import { Shapes } from '@anyphys/core';
import { jolt } from '@anyphys/jolt';
import { createVehicle } from '@anyphys/vehicle';

const CARS = 100;
const scene = await jolt.createScene();
scene.createBody({ type: 'static', shape: Shapes.box(4000, 1, 4000), position: [0, -0.5, 0] });
const wheels = [1.3, -1.3].flatMap((x) => [-0.8, 0.8].map((z) => ({ position: [x, -0.3, z], radius: 0.35 })));
for (let i = 0; i < CARS; i++) {
  const chassis = scene.createBody({ shape: Shapes.box(4, 0.7, 1.8), mass: 1200, position: [15 * i, 0.65, 0] });
  createVehicle(chassis, { wheels }).drive({ throttle: 0.08, steer: 0.5 });
}
for (let step = 0; step < 900; step++) scene.step();
const samples = Array.from({ length: 21 }, () => {
  globalThis.gc({ type: 'minor' });
  const before = process.memoryUsage().heapUsed;
  scene.step();
  return (process.memoryUsage().heapUsed - before) / CARS;
});
console.log(samples.sort((a, b) => a - b)[10]);
