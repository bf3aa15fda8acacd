import type { PhysicsScene, SceneEvents } from '@anyphys/core';
import { checkFunction } from '@anyphys/core/internal';
import { useInsertionEffect, useLayoutEffect, useRef } from 'react';
import { useWorld } from './world.js';

/** The scene of the nearest `<Physics>`, for queries, snapshots and the rest. It stays the same when the engine changes. */
export function useScene(): PhysicsScene {
  return useWorld('useScene').scene;
}

/** Listens to the scene while the component is mounted. The listener may be a new function in each render. */
export function useSceneEvent<K extends keyof SceneEvents>(type: K, listener: (event: SceneEvents[K]) => void): void {
  useListener('useSceneEvent', type, listener);
}

/** Runs before each fixed step, with its length in seconds. This is the place for forces, motors and characters. */
export function useStep(listener: (dt: number) => void): void {
  useListener('useStep', 'control', listener);
}

/** Runs after each fixed step and its events, with its length in seconds. */
export function useAfterStep(listener: (dt: number) => void): void {
  useListener('useAfterStep', 'export', listener);
}

function useListener<K extends keyof SceneEvents>(user: string, type: K, listener: (event: SceneEvents[K]) => void) {
  const { scene } = useWorld(user);
  const latest = useRef(checkFunction(listener, 'listener'));
  useInsertionEffect(() => {
    latest.current = listener;
  });
  useLayoutEffect(() => scene.on(type, (event) => latest.current(event)), [scene, type]);
}
