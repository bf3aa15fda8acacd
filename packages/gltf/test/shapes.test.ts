import { describe, expect, test } from 'vitest';
import { CUBE, ENGINES, Gltf, near, QUAD, turn } from './build.js';

async function shapeOf(type, sizes, node = {}) {
  const gltf = new Gltf();
  const index = gltf.node({ name: 'thing', collider: gltf.collider(type, sizes), motion: {}, ...node });
  const { body, warnings } = await gltf.open();
  return { body: body(index), shape: body(index)?.colliders[0]?.shape, warnings };
}

describe('implicit shapes', () => {
  test.each([
    ['box', {}, [1, 1, 1], { size: { x: 1, y: 1, z: 1 } }],
    ['box', { size: [1, 2, 3] }, [2, -2, 3], { size: { x: 2, y: 4, z: 9 } }],
    ['sphere', {}, [-2, 2, 2.0000002], { radius: 1 }],
    ['capsule', {}, [2, 2, 2], { radius: 0.5, height: 1 }],
    ['cylinder', { height: 2 }, [2, 3, 2], { radius: 0.5, height: 6 }],
  ])('a %s %j scaled by %j stays exact', async (type, sizes, scale, expected) => {
    const { shape, warnings } = await shapeOf(type, sizes, { scale, rotation: turn(1, 0.4) });
    expect(shape).toEqual({ type, ...expected });
    expect(warnings).toEqual([]);
  });

  test.each([
    ['cylinder', { height: 3, radiusTop: 0, radiusBottom: 1 }, [1, 1, 1], Math.PI, [-1.5, 1.5], 'tapered'],
    ['cylinder', { height: 3, radiusTop: 2, radiusBottom: 1 }, [1, 1, 1], 7 * Math.PI, [-1.5, 1.5], 'tapered'],
    // The smaller ball is inside the larger.
    ['capsule', { height: 1, radiusTop: 2, radiusBottom: 0.5 }, [1, 1, 1], (32 * Math.PI) / 3, [-1.5, 2.5], 'tapered'],
    ['sphere', { radius: 1 }, [1, 2, 3], 8 * Math.PI, [-2, 2], 'stretched'],
  ])('a %s %j scaled by %j becomes a hull', async (type, sizes, scale, volume, [low, high], word) => {
    const { body, warnings } = await shapeOf(type, sizes, { scale });
    expect(body.mass / volume).toBeGreaterThan(0.93);
    expect(body.mass / volume).toBeLessThan(1);
    expect([body.getAabb().min.y, body.getAabb().max.y]).toEqual([expect.closeTo(low), expect.closeTo(high)]);
    expect(warnings).toEqual([`node 0 "thing": its ${word} ${type} is approximated by a convex hull`]);
  });

  test('a cone stands on its bottom radius, whatever the sign of its scale', async () => {
    const { body } = await shapeOf('cylinder', { height: 4, radiusTop: 0, radiusBottom: 1 }, { scale: [1, -1, 1] });
    expect(body.getMassProperties().centerOfMass).toEqual(near([0, -1, 0]));
  });

  test('a turned box under an uneven scale is sheared exactly', async () => {
    const gltf = new Gltf();
    const child = gltf.node({ collider: gltf.collider(), rotation: turn(2, Math.PI / 4), translation: [1, 0, 0] });
    const parent = gltf.node({ motion: {}, scale: [3, 1, 1], children: [child] });
    const { body, warnings } = await gltf.open();
    expect(body(parent).mass).toBeCloseTo(3, 4);
    expect(body(parent).getAabb().max).toEqual(near([3 + 3 * Math.SQRT1_2, Math.SQRT1_2, 0.5]));
    expect(warnings).toEqual([]);
  });

  test.each([
    ['a scale of 0', 'box', { scale: [0, 0, 0] }, /left out/],
    ['a speck', 'sphere', { scale: [1e-5, 1e-5, 1e-5] }, /left out/],
    ['an unknown type', 'torus', {}, /"torus" are not read/],
  ])('%s is left out with a warning', async (_, type, node, message) => {
    const { shape, warnings } = await shapeOf(type, {}, node);
    expect(shape).toBeUndefined();
    expect(warnings[0]).toMatch(/^node 0 "thing": /);
    expect(warnings[0]).toMatch(message);
  });
});

