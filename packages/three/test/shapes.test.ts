import { Shapes } from '@anyphys/core';
import * as THREE from 'three';
import { describe, expect, test } from 'vitest';
import { ENGINES_3D } from '../../../test/backends.js';
import { type GeometryOptions, shapeFromGeometry } from '../src/index.js';
import { expectAt, openScene, refusal } from './rig.js';

const close = (value: number) => expect.closeTo(value, 5);

test.each([
  [new THREE.BoxGeometry(1, 2, 3, 2, 2, 2), { type: 'box', size: { x: 1, y: 2, z: 3 } }],
  [new THREE.BoxGeometry().scale(1, 2, 3).toNonIndexed(), { type: 'box', size: { x: 1, y: 2, z: 3 } }],
  [new THREE.SphereGeometry(2, 7, 5), { type: 'sphere', radius: close(2) }],
  [new THREE.SphereGeometry(2).scale(3, 3, 3).rotateX(1), { type: 'sphere', radius: close(6) }],
  [new THREE.CapsuleGeometry(0.5, 2), { type: 'capsule', radius: close(0.5), height: close(2) }],
  [new THREE.CapsuleGeometry(0.5, 0), { type: 'sphere', radius: close(0.5) }],
  [new THREE.CylinderGeometry(2, 2, 3, 9, 4), { type: 'cylinder', radius: close(2), height: close(3) }],
])('a geometry that is a primitive gives that primitive (%#)', (geometry, shape) => {
  expect(shapeFromGeometry(geometry)).toEqual(shape);
});

test.each([
  ['a turned box', new THREE.BoxGeometry().rotateY(0.3)],
  ['a squashed sphere', new THREE.SphereGeometry().scale(1, 0.5, 1)],
  ['a dome', new THREE.SphereGeometry(1, 16, 8, 0, 2 * Math.PI, 0, Math.PI / 2)],
  ['a stretched capsule', new THREE.CapsuleGeometry().scale(1, 2, 1)],
  ['a cone', new THREE.CylinderGeometry(0, 1, 2)],
  ['a hexagonal prism', new THREE.CylinderGeometry(1, 1, 2, 6)],
  ['half a cylinder', new THREE.CylinderGeometry(1, 1, 2, 16, 1, false, 0, Math.PI)],
  ['a die', new THREE.IcosahedronGeometry()],
])('%s is no primitive, and gives its hull', (_, geometry) => {
  expect(shapeFromGeometry(geometry).type).toBe('convexMesh');
});

function interleaved(source: THREE.BufferGeometry) {
  const { position } = source.attributes;
  const data = new Float32Array(position.count * 5).fill(99);
  for (let i = 0; i < position.count; i++) data.set([position.getX(i), position.getY(i), position.getZ(i)], 5 * i + 2);
  const attribute = new THREE.InterleavedBufferAttribute(new THREE.InterleavedBuffer(data, 5), 3, 2);
  return new THREE.BufferGeometry().setIndex(source.index).setAttribute('position', attribute);
}

function quantized(source: THREE.BufferGeometry) {
  const data = Int16Array.from(source.attributes.position.array, (value) => value * 32767);
  return source.setAttribute('position', new THREE.BufferAttribute(data, 3, true));
}

const torus = () => new THREE.TorusGeometry(0.7, 0.25, 8, 12);
const MESH: GeometryOptions = { fit: 'mesh' };

test.each<[string, THREE.BufferGeometry, GeometryOptions, number?]>([
  ['a moved box', new THREE.BoxGeometry(1, 2, 1).translate(0.2, 0.3, 0), {}],
  ['a moved sphere', new THREE.SphereGeometry(1, 96, 48).translate(0.2, 0.3, 0), {}, 0.02],
  ['a wheel', new THREE.CylinderGeometry(1, 1, 0.5, 128).rotateZ(1).translate(0, 0.2, 0), {}, 0.02],
  ['a lying capsule', new THREE.CapsuleGeometry(0.6, 1, 24, 96).rotateX(1), {}, 0.02],
  ['a hull', new THREE.DodecahedronGeometry(), { fit: 'hull', scale: [1, 0.5, 1.2] }],
  ['an interleaved hull', interleaved(new THREE.OctahedronGeometry()), {}],
  ['an indexed mesh', torus(), MESH],
  ['a mesh with no index', torus().toNonIndexed(), MESH],
  ['an interleaved mesh', interleaved(torus()), MESH],
  ['a quantized mesh', quantized(torus()), MESH],
  ['a sphere as a mesh', new THREE.SphereGeometry(1, 8, 6), MESH],
  ['a mirrored mesh', torus().translate(0.2, 0, 0), { fit: 'mesh', scale: new THREE.Vector3(-1, 1.2, 1) }],
])("rays meet %s where three's own rays do", async (_, geometry, options, tolerance = 0.003) => {
  const scene = await openScene();
  scene.createBody({ type: 'static', shape: shapeFromGeometry(geometry, options) });
  const mesh = new THREE.Mesh(geometry, new THREE.MeshBasicMaterial({ side: THREE.DoubleSide }));
  if (options.scale) mesh.scale.fromArray([...(options.scale as number[])]);
  mesh.updateMatrixWorld();
  let hits = 0;
  for (let i = 0; i < 60; i++) {
    const origin = new THREE.Vector3().setFromSphericalCoords(5, 0.1 + 0.05 * i, 2.4 * i);
    const direction = new THREE.Vector3(0.11, 0.07, 0.03).sub(origin).normalize();
    const [drawn] = new THREE.Raycaster(origin, direction).intersectObject(mesh);
    const hit = scene.queries.castRay({ origin, direction });
    if (drawn) expectAt(hit?.point, drawn.point, tolerance);
    else expect(hit).toBeNull();
    hits += drawn ? 1 : 0;
  }
  expect(hits).toBeGreaterThan(5);
});

