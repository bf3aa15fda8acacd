import { box2d } from '@anyphys/box2d';
import { box2d3 } from '@anyphys/box2d3';
import type { PhysicsAPI } from '@anyphys/core';
import { havok } from '@anyphys/havok';
import { createJolt, jolt } from '@anyphys/jolt';
import { physx } from '@anyphys/physx';
import { rapier } from '@anyphys/rapier';
import { openSdk, type SdkWorld } from './anyphys.js';
import { openBox2d } from './box2d.js';
import { openBox2d3 } from './box2d3.js';
import { openHavok } from './havok.js';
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
}

function engine(backend: PhysicsAPI, dimensions: 2 | 3, bare: OpenBare): Engine {
  return { name: backend.name, dimensions, bare, sdk: (capacity) => openSdk(backend, dimensions, capacity) };
}

export const engines: readonly Engine[] = [
  {
    ...engine(jolt, 3, openJolt),
    threaded: (capacity) => openSdk(createJolt({ threads: 1 }), 3, capacity),
  },
  engine(rapier, 3, openRapier),
  engine(physx, 3, openPhysx),
  engine(havok, 3, openHavok),
  engine(box2d, 2, openBox2d),
  engine(box2d3, 2, openBox2d3),
];
