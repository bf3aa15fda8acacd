// Hands the SDK one thing after another that is past a limit, and prints the code of each refusal.
import { loadScene, Shapes } from '@anyphys/core';
import { backendNamed } from './measure.mjs';

const backend = await backendNamed(process.argv[2]);
const scene = await backend.createScene({ maxBodies: 2 });
const box = Shapes.box(1, 1, 1);
const survivor = scene.createBody({ shape: box });
const file = (bodies) => `{ "format": "anyphys-scene", "version": 1, "bodies": [${bodies}] }`;
const nest = (depth, width) =>
  depth === 0 ? box : { type: 'compound', children: Array(width).fill({ shape: nest(depth - 1, width) }) };
const add = (shape) => scene.createBody({ type: 'static', shape });

const attempts = {
  vertices: () => Shapes.triangleMesh(new Float32Array(3 * 4_200_003)),
  claimedVertices: () => Shapes.triangleMesh({ length: 3e9 }),
  triangles: () => Shapes.triangleMesh([0, 0, 0, 1, 0, 0, 0, 0, 1], new Uint8Array(3 * 8_400_001)),
  heights: () => Shapes.heightfield(new Uint8Array(5000 * 5000), 5000, 5000, { x: 1, z: 1 }),
  hullPoints: () => Shapes.convexMesh(new Float32Array(3 * 100_001)),
  polygonPoints: () => Shapes.polygon(Array(4097).fill([0, 0])),
  depth: () => add(nest(33, 1)),
  children: () => add(nest(30, 2)),
  size: () => add(Shapes.box(1e9, 1, 1)),
  distance: () => survivor.setPosition([1e8, 0, 0]),
  bodies: () => [add(box), add(box)],
  fileSize: () => loadScene(backend, new Uint8Array(129 * 2 ** 20)),
  fileNesting: () => loadScene(backend, file('['.repeat(1e6))),
  fileValues: () => loadScene(backend, file('{},'.repeat(2e7))),
  fileBodies: () => loadScene(backend, file('{},'.repeat(1e6 + 1))),
};

const codes = {};
for (const [name, attempt] of Object.entries(attempts)) {
  try {
    await attempt();
    codes[name] = 'accepted';
  } catch (error) {
    codes[name] = error.code ?? String(error);
  }
}
scene.bodies[1].dispose();
for (let step = 0; step < 60; step++) scene.step();
console.log(JSON.stringify({ codes, speed: -survivor.getLinearVelocity().y }));
