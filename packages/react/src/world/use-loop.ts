import type { PhysicsBody } from '@anyphys/core';
import { useFrame, useStore, useThree } from '@react-three/fiber';
import { useLayoutEffect, useState } from 'react';
import type { Watcher, World } from './world.js';

/** Before the game's own `useFrame` callbacks, so that a camera follows this frame's poses. */
const PRIORITY = -2;

const watch = (watcher: Watcher): void => watcher.watch();

class Loop {
  readonly #world: World;
  /** A longer frame, as after a hidden tab, is cut to this many seconds. */
  readonly #longest: number;
  alpha = 1;
  /** When it last ran on demand, in milliseconds. */
  time = 0;
  #bodies: readonly PhysicsBody[] | undefined;
  #checksum = 0;

  constructor(world: World, maxSteps: number) {
    this.#world = world;
    this.#longest = maxSteps * world.scene.timestep;
  }

  advance(seconds: number): void {
    const { scene, watchers } = this.#world;
    if (scene.disposed) return;
    this.#world.frameCount++;
    watchers.forEach(watch);
    scene.update(Math.max(0, Math.min(seconds, this.#longest)));
    // A paused scene still shows what the game moves.
    if (!scene.disposed && scene.paused) scene.interpolate(this.alpha);
  }

  /** Keeps its own time, since a canvas that draws on demand has frames only now and then. */
  advanceOnDemand(): void {
    const before = this.time;
    this.time = performance.now();
    this.advance((this.time - before) / 1000);
    if (this.#hasChanged()) this.#world.invalidate();
  }

  #hasChanged(): boolean {
    const { scene } = this.#world;
    if (scene.disposed) return false;
    const { bodies, paused } = scene;
    // While paused, `movedBodies` is that of the last update.
    const checksum = paused ? scene.checksum() : 0;
    const moved = paused ? checksum !== this.#checksum : scene.movedBodies.length > 0;
    const changed = moved || bodies !== this.#bodies;
    this.#checksum = checksum;
    this.#bodies = bodies;
    return changed;
  }
}

/** Updates the scene once in each of the screen's frames, whether or not the canvas draws it. */
export function useLoop(world: World, maxSteps: number): void {
  const store = useStore();
  const isOnDemand = useThree(({ frameloop }) => frameloop === 'demand');
  const [loop] = useState(() => new Loop(world, maxSteps));

  useFrame((_, seconds) => (isOnDemand ? loop.advanceOnDemand() : loop.advance(seconds)), PRIORITY);
  useLayoutEffect(() => world.scene.on('interpolate', (alpha) => (loop.alpha = alpha)), [world, loop]);

  // Time goes on between frames, because a click or a step's listener may wake a body at any moment.
  useLayoutEffect(() => {
    if (!isOnDemand) return;
    loop.time = performance.now();
    let request = requestAnimationFrame(function idle() {
      request = requestAnimationFrame(idle);
      if (store.getState().internal.frames === 0) loop.advanceOnDemand();
    });
    return () => cancelAnimationFrame(request);
  }, [isOnDemand, loop, store]);
}
