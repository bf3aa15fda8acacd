import { loadScene, Shapes, saveScene } from '@anyphys/core';
import { jolt } from '@anyphys/jolt';
import { describe, expect, onTestFinished, test } from 'vitest';
import { CUBE, ENGINES, Gltf, hills, near, turn } from './build.js';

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
