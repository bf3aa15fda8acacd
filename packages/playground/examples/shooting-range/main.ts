import { type PhysicsBody, PhysicsSystem, type SystemSceneConfig } from '@anyphys/core';
import { EntityPhysics } from '@anyphys/entities';
import { havok } from '@anyphys/havok';
import { jolt } from '@anyphys/jolt';
import { physx } from '@anyphys/physx';
import { rapier } from '@anyphys/rapier';
import { InstancedBodies, object3DTransforms, PhysicsLines, pick, pointerRay, shapeFromGeometry } from '@anyphys/three';
import {
  BoxGeometry,
  Color,
  InstancedMesh,
  Mesh,
  MeshLambertMaterial,
  MeshPhongMaterial,
  SphereGeometry,
  Vector3,
} from 'three';
import { eachFrame, fail, offerBackends, requestedBackend, show } from '../page.js';
import { camera, canvas, onShoot, render, stage } from './stage.js';

const config: SystemSceneConfig = {
  // The first of these that loads.
  backend: requestedBackend ?? ['jolt', 'rapier', 'physx', 'havok'],
  dimensions: 3,
};
const BOXES = 2000;
const MAX_BALLS = 30;
/** In metres, and metres a second. */
const SIZE = 0.5;
const SPEED = 40;

const system = new PhysicsSystem([jolt, rapier, physx, havok]);
const scene = await system.createScene(config).catch(fail);
const physics = new EntityPhysics(scene, object3DTransforms);
offerBackends(system.supporting({ dimensions: 3 }), scene);

const floor = new Mesh(new BoxGeometry(300, 2, 300), new MeshLambertMaterial({ color: '#9aa9bd' }));
floor.position.y = -1;
physics.attach(floor, { type: 'static', shape: shapeFromGeometry(floor.geometry) });

// The boxes have no Object3D each: their bodies are drawn as the instances of one mesh, a hair smaller to show the joins.
const boxes = new InstancedMesh(new BoxGeometry(SIZE, SIZE, SIZE), new MeshLambertMaterial(), BOXES);
const instances = new InstancedBodies(scene, boxes);
const shape = shapeFromGeometry(boxes.geometry);
const homes = new Map<PhysicsBody, Vector3>();
for (let i = 0; i < BOXES; i++) {
  // Twenty towers, each 5 wide, 2 deep and 10 high. Asleep, they cost nothing until they are hit.
  const [tower, level] = [Math.floor(i / 100), Math.floor(i / 10) % 10];
  const position = new Vector3((i % 5) * 1.05 - 2.1, level + 0.5, (i % 2) * 1.05).multiplyScalar(SIZE);
  position.x += 5 * (tower % 5) - 10;
  position.z += 6 - 5 * Math.floor(tower / 5);
  const body = scene.createBody({ shape, position, density: 200, sleeping: true });
  boxes.setColorAt(instances.add(body, 0.97), new Color().setHSL(tower * 0.17, 0.8, 0.2 + 0.035 * level));
  homes.set(body, position);
}
show('boxes', BOXES);

const lines = new PhysicsLines(scene);
lines.visible = false;
floor.receiveShadow = boxes.receiveShadow = boxes.castShadow = true;
stage.add(floor, boxes, lines);

// A restore takes the scene back to this moment, which is all that rebuilding the towers needs.
const start = scene.snapshot();
const knockedDown = new Set<PhysicsBody>();
const cannonball = new Mesh(new SphereGeometry(0.45), new MeshPhongMaterial({ color: '#262b3d', shininess: 80 }));
const ballShape = shapeFromGeometry(cannonball.geometry);
const balls: Mesh[] = [];
cannonball.castShadow = true;
let shots = 0;

function removeBalls(count: number): void {
  for (const ball of balls.splice(0, count)) physics.detach(ball.removeFromParent());
}

onShoot((event) => {
  const { origin, direction } = pointerRay(camera, event, canvas);
  // Aims high enough to fall onto what was clicked.
  const flightTime = Math.min(pick(scene, camera, event, canvas)?.distance ?? 0, 60) / SPEED;
  const linearVelocity = direction
    .clone()
    .setLength(SPEED)
    .addScaledVector(new Vector3().copy(scene.getGravity()), -flightTime / 2);
  const ball = cannonball.clone();
  ball.position.copy(origin).add(direction);
  stage.add(ball);
  physics.attach(ball, { shape: ballShape, mass: 400, ccd: true, angularDamping: 1, linearVelocity });
  removeBalls(balls.push(ball) - MAX_BALLS);
  shots++;
});

addEventListener('keydown', ({ code }) => {
  if (code === 'KeyL') lines.visible = !lines.visible;
  if (code !== 'KeyR') return;
  removeBalls(balls.length);
  scene.restore(start);
  knockedDown.clear();
  shots = 0;
});

const position = new Vector3();
eachFrame((seconds) => {
  scene.update(seconds);
  for (const body of scene.movedBodies) {
    if ((homes.get(body)?.distanceTo(body.getPosition(position)) ?? 0) > SIZE) knockedDown.add(body);
  }
  lines.update();
  render();
  show('score', knockedDown.size);
  show('shots', shots);
  show('awake', scene.stats().awakeBodies);
});
