import { Shapes } from '@anyphys/core';
import { EntityPhysics } from '@anyphys/entities';
import { Group, Mesh, Quaternion, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { ENGINES_3D } from '../../../test/backends.js';
import { object3DTransforms } from '../src/index.js';
import { DT, drawnAt, expectAt, openScene, refusal } from './rig.js';

const BALL = Shapes.sphere(0.1);
const TUMBLING = { shape: BALL, linearVelocity: [6, 1, -2], angularVelocity: [1, 2, 3] };

function nest(outerScale: number[], innerScale: number[]) {
  const [outer, inner, mesh] = [new Group(), new Group(), new Mesh()];
  outer.add(inner.add(mesh));
  for (const [i, object] of [outer, inner, mesh].entries()) {
    object.position.set(1 + i, 2, -3 * i);
    object.rotation.set(0.3 + i, -0.7, 1.1 * i);
  }
  outer.scale.fromArray(outerScale);
  inner.scale.fromArray(innerScale);
  return { outer, mesh };
}

describe.each(ENGINES_3D)('on $name', (backend) => {
  test.each([
    ['uniform', [3, 3, 3], [0.5, 0.5, 0.5]],
    ['uneven', [3, 0.5, 2], [1, 4, 0.25]],
    ['mirrored', [-2, 2, 2], [1, -1, 1]],
  ])('a mesh is drawn where its body is, under %s scales', async (kind, outerScale, innerScale) => {
    const scene = await openScene({}, backend);
    const physics = new EntityPhysics(scene, object3DTransforms);
    const { mesh } = nest(outerScale, innerScale);
    const start = drawnAt(mesh);
    const body = physics.attach(mesh, TUMBLING);
    expectAt(body.getPosition(), start, 1e-9);
    const corner = new Vector3(1, 2, 3);
    const cornerOnBody = body.worldToLocal(drawnAt(mesh, corner), new Vector3());
    for (let frame = 0; frame < 40; frame++) {
      scene.update(0.7 * DT);
      const position = body.getRenderPosition(new Vector3());
      expectAt(drawnAt(mesh), position, 1e-9);
      if (kind === 'uneven') continue;
      const turned = cornerOnBody.clone().applyQuaternion(body.getRenderRotation(new Quaternion()));
      expectAt(drawnAt(mesh, corner), turned.add(position), 1e-5);
    }
  });

  test('drawing between steps changes nothing in the simulation', async () => {
    const scene = await openScene({}, backend);
    const mesh = new Mesh();
    const body = new EntityPhysics(scene, object3DTransforms).attach(mesh, TUMBLING);
    const bare = scene.createBody(TUMBLING);
    scene.setPairCollides(body, bare, false);
    for (let frame = 0; frame < 50; frame++) {
      scene.update(0.37 * DT);
      drawnAt(mesh);
    }
    expect([body.getPosition(), body.getRotation()]).toEqual([bare.getPosition(), bare.getRotation()]);
    expectAt(mesh.position, body.getPosition(), 0);
  });
});

async function openMoving(mesh = new Mesh()) {
  const scene = await openScene();
  const physics = new EntityPhysics(scene, object3DTransforms);
  const body = physics.attach(mesh, { shape: BALL, linearVelocity: [6, 0, 0] });
  scene.update(1.5 * DT);
  expectAt(drawnAt(mesh), [0.05, 0, 0]);
  return { scene, physics, mesh, body };
}

test("the game's own change is drawn at once, even while paused, and reaches the body", async () => {
  const { scene, mesh, body } = await openMoving();
  scene.paused = true;
  mesh.rotation.z = Math.PI / 2;
  mesh.scale.setScalar(2);
  expectAt(drawnAt(mesh, new Vector3(1, 0, 0)), [0.05, 2, 0]);
  mesh.position.y += 5;
  expectAt(drawnAt(mesh), [0.1, 5, 0]);
  scene.step();
  expectAt(body.getPosition(), [0.2, 5, 0]);
  expect(body.getAngle()).toBeCloseTo(Math.PI / 2);
});

test('turning interpolation off, or detaching, draws the simulated pose', async () => {
  const { scene, physics, mesh } = await openMoving();
  scene.interpolation = false;
  expectAt(drawnAt(mesh), [0.1, 0, 0]);
  scene.interpolation = true;
  expectAt(drawnAt(mesh), [0.05, 0, 0]);
  physics.detach(mesh);
  expectAt(drawnAt(mesh), [0.1, 0, 0]);
});

test('an object that does not update its own matrix is still moved', async () => {
  await openMoving(Object.assign(new Mesh(), { matrixAutoUpdate: false }));
});

test("three's attach keeps the drawn place and the world velocity", async () => {
  const { scene, mesh, body } = await openMoving();
  nest([2, 2, 2], [1, 1, 1]).outer.attach(mesh);
  expectAt(drawnAt(mesh), [0.05, 0, 0]);
  scene.step();
  expectAt(body.getLinearVelocity(), [6, 0, 0]);
  expectAt(drawnAt(mesh), [0.15, 0, 0]);
});

test('a clone has a transform of its own', async () => {
  const { mesh } = await openMoving();
  const clone = mesh.clone();
  clone.position.set(7, 7, 7);
  expectAt(drawnAt(clone), [7, 7, 7]);
});

test('an object that the game spins keeps its angles', async () => {
  const scene = await openScene({ gravity: [0, -10] });
  const mesh = new Mesh();
  new EntityPhysics(scene, object3DTransforms).attach(mesh, { shape: BALL, syncRotation: false });
  for (let frame = 0; frame < 40; frame++) {
    mesh.rotation.y += 0.1;
    scene.update(DT);
  }
  expect(mesh.rotation.y).toBeCloseTo(4);
});

test('anything but an Object3D is refused', async () => {
  const physics = new EntityPhysics(await openScene(), object3DTransforms);
  expect(() => physics.attach({} as never, { shape: BALL })).toThrow(refusal(/Object3D/));
});
