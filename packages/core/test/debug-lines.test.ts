import { jolt } from '@anyphys/jolt';
import { expect, onTestFinished, test } from 'vitest';
import { debugLines, Geometry, type PhysicsScene, type PhysicsShape, Shapes } from '../src/index.js';

async function open(dimensions: 2 | 3 = 3) {
  const scene = await jolt.createScene({ dimensions, gravity: [0, 0] });
  onTestFinished(() => scene.dispose());
  return scene;
}

function verticesOf(scene: PhysicsScene) {
  const { positions, colors } = debugLines(scene);
  expect(colors.length / 4).toBe(positions.length / 3);
  return Array.from({ length: positions.length / 3 }, (_, i) => ({
    position: [...positions.subarray(3 * i, 3 * i + 3)],
    color: colors.subarray(4 * i, 4 * i + 4).join(),
  }));
}

const cube = Shapes.convexMesh([0, 1, 2, 3, 4, 5, 6, 7].flatMap((bits) => [bits & 1, (bits >> 1) & 1, bits >> 2]));
const pair = Shapes.compound([{ shape: Shapes.box(1, 1) }, { shape: cube, offset: [3, 0], rotation: 1 }]);
const corners = [
  [0, 0],
  [2, 0],
  [2, 1],
];

test.each<[string, 2 | 3, PhysicsShape, number]>([
  ['box', 3, Shapes.box(1, 2, 3), 12],
  ['box', 2, Shapes.box(1, 2), 4],
  ['sphere', 3, Shapes.sphere(2), 72],
  ['capsule', 3, Shapes.capsule(1, 2), 100],
  ['capsule', 2, Shapes.capsule(1, 2), 26],
  ['cylinder', 3, Shapes.cylinder(1, 2), 52],
  ['hull', 3, cube, 12],
  ['hull', 2, cube, 4],
  ['heightfield', 3, Shapes.heightfield([0, 1, 0, 2], 2, 2, { x: 2, z: 2 }), 5],
  ['chain', 2, Shapes.chain(corners), 2],
  ['loop', 2, Shapes.chain(corners, { loop: true }), 3],
  ['compound', 3, pair, 24],
])('the lines of a %s in %iD lie on it', async (_, dimensions, shape, lines) => {
  const scene = await open(dimensions);
  scene.createBody({ type: 'static', position: [5, 1], rotation: Math.PI / 2, colliders: [{ shape, offset: [2, 0] }] });
  const vertices = verticesOf(scene);
  expect(vertices.length).toBe(2 * lines);
  for (const { position } of vertices) {
    const placed = { shape, position: [5, 3], rotation: Math.PI / 2 };
    expect(Geometry.nearest(placed, { shape: Shapes.sphere(0.01), position }, dimensions).distance).toBeCloseTo(
      -0.01,
      5,
    );
    if (dimensions === 2) expect(position[2]).toBeCloseTo(0, 12);
  }
});

test('a disc has a spoke that turns with it', async () => {
  const scene = await open(2);
  scene.createBody({ shape: Shapes.circle(2), rotation: Math.PI / 2 });
  const [hub, rim] = verticesOf(scene).slice(-2);
  expect(Math.hypot(...hub.position)).toBe(0);
  expect(rim.position[1]).toBeCloseTo(2, 6);
});

test('each state has its own colour, and a disabled body none', async () => {
  const scene = await open();
  const descs = [
    { type: 'static' },
    { type: 'kinematic' },
    {},
    { sleeping: true },
    { sensor: true },
    { enabled: false },
  ] as const;
  for (const [i, desc] of descs.entries()) scene.createBody({ shape: Shapes.box(1, 1), position: [3 * i, 0], ...desc });
  const vertices = verticesOf(scene);
  expect(vertices.length).toBe(5 * 24);
  expect(new Set(vertices.map(({ color }) => color)).size).toBe(5);
});

test('bodies and joints are drawn at the render pose', async () => {
  const scene = await open();
  const [bodyA, bodyB] = [0, 4].map((y) =>
    scene.createBody({ shape: Shapes.box(1, 1), position: [0, y], linearVelocity: [6, 0] }),
  );
  scene.createJoint({ type: 'distance', bodyA, bodyB, anchor: [0, 1], anchorB: [0, 3] });
  scene.update(1.5 / 60);
  const vertices = verticesOf(scene);
  expect(Math.max(...vertices.map(({ position }) => position[0]))).toBeCloseTo(0.55, 4);
  expect(vertices.slice(48).map(({ position: [x, y] }) => [x, y])).toEqual(
    [0, 1, 1, 3, 3, 4].map((y) => [expect.closeTo(0.05, 4), expect.closeTo(y, 4)]),
  );
  bodyA.enabled = false;
  expect(verticesOf(scene).length).toBe(24);
});

test('anything but a live scene is refused', async () => {
  const scene = await open();
  scene.dispose();
  expect(() => debugLines(scene)).toThrow(expect.objectContaining({ code: 'disposed' }));
  expect(() => debugLines(undefined as never)).toThrow(expect.objectContaining({ code: 'invalid-argument' }));
});
