import { expect, test } from 'vitest';
import { CUBE, Gltf, near, QUAD, refusal, turn } from './build.js';
import { compress, METHODS } from './compress.js';

const scaling = (factor) => [factor, 0, 0, 0, 0, factor, 0, 0, 0, 0, factor, 0, 0, 0, 0, 1];

/** A unit cube on node 0. Its bottom follows joint 0, and its top follows joints 0 and 1 in equal parts. */
function figure({ node = {}, armature = {}, head = {}, inverseScale = 1, mesh = CUBE } = {}) {
  const gltf = new Gltf();
  const isTop = mesh.positions.filter((_, at) => at % 3 === 1).map((y) => y > 0);
  const attributes = {
    JOINTS_0: gltf.accessor(new Uint8Array(isTop.flatMap(() => [0, 1, 0, 0])), 'VEC4'),
    WEIGHTS_0: gltf.accessor(new Float32Array(isTop.flatMap((top) => (top ? [0.5, 0.5, 0, 0] : [1, 0, 0, 0]))), 'VEC4'),
  };
  gltf.node({ name: 'hero', mesh: gltf.mesh({ ...mesh, attributes }), skin: 0, ...node });
  const joints = [gltf.node(), gltf.node(head)];
  gltf.node({ children: [0, ...joints], ...armature });
  const matrices = new Float32Array(joints.flatMap(() => scaling(inverseScale)));
  gltf.json.skins = [{ joints, inverseBindMatrices: gltf.accessor(matrices, 'MAT4') }];
  return gltf;
}

const boundsOf = async (gltf) => (await gltf.open()).body(0).getAabb();
const FROM_FBX = { armature: { scale: [0.01, 0.01, 0.01], translation: [5, 0, 0] }, inverseScale: 100 };
const MOVED = { translation: [9, 9, 9], rotation: turn(1, 0.5), scale: [3, 3, 3] };

test.each([
  ['its own transform is ignored', { node: MOVED }, [-0.5, -0.5, -0.5], [0.5, 0.5, 0.5]],
  ['a scaled armature is undone by the inverse bind matrices', FROM_FBX, [4.5, -0.5, -0.5], [5.5, 0.5, 0.5]],
  ['joints are blended by weight', { head: { translation: [0, 4, 0] } }, [-0.5, -0.5, -0.5], [0.5, 2.5, 0.5]],
])('a skinned mesh is where its joints put it: %s', async (_, options, min, max) => {
  expect(await boundsOf(figure(options))).toEqual({ min: near(min), max: near(max) });
});

test.each([{ mesh: 0 }, { node: 0 }, { node: 0, convexHull: true }])('so is a collider of %j', async (geometry) => {
  const gltf = figure({ ...FROM_FBX, node: { ...MOVED, collider: { geometry } } });
  expect(await boundsOf(gltf)).toEqual({ min: near([4.5, -0.5, -0.5]), max: near([5.5, 0.5, 0.5]) });
});

test.each(METHODS)('a skin is read from %s data', async (method) => {
  const gltf = await compress(figure({ node: MOVED, head: { translation: [0, 4, 0] } }), method);
  expect((await boundsOf(gltf)).max).toEqual(near([0.5, 2.5, 0.5], 1));
});

test('a floor under a mirrored armature still faces up', async () => {
  const { file } = await figure({ mesh: QUAD, armature: { scale: [-1, 1, 1] } }).import();
  const [{ vertices, indices }] = Object.values(file.shapes);
  const [a, b, c] = indices.slice(0, 3).map((index) => vertices.slice(3 * index));
  expect((b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2])).toBe(4);
});

test('a joint that the skin lacks is refused', async () => {
  const gltf = figure();
  gltf.json.skins[0].joints.pop();
  await expect(gltf.import()).rejects.toMatchObject(refusal(/JOINTS_0 points to joint 1, but the skin has 1/));
});
