// Prints the bytes of garbage that a character's move makes on each of several levels, once V8 has optimised it.
import { createCharacter } from '@anyphys/character';
import { Shapes } from '@anyphys/core';
import { rapier } from '@anyphys/rapier';

const MOVES = 500;
const heights = Array.from({ length: 400 }, (_, i) => 0.1 * Math.sin(i * i));
const cells = [1, 1, 1, 1, 1, 1, 0, 2, 2, 3, 1, 1];
const tiles = {
  2: { oneWay: [0, 1] },
  3: {
    polygon: [
      [0, 0],
      [1, 0],
      [1, 1],
    ],
  },
};
const LEVELS = {
  terrain: [3, { type: 'static', shape: Shapes.heightfield(heights, 20, 20, { x: 10, z: 10 }) }],
  turntable: [3, { type: 'kinematic', shape: Shapes.box(20, 0.2, 20), angularVelocity: [0, 0.1, 0] }],
  tiles: [2, { type: 'static', shape: Shapes.tiles(cells, { columns: 6, size: 1, tiles }), position: [-3, -1] }],
};

const bytes = {};
for (const [name, [dimensions, level]] of Object.entries(LEVELS)) {
  const scene = await rapier.createScene({ dimensions });
  scene.createBody(level);
  const character = createCharacter(scene, { radius: 0.3, height: 1.2, position: [0, 1.2, 0] });
  const [displacement, out] = [[0.5, -0.05, 0.5], { x: 0.5, y: 0.5, z: 0.5 }];
  const moveOften = () => {
    for (let i = 0; i < MOVES; i++) character.move(displacement, undefined, out);
  };
  const samples = Array.from({ length: 120 }, (_, step) => {
    displacement[0] = 0.05 * Math.cos(step / 10);
    displacement[2] = 0.05 * Math.sin(step / 10);
    scene.step();
    globalThis.gc({ type: 'minor' });
    const before = process.memoryUsage().heapUsed;
    moveOften();
    return (process.memoryUsage().heapUsed - before) / MOVES;
  });
  bytes[name] = samples.slice(60).sort((a, b) => a - b)[30];
}
console.log(JSON.stringify(bytes));
