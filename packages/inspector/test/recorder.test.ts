import { type PhysicsAPI, Shapes } from '@anyphys/core';
import { rapier } from '@anyphys/rapier';
import { describe, expect, it, onTestFinished } from 'vitest';
import { BACKENDS } from '../../../test/backends.js';
import { decodeFrame, encodeFrame } from '../src/internal/codec.js';
import { SceneRecorder } from '../src/internal/recorder.js';

/** A crate half a metre above a floor whose top is at y = 0. Frames come as the viewer gets them. */
async function recorded(backend: PhysicsAPI = rapier) {
  const scene = await backend.createScene();
  onTestFinished(() => scene.dispose());
  const floor = scene.createBody({ type: 'static', shape: Shapes.box(20, 1, 20), position: [0, -0.5, 0] });
  const crate = scene.createBody({ shape: Shapes.box(1, 1, 1), position: [2, 1, 0] });
  const recorder = new SceneRecorder(scene, { contacts: true });
  const capture = (options?: { checkAll: boolean }) => decodeFrame(encodeFrame(recorder.capture(options)).buffer);
  const run = (steps: number) => {
    for (let step = 0; step < steps; step++) scene.step();
  };
  return { scene, floor, crate, capture, run };
}

describe.each(BACKENDS)('on $name', (backend) => {
  it('reports shapes, then the pose, contact, sleep and step times of a landed crate', async () => {
    const { floor, crate, capture, run } = await recorded(backend);
    const first = capture();
    expect(first).toMatchObject({ isFirst: true, backend: backend.name, bodies: 2, awakeBodies: 1 });
    expect(first.shapes.map(([, shape]) => shape)).toEqual([
      { type: 'box', size: [20, 1, 20] },
      { type: 'box', size: [1, 1, 1] },
    ]);
    expect([...first.moved]).toEqual([floor.id, crate.id]);

    run(200);
    const later = capture();
    expect(later).toMatchObject({ isFirst: false, stepCount: 200, shapes: [], outlines: [] });
    expect([...later.moved]).toEqual([crate.id]);
    expect(later.poses[1]).toBeCloseTo(0.5, 1);
    expect(later.asleep[0] === 1).toBe(backend.capabilities.features.includes('sleeping'));
    expect(later.stepMs).toHaveLength(200);
    expect(Math.max(...later.stepMs)).toBeGreaterThan(0);
    const contact = new Map(later.contacts).get(crate.id) ?? [];
    expect(contact).toHaveLength(6);
    expect(contact[1]).toBeCloseTo(0, 1);
    expect(contact[4]).toBeCloseTo(-1, 1);
  });

  it('leaves the simulation as it would have been', async () => {
    const sums = [];
    for (const isWatched of [false, true]) {
      const scene = await backend.createScene();
      scene.createBody({ type: 'static', shape: Shapes.box(20, 1, 20) });
      for (let y = 1; y < 6; y++) scene.createBody({ shape: Shapes.box(1, 1, 1), position: [0.3 * y, 1.2 * y, 0] });
      const recorder = isWatched ? new SceneRecorder(scene, { contacts: true }) : undefined;
      for (let step = 0; step < 90; step++) {
        scene.step();
        recorder?.capture();
      }
      sums.push(scene.checksum());
      scene.dispose();
    }
    expect(sums[1]).toBe(sums[0]);
  });
});

it('has nothing to say of a scene at rest', async () => {
  const { capture, run } = await recorded();
  run(200);
  capture();
  run(1);
  const { moved, outlines, contacts } = capture();
  expect([moved.length, outlines, contacts]).toEqual([0, [], []]);
});

it('withdraws a contact that has ended', async () => {
  const { crate, capture, run } = await recorded();
  run(60);
  expect(new Map(capture().contacts).get(crate.id)).toHaveLength(6);
  crate.setPosition([0, 5, 0]);
  run(1);
  expect(new Map(capture().contacts).get(crate.id)).toEqual([]);
});

