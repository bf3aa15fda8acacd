import { arcade } from '@anyphys/arcade';
import { box2d } from '@anyphys/box2d';
import { box2d3 } from '@anyphys/box2d3';
import type { PhysicsAPI } from '@anyphys/core';
import { havok } from '@anyphys/havok';
import { jolt } from '@anyphys/jolt';
import { physx } from '@anyphys/physx';
import { rapier } from '@anyphys/rapier';

/** Importing an adapter loads no engine. */
export const backends: readonly PhysicsAPI[] = [jolt, physx, box2d, box2d3, rapier, havok, arcade];

/** In the order of `backends`, and of the same hues as in the report. */
const COLORS = ['#4f9dff', '#2fcf97', '#ffb43c', '#b384ff', '#35cde6', '#ff7a59', '#b9c04f'];
const OTHER_COLOR = '#f472b6';

export function backendNamed(name: string): PhysicsAPI {
  return backends[indexOf(name)];
}

/** A game under the inspector may run on a backend of its own. */
export function colorOf(name: string): string {
  return COLORS[indexOf(name)] ?? OTHER_COLOR;
}

function indexOf(name: string): number {
  return backends.findIndex((backend) => backend.name === name);
}
