import { loadScene, Shapes, saveScene } from '@anyphys/core';
import { jolt } from '@anyphys/jolt';
import { describe, expect, onTestFinished, test } from 'vitest';
import { CUBE, ENGINES, Gltf, hills, near, QUAD, turn } from './build.js';

const COUNT = 1200;
const scaleOf = (at: number) => [0.8 + at / 3000, 0.5 + at / 1000, at % 2 ? 1 : -1];
const placeOf = (at: number) => [3 * (at % 50), 0, 3 * Math.floor(at / 50)];

function scatter(cells: number, collider?) {
  const gltf = new Gltf();
  const mesh = gltf.mesh(hills(cells));
  for (let at = 0; at < COUNT; at++) {
    gltf.node({ mesh, collider, translation: placeOf(at), rotation: turn(1, at), scale: scaleOf(at) });
  }
  return gltf;
}

test.each([
  ['drawn mesh', undefined],
  ['hull', { geometry: { mesh: 0, convexHull: true } }],
])('1,200 scales of one %s are written once, by the import and by a save', async (_, collider) => {
  const { file, scene } = await scatter(20, collider).open();
  const saved = JSON.stringify(saveScene(scene));
  for (const text of [JSON.stringify(file), saved]) expect(text.match(/"vertices"/g)).toHaveLength(1);
  const loaded = await loadScene(jolt, saved);
  onTestFinished(() => loaded.dispose());
  for (const at of [0, 1, 777, COUNT - 1]) {
    const hit = loaded.queries.castRay({ origin: placeOf(at).with(1, 9), direction: [0, -1, 0] });
    expect(hit.point).toEqual(near(placeOf(at).with(1, scaleOf(at)[1])));
  }
});

test.each([
  ['too small', [1e-6, 1e-6, 1e-6], /too small/],
  ['flat', [1, 0, 1], /flat/],
])('a copy that is %s is treated as it would be alone, and is no original for others', async (_, scale, warning) => {
  const gltf = new Gltf();
  const collider = { geometry: { mesh: gltf.mesh(CUBE), convexHull: true } };
  for (const each of [scale, [2, 2, 2], scale, [3, 3, 3]]) gltf.node({ collider, scale: each });
  const { body, warnings } = await gltf.open();
  expect(warnings).toEqual([expect.stringMatching(warning), expect.stringMatching(warning)]);
  expect([1, 3].map((node) => body(node).getAabb().max)).toEqual([near([1, 1, 1]), near([1.5, 1.5, 1.5])]);
});

const countMeshes = (file) => JSON.stringify(file).match(/"vertices"/g).length;
const topAt = (scene, [x, , z]: number[]) => scene.queries.castRay({ origin: [x, 9, z], direction: [0, -1, 0] })?.point;
const SOME = Array.from({ length: 20 }, (_, at) => (61 * at) % COUNT);
const poseOf = (at: number) => ({ translation: placeOf(at), rotation: turn(1, at), scale: scaleOf(at) });

