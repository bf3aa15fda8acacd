import { execFileSync } from 'node:child_process';
import { Geometry, loadScene, Shapes, saveScene } from '@anyphys/core';
import { describe, expect, it, onTestFinished } from 'vitest';
import { ENGINES } from '../../../test/backends.js';
// The bundle differs from the library that the source imports.
import { decompose } from '../dist/index.js';

/** Lies flat, with a hole 1.5 m across. Its seams repeat their vertices, as an exporter's do. */
function torus(scale = 1, missing = 0) {
  const [vertices, indices] = [[], []];
  for (let i = 0; i <= 32; i++) {
    for (let k = 0; k <= 12; k++) {
      const [u, v, at] = [(i * Math.PI) / 16, (k * Math.PI) / 6, 13 * i + k];
      const reach = 1 + 0.25 * Math.cos(v);
      vertices.push(scale * reach * Math.cos(u), scale * 0.25 * Math.sin(v), scale * reach * Math.sin(u));
      if (i < 32 && k < 12) indices.push(at, at + 1, at + 13, at + 13, at + 1, at + 14);
    }
  }
  return { type: 'triangleMesh', vertices, indices: indices.slice(3 * missing) };
}

/** Of a torus with 12 sides and 32 segments. */
const VOLUME = 3 * 0.25 ** 2 * 32 * Math.sin(Math.PI / 16);
const SOLID = ENGINES.filter(({ capabilities }) => capabilities.dimensions.includes(3));
const ring = await decompose(torus());

async function massOf(shape) {
  const scene = await SOLID.at(-1).createScene();
  onTestFinished(() => scene.dispose());
  return scene.createBody({ shape }).mass;
}

it.for(SOLID)('gives a ring that drops over a post on $name, also from a file', async (backend) => {
  const scene = await backend.createScene();
  scene.createBody({ type: 'static', shape: Shapes.box(20, 1, 20), position: [0, -0.5, 0] });
  scene.createBody({ type: 'static', shape: Shapes.cylinder(0.5, 2), position: [0, 1, 0] });
  scene.createBody({ shape: JSON.parse(JSON.stringify(ring)), position: [0.1, 3, 0] });
  const loaded = await loadScene(backend, JSON.stringify(saveScene(scene)));
  for (let step = 0; step < 120; step++) loaded.step();
  expect(loaded.bodies[2].getPosition().y).toBeCloseTo(0.25, 1);
  for (const each of [scene, loaded]) each.dispose();
});

describe('the hulls', () => {
  it('are within a fifth of the volume of the mesh, at any scale and with a hole in it', async () => {
    const small = await decompose(torus(0.01, 2), { maxHulls: 16, resolution: 20_000 });
    expect(small.children.length).toBeLessThanOrEqual(16);
    expect(Math.abs((await massOf(ring)) / VOLUME - 1)).toBeLessThan(0.2);
    expect(Math.abs((1e6 * (await massOf(small))) / VOLUME - 1)).toBeLessThan(0.2);
    expect(Geometry.intersects({ shape: ring }, { shape: Shapes.sphere(0.68) })).toBe(false);
  });

  it('are the same in another process, which may not evaluate code and keeps its own handlers', () => {
    const program = `
      const { decompose } = await import(${JSON.stringify(new URL('../dist/index.js', import.meta.url).href)});
      const shape = await decompose(${JSON.stringify(torus())});
      console.log(JSON.stringify([shape, process.listenerCount('uncaughtException')]));`;
    const flags = ['--disallow-code-generation-from-strings', '--input-type=module'];
    expect(JSON.parse(execFileSync(process.execPath, flags, { input: program }))).toEqual([ring, 0]);
  });
});

it.for([
  ['mesh is a box: give a triangle mesh', Shapes.box(1, 1, 1)],
  ['mesh is flat', Shapes.triangleMesh([0, 0, 0, 1, 0, 0, 0, 0, 1])],
  ['maxHulls must be', torus(), { maxHulls: 0 }],
  ['options has an unknown key "hulls"', torus(), { hulls: 3 }],
])('refuses: %s', async ([message, mesh, options]) => {
  await expect(decompose(mesh, options)).rejects.toThrow(message);
});
