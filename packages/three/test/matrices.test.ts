import { Shapes } from '@anyphys/core';
import { EntityPhysics } from '@anyphys/entities';
import { BoxGeometry, Euler, Group, InstancedMesh, Matrix4, Mesh, type Object3D, Quaternion, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { InstancedBodies, object3DTransforms } from '../src/index.js';
import { DT, drawnAt, expectAt, openScene } from './rig.js';

const shape = Shapes.sphere(0.1);
const TUMBLING = { shape, linearVelocity: [6, 1, -2], angularVelocity: [1, 2, 3] };
const CORNER = new Vector3(1, 2, 3);

const placed = (x: number) =>
  new Matrix4()
    .makeRotationFromEuler(new Euler(0.3, x, -0.7))
    .scale(new Vector3(2, 2, 2))
    .setPosition(x, 4, -1);

function setMatrix(object: Object3D, matrix: Matrix4) {
  object.matrixAutoUpdate = false;
  object.matrix.copy(matrix);
}

/** Each puts an object somewhere that depends on `x`, other than where its `position` says. */
const WAYS: Record<string, (object: Object3D, x: number) => void> = {
  'a matrix': (object, x) => setMatrix(object, placed(x)),
  'a mirrored matrix': (object, x) => setMatrix(object, placed(x).scale(new Vector3(1, -1, 1))),
  'a sheared matrix': (object, x) => setMatrix(object, placed(x).multiply(new Matrix4().makeShear(1, 0, 0, 2, 0.5, 0))),
  'a world matrix': (object, x) => {
    object.matrixWorldAutoUpdate = false;
    object.matrixWorld.copy(placed(x));
  },
  'both matrices': (object, x) => {
    object.matrixAutoUpdate = false;
    WAYS['a world matrix'](object, x);
  },
  'a pivot': (object, x) => {
    object.pivot = new Vector3(x, 1, 0);
    object.rotation.set(0.2, x, 0);
    object.scale.setScalar(2);
  },
  'a pivot and a frozen matrix': (object, x) => {
    WAYS['a pivot'](object, x);
    object.matrixAutoUpdate = false;
    object.updateMatrix();
  },
};

describe.each(Object.keys(WAYS))('with %s', (way) => {
  describe.each(['mesh', 'parent', 'grandparent'])('on the %s', (which) => {
    async function open(desc: object) {
      const scene = await openScene();
      const [grandparent, parent, mesh] = [new Group(), new Group(), new Mesh()];
      new Group().add(grandparent.add(parent.add(mesh)));
      for (const object of [grandparent, parent, mesh]) object.translateX(1).rotateZ(0.5).translateZ(2);
      const place = (x: number) => WAYS[way]({ grandparent, parent, mesh }[which], x);
      place(10);
      const [start, corner] = [drawnAt(mesh), drawnAt(mesh, CORNER)];
      const body = new EntityPhysics(scene, object3DTransforms).attach(mesh, desc);
      expectAt(body.getPosition(), start, 1e-9);
      return { scene, mesh, body, place, corner };
    }

    test('a static body is where its mesh is drawn, and follows a change', async () => {
      const { scene, mesh, body, place, corner } = await open({ type: 'static', shape });
      scene.update(1.5 * DT);
      expectAt(drawnAt(mesh, CORNER), corner, 1e-9);
      place(-3);
      const moved = drawnAt(mesh);
      scene.update(DT);
      expectAt(body.getPosition(), moved, 1e-9);
      expectAt(drawnAt(mesh), moved, 1e-9);
    });

    test('a dynamic body takes its mesh along, and is not disturbed by that', async () => {
      const { scene, mesh, body, corner } = await open(TUMBLING);
      const bare = scene.createBody({ ...TUMBLING, position: body.getPosition(), rotation: body.getRotation() });
      scene.setPairCollides(body, bare, false);
      const cornerOnBody = body.worldToLocal(corner, new Vector3());
      for (let frame = 0; frame < 30; frame++) {
        scene.update(0.7 * DT);
        const position = body.getRenderPosition(new Vector3());
        expectAt(drawnAt(mesh), position, 1e-9);
        // Under a sheared parent, a mesh changes shape as it turns.
        if (way.includes('sheared') && which !== 'mesh') continue;
        const turned = cornerOnBody.clone().applyQuaternion(body.getRenderRotation(new Quaternion()));
        expectAt(drawnAt(mesh, CORNER), turned.add(position), 1e-4);
      }
      expectAt(body.getPosition(), bare.getPosition(), 0);
    });

    test('a change teleports a dynamic body', async () => {
      const { scene, mesh, body, place } = await open({ shape, linearVelocity: [6, 0, 0] });
      scene.interpolation = which === 'mesh' && !way.includes('pivot');
      scene.update(2.5 * DT);
      place(-3);
      const moved = drawnAt(mesh);
      scene.step();
      expectAt(body.getPosition(), moved.add(new Vector3(0.1, 0, 0)));
    });
  });
});

test("a frozen mesh's position still moves its body, but a frozen parent's does not", async () => {
  const scene = await openScene();
  const mesh = Object.assign(new Mesh(), { matrixAutoUpdate: false });
  const parent = Object.assign(new Group().add(mesh), { matrixAutoUpdate: false });
  const body = new EntityPhysics(scene, object3DTransforms).attach(mesh, { type: 'static', shape });
  mesh.position.x = 3;
  parent.position.y = 5;
  scene.step();
  expectAt(body.getPosition(), [3, 0, 0]);
  expectAt(drawnAt(mesh), [3, 0, 0]);
  parent.updateMatrix();
  scene.step();
  expectAt(body.getPosition(), [3, 5, 0]);
});

test('a frozen mesh that is mirrored in Y keeps its rotation', async () => {
  const mesh = Object.assign(new Mesh(), { matrixAutoUpdate: false });
  mesh.scale.y = -1;
  mesh.updateMatrix();
  const body = new EntityPhysics(await openScene(), object3DTransforms).attach(mesh, { shape });
  expect(body.getRotation()).toEqual({ x: 0, y: 0, z: 0, w: 1 });
});

test('a mesh that is hidden by a matrix of zero scale keeps its place', async () => {
  const mesh = new Mesh();
  setMatrix(mesh, new Matrix4().makeScale(0, 0, 0).setPosition(1, 2, 3));
  expectAt(new EntityPhysics(await openScene(), object3DTransforms).attach(mesh, { shape }).getPosition(), [1, 2, 3]);
});

test.each(Object.keys(WAYS))('instances are drawn at their bodies when their mesh has %s', async (way) => {
  const scene = await openScene();
  const crates = new InstancedBodies(scene, new InstancedMesh(new BoxGeometry(), undefined, 1));
  crates.add(scene.createBody({ shape, position: [1, 2, 3] }));
  WAYS[way](crates.mesh, 10);
  scene.update(DT);
  const instance = new Matrix4();
  crates.mesh.getMatrixAt(0, instance);
  expectAt(drawnAt(crates.mesh, new Vector3().setFromMatrixPosition(instance)), [1, 2, 3]);
});