describe.each([false, true])('with convexHull %s', (convexHull) => {
  const own = (mesh: number) => ({ mesh, collider: { geometry: { mesh, convexHull } } });
  const above = (node: number) => ({ children: [node], collider: { geometry: { node, convexHull } } });

  test.each<[string, (gltf: Gltf, pose) => unknown]>([
    ['a scaled child', (gltf, pose) => gltf.node(above(gltf.node({ mesh: 0, ...pose })))],
    [
      'a scaled grandchild',
      (gltf, pose) => gltf.node(above(gltf.node({ children: [gltf.node({ mesh: 0, ...pose })] }))),
    ],
    [
      'a turned child of a scaled node',
      (gltf, pose) => gltf.node({ ...pose, ...above(gltf.node({ mesh: 0, rotation: turn(1, 0.5) })) }),
    ],
    [
      'a scaled group',
      (gltf, pose) => {
        const children = [0, -1].map((y) => gltf.node({ mesh: 0, translation: [0, y, 0] }));
        gltf.node(above(gltf.node({ children, ...pose })));
      },
    ],
    [
      'meshes that share accessors',
      (gltf, pose) => gltf.node({ ...own(gltf.json.meshes.push(gltf.json.meshes[0]) - 1), ...pose }),
    ],
    [
      'accessors that share a buffer view',
      (gltf, pose) => {
        const [POSITION, indices] = [0, 1].map((at) => gltf.json.accessors.push(gltf.json.accessors[at]) - 1);
        const mesh = gltf.json.meshes.push({ primitives: [{ attributes: { POSITION }, indices }] }) - 1;
        gltf.node({ ...own(mesh), ...pose });
      },
    ],
  ])('copies made through %s are one mesh, each at its own size', async (_, place) => {
    const gltf = new Gltf();
    gltf.mesh(hills(8));
    for (const at of SOME) place(gltf, poseOf(at));
    const { file, scene } = await gltf.open(jolt);
    expect(countMeshes(file)).toBe(1);
    for (const at of SOME) expect(topAt(scene, placeOf(at))).toEqual(near(placeOf(at).with(1, scaleOf(at)[1]), 2));
  });
});

test('the copies below one collider are one mesh', async () => {
  const gltf = new Gltf();
  const mesh = gltf.mesh(hills(8));
  const children = SOME.map((at) => gltf.node({ mesh, ...poseOf(at) }));
  gltf.node({ children, collider: { geometry: { node: children.length } } });
  const { file, scene } = await gltf.open(jolt);
  expect(Object.values(file.shapes).flatMap((shape) => shape.vertices ?? [])).toHaveLength(hills(8).positions.length);
  for (const at of SOME) expect(topAt(scene, placeOf(at))).toEqual(near(placeOf(at).with(1, scaleOf(at)[1])));
});

test('meshes that share positions stay apart if their indices, mode or morphs differ', async () => {
  const gltf = new Gltf();
  const positions = gltf.accessor(new Float32Array(QUAD.positions));
  const targets = [1, 2].map((y) => ({
    POSITION: gltf.accessor(new Float32Array(12).map((_, at) => (at % 3 === 1 ? y : 0))),
  }));
  const variants = [{}, { mode: 6 }, { indices: [0, 2, 3] }, { targets: [targets[0]] }, { targets: [targets[1]] }];
  for (const variant of variants) {
    const mesh = gltf.mesh({ positions, ...variant });
    if (variant.targets) gltf.json.meshes[mesh].weights = [1];
    gltf.node({ mesh });
  }
  expect(countMeshes((await gltf.import()).file)).toBe(variants.length);
});

test.each([0, 1e-300, 1e-17, 1e-9])('copies flattened to %s share one mesh, and leave the others whole', async (y) => {
  const gltf = new Gltf();
  const mesh = gltf.mesh(hills(4));
  const scales = [
    [1, y, 1],
    [1, 1, 1],
    [2, y, 2],
    [2, 3, 2],
  ];
  for (const [at, scale] of scales.entries()) gltf.node({ mesh, scale, translation: [9 * at, 0, 0] });
  const { file, scene } = await gltf.open(jolt);
  expect(countMeshes(file)).toBe(2);
  for (const [at, scale] of scales.entries()) expect(topAt(scene, [9 * at, 0, 0])).toEqual(near([9 * at, scale[1], 0]));
  expect(topAt(scene, [19.9, 0, 0])).toEqual(near([19.9, 0, 0]));
});

describe.each(ENGINES)('on $name', (backend) => {
  test('each copy is solid at its own size, even a mirrored one', async () => {
    const { scene, run } = await scatter(4).open(backend);
    const chosen = [0, 1, 776, COUNT - 1];
    const balls = chosen.map((at) =>
      scene.createBody({ shape: Shapes.sphere(0.2), position: placeOf(at).with(1, scaleOf(at)[1] + 0.3) }),
    );
    run(0.4);
    for (const [index, at] of chosen.entries())
      expect(balls[index].getPosition().y).toBeCloseTo(scaleOf(at)[1] + 0.2, 1);
  });
});
