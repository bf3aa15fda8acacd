// 100,000 rounds in which bodies, joints, shapes, materials and filters, all different, come and go.
// With 'still' after the backend's name, the scene never steps. Its materials then repeat: see docs/limits.md.
import { Shapes } from '@anyphys/core';
import { backendNamed, settledMemory } from './measure.mjs';

const backend = await backendNamed(process.argv[2]);
const isStill = process.argv[3] === 'still';
const { dimensions, shapes, joints, features } = backend.capabilities;
const scene = await backend.createScene({ dimensions: Math.max(...dimensions) });
scene.createBody({ type: 'static', shape: Shapes.box(100, 1, 100), position: [0, -0.5] });
let events = 0;
for (const type of ['contactEnter', 'contactExit', 'triggerEnter', 'triggerExit']) scene.on(type, () => events++);

const makers = {
  box: (size) => Shapes.box(size, 1, 1),
  sphere: (size) => Shapes.sphere(size / 2),
  capsule: (size) => Shapes.capsule(0.25, size / 2),
  cylinder: (size) => Shapes.cylinder(0.5, size),
  convexMesh: (size) => Shapes.convexMesh([-0.5, -0.5, -0.5, size, -0.5, 0, 0, 0.5, 0, 0, -0.5, 0.5]),
  compound: (size) => Shapes.compound([{ shape: makers.box(size) }, { shape: makers.box(0.5), offset: [0, 0.5] }]),
  triangleMesh: (size) => Shapes.triangleMesh([0, 0, 0, 0, 0, size, 1, 0, 0]),
  heightfield: (size) => Shapes.heightfield([0, 0, 0, 0, size / 9, 0, 0, 0, 0], 3, 3, { x: 1, z: 1 }),
  tiles: (size) => Shapes.tiles([1, 1], { columns: 2, size }),
  chain: (size) =>
    Shapes.chain([
      [0, 0],
      [size, 0],
    ]),
};
const HOLLOW = ['triangleMesh', 'heightfield', 'chain', 'tiles'];
const types = shapes.filter((type) => !['chain', 'tiles'].includes(type) || scene.dimensions === 2);
const JOINT_OPTIONS = { spring: { stiffness: 10 }, sixDof: { axes: { x: {} } } };

function spawn(round) {
  const unique = round / 1e6;
  const type = types[round % types.length];
  const position = [4 * (round % 10), 0.5];
  const grip = isStill ? (round % 50) / 100 : unique;
  const material = features.includes('friction') ? { friction: 0.2 + grip, restitution: grip } : {};
  const filter = { layer: (round << 1) | 1, collidesWith: ~(round << 1), group: -round };
  const shape = makers[type](1 + unique);
  const first = scene.createBody({ type: HOLLOW.includes(type) ? 'static' : 'dynamic', shape, position, ...material });
  const second = scene.createBody({ shape: makers.box(1), position: [position[0] + 1.5, 0.5], ...filter });
  second.addCollider({ shape: makers.box(4), sensor: true });
  second.on('hit', () => events++);
  scene.setPairCollides(first, second, false);
  const joint = joints[round % joints.length];
  const bodyA = joint === 'target' ? undefined : first;
  if (joint) scene.createJoint({ type: joint, bodyA, bodyB: second, ...JOINT_OPTIONS[joint] });
  scene.queries.castRay({ origin: [position[0], 5], direction: [0, -1] });
  return [first, second];
}

const samples = [];
const living = [];
const readings = [];
for (let round = 1; round <= 100_000; round++) {
  for (const body of living[round % 10] ?? []) body.dispose();
  living[round % 10] = spawn(round);
  if (round % 10 === 0 && !isStill) scene.step();
  // A WeakMap's table is sized by the garbage that gathers between collections, so those must come evenly.
  if (round % 2500 === 0) globalThis.gc();
  // The compiler's code and notes come and go by 400 kB, and a leak only comes, so a sample is the least of three.
  if (round % 2500 === 0 && (round + 5000) % 25_000 <= 5000) readings.push((await settledMemory()).script);
  if (round % 25_000 === 0)
    samples.push({ engine: scene.stats().engineBytes, script: Math.min(...readings.splice(0)) });
}
console.log(JSON.stringify({ samples, events }));