it('sends a shared shape once, and drops it with its last body', async () => {
  const { scene, capture } = await recorded();
  capture();
  const shape = Shapes.sphere(1);
  const [a, b] = [5, 8].map((y) => scene.createBody({ shape, position: [0, y, 0] }));
  const { shapes } = capture();
  expect(shapes).toHaveLength(1);
  a.dispose();
  expect(capture()).toMatchObject({ removed: [a.id], unusedShapes: [] });
  b.dispose();
  expect(capture()).toMatchObject({ removed: [b.id], unusedShapes: [shapes[0][0]] });
});

it('notices edits that raise no event, with no step', async () => {
  const { floor, crate, capture } = await recorded();
  capture();
  floor.setPosition([0, -3, 0]);
  expect([...capture().poses]).toEqual([0, -3, 0, 0, 0, 0, 1]);
  crate.colliders[0].setShape(Shapes.sphere(2));
  expect(capture()).toMatchObject({ shapes: [[2, { type: 'sphere', radius: 2 }]], unusedShapes: [1] });
  crate.colliders[0].setLocalPose({ position: [1, 0, 0] });
  expect(capture().outlines).toMatchObject([{ colliders: [{ pose: [1, 0, 0, 0, 0, 0, 1] }] }]);
  crate.type = 'kinematic';
  expect(capture().outlines).toMatchObject([{ type: 'kinematic' }]);
  crate.enabled = false;
  expect(capture().outlines).toMatchObject([{ colliders: [] }]);
});

it('follows a restore that gives an id back to another body', async () => {
  const { scene, crate, capture, run } = await recorded();
  const snapshot = scene.snapshot();
  const { id } = scene.createBody({ shape: Shapes.sphere(1), position: [9, 9, 0] });
  run(10);
  capture();
  scene.restore(snapshot);
  scene.createBody({ type: 'static', shape: Shapes.sphere(2), position: [-9, 9, 0] });
  const frame = capture({ checkAll: true });
  expect(frame).toMatchObject({ removed: [id], outlines: [{ id, type: 'static' }] });
  expect(frame.poses[7 * frame.moved.indexOf(crate.id) + 1]).toBe(1);
});

it('keeps nothing of bodies that came and went between frames, and only the latest step times', async () => {
  const { scene, crate, capture, run } = await recorded();
  capture();
  for (let step = 0; step < 600; step++) {
    const spark = scene.createBody({ shape: Shapes.sphere(0.1), position: [-5, 0.1, 0] });
    run(1);
    spark.dispose();
  }
  const { removed, shapes, moved, contacts, stepMs } = capture();
  expect([removed, shapes, [...moved], stepMs.length]).toEqual([[], [], [crate.id], 240]);
  expect(contacts.length).toBeLessThanOrEqual(2);
});

it('carries meshes, and the vector classes of a game', async () => {
  const { scene, capture } = await recorded();
  capture();
  class Size {
    get x() {
      return 1;
    }
    y = 2;
    z = 3;
  }
  const mesh = { type: 'triangleMesh', vertices: [0, 0, 0, 0, 0, 1, 1, 0, 0], indices: [0, 1, 2] } as const;
  const children = [{ shape: { type: 'box', size: new Size() }, offset: { x: 4, y: 5 }, rotation: Math.PI }] as const;
  scene.createBody({ type: 'static', colliders: [{ shape: mesh }, { shape: { type: 'compound', children } }] });
  expect(capture().shapes.map(([, shape]) => shape)).toEqual([
    { ...mesh, vertices: new Float32Array(mesh.vertices), indices: new Uint32Array(mesh.indices) },
    {
      type: 'compound',
      children: [
        { shape: { type: 'box', size: [1, 2, 3] }, offset: [4, 5, 0], rotation: [0, 0, 1, expect.closeTo(0)] },
      ],
    },
  ]);
});
