import type { PhysicsScene } from '@anyphys/core';

/** The step count and step length that a scene's characters share. */
export interface Clock {
  /** Counts solves and restores: each leaves a planned move out of date. */
  ticks: number;
  /** The length of the current step, or else the scene's timestep. */
  dt: number;
}

const clocks = new WeakMap<PhysicsScene, Clock>();

/** One for each scene, so that a character holds no listener that a restore would have to bring back. */
export function clockOf(scene: PhysicsScene): Clock {
  const known = clocks.get(scene);
  if (known) return known;
  const clock = { ticks: 0, dt: scene.timestep };
  scene.on('acquisition', (dt) => {
    clock.dt = dt;
  });
  scene.on('afterSolve', () => {
    clock.ticks++;
    clock.dt = scene.timestep;
  });
  scene.on('restore', () => clock.ticks++);
  clocks.set(scene, clock);
  return clock;
}
