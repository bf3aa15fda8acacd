import { Shapes } from '@anyphys/core';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { createPhysx } from '../src/index.js';
import { addFloor, createScene, run } from './rig.js';

const CUBE = Shapes.box(1, 1, 1);
const CAPACITY = expect.objectContaining({ code: 'capacity' });

function row(count, shape, spacing) {
  return Shapes.compound(Array.from({ length: count }, (_, i) => ({ shape, offset: [i * spacing, 0, 0] })));
}

/** Returns how many of the steps threw `capacity`. */
function countOverflows(scene, steps) {
  let count = 0;
  for (let step = 0; step < steps; step++) {
    try {
      scene.step();
    } catch (error) {
      expect(error).toEqual(CAPACITY);
      count++;
    }
  }
  return count;
}

describe("PhysX's limits", () => {
  it('refuses one material too many, and takes it once another is unused', async () => {
    const scene = await createScene({ maxBodies: 70_000 });
    const shape = Shapes.sphere(0.1);
    const add = (i) => scene.createBody({ type: 'static', shape, position: [i % 300, 0, i / 300], friction: i / 1e5 });
    const bodies = Array.from({ length: 65_000 }, (_, i) => add(i));
    expect(() => add(65_000)).toThrow(CAPACITY);
    expect(scene.bodies).toHaveLength(65_000);
    bodies[0].dispose();
    add(65_000);
    scene.step();
  });

  it('rolls back across a growth of the memory, which 100,000 bodies cause', async () => {
    const scene = await createScene({ maxBodies: 100_001 });
    addFloor(scene, 1000);
    const shape = Shapes.box(1, 1, 1);
    const add = (i) => scene.createBody({ shape, position: [2 * (i % 320) - 320, 0.5, 2 * Math.floor(i / 320) - 320] });
    add(0).setAngularVelocity([3, 4, 5]);
    const snapshot = scene.snapshot();
    run(scene, 30);
    const expected = scene.checksum();
    for (let i = 1; i < 100_000; i++) add(i);
    run(scene, 3);
    expect(scene.stats().engineBytes).toBeGreaterThan(64 * 2 ** 20);
    expect(scene.bodies.at(-1).getPosition().y).toBeCloseTo(0.5, 3);
    scene.restore(snapshot);
    run(scene, 30);
    expect(scene.checksum()).toBe(expected);
  });

  it('refuses one shape too many on a body, which still holds others up', async () => {
    const scene = await createScene();
    expect(() => scene.createBody({ type: 'static', shape: row(65_536, CUBE, 1) })).toThrow(CAPACITY);
    const ground = scene.createBody({ type: 'static', shape: row(65_535, CUBE, 1) });
    expect(() => ground.addCollider({ shape: CUBE })).toThrow(CAPACITY);
    const box = scene.createBody({ shape: CUBE, position: [5, 1.2, 0] });
    run(scene, 30);
    expect(box.getPosition().y).toBeCloseTo(1, 2);
  });

  it('keeps bodies on the floor past maxContacts, and parts them all once there is room', async () => {
    const scene = await createScene({ maxContacts: 100 });
    addFloor(scene);
    const shape = Shapes.sphere(0.5);
    const balls = Array.from({ length: 30 }, (_, i) =>
      scene.createBody({ shape, position: [0.3 * Math.sin(i), 0.5, 0.3 * Math.cos(3 * i)] }),
    );
    expect(countOverflows(scene, 180)).toBeGreaterThan(0);
    run(scene, 120);
    for (const [i, ball] of balls.entries()) {
      expect(ball.getPosition().y).toBeGreaterThan(0.49);
      for (const other of balls.slice(0, i)) expect(scene.queries.nearest(ball, other).distance).toBeGreaterThan(-0.01);
    }
  });

  it('steps again as soon as the bodies that passed maxContacts are disposed', async () => {
    const scene = await createScene({ maxContacts: 100 });
    const boxes = Array.from({ length: 30 }, () => scene.createBody({ shape: CUBE }));
    expect(() => scene.step()).toThrow(CAPACITY);
    for (const box of boxes.slice(2)) box.dispose();
    expect(countOverflows(scene, 60)).toBe(0);
    expect(scene.queries.nearest(boxes[0], boxes[1]).distance).toBeGreaterThan(-0.01);
  });

  it('survives a body with more contacts than its solver can count', async () => {
    const scene = await createScene();
    const shape = row(256, Shapes.sphere(0.5), 1e-4);
    // The core would have the engine skip most of the pieces of a static one.
    scene.createBody({ shape, mass: 1e6, gravityScale: 0, fixedRotation: true });
    const body = scene.createBody({ shape, position: [0, 0.99, 0], fixedRotation: true });
    expect(countOverflows(scene, 2)).toBe(2);
    expect(body.getPosition().y).toBeCloseTo(1, 2);
    body.dispose();
    expect(countOverflows(scene, 1)).toBe(0);
  });

  it('refuses meshes and bodies quietly when the memory cannot grow, and goes on', async () => {
    const scene = await createScene({ maxBodies: 50_000 }, createPhysx());
    addFloor(scene, 1000);
    onTestFinished(() => vi.restoreAllMocks());
    const printer = vi.spyOn(console, 'error');
    vi.spyOn(WebAssembly.Memory.prototype, 'grow').mockImplementation(() => {
      throw new RangeError('Maximum memory size exceeded');
    });
    const corners = Float32Array.from({ length: 9 * 300_000 }, (_, i) => Math.sin(i * i));
    expect(() => scene.createBody({ type: 'static', shape: Shapes.triangleMesh(corners) })).toThrow(CAPACITY);
    const add = (i) => scene.createBody({ shape: CUBE, position: [2 * (i % 200), 0.5, 2 * Math.floor(i / 200)] });
    expect(() => {
      for (let i = 0; i < 40_000; i++) add(i);
    }).toThrow(/out of memory/);
    run(scene, 10);
    expect(scene.bodies.at(-1).getPosition().y).toBeCloseTo(0.5, 3);
    expect(printer).not.toHaveBeenCalled();
  });
});