test('a bounding box holds only what is drawn', async () => {
  const geometry = new THREE.BufferGeometry().setIndex([0, 1, 2, 0, 1, 3]);
  geometry.setAttribute('position', new THREE.Float32BufferAttribute([1, 1, 1, 3, 1, 2, 1, 5, 1, 9, 9, 9], 3));
  geometry.setDrawRange(0, 3);
  const { min, max } = (await openScene()).createBody({ shape: shapeFromGeometry(geometry, { fit: 'box' }) }).getAabb();
  expectAt(min, [1, 1, 1]);
  expectAt(max, [3, 5, 2]);
});

test('a plane is a floor in 3D, and a solid in 2D', async () => {
  const scene = await openScene({ gravity: [0, -10] });
  const floor = new THREE.PlaneGeometry(10, 10, 4, 4).rotateX(-Math.PI / 2);
  scene.createBody({ type: 'static', shape: shapeFromGeometry(floor, MESH) });
  const ball = scene.createBody({ shape: shapeFromGeometry(new THREE.SphereGeometry(0.5)), position: [1, 2, 1] });
  for (let step = 0; step < 90; step++) scene.step();
  expectAt(ball.getPosition(), [1, 0.5, 1], 0.025);
  const flat = await openScene({ dimensions: 2 });
  for (const fit of ['auto', 'box'] as const) {
    expect(flat.createBody({ shape: shapeFromGeometry(new THREE.PlaneGeometry(2, 3), { fit }) }).mass).toBeCloseTo(6);
  }
});

describe.each(ENGINES_3D)('on $name', (backend) => {
  const lying = (geometry: THREE.BufferGeometry) => geometry.rotateX(-Math.PI / 2);

  test.each<[string, THREE.BufferGeometry, GeometryOptions?]>([
    ['a plane', lying(new THREE.PlaneGeometry(20, 20))],
    ["a plane's bounding box", lying(new THREE.PlaneGeometry(20, 20)), { fit: 'box' }],
    ["a plane's hull", lying(new THREE.PlaneGeometry(20, 20)), { fit: 'hull' }],
    ['a dense plane', lying(new THREE.PlaneGeometry(20, 20, 100, 100))],
    ['a huge plane', lying(new THREE.PlaneGeometry(2000, 2000))],
    ['a narrow plane', lying(new THREE.PlaneGeometry(100, 2))],
    ['a turned plane', lying(new THREE.PlaneGeometry(20, 20)).rotateY(0.4)],
    ['a disc', lying(new THREE.CircleGeometry(5))],
  ])('a ball rests on the drawn face of %s', async (_, geometry, options) => {
    const scene = await openScene({ gravity: [0, -10] }, backend);
    scene.createBody({ type: 'static', shape: shapeFromGeometry(geometry, options) });
    const ball = scene.createBody({ shape: Shapes.sphere(0.25), position: [0.3, 3, 0.2] });
    for (let step = 0; step < 120; step++) scene.step();
    expect(ball.getPosition().y).toBeCloseTo(0.25, 1);
    expect(scene.queries.castRay({ origin: [-1, 1, 0], direction: [0, -1, 0] })?.distance).toBeCloseTo(1, 5);
  });

  test.each([
    ['plane', () => new THREE.PlaneGeometry(1000, 0.1)],
    ['ellipse', () => new THREE.CircleGeometry(0.5).scale(1000, 0.5, 1)],
    ['beam', () => new THREE.BoxGeometry(1000, 0.3, 0.1).translate(0, 0, -0.05)],
  ])('a very long, narrow %s is solid where it is drawn, at any tilt', async (_, make) => {
    for (const angle of [0, 0.3, 0.7, 2]) {
      const scene = await openScene({ gravity: [0, 0, 0] }, backend);
      const tilt = new THREE.Quaternion().setFromEuler(new THREE.Euler(angle, angle, 0, 'YXZ'));
      const along = (x: number, z: number) => new THREE.Vector3(x, 0, z).applyQuaternion(tilt);
      scene.createBody({ type: 'static', shape: shapeFromGeometry(make().applyQuaternion(tilt), { fit: 'hull' }) });
      const ball = scene.createBody({
        shape: Shapes.sphere(0.25),
        position: along(20, 0.5),
        linearVelocity: along(0, -1),
      });
      for (let step = 0; step < 40; step++) scene.step();
      expect(along(0, 1).dot(ball.getPosition())).toBeCloseTo(0.25, 1);
    }
  });

  test('a plane and a dense model can be dynamic', async () => {
    const scene = await openScene({ gravity: [0, -10] }, backend);
    scene.createBody({ type: 'static', shape: Shapes.box(20, 1, 20), position: [0, -0.5, 0] });
    const card = scene.createBody({ shape: shapeFromGeometry(lying(new THREE.PlaneGeometry())), position: [3, 1, 0] });
    const ball = scene.createBody({
      shape: shapeFromGeometry(new THREE.IcosahedronGeometry(1, 20)),
      position: [0, 2, 0],
    });
    for (let step = 0; step < 120; step++) scene.step();
    expect(card.getPosition().y).toBeCloseTo(0, 1);
    expect(ball.getPosition().y).toBeCloseTo(1, 1);
    expect(ball.mass / ((4 * Math.PI) / 3)).toBeCloseTo(1, 1);
  });
});

