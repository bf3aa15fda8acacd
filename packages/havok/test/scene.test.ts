import { Shapes } from '@anyphys/core';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { addFloor, CUBE, createScene, run } from './rig.js';

const CAPACITY = expect.objectContaining({ code: 'capacity' });

function row(count) {
  return Shapes.compound(Array.from({ length: count }, (_, i) => ({ shape: CUBE, offset: [2 * i, 0, 0] })));
}

describe('a Havok scene', () => {
  it('gives a bouncing ball the spin that friction would', async () => {
    const scene = await createScene();
    addFloor(scene, { friction: 1 });
    const desc = { position: [0, 2, 0], linearVelocity: [2, 0, 0], restitution: 0.8, friction: 1 };
    const ball = scene.createBody({ shape: Shapes.sphere(0.5), ...desc });
    run(scene, 45);
    expect(ball.getLinearVelocity().y).toBeGreaterThan(1);
    // A solid ball that grips leaves with five sevenths of its speed.
    expect(ball.getLinearVelocity().x).toBeCloseTo(10 / 7, 1);
  });

  it('keeps the right child of a body after another is taken from it', async () => {
    const scene = await createScene();
    const colliders = [0, 3, 6].map((x) => ({ shape: CUBE, offset: [x, 0, 0] }));
    const shelf = scene.createBody({ type: 'kinematic', colliders });
    const boxes = [0, 3, 6].map((x) => scene.createBody({ shape: CUBE, position: [x, 1, 0], canSleep: false }));
    const exits = [];
    scene.on('contactExit', ({ bodyA, bodyB }) => exits.push(boxes.indexOf(bodyA === shelf ? bodyB : bodyA)));
    run(scene, 10);
    shelf.colliders[0].dispose();
    run(scene, 10);
    boxes[2].setLinearVelocity([0, 5, 0]);
    run(scene, 10);
    expect(exits).toEqual([0, 2]);
  });

  it('holds boxes on any of thousands of children, and keeps to a pair rule there', async () => {
    const scene = await createScene();
    const shelf = scene.createBody({ type: 'kinematic', shape: row(4161) });
    const spots = [0, 63, 64, 4095, 4160];
    const boxes = spots.map((i) => scene.createBody({ shape: CUBE, position: [2 * i, 1.2, 0] }));
    scene.setPairCollides(shelf, boxes[2], false);
    const entered = [];
    scene.on('contactEnter', ({ bodyA, bodyB }) => entered.push(boxes.indexOf(bodyA === shelf ? bodyB : bodyA)));
    run(scene, 30);
    expect(entered.sort()).toEqual([0, 1, 3, 4]);
    expect(boxes.map((box) => Math.round(box.getPosition().y))).toEqual([1, 1, 0, 1, 1].map((y) => expect.closeTo(y)));
  });

  it('rolls back across a growth of the memory', async () => {
    const scene = await createScene();
    addFloor(scene);
    scene.createBody({ shape: CUBE, position: [-5, 1, 0], angularVelocity: [3, 4, 5] });
    const snapshot = scene.snapshot();
    run(scene, 30);
    const expected = scene.checksum();
    for (let i = 0; i < 5000; i++)
      scene.createBody({ shape: CUBE, position: [2 * (i % 70), 0.5, 2 * Math.floor(i / 70)] });
    run(scene, 3);
    expect(scene.stats().engineBytes).toBeGreaterThan(8e6);
    scene.restore(snapshot);
    run(scene, 30);
    expect(scene.checksum()).toBe(expected);
  });

  it('refuses meshes and bodies when the memory cannot grow, and goes on', async () => {
    const scene = await createScene({ maxBodies: 50_000 });
    addFloor(scene);
    onTestFinished(() => vi.restoreAllMocks());
    vi.spyOn(WebAssembly.Memory.prototype, 'grow').mockImplementation(() => {
      throw new RangeError('Maximum memory size exceeded');
    });
    const corners = Float32Array.from({ length: 9 * 100_000 }, (_, i) => Math.sin(i * i));
    expect(() => scene.createBody({ type: 'static', shape: Shapes.triangleMesh(corners) })).toThrow(CAPACITY);
    const add = (i) => scene.createBody({ shape: CUBE, position: [2 * (i % 200), 0.5, 2 * Math.floor(i / 200)] });
    expect(() => {
      for (let i = 0; i < 40_000; i++) add(i);
    }).toThrow(/out of memory/);
    run(scene, 10);
    expect(scene.bodies.at(-1).getPosition().y).toBeCloseTo(0.5, 2);
  });
});

it('a one-sided mesh on a moving compound stops a compound from the front only', async () => {
  const scene = await createScene({ gravity: [0, 0, 0] });
  const pair = Shapes.compound([{ shape: CUBE }, { shape: Shapes.sphere(0.5), offset: [1, 0, 0] }]);
  const add = (y) => scene.createBody({ shape: pair, position: [2 * y, y, 0], linearVelocity: [0, -y, 0] });
  const first = [add(2), add(-2)];
  const sheet = Shapes.triangleMesh([-50, 0, -50, 0, 0, 50, 50, 0, -50], undefined, { oneSided: true });
  scene.createBody({ type: 'kinematic', colliders: [{ shape: sheet }, { shape: CUBE, offset: [0, 0, 20] }] });
  const later = [add(3.5), add(-3.5)];
  run(scene, 120);
  const [front, back, laterFront, laterBack] = [...first, ...later].map((body) => body.getPosition().y);
  expect([front, laterFront]).toEqual([expect.closeTo(0.5, 1), expect.closeTo(0.5, 1)]);
  expect(Math.min(back, laterBack)).toBeGreaterThan(1.9);
});
