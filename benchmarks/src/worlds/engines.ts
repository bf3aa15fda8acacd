import { box2d } from '@anyphys/box2d';
import type { PhysicsAPI } from '@anyphys/core';
import { createJolt, jolt } from '@anyphys/jolt';
import { physx } from '@anyphys/physx';
import { rapier } from '@anyphys/rapier';
import { openSdk, type SdkWorld } from './anyphys.js';
import { openBox2d } from './box2d.js';
import { openJolt } from './jolt.js';
import { openPhysx } from './physx.js';
import { openRapier } from './rapier.js';
import type { OpenBare } from './world.js';

export interface Engine {
  readonly name: string;
  readonly dimensions: 2 | 3;
  readonly bare: OpenBare;
  sdk(capacity: number): Promise<SdkWorld>;
  /** The SDK with one worker beside the main thread. */
  threaded?(capacity: number): Promise<SdkWorld>;
  /** The most that a frame should cost, against the default import's frame and against the fastest bare step. */
  readonly goals: { readonly defaultFrame: number; readonly bareStep: number };
}

function engine(backend: PhysicsAPI, dimensions: 2 | 3, bare: OpenBare, goals: Engine['goals']): Engine {
  return { name: backend.name, dimensions, bare, goals, sdk: (capacity) => openSdk(backend, dimensions, capacity) };
}

export const engines: readonly Engine[] = [
  {
    ...engine(jolt, 3, openJolt, { defaultFrame: 0.2, bareStep: 1.1 }),
    threaded: (capacity) => openSdk(createJolt({ threads: 1 }), 3, capacity),
  },
  engine(rapier, 3, openRapier, { defaultFrame: 0.5, bareStep: 1.15 }),
  engine(physx, 3, openPhysx, { defaultFrame: 0.8, bareStep: 1.1 }),
  engine(box2d, 2, openBox2d, { defaultFrame: 1.05, bareStep: 1.1 }),
];
