// A game that uses every feature that a backend has. It keeps nothing outside the scene, so any peer can take it over.
import { createCharacter, findCharacter } from '@anyphys/character';
import { type PhysicsAPI, type PhysicsScene, Shapes } from '@anyphys/core';
import { cos, sin } from '@anyphys/core/math';
import { createFluid, explode } from '@anyphys/effects';
import { createRagdoll, humanoid, listRagdolls } from '@anyphys/ragdoll';
import { createVehicle, listVehicles } from '@anyphys/vehicle';

const CRATE = Shapes.box(0.6, 0.6, 0.6);
const SHOT = Shapes.box(0.2, 0.2, 0.2);
const LEDGE = Shapes.box(3, 0.2, 3);

export async function build(backend: PhysicsAPI, dimensions: 2 | 3): Promise<PhysicsScene> {
  const scene = await backend.createScene({ dimensions, layers: { names: ['ghost'], ignore: [['ghost', 'ghost']] } });
  const add = (desc, shape = CRATE) => scene.createBody({ shape, ...desc });
  add({ type: 'static', position: [0, -0.5], name: 'floor' }, Shapes.box(200, 1, 40));
  for (let i = 0; i < 6; i++) add({ position: [0.07 * i, 0.4 + 0.7 * i], linearDamping: 0.3, userData: { i } });
  add({ position: [3, 0.3], layer: 'ghost', name: 'ghost' });
  scene.setPairCollides(add({ position: [3.2, 0.4], layer: 'ghost' }), add({ position: [3.3, 0.6] }), false);
  add({ type: 'kinematic', position: [7, 1], name: 'lift' }, LEDGE);
  add({ position: [7.6, 1.4] });
  scene.createBody({
    type: 'static',
    position: [11, 1.2],
    name: 'ledge',
    colliders: [{ shape: LEDGE, oneWay: [0, 1] }],
  });
  add({ position: [11, 0.3], name: 'jumper' });
  add({ type: 'static', position: [15, 0.1], surfaceVelocity: [0.5, 0] }, LEDGE);
  add({ position: [14, 0.6] });
  add({ type: 'static', position: [0, 1], sensor: true }, Shapes.box(2, 1, 2));
  createCharacter(scene, { shape: Shapes.box(0.5, 1.6, 0.5), position: [6.3, 2], name: 'hero' });
  if (dimensions === 2) addTiles(scene, add);
  if (backend.capabilities.features.includes('rotation')) {
    addShapes(scene, add);
    addJoints(scene, add);
    addAddOns(scene, add);
  }
  return scene;
}

function addTiles(scene, add) {
  const cells = Array.from({ length: 40 * 3 }, (_, cell) => (cell < 40 ? 1 : cell > 100 ? 2 : 0));
  const tiles = { 2: { oneWay: [0, 1] } };
  add({ type: 'static', position: [-95, 0], name: 'map' }, Shapes.tiles(cells, { columns: 40, size: 0.5, tiles }));
  for (const x of [-92.2, -87, -82]) add({ position: [x, 1.9], linearVelocity: [0.4, 0] });
  scene.findBody('map').colliders[0].setTile(0, 1, 1);
}

function addShapes(scene, add) {
  const corners = [0, 0, 0, 0.7, 0.1, 0.1, 0.2, 0.6, 0, 0.3, 0.2, 0.5];
  const bumps = Array.from({ length: 81 }, (_, i) => 0.3 + 0.25 * sin(i * 0.9));
  const rock = Shapes.scaled(Shapes.convexMesh(corners), [1.3, 0.9, 1.1]);
  const ground =
    scene.dimensions === 2
      ? Shapes.chain(bumps.slice(0, 9).map((y, i) => [i - 4, y]))
      : Shapes.heightfield(bumps, 9, 9, { x: 8, z: 8 });
  const shapes = [Shapes.sphere(0.3), Shapes.capsule(0.2, 0.5), rock];
  shapes.push(Shapes.compound([{ shape: rock }, { shape: CRATE, offset: [0.4, 0.2], rotation: 0.7 }]));
  if (scene.dimensions === 3) {
    shapes.push(Shapes.cylinder(0.3, 0.4));
    add({ type: 'static', position: [-3, 0.2] }, Shapes.triangleMesh([-2, 0, -2, 2, 1, 0, -2, 0, 2], [0, 2, 1]));
    add({ position: [-3, 2] }, shapes[0]);
  }
  add({ type: 'static', position: [-10, 0] }, ground);
  add({ type: 'static', position: [20, 0], rotation: 1.0995574287564276 });
  for (const [i, shape] of shapes.entries())
    add({ position: [-12.5 + 1.2 * i, 2], rotation: 1.1 * i, angularVelocity: i, restitution: i % 2 ? 0.5 : 0 }, shape);
}

