import { Shapes } from '@anyphys/core';
import { createVehicle } from '@anyphys/vehicle';
import { onTestFinished } from 'vitest';
import { ENGINES } from '../../../test/backends.js';

export const G = 9.81;
export const MASS = 1200;
export const WHEELBASE = 2.6;
/** Of the chassis's centre. */
export const RIDE_HEIGHT = 0.65;

export const SET_UPS = ENGINES.flatMap((backend) =>
  backend.capabilities.dimensions.map((dimensions) => ({
    backend,
    dimensions,
    name: `${backend.name} ${dimensions}D`,
  })),
);

export async function createScene({ backend, dimensions }, ground = {}, settings = {}) {
  const scene = await backend.createScene({ dimensions, ...settings });
  onTestFinished(() => scene.dispose());
  if (ground) scene.createBody({ type: 'static', shape: Shapes.box(4000, 1, 4000), position: [0, -0.5], ...ground });
  return scene;
}

export function addCar(scene, body = {}, desc = {}, wheel = () => ({})) {
  const chassis = scene.createBody({ shape: Shapes.box(4, 0.7, 1.8), mass: MASS, position: [0, RIDE_HEIGHT], ...body });
  const wheels = [WHEELBASE / 2, -WHEELBASE / 2].flatMap((x) =>
    (scene.dimensions === 3 ? [-0.8, 0.8] : [0]).map((z) => ({ position: [x, -0.3, z], radius: 0.35, ...wheel(x) })),
  );
  return createVehicle(chassis, { wheels, ...desc });
}

export function run(scene, seconds, afterStep = () => {}) {
  for (let step = Math.round(seconds / scene.timestep); step > 0; step--) {
    scene.step();
    afterStep();
  }
}

/** How near the chassis is to upright, as a cosine. */
export function uprightness({ chassis }) {
  return chassis.localToWorld([0, 1, 0]).y - chassis.getPosition().y;
}
