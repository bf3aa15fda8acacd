// Files with no physics, in the forms that exporters and optimisers give them.
import { expect, test } from 'vitest';
import { CUBE, Gltf, NO_PHYSICS, near, QUAD, turn } from './build.js';

/** The area that faces up, less that which faces down. */
function upwardArea({ vertices, indices }): number {
  let area = 0;
  for (let at = 0; at < indices.length; at += 3) {
    const [a, b, c] = indices.slice(at, at + 3).map((index) => vertices.slice(3 * index, 3 * index + 3));
    area += ((b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2])) / 2;
  }
  return area;
}

async function onlyShape(gltf, mesh, node = {}) {
  gltf.node({ mesh, ...node });
  const { file, warnings } = await gltf.import();
  expect(file.bodies.map(({ type }) => type)).toEqual(['static']);
  return { ...file.shapes[file.bodies[0].colliders[0].shape], warnings };
}

const corners = (...order) => order.flatMap((index) => QUAD.positions.slice(3 * index, 3 * index + 3));

test.each([
  ['indexed triangles', [QUAD]],
  ['unindexed triangles', [{ positions: corners(...QUAD.indices) }]],
  ['a strip', [{ positions: corners(0, 1, 3, 2), mode: 5 }]],
  ['strips joined by empty triangles', [{ ...QUAD, indices: [0, 1, 3, 3, 3, 3, 3, 1, 2], mode: 5 }]],
  ['a fan', [{ positions: QUAD.positions, mode: 6 }]],
  ['two primitives', [{ positions: corners(0, 1, 2) }, { positions: corners(0, 2, 3) }]],
])('%s make one square that faces up', async (_, primitives) => {
  const gltf = new Gltf();
  const shape = await onlyShape(gltf, gltf.mesh(...primitives));
  expect([upwardArea(shape), shape.vertices.length, shape.indices.length, shape.warnings]).toEqual([
    4,
    12,
    6,
    [NO_PHYSICS],
  ]);
});

test.each([[[-1, 1, 1]], [[1, 1, -3]], [[-1, 1, -1]], [[2, 0, 2]]])('a floor scaled by %j faces up', async (scale) => {
  const gltf = new Gltf();
  expect(upwardArea(await onlyShape(gltf, gltf.mesh(QUAD), { scale }))).toBe(4 * Math.abs(scale[0] * scale[2]));
});

test('quantized, interleaved positions are decoded', async () => {
  const gltf = new Gltf();
  const padded = [0, 1, 2, 3].flatMap((index) => [...corners(index).map((value) => 32767 * value), 99]);
  const positions = gltf.accessor(new Int16Array(padded), 'VEC3', { count: 4, normalized: true });
  gltf.json.bufferViews[0].byteStride = 8;
  gltf.json.extensionsRequired = ['KHR_mesh_quantization'];
  const shape = await onlyShape(gltf, gltf.mesh({ ...QUAD, positions }));
  expect([shape.vertices, shape.warnings]).toEqual([QUAD.positions, [NO_PHYSICS]]);
});

test.each([true, false])('a sparse accessor is decoded (with a base: %j)', async (hasBase) => {
  const gltf = new Gltf();
  const sparse = {
    count: 2,
    indices: { bufferView: gltf.view(new Uint8Array([1, 2])), componentType: 5121 },
    values: { bufferView: gltf.view(new Float32Array([0, 0, 3, 4, 0, 0])) },
  };
  const base = hasBase ? { byteOffset: 12 } : { bufferView: undefined };
  const positions = gltf.accessor(new Float32Array(12).fill(7), 'VEC3', { count: 3, sparse, ...base });
  const { vertices } = await onlyShape(gltf, gltf.mesh({ positions }));
  expect(vertices).toEqual([...Array(3).fill(hasBase ? 7 : 0), 0, 0, 3, 4, 0, 0]);
});