function addJoints(scene, add) {
  const limits = { min: -0.6, max: 0.9 };
  const joints = [
    { type: 'fixed' },
    { type: 'hinge', limits, motor: { position: 0.4, stiffness: 9, damping: 1 } },
    { type: 'slider', limits },
    { type: 'distance' },
    { type: 'spring', stiffness: 20, damping: 0.1 },
    { type: 'target' },
    { type: 'wheel', motor: { velocity: 3, maxForce: 5 } },
    ...(scene.dimensions === 2 ? [] : [{ type: 'ball', swing: 0.8 }]),
    ...(scene.dimensions === 2 ? [] : [{ type: 'sixDof', axes: { y: { limits }, rx: {} } }]),
  ];
  for (const [i, joint] of joints.entries()) {
    const bodyB = add({ position: [25 + 3 * i, 5], linearVelocity: [0.5, 0, 0.3 * (scene.dimensions - 2)] });
    scene.createJoint({ ...joint, bodyB, anchor: [24.5 + 3 * i, 5.4], name: joint.type });
  }
}

function addAddOns(scene, add) {
  const sides = scene.dimensions === 2 ? [0] : [-0.8, 0.8];
  const wheels = [1.3, -1.3].flatMap((x) => sides.map((z) => ({ position: [x, -0.3, z], radius: 0.35 })));
  const chassis = add({ position: [60, 0.8], mass: 1200 }, Shapes.box(4, 0.7, 1.8));
  createVehicle(chassis, { wheels });
  chassis.mass = 1400;
  createFluid(scene, { shape: Shapes.box(6, 3, 6), position: [-20, 1.5], density: 2, flow: [0.1, 0] });
  add({ position: [-20, 3.5], rotation: 0.5 });
  if (scene.dimensions === 3) createRagdoll(scene, humanoid({ position: [-30, 0.1, 0] }));
}

/** One step of the game. Returns all that it reads from the scene. */
export function advance(scene: PhysicsScene): unknown[] {
  const step = scene.stepCount;
  const find = (name) => scene.findBody(name);
  const hero = findCharacter(scene, 'hero');
  const [car] = listVehicles(scene);
  find('lift').moveTo([7, 1 + 0.4 * sin(step / 20)]);
  find('ledge').colliders[0].setShape(LEDGE);
  find('ghost').applyForce([0.5 * cos(step / 9), 0]);
  hero.walk([2 * cos(step / 25), 0]);
  car?.drive({ throttle: 0.6, steer: 0.5 * sin(step / 30) });
  if (step % 50 === 20) hero.jump(4);
  if (step % 60 === 5) find('jumper').setLinearVelocity([0, 6]);
  if (step % 23 === 0) find('map')?.colliders[0].setTile(5 + (step % 3), 0, step % 2);
  if (step % 25 === 0) {
    find('shot')?.dispose();
    scene.createBody({ shape: SHOT, position: [-1.5, 1], linearVelocity: [40, step / 50], name: 'shot' });
  }
  if (step % 70 === 30) explode(scene, { position: [-1, 0.2], radius: 3, impulse: 0.5, occlusion: true });
  if (step === 10) for (const doll of listRagdolls(scene)) doll.follow(doll.getPose(), 0.1);
  scene.step();

  const origin = [-14 + (step % 30), 9];
  const hits = [
    scene.queries.castRay({ origin, direction: [0.1, -1] }),
    scene.queries.castShape({ shape: CRATE, rotation: step / 7, origin, direction: [0.2, -1] }),
    hero.ground,
  ];
  return [
    scene.checksum(),
    scene.bodies.map((body) => body.getAngle()),
    scene.joints.map((joint) => (['fixed', 'sixDof', 'target'].includes(joint.type) ? 0 : joint.getValue())),
    hits.map((hit) => hit && [hit.body.id, hit.point, hit.normal]),
    car?.wheels.map((wheel) => [wheel.getPose(), wheel.slip]),
  ];
}

/** Plays some steps with listeners on, and returns what was read and heard in each, as text. */
export function play(scene: PhysicsScene, steps: number): string[] {
  const heard: unknown[] = [];
  const pairs = ['contactEnter', 'contactExit', 'hit', 'triggerEnter', 'triggerExit'] as const;
  const stops = [
    ...pairs.map((type) => scene.on(type, (e) => heard.push([type, e.bodyA.id, e.bodyB.id, e.point, e.impulse]))),
    ...(['sleep', 'wake'] as const).map((type) => scene.on(type, (body) => heard.push([type, body.id]))),
  ];
  const lines = Array.from({ length: steps }, () => JSON.stringify([advance(scene), heard.splice(0)]));
  for (const stop of stops) stop();
  return lines;
}
