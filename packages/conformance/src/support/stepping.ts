import type { PhysicsBody, PhysicsScene } from '@anyphys/core';
import { expectTrue } from './expect.js';

/** A scene's default gravity and timestep. */
export const G = 9.81;
export const DT = 1 / 60;

/** `beforeStep` gets the time at which the coming step ends. */
export function runFor(scene: PhysicsScene, seconds: number, beforeStep?: (time: number) => void): void {
  const steps = Math.round(seconds / scene.timestep);
  for (let step = 1; step <= steps; step++) {
    beforeStep?.(step * scene.timestep);
    scene.step();
  }
}

export function runSteps(scene: PhysicsScene, steps: number): void {
  runFor(scene, steps * scene.timestep);
}

/** Returns the seconds it took. Fails after 10. */
export function runUntil(scene: PhysicsScene, goal: string, reached: () => boolean): number {
  let time = 0;
  for (; !reached(); time += scene.timestep) {
    expectTrue(time < 10, `${goal} within 10 s`);
    scene.step();
  }
  return time;
}

export function runUntilAsleep(...bodies: PhysicsBody[]): void {
  runUntil(bodies[0].scene, 'sleep', () => bodies.every((body) => body.sleeping));
}

/** What `read` gives after each step. */
export function trace<T>(scene: PhysicsScene, seconds: number, read: () => T): T[] {
  return Array.from({ length: Math.round(seconds / scene.timestep) }, () => {
    scene.step();
    return read();
  });
}

/** The mean time between the rising zero crossings of `read`. */
export function measurePeriod(scene: PhysicsScene, seconds: number, read: () => number): number {
  const values = trace(scene, seconds, read);
  const crossings = values.flatMap((value, step) => {
    const previous = values[step - 1];
    return previous < 0 && value >= 0 ? [(step - value / (value - previous)) * scene.timestep] : [];
  });
  expectTrue(crossings.length >= 2, 'at least one whole oscillation');
  return (crossings[crossings.length - 1] - crossings[0]) / (crossings.length - 1);
}