test('a plane is solid behind its front face, whichever way it faces', async () => {
  const scene = await openScene();
  for (const angle of [0, 1, Math.PI / 2, Math.PI, 4]) {
    const body = scene.createBody({ shape: shapeFromGeometry(new THREE.PlaneGeometry(4, 4).rotateX(angle)) });
    const front = new THREE.Vector3(0, 0, 1).applyEuler(new THREE.Euler(angle));
    const holds = (depth: number) => scene.queries.overlapPoint(front.clone().multiplyScalar(-depth)).length === 1;
    expect([-0.001, 0.001, 0.05, 0.081].map(holds)).toEqual([false, true, true, false]);
    body.dispose();
  }
});

test.each([
  ['a loaded ball', new THREE.BufferGeometry().copy(new THREE.SphereGeometry(1, 128, 64))],
  ['a torus', new THREE.TorusGeometry(1, 0.4, 64, 200)],
  ['a knot of 120,000 vertices', new THREE.TorusKnotGeometry(1, 0.3, 1200, 100)],
  ['a long, tilted ellipsoid', new THREE.SphereGeometry(1, 128, 64).scale(10, 1, 1).rotateZ(0.8)],
])('the hull of %s reaches to within a hundredth of its size of every vertex', async (_, geometry) => {
  const hull = shapeFromGeometry(geometry);
  const reach = (vertices: ArrayLike<number>, { x, y, z }: THREE.Vector3) => {
    let most = -Infinity;
    for (let at = 0; at < vertices.length; at += 3) {
      most = Math.max(most, x * vertices[at] + y * vertices[at + 1] + z * vertices[at + 2]);
    }
    return most;
  };
  const { min, max } = (await openScene()).createBody({ shape: hull }).getAabb();
  const size = Math.max(max.x - min.x, max.y - min.y, max.z - min.z);
  for (let i = 0; i < 200; i++) {
    const direction = new THREE.Vector3().setFromSphericalCoords(1, Math.acos(i / 100 - 0.995), 1.7 * i);
    const gap = reach(geometry.attributes.position.array, direction) - reach(hull.vertices, direction);
    expect(gap).toBeGreaterThanOrEqual(-1e-9);
    expect(gap).toBeLessThan(0.01 * size);
  }
});

test('bad input is refused by name', () => {
  const box = new THREE.BoxGeometry();
  expect(() => shapeFromGeometry(new THREE.Mesh() as never)).toThrow(refusal(/^geometry/));
  expect(() => shapeFromGeometry(new THREE.BufferGeometry())).toThrow(refusal(/position/));
  expect(() => shapeFromGeometry(box, { fit: 'tight' as never })).toThrow(refusal(/^fit/));
  expect(() => shapeFromGeometry(box, { scale: 0 })).toThrow(refusal(/^scale/));
  expect(() => shapeFromGeometry(box.clone().setIndex([0, 1, 99]))).toThrow(refusal(/index/));
  expect(() => shapeFromGeometry(box.clone().translate(Number.NaN, 0, 0))).toThrow(refusal(/vertices/));
});
