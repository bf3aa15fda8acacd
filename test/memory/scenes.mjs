// 32 scenes at once, and then 300 one after another, whose handles the game keeps after disposing them.
import { Shapes } from '@anyphys/core';
import { backendNamed, settledMemory } from './measure.mjs';

let memories = [];
const { instantiate } = WebAssembly;
WebAssembly.instantiate = async (source, imports) => {
  const result = await instantiate(source, imports);
  const held = [(result.instance ?? result).exports, ...Object.values(imports ?? {})].flatMap(Object.values);
  const memory = held.find((value) => value instanceof WebAssembly.Memory);
  // A module that only wraps a function has none.
  if (memory) memories.push(new WeakRef(memory));
  return result;
};
async function count() {
  const { rss } = await settledMemory();
  memories = memories.filter((memory) => memory.deref());
  return { rss, instances: memories.length };
}

const backend = await backendNamed(process.argv[2]);
async function dropBox(gravity) {
  const scene = await backend.createScene({ gravity: [0, -gravity] });
  return scene.createBody({ shape: Shapes.box(1, 1, 1) });
}

const kept = await Promise.all(Array.from({ length: 32 }, (_, index) => dropBox(index + 1)));
for (let step = 0; step < 60; step++) for (const { scene } of kept) scene.step();
const speeds = kept.map((box) => -box.getLinearVelocity().y);
const live = await count();
for (const { scene } of kept) scene.dispose();

const samples = [];
for (let index = 1; index <= 300; index++) {
  const box = await dropBox(10);
  box.scene.step();
  box.scene.dispose();
  kept.push(box);
  if (index % 100 === 0) samples.push(await count());
}
console.log(JSON.stringify({ speeds, live, samples, kept: kept.length }));
