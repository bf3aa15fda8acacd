import { describe, expect, test } from 'vitest';
import { CUBE, ENGINES, Gltf, hills, near, QUAD, RIGID_BODIES, turn } from './build.js';

const INSTANCING = 'EXT_mesh_gpu_instancing';

function pair(collider?) {
  const gltf = new Gltf();
  const attributes = {
    TRANSLATION: gltf.accessor(new Float32Array([0, 0, 0, 5, 0, 0])),
    ROTATION: gltf.accessor(new Float32Array([0, 0, 0, 1, ...turn(2, Math.PI / 2)]), 'VEC4'),
    SCALE: gltf.accessor(new Float32Array([1, 1, 1, 4, 1, 1])),
  };
  const extensions = { [INSTANCING]: { attributes }, [RIGID_BODIES]: collider && { collider: collider(gltf) } };
  gltf.node({ mesh: gltf.mesh(CUBE), translation: [0, 1, 0], extensions });
  return gltf.open();
}

test.each([undefined, { mesh: 0 }, { mesh: 0, convexHull: true }, { node: 0 }])(
  'GPU instances become colliders of one body (collider: %j)',
  async (geometry) => {
    const { body } = await pair(geometry && (() => ({ geometry })));
    expect(body(0).colliders.map((each) => each.getAabb().max)).toEqual([near([0.5, 1.5, 0.5]), near([5.5, 3, 0.5])]);
  },
);

test('a shape that is not instanced with its node gives a warning', async () => {
  const { body, warnings } = await pair((gltf) => gltf.collider('sphere'));
  expect(body(0).colliders).toHaveLength(1);
  expect(warnings).toEqual([expect.stringContaining('not at each GPU instance')]);
});

describe.each(ENGINES)('on $name', (backend) => {
  test.each([
    [66_000, 'squares', QUAD, 0, undefined],
    [4200, 'dense hills', hills(150), 1, { collider: { geometry: { node: 0 } } }],
  ])('%i instances of %s are all solid', async (count, _, mesh, height, physics) => {
    const gltf = new Gltf();
    const places = Array.from({ length: count }, (_, at) => [3 * (at % 256), 0, 3 * (at >> 8)]);
    const attributes = { TRANSLATION: gltf.accessor(new Float32Array(places.flat())) };
    gltf.node({ mesh: gltf.mesh(mesh), extensions: { [INSTANCING]: { attributes }, [RIGID_BODIES]: physics } });
    const { scene, file, nodes, run } = await gltf.open(backend);
    expect(Object.keys(file.shapes)).toHaveLength(1);
    expect(nodes).toEqual(scene.bodies.map(() => 0));
    expect(scene.bodies.reduce((sum, { colliders }) => sum + colliders.length, 0)).toBe(count);
    const balls = [0, count >> 1, count - 1].map((at) =>
      scene.createBody({ shape: { type: 'sphere', radius: 0.2 }, position: places[at].with(1, height + 0.3) }),
    );
    run(0.5);
    for (const ball of balls) expect(ball.getPosition().y).toBeCloseTo(height + 0.2, 1);
  });
});
