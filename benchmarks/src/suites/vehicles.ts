import { type PhysicsAPI, Shapes } from '@anyphys/core';
import { createVehicle } from '@anyphys/vehicle';
import type * as Rapier from '@dimforge/rapier3d-compat';
import { garbageOf } from '../measuring/profile.js';
import { median, ratio, type Samples, timeInTurns } from '../measuring/timing.js';
import { GRAVITY, TIMESTEP } from '../worlds/world.js';
import type { Figure, Plan } from './suite.js';

const MASS = 1200;
const RADIUS = 0.35;
const WHEELS = [1.3, -1.3].flatMap((x) => [-0.8, 0.8].map((z) => ({ x, y: -0.3, z })));

interface Traffic {
  frame(): void;
  /** The height and the speed of one chassis. */
  sample(): [number, number];
}

/** Fifty cars that circle on a plain. What they add is the frame, less that of the same chassis adrift without wheels. */
export async function vehicles({ engine, size }: Plan): Promise<Figure[]> {
  if (engine.dimensions === 2) return [];
  const count = size(50);
  const places = Array.from({ length: count }, (_, i) => ({ x: 60 * (i % 8), y: 0.65, z: 60 * Math.floor(i / 8) }));
  const { backend } = (await engine.sdk(1)).scene;
  const [ours, theirs] = [await openSdk(backend, places, true), await openRapier(places, true)];
  const [oursAdrift, theirsAdrift] = [await openSdk(backend, places, false), await openRapier(places, false)];
  const tasks = {
    ours: ours.frame,
    oursAdrift: oursAdrift.frame,
    theirs: theirs.frame,
    theirsAdrift: theirsAdrift.frame,
  };
  const samples = timeInTurns(tasks, size(200));
  for (const traffic of [ours, theirs]) {
    for (let frame = 0; frame < 300; frame++) traffic.frame();
    const [height, speed] = traffic.sample();
    if (!(height > 0.4 && height < 1 && speed > 1)) throw new Error(`a car is at ${height} m, at ${speed} m/s`);
  }
  const less = (a: Samples, b: Samples): Samples => a.map((time, round) => time - b[round]);
  const [added, rival] = [less(samples.ours, samples.oursAdrift), less(samples.theirs, samples.theirsAdrift)];
  return [
    { label: "Rapier's controller adds", value: median(rival), unit: 'ms' },
    { label: 'anyphys adds', value: median(added), unit: 'ms' },
    { label: "÷ Rapier's", value: ratio(added, rival) },
    { label: 'Garbage, for each car', value: garbageOf(ours.frame, 9) / count, unit: 'B' },
  ];
}

async function openSdk(backend: PhysicsAPI, places: readonly Rapier.Vector[], hasWheels: boolean): Promise<Traffic> {
  const scene = await backend.createScene();
  scene.createBody({ type: 'static', shape: Shapes.box(4000, 1, 4000), position: [0, -0.5, 0] });
  const adrift = hasWheels ? {} : { gravityScale: 0, linearVelocity: [5, 0, 0], angularVelocity: [0, 0.5, 0] };
  const [first] = places.map((position) => {
    const chassis = scene.createBody({ shape: Shapes.box(4, 0.7, 1.8), mass: MASS, position, ...adrift });
    const wheels = WHEELS.map((position) => ({ position, radius: RADIUS }));
    if (hasWheels) createVehicle(chassis, { wheels }).drive({ throttle: 0.08, steer: 0.5 });
    return chassis;
  });
  return {
    frame: () => scene.step(),
    sample: () => [first.getPosition().y, Math.hypot(...Object.values(first.getLinearVelocity()))],
  };
}

/** `DynamicRayCastVehicleController` on the SIMD build. Its default springs hold a car up only if they are this long. */
async function openRapier(places: readonly Rapier.Vector[], hasWheels: boolean): Promise<Traffic> {
  const entry: string = '@dimforge/rapier3d-simd-compat';
  const rapier: typeof Rapier = await import(entry);
  await rapier.init();
  const world = new rapier.World({ x: 0, y: GRAVITY, z: 0 });
  world.createCollider(rapier.ColliderDesc.cuboid(2000, 0.5, 2000).setTranslation(0, -0.5, 0));
  const bodies = places.map(({ x, y, z }) => {
    const desc = rapier.RigidBodyDesc.dynamic().setTranslation(x, y, z);
    if (!hasWheels) desc.setGravityScale(0).setLinvel(5, 0, 0).setAngvel({ x: 0, y: 0.5, z: 0 });
    const body = world.createRigidBody(desc);
    world.createCollider(rapier.ColliderDesc.cuboid(2, 0.35, 0.9).setMass(MASS), body);
    return body;
  });
  const controllers = (hasWheels ? bodies : []).map((body) => {
    const controller = world.createVehicleController(body);
    for (const [index, { x, z }] of WHEELS.entries()) {
      controller.addWheel({ x, y: 0, z }, { x: 0, y: -1, z: 0 }, { x: 0, y: 0, z: 1 }, 0.72, RADIUS);
      controller.setWheelEngineForce(index, 150);
      controller.setWheelSteering(index, x > 0 ? 0.3 : 0);
    }
    return controller;
  });
  return {
    frame() {
      for (const controller of controllers) controller.updateVehicle(TIMESTEP);
      world.step();
    },
    sample: () => [bodies[0].translation().y, Math.hypot(...Object.values(bodies[0].linvel()))],
  };
}
