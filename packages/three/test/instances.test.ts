import { getHeapSpaceStatistics } from 'node:v8';
import { Shapes } from '@anyphys/core';
import { BoxGeometry, Group, InstancedMesh, Matrix4, Raycaster, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { InstancedBodies } from '../src/index.js';
import { DT, expectAt, openScene, refusal } from './rig.js';

const BOX = Shapes.box(1, 1, 1);

async function open(capacity: number) {
  const scene = await openScene();
  const mesh = new InstancedMesh(new BoxGeometry(), undefined, capacity);
  const instances = new InstancedBodies(scene, mesh);
  const drawnAt = (index: number, point = new Vector3()) => {
    const matrix = new Matrix4();
    mesh.getMatrixAt(index, matrix);
    return point.applyMatrix4(matrix).applyMatrix4(mesh.matrixWorld);
  };
  const isHidden = (index: number) => drawnAt(index, new Vector3(1, 1, 1)).equals(drawnAt(index));
  return { scene, mesh, instances, drawnAt, isHidden };
}

test('instances are drawn between steps, at their own scale, wherever the mesh is put', async () => {
  const { scene, mesh, instances, drawnAt } = await open(4);
  instances.add(scene.createBody({ shape: BOX, linearVelocity: [6, 0, 0], rotation: Math.PI / 2 }), [2, 1, 1]);
  instances.add(scene.createBody({ type: 'static', shape: BOX, position: [0, 5, 0] }));
  scene.update(1.5 * DT);
  expect(mesh.count).toBe(2);
  expectAt(drawnAt(0, new Vector3(1, 0, 0)), [0.05, 2, 0]);
  const parent = new Group().add(mesh).rotateY(1).translateX(4);
  parent.scale.set(2, 3, 4);
  scene.update(DT);
  expectAt(drawnAt(0, new Vector3(1, 0, 0)), [0.15, 2, 0]);
  expectAt(drawnAt(1), [0, 5, 0]);
});

test("three's culling and rays find an instance that has travelled", async () => {
  const { scene, mesh, instances } = await open(1);
  const body = scene.createBody({ shape: BOX, linearVelocity: [60, 0, 0] });
  instances.add(body, 4);
  for (let step = 0; step < 60; step++) scene.step();
  const [hit] = new Raycaster(new Vector3(61.9, 10, 1.8), new Vector3(0, -1, 0)).intersectObject(mesh);
  expect(instances.bodyAt(hit.instanceId as number)).toBe(body);
});

test('only what moved is rewritten, and a still scene uploads nothing', async () => {
  const { scene, mesh, instances } = await open(2);
  const mover = scene.createBody({ type: 'kinematic', shape: BOX, linearVelocity: [1, 0, 0] });
  instances.add(mover);
  instances.add(scene.createBody({ shape: BOX, position: [0, 5, 0], sleeping: true }));
  scene.step();
  mesh.instanceMatrix.array[16] = 42;
  mover.setLinearVelocity([0, 0, 0]);
  for (let step = 0; step < 3; step++) scene.step();
  const { version } = mesh.instanceMatrix;
  scene.step();
  expect([mesh.instanceMatrix.array[16], mesh.instanceMatrix.version]).toEqual([42, version]);
});

test('a disposed body is hidden, comes back with a restore, and gives way when the mesh is full', async () => {
  const { scene, instances, drawnAt, isHidden } = await open(2);
  const [a, b, c, d] = [0, 2, 4, 6].map((x) => scene.createBody({ type: 'static', shape: BOX, position: [x, 0, 0] }));
  expect([instances.add(a), instances.add(b), instances.add(a)]).toEqual([0, 1, 0]);
  expect(() => instances.add(c)).toThrow(refusal(/room for 2/, 'capacity'));
  const snapshot = scene.snapshot();
  b.dispose();
  scene.step();
  expect([isHidden(0), isHidden(1)]).toEqual([false, true]);
  scene.restore(snapshot);
  instances.update();
  expect(isHidden(1)).toBe(false);
  b.dispose();
  expect(instances.add(c)).toBe(1);
  instances.remove(a);
  expect(isHidden(0)).toBe(true);
  expect(instances.add(d)).toBe(0);
  instances.dispose();
  d.setPosition([9, 9, 9]);
  scene.step();
  expectAt(drawnAt(0), [6, 0, 0]);
});

test('a frame of 2,000 moving instances makes no garbage for each', async () => {
  const { scene, instances } = await open(2000);
  const motion = { shape: BOX, linearVelocity: [0, 1, 0], angularVelocity: [0, 1, 0] };
  for (let i = 0; i < 2000; i++) instances.add(scene.createBody({ ...motion, position: [2 * i, 0, 0] }));
  scene.step();
  const young = () =>
    getHeapSpaceStatistics().find(({ space_name }) => space_name === 'new_space')?.space_used_size ?? 0;
  // Numbers are boxed until the compiler has seen the loop, and a collection makes a sample negative.
  let least = Infinity;
  for (let frame = 0; frame < 3000 && least >= 4 * 2000; frame++) {
    const before = young();
    instances.update();
    const bytes = young() - before;
    if (bytes > 0) least = Math.min(least, bytes);
  }
  expect(least).toBeLessThan(4 * 2000);
});

test('bad input is refused by name', async () => {
  const { scene, mesh, instances } = await open(1);
  const stranger = (await openScene()).createBody({});
  expect(() => new InstancedBodies(new Group() as never, mesh)).toThrow(refusal(/^scene/));
  expect(() => new InstancedBodies(scene, new Group() as never)).toThrow(refusal(/^mesh/));
  expect(() => instances.add(stranger)).toThrow(refusal(/^body/));
  expect(() => instances.add(scene.createBody({}), Number.NaN)).toThrow(refusal(/^scale/));
  expect(mesh.count).toBe(0);
});