test("morph targets are applied, by the node's weights before the mesh's", async () => {
  const gltf = new Gltf();
  const POSITION = gltf.accessor(new Float32Array([0, 1, 2, 3].flatMap(() => [0, 4, 0])));
  const mesh = gltf.mesh({ ...QUAD, targets: [{ POSITION }] });
  gltf.json.meshes[mesh].weights = [0.5];
  const nodes = [gltf.node({ mesh }), gltf.node({ mesh, weights: [0.25] })];
  const { body } = await gltf.open();
  expect(nodes.map((node) => body(node).getAabb().max.y)).toEqual([2, 1]);
});

test('a matrix may mirror and shear', async () => {
  const gltf = new Gltf();
  gltf.node({ mesh: gltf.mesh(CUBE), matrix: [-2, 0, 0, 0, 1, 1, 0, 0, 0, 0, 4, 0, 10, 20, 30, 1] });
  const { body } = await gltf.open();
  expect(body(0).getAabb()).toEqual({ min: near([8.5, 19.5, 28]), max: near([11.5, 20.5, 32]) });
});

test('nodes of one mesh and scale share a shape, and a large level gets room', async () => {
  const gltf = new Gltf();
  const mesh = gltf.mesh(CUBE);
  for (let i = 0; i < 6000; i++) {
    gltf.node({ mesh, translation: [i, 0, 0], rotation: turn(1, i), scale: i % 2 ? [1, 1, 1] : [2, 3, 2] });
  }
  const { file, body } = await gltf.open();
  expect(Object.keys(file.shapes)).toHaveLength(2);
  expect(body(5999).getPosition().x).toBe(5999);
});

test('a hierarchy may be deeper than the call stack', async () => {
  const gltf = new Gltf();
  gltf.node({ mesh: gltf.mesh(QUAD) });
  for (let i = 0; i < 30_000; i++) gltf.node({ children: [i], translation: [0, 0.125, 0] });
  expect((await gltf.import()).file.bodies[0].position).toEqual([0, 3750, 0]);
});

test('whatever is left out is named', async () => {
  const gltf = new Gltf();
  const mesh = gltf.mesh(QUAD);
  gltf.node({ name: 'elsewhere', mesh });
  gltf.node({ name: 'sliver', mesh: gltf.mesh({ positions: [0, 0, 0, 1, 0, 0, 2, 0, 0] }) });
  gltf.node({ name: 'fence', mesh: gltf.mesh(QUAD, { ...QUAD, mode: 1 }) });
  gltf.node({ name: 'hero', mesh, skin: 0 });
  gltf.node({ name: 'door', mesh });
  gltf.node({ children: [4] });
  Object.assign(gltf.json, {
    scene: 1,
    scenes: [{ nodes: [0] }, { nodes: [1, 2, 3, 5] }],
    animations: [{ channels: [{ target: { node: 5, path: 'rotation' } }] }],
    extensionsUsed: ['OMI_physics_body', 'ACME_notes'],
    extensionsRequired: ['KHR_texture_basisu', 'KHR_materials_unlit', 'KHR_lights_punctual', 'ACME_voxels'],
  });
  const { nodes, warnings } = await gltf.import();
  expect(nodes).toEqual([2, 3, 4]);
  expect(warnings).toEqual(
    [
      /has no physics/,
      /"ACME_voxels" is not read/,
      /"OMI_physics_body" is not read/,
      /"elsewhere": left out/,
      /"door": its animation/,
      /"sliver": its shape is left out/,
      /"fence": the points and lines/,
      /"hero": its skinned mesh/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
});

test('a file whose physics was stripped says so, and one that has some does not', async () => {
  const gltf = new Gltf();
  gltf.node({ mesh: gltf.mesh(CUBE) });
  gltf.json.extensionsUsed = ['KHR_physics_rigid_bodies'];
  expect((await gltf.import()).warnings).toEqual([NO_PHYSICS]);
  gltf.floor();
  expect((await gltf.import()).warnings).toEqual([]);
});

test('an empty file says so', async () => {
  expect(await new Gltf().import()).toMatchObject({ nodes: [], warnings: ['the file has nothing to simulate'] });
});
