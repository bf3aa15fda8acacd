import { type PhysicsScene, Shapes } from '@anyphys/core';
import { atan2, cos, fromAxisAngle, rotate, sin, X, Y } from '@anyphys/core/math';
import { createVehicle, listVehicles, type Vehicle } from '@anyphys/vehicle';
import { standardScene } from './define.js';
import { addFloor, row } from './parts.js';
import type { BenchScene, Controls } from './types.js';

/** Of the track, in metres, and the speed that the cars keep on it, in m/s. */
const RADIUS = 16;
const PACE = 10;
const CARS = 6;

export const driving: BenchScene = standardScene({
  name: 'driving',
  description: 'Six cars lapping a track with kerbs, round a wall of crates. In the playground, WASD drives one',
  steps: 600,
  settings: { dimensions: 3 },
  requires: { features: ['rotation'] },
  setup(scene: PhysicsScene) {
    addFloor(scene, 200);
    for (const side of [-1, 1]) {
      scene.createBody({ type: 'static', shape: Shapes.box(1.5, 0.16, 6), position: [0, 0, side * RADIUS] });
    }
    for (let level = 0; level < 3; level++) {
      for (const z of row(7 - level, 1.05)) {
        scene.createBody({ shape: Shapes.box(1, 1, 1), position: [0, level + 0.5, z], mass: 20 });
      }
    }
    const cars = Array.from({ length: CARS }, (_, index) => addCar(scene, (2 * Math.PI * index) / CARS));
    const tyre = { shape: Shapes.cylinder(0.35, 0.25), rotation: fromAxisAngle(X, Math.PI / 2) };
    const wheels = cars.flatMap((car) => car.wheels);
    // They are only there to be drawn.
    const tyres = wheels.map((wheel) =>
      scene.createBody({ type: 'kinematic', canCollide: false, colliders: [tyre], ...wheel.getPose() }),
    );
    let isPlayed = false;
    return (controls?: Controls) => {
      isPlayed ||= controls !== undefined;
      for (const car of cars) car.drive(isPlayed && car === cars[0] ? { ...controls } : lap(car));
      for (const [index, wheel] of wheels.entries()) {
        const { position, rotation } = wheel.getPose();
        tyres[index].moveTo(position, rotation);
      }
    };
  },
  checks: {
    'the cars are upright': everyCar(({ chassis }) => rotate(chassis.getRotation(), Y).y > 0.95),
    'the cars are on the track': everyCar((car) => Math.abs(offTrack(car)) < 1.5),
    'the cars keep pace': everyCar(({ speed }, seconds) => speed >= Math.min(0.9 * PACE, 2 * (seconds - 0.5))),
  },
});

function addCar(scene: PhysicsScene, angle: number): Vehicle {
  const chassis = scene.createBody({
    colliders: [{ shape: Shapes.box(4, 0.6, 1.6) }, { shape: Shapes.box(1.8, 0.5, 1.4), offset: [-0.4, 0.55, 0] }],
    mass: 1200,
    position: [RADIUS * cos(angle), 0.7, RADIUS * sin(angle)],
    rotation: fromAxisAngle(Y, -angle - Math.PI / 2),
  });
  const wheels = row(2, 2.6).flatMap((x) => row(2, 1.7).map((z) => ({ position: [x, -0.35, z], radius: 0.35 })));
  return createVehicle(chassis, { wheels });
}

/** Heads for a point a little further round. */
function lap({ chassis, speed }: Vehicle): Controls {
  const { x, z } = chassis.getPosition();
  const ahead = atan2(z, x) + 0.4;
  const goal = chassis.worldToLocal([RADIUS * cos(ahead), 0, RADIUS * sin(ahead)]);
  const clamp = (value: number) => Math.max(-1, Math.min(value, 1));
  return { throttle: clamp(PACE - speed), steer: clamp(2.5 * atan2(goal.z, goal.x)) };
}

function offTrack({ chassis }: Vehicle): number {
  const { x, z } = chassis.getPosition();
  return Math.sqrt(x * x + z * z) - RADIUS;
}

function everyCar(test: (car: Vehicle, seconds: number) => boolean): (scene: PhysicsScene) => boolean {
  return (scene) => listVehicles(scene).every((car) => test(car, scene.stepCount * scene.timestep));
}

export const cart2d: BenchScene = standardScene({
  name: 'cart-2d',
  description: 'A loaded cart on wheel joints, crossing hills. In the playground, W and S drive it',
  steps: 480,
  settings: { dimensions: 2 },
  requires: { shapes: ['chain', 'sphere'], joints: ['wheel'], features: ['rotation', 'friction'] },
  setup(scene: PhysicsScene) {
    const points = row(61, 0.5).map((x) => [x, 0.4 * cos(x) + Math.max(Math.abs(x) - 12, 0)]);
    scene.createBody({ type: 'static', shape: Shapes.chain(points), friction: 1 });
    const sides = row(2, 2.8).map((x) => ({ shape: Shapes.box(0.2, 0.6), offset: [x, 0.45] }));
    const bodyA = scene.createBody({
      colliders: [{ shape: Shapes.box(3, 0.3) }, ...sides],
      position: [-9.4, 1.4],
      mass: 200,
    });
    for (const x of row(4, 0.6)) scene.createBody({ shape: Shapes.box(0.5, 0.5), position: [x - 9.4, 1.9], mass: 10 });
    for (const x of [11.4, 12]) scene.createBody({ shape: Shapes.box(0.5, 0.5), position: [x, 0.8], mass: 10 });
    const joints = row(2, 2.2).map((x) => {
      const bodyB = scene.createBody({ shape: Shapes.circle(0.45), position: [x - 9.4, 0.8], mass: 20, friction: 1 });
      return scene.createJoint({ type: 'wheel', bodyA, bodyB, limits: { min: -0.2, max: 0.2 } });
    });
    let [isPlayed, way] = [false, 1];
    return (controls?: Controls) => {
      isPlayed ||= controls !== undefined;
      if (way * bodyA.getPosition().x > 8) way = -way;
      const throttle = isPlayed ? (controls?.throttle ?? 0) : way;
      for (const joint of joints) joint.setMotor({ velocity: -7 * throttle, maxForce: 300 });
    };
  },
});
