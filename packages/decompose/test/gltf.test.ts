import { loadScene, nullBackend } from '@anyphys/core';
import { importGltf } from '@anyphys/gltf';
import { expect, it, vi } from 'vitest';
import { CUBE, Gltf, QUAD } from '../../gltf/test/build.js';
import { decompose } from '../dist/index.js';

it('decomposes each dynamic mesh of a glTF file once, and no other', async () => {
  const gltf = new Gltf();
  const apart = { ...CUBE, positions: CUBE.positions.map((value, at) => value + (at % 3 ? 0 : 4)) };
  const geometry = { mesh: gltf.mesh(CUBE, apart) };
  gltf.node({ collider: { geometry } });
  gltf.node({ motion: {}, collider: { geometry } });
  gltf.node({ motion: {}, collider: { geometry }, scale: [2, 2, 2] });
  gltf.node({ motion: {}, collider: { geometry: { ...geometry, convexHull: true } } });
  gltf.node({ name: 'card', motion: {}, collider: { geometry: { mesh: gltf.mesh(QUAD) } } });
  const quick = vi.fn((mesh) => decompose(mesh, { resolution: 10_000 }));
  const { file, warnings } = await importGltf(gltf.glb(), { decompose: quick });
  const scene = await loadScene(nullBackend, JSON.stringify(file));
  const types = scene.bodies.map(({ colliders }) => colliders[0].shape.type);
  expect(types).toEqual(['triangleMesh', 'compound', 'compound', 'convexMesh', 'convexMesh']);
  expect(scene.bodies[1].mass / scene.bodies[3].mass).toBeLessThan(0.7);
  expect(scene.bodies[2].mass / scene.bodies[1].mass).toBeCloseTo(8);
  expect(quick).toHaveBeenCalledTimes(2);
  expect(warnings).toContainEqual(expect.stringMatching(/"card": its mesh cannot be decomposed/));
  scene.dispose();
});
