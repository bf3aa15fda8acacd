import type { PhysicsAPI, PhysicsScene, PhysicsSettings } from '@anyphys/core';
import { expected } from '@anyphys/core/internal';
import { useThree } from '@react-three/fiber';
import {
  createElement,
  type ReactNode,
  useCallback,
  useEffect,
  useInsertionEffect,
  useLayoutEffect,
  useRef,
  useState,
} from 'react';
import { changedKeys } from '../changes.js';
import { DebugLines } from './debug-lines.js';
import { useLoop } from './use-loop.js';
import { useOwnScene } from './use-own-scene.js';
import { World, WorldContext } from './world.js';

/** `gravity` and `interpolation` change in place. Changing any other setting starts a new scene. */
export interface PhysicsProps extends PhysicsSettings {
  /** Changing it moves the running scene to that engine, once it has loaded. Do not make one during a render. */
  backend: PhysicsAPI;
  /** Default false. */
  paused?: boolean;
  /** Draws every collider and joint. Default false. */
  debug?: boolean;
  /** Hears that a change of `backend` failed, and the game goes on as it was. Left out: an error boundary gets it. */
  onSwitchError?: (error: unknown) => void;
  /** They mount once the engine has loaded. */
  children?: ReactNode;
}

type LiveSettings = Pick<PhysicsProps, 'gravity' | 'interpolation' | 'paused'>;

/** Makes a scene and updates it in each frame. It goes inside a `<Canvas>`, and suspends while the engine loads. */
export function Physics(props: PhysicsProps): ReactNode {
  const { backend, paused: _paused, debug: _debug, onSwitchError: _onError, children: _children, ...settings } = props;
  if (typeof backend?.createScene !== 'function') expected('backend', 'a backend, such as jolt', backend);
  const { gravity: _gravity, interpolation: _interpolation, ...fixed } = settings;
  return createElement(Loaded, { key: JSON.stringify(fixed), settings: fixed, props });
}

function Loaded({ settings, props }: { settings: PhysicsSettings; props: PhysicsProps }): ReactNode {
  const [, throwInRender] = useState();
  const fail = useCallback((error: unknown) => {
    throwInRender(() => {
      throw error;
    });
  }, []);
  const { scene, isOwned } = useOwnScene(props.backend, settings, fail);
  return scene && createElement(Running, { scene, isOwned, fail, props });
}

interface RunningProps {
  scene: PhysicsScene;
  isOwned(): boolean;
  fail(error: unknown): void;
  props: PhysicsProps;
}

function Running({ scene, isOwned, fail, props }: RunningProps): ReactNode {
  const invalidate = useThree((state) => state.invalidate);
  const [world] = useState(() => new World(scene, invalidate));
  const { backend, debug, children, maxStepsPerUpdate = 5 } = props;
  useLoop(world, maxStepsPerUpdate);
  useBackend(scene, backend, props.onSwitchError ?? fail);
  return createElement(
    WorldContext,
    { value: world },
    // First, so that the effects of the children find the settings in place.
    createElement(Settings, { world, isOwned, props }),
    children,
    debug ? createElement(DebugLines) : null,
  );
}

function Settings({ world, isOwned, props }: { world: World; isOwned(): boolean; props: LiveSettings }): null {
  const applied = useRef<LiveSettings>(null);
  useLayoutEffect(() => {
    const { scene } = world;
    if (!isOwned() || scene.disposed) return;
    const { gravity = [0, -9.81 * scene.unitsPerMeter, 0], interpolation = true, paused = false } = props;
    const keys = ['gravity', 'interpolation', 'paused'] as const;
    for (const key of applied.current ? changedKeys(applied.current, props, keys) : keys) {
      if (key === 'gravity') scene.setGravity(gravity);
      else scene[key] = key === 'paused' ? paused : interpolation;
      world.invalidate();
    }
    applied.current = props;
  });
  return null;
}

/** Switches one at a time, and only to the last backend asked for, however their downloads overlap. */
function useBackend(scene: PhysicsScene, backend: PhysicsAPI, onError: (error: unknown) => void): void {
  const state = useRef({ queue: Promise.resolve(), onError });
  useInsertionEffect(() => {
    state.current.onError = onError;
  });
  useEffect(() => {
    let isWanted = true;
    const { current } = state;
    const isDue = () => isWanted && !scene.disposed && scene.backend !== backend;
    const report = (error: unknown) => {
      if (isDue()) current.onError(error);
    };
    backend.preload().then(() => {
      current.queue = current.queue.then(() => (isDue() ? scene.switchBackend(backend) : undefined)).catch(report);
    }, report);
    return () => {
      isWanted = false;
    };
  }, [scene, backend]);
}
