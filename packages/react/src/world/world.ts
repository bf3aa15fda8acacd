import { PhysicsError, type PhysicsScene } from '@anyphys/core';
import { createContext, useContext } from 'react';
import { Poses } from './poses.js';

/** Something that looks, before each frame, for changes that no render told it of. */
export interface Watcher {
  watch(): void;
}

/** What the components under one `<Physics>` share. Making one has no effect on the scene. */
export class World {
  readonly scene: PhysicsScene;
  /** Asks a canvas that draws on demand for a frame. */
  readonly invalidate: () => void;
  readonly watchers = new Set<Watcher>();
  readonly poses = new Poses();
  frameCount = 0;

  constructor(scene: PhysicsScene, invalidate: () => void) {
    this.scene = scene;
    this.invalidate = invalidate;
  }
}

export const WorldContext = /* @__PURE__ */ createContext<World | null>(null);

export function useWorld(user: string): World {
  const world = useContext(WorldContext);
  if (world) return world;
  throw new PhysicsError('invalid-argument', `${user} is outside <Physics>: move it into a component below one`);
}
