import { arcade } from '@anyphys/arcade';
import { box2d } from '@anyphys/box2d';
import type { PhysicsAPI } from '@anyphys/core';
import { jolt } from '@anyphys/jolt';
import { physx } from '@anyphys/physx';
import { rapier } from '@anyphys/rapier';

/** Importing an adapter loads no engine. */
export const backends: readonly PhysicsAPI[] = [jolt, physx, box2d, rapier, arcade];
