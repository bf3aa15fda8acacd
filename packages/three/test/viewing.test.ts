import { Shapes } from '@anyphys/core';
import { Box3, Group, OrthographicCamera, PerspectiveCamera, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { PhysicsLines, pick, pointerRay } from '../src/index.js';
import { expectAt, openScene, refusal } from './rig.js';

const BOX = Shapes.box(2, 2, 2);
const canvas = { getBoundingClientRect: () => ({ left: 100, top: 50, width: 400, height: 400 }) };
/** From -1 to 1, with y up. */
const at = (x: number, y: number) => ({ clientX: 300 + 200 * x, clientY: 250 - 200 * y });

test('a perspective camera picks the nearest body between its planes', async () => {
  const scene = await openScene();
  const near = scene.createBody({ shape: BOX, position: [0, 0, 0] });
  const far = scene.createBody({ shape: BOX, position: [0, 0, -10] });
  scene.createBody({ shape: BOX, position: [5, 2.5, -1] });
  const camera = new PerspectiveCamera(90, 1, 0.1, 100);
  new Group().add(camera).position.z = 10;
  expect(pick(scene, camera, at(0, 0), canvas)?.body).toBe(near);
  expect(pick(scene, camera, at(0, 0), canvas, { exclude: near })?.body).toBe(far);
  expectAt(pick(scene, camera, at(0.5, 0.25), canvas)?.point, [5, 2.5, 0], 0.003);
  expect(pick(scene, camera, at(0.5, -0.25), canvas)).toBeNull();
  Object.assign(camera, { near: 12, far: 18 }).updateProjectionMatrix();
  expect(pick(scene, camera, at(0, 0), canvas)).toBeNull();
  expectAt(pointerRay(camera, at(1, 0), canvas).origin, [12, 0, -2]);
});

test.each([2, 3] as const)('an orthographic camera picks in %iD, even behind itself', async (dimensions) => {
  const scene = await openScene({ dimensions });
  const body = scene.createBody({ shape: BOX, position: [5, 5, 0] });
  const camera = new OrthographicCamera(-10, 10, 10, -10, -50, 50);
  camera.position.z = -5;
  const hit = pick(scene, camera, at(0.55, 0.45), canvas);
  expect(hit?.body).toBe(body);
  expectAt(hit?.point, [5.5, 4.5, dimensions === 3 ? 1 : 0], 0.003);
  expectAt(hit?.normal, [0, 0, 1]);
  expect(pick(scene, camera, at(0, 0), canvas)).toBeNull();
});

test('picking refuses bad input by name', () => {
  const camera = new PerspectiveCamera();
  const hidden = { getBoundingClientRect: () => ({ left: 0, top: 0, width: 0, height: 0 }) };
  expect(() => pointerRay(new Group() as never, at(0, 0), canvas)).toThrow(refusal(/^camera/));
  expect(() => pointerRay(camera, { x: 0, y: 0 } as never, canvas)).toThrow(refusal(/^pointer/));
  expect(() => pointerRay(camera, at(0, 0), hidden)).toThrow(refusal(/^viewport/));
});

test('debug lines follow the bodies in world space, as they come and go', async () => {
  const scene = await openScene();
  const lines = new PhysicsLines(scene);
  const parent = new Group().add(lines).translateX(100);
  const drawn = () => {
    lines.update();
    parent.updateMatrixWorld();
    const { attributes, drawRange } = lines.geometry;
    const ends = Array.from({ length: drawRange.count }, (_, i) =>
      new Vector3().fromBufferAttribute(attributes.position, i).applyMatrix4(lines.matrixWorld),
    );
    return { edges: ends.length / 2, max: new Box3().setFromPoints(ends).max };
  };
  expect(drawn().edges).toBe(0);
  const bodies = [0, 3, 6].map((x) => scene.createBody({ shape: BOX, position: [x, 0, 0] }));
  expect(drawn()).toEqual({ edges: 36, max: new Vector3(7, 1, 1) });
  const { geometry } = lines;
  bodies[2].dispose();
  expect(drawn()).toEqual({ edges: 24, max: new Vector3(4, 1, 1) });
  expect(lines.geometry).toBe(geometry);
  lines.visible = false;
  bodies[1].dispose();
  expect(drawn().edges).toBe(24);
});

test('a stage with debug lines can be cloned, and the clone follows the scene by itself', async () => {
  const scene = await openScene();
  scene.createBody({ shape: BOX });
  const lines = new PhysicsLines(scene);
  lines.material.opacity = 0.5;
  const stage = new Group().add(lines);
  const [clone] = stage.clone().children as PhysicsLines[];
  expect([clone.geometry.drawRange.count, clone.material.opacity]).toEqual([24, 0.5]);
  scene.createBody({ shape: BOX });
  clone.update();
  expect([lines, clone].map(({ geometry }) => geometry.drawRange.count)).toEqual([24, 48]);
  scene.dispose();
  expect(stage.clone().children[0]).toBeInstanceOf(PhysicsLines);
});
