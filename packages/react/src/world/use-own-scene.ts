import type { PhysicsAPI, PhysicsScene, PhysicsSettings } from '@anyphys/core';
import { use, useEffect, useInsertionEffect, useLayoutEffect, useState } from 'react';
import { SpareScene } from './spare-scenes.js';

/** A component's hold on its scene, which lasts until every effect below it has been cleaned up. */
class Lease {
  readonly spare: SpareScene;
  /** Replaces the spare one, if another component claimed that first. */
  substitute: Promise<PhysicsScene> | undefined;
  #holds = 0;

  constructor(spare: SpareScene) {
    this.spare = spare;
  }

  hold(): () => void {
    this.#holds++;
    return () => {
      if (--this.#holds > 0) return;
      (this.substitute ?? this.spare.ready).then(
        (scene) => scene.dispose(),
        () => {},
      );
    };
  }
}

export interface OwnScene {
  /** Undefined while a substitute loads. */
  readonly scene: PhysicsScene | undefined;
  /** False during the one commit in which it turns out to be another component's. */
  isOwned(): boolean;
}

/** Suspends until there is a scene, and disposes it after unmounting. It reads its arguments only to make the scene. */
export function useOwnScene(backend: PhysicsAPI, settings: PhysicsSettings, fail: (error: unknown) => void): OwnScene {
  const [lease] = useState(() => new Lease(SpareScene.for(backend, settings)));
  const spare = use(lease.spare.ready);
  const [scene, setScene] = useState<PhysicsScene | undefined>(spare);

  // StrictMode, Suspense and Activity clean up every kind of effect but this one, and keep the component.
  // biome-ignore lint/correctness/useExhaustiveDependencies: a scene is made once
  useInsertionEffect(() => {
    if (!lease.spare.claim()) lease.substitute = backend.createScene(settings);
    return lease.hold();
  }, []);
  useEffect(() => lease.hold(), [lease]);
  useLayoutEffect(() => {
    if (!lease.substitute || scene !== spare) return;
    setScene(undefined);
    lease.substitute.then(setScene, fail);
  }, [lease, scene, spare, fail]);

  return { scene, isOwned: () => !lease.substitute || scene !== spare };
}