describe('mesh colliders', () => {
  const boundsOf = async (gltf, node) => (await gltf.open()).body(node).getAabb();

  test('a node that is its own geometry is transformed once, and brings its children', async () => {
    const gltf = new Gltf();
    const mesh = gltf.mesh(CUBE);
    const child = gltf.node({ mesh, translation: [0, 1, 0] });
    gltf.node({
      mesh,
      children: [child],
      translation: [10, 0, 0],
      scale: [2, 2, 2],
      collider: { geometry: { node: 1 } },
    });
    expect(await boundsOf(gltf, 1)).toEqual({ min: near([9, -1, -1]), max: near([11, 3, 1]) });
  });

  test.each([
    ['a child', [1], [0], 12.5],
    ['a node outside the scene', [1], [], 12.5],
    ['a node elsewhere in the scene', [0, 1], [], 10.5],
  ])('the geometry may be %s', async (_, roots, children, right) => {
    const gltf = new Gltf();
    const node = gltf.node({ mesh: gltf.mesh(CUBE), translation: [2, 0, 0] });
    gltf.node({ children, translation: [10, 0, 0], collider: { geometry: { node } } });
    gltf.json.scenes = [{ nodes: roots }];
    expect((await boundsOf(gltf, 1)).max.x).toBeCloseTo(right);
  });

  test.each([
    [undefined, false, 'triangleMesh', 0],
    [{ isKinematic: true }, false, 'triangleMesh', 0],
    [undefined, true, 'convexMesh', 0],
    [{}, true, 'convexMesh', 0],
    [{}, false, 'convexMesh', 1],
  ])('with motion %j and convexHull %j, a mesh is a %s', async (motion, convexHull, type, count) => {
    const gltf = new Gltf();
    gltf.node({ name: 'rock', motion, collider: { geometry: { mesh: gltf.mesh(CUBE), convexHull } } });
    const { body, warnings } = await gltf.open();
    expect(body(0).colliders[0].shape.type).toBe(type);
    expect(warnings).toEqual(Array(count).fill(expect.stringMatching(/^node 0 "rock": .* convex hull/)));
  });

  test('a hull of very many points is simplified, and keeps its size', async () => {
    const gltf = new Gltf();
    const positions = Array.from({ length: 6000 }, (_, i) => {
      const y = i / 2999.5 - 1;
      const ring = Math.sqrt(Math.max(1 - y * y, 0));
      return [ring * Math.cos(2.4 * i), 5 * y, ring * Math.sin(2.4 * i)];
    }).flat();
    gltf.node({ motion: {}, collider: { geometry: { mesh: gltf.mesh({ positions }), convexHull: true } } });
    const { body, warnings } = await gltf.open();
    expect(body(0).mass / ((20 * Math.PI) / 3)).toBeCloseTo(1, 1);
    expect(warnings).toEqual([expect.stringContaining('simplified')]);
  });
});

describe.each(ENGINES)('on $name', (backend) => {
  const hull = (gltf, mesh) => ({ geometry: { mesh: gltf.mesh(mesh), convexHull: true } });
  const GROUNDS = {
    'an endless plane': (gltf) => ({ collider: gltf.collider('plane') }),
    'a finite plane': (gltf) => ({ collider: gltf.collider('plane', { sizeX: 30, sizeZ: 2 }), scale: [2, 1, 4] }),
    'the back of a double-sided plane': (gltf) => ({
      collider: gltf.collider('plane', { doubleSided: true }),
      rotation: turn(0, Math.PI),
    }),
    'a flat hull': (gltf) => ({ collider: hull(gltf, QUAD), scale: [30, 1, 30] }),
    'a mirrored mesh': (gltf) => ({ collider: { geometry: { mesh: gltf.mesh(QUAD) } }, scale: [-30, 1, 30] }),
  };

  test.each(Object.keys(GROUNDS))('every shape comes to rest on %s', async (ground) => {
    const gltf = new Gltf();
    gltf.node(GROUNDS[ground](gltf));
    const nodes = [
      gltf.collider('box'),
      gltf.collider('sphere'),
      gltf.collider('capsule'),
      gltf.collider('cylinder'),
      gltf.collider('cylinder', { radiusTop: 0, radiusBottom: 0.5 }),
      gltf.collider('capsule', { radiusTop: 0.1, radiusBottom: 0.5 }),
      hull(gltf, CUBE),
    ].map((collider, index) => gltf.node({ collider, motion: {}, translation: [6 * index - 18, 1.2, 0] }));
    const { body, run } = await gltf.open(backend);
    run(2);
    for (const node of nodes) expect(Math.abs(body(node).getAabb().min.y)).toBeLessThan(0.025);
  });

  test('a plane ends at its size, and is open from behind', async () => {
    const gltf = new Gltf();
    const collider = gltf.collider('plane', { sizeX: 2, sizeZ: 2 });
    gltf.node({ collider });
    gltf.node({ collider, translation: [10, 0, 0], rotation: turn(0, Math.PI) });
    const balls = [2, 10].map((x) =>
      gltf.node({ collider: gltf.collider('sphere'), motion: {}, translation: [x, 1, 0] }),
    );
    const { body, run, warnings } = await gltf.open(backend);
    run(1.5);
    for (const ball of balls) expect(body(ball).getPosition().y).toBeLessThan(-2);
    expect(warnings).toEqual([]);
  });
});
