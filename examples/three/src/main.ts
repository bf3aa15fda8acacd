import { EntityPhysics } from '@anyphys/entities';
import { jolt as engine } from '@anyphys/jolt'; // or physx, havok, rapier
import { object3DTransforms, pick, shapeFromGeometry } from '@anyphys/three';
import * as THREE from 'three';

const renderer = new THREE.WebGLRenderer({ antialias: true, alpha: true });
renderer.shadowMap.enabled = true;
document.body.append(renderer.domElement);

const camera = new THREE.PerspectiveCamera(50);
camera.position.set(0, 5, 10);
camera.lookAt(0, 0, 0);

function resize(): void {
  renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
addEventListener('resize', resize);
resize();

const sun = new THREE.DirectionalLight('white', 2);
sun.position.set(3, 10, 5);
sun.castShadow = true;
const stage = new THREE.Scene().add(sun, new THREE.AmbientLight('white', 1));

// The scene simulates, and `physics` keeps each mesh with its body.
const scene = await engine.createScene();
const physics = new EntityPhysics(scene, object3DTransforms);

const floor = new THREE.Mesh(new THREE.BoxGeometry(10, 1, 10), new THREE.MeshLambertMaterial({ color: 'slategray' }));
floor.position.y = -0.5;
floor.receiveShadow = true;
stage.add(floor);
physics.attach(floor, { type: 'static', shape: shapeFromGeometry(floor.geometry) });

const crateGeometry = new THREE.BoxGeometry();
const crateMaterial = new THREE.MeshLambertMaterial({ color: 'orange' });
const crateShape = shapeFromGeometry(crateGeometry);

function dropCrate(x: number, y: number, z: number): void {
  const crate = new THREE.Mesh(crateGeometry, crateMaterial);
  crate.position.set(x, y, z);
  crate.rotation.set(0.3, y, 0.2);
  crate.castShadow = crate.receiveShadow = true;
  stage.add(crate);
  physics.attach(crate, { shape: crateShape });
}
for (const y of [3, 5, 7]) dropCrate(0, y, 0);

addEventListener('pointerdown', (event) => {
  const hit = pick(scene, camera, event, renderer.domElement);
  if (hit) dropCrate(hit.point.x, hit.point.y + 4, hit.point.z);
});

let hits = 0;
scene.on('hit', () => hits++);

const label = document.querySelector('p') as HTMLElement;
let before: number | undefined;
renderer.setAnimationLoop((now) => {
  scene.update((now - (before ?? now)) / 1000);
  before = now;
  label.textContent = `Running on ${scene.backend.name}. Click the floor to drop a box. Hits: ${hits}`;
  renderer.render(stage, camera);
});
