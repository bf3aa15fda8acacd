// The one list of backends for the tests that run on all of them.
import { arcade } from '@anyphys/arcade';
import { box2d } from '@anyphys/box2d';
import { box2d3 } from '@anyphys/box2d3';
import { havok } from '@anyphys/havok';
import { jolt } from '@anyphys/jolt';
import { physx } from '@anyphys/physx';
import { rapier } from '@anyphys/rapier';

/** Those that wrap a full engine, in the order that the command and the playground show them. */
export const ENGINES = [jolt, physx, box2d, box2d3, rapier, havok];
export const BACKENDS = [...ENGINES, arcade];
export const ENGINES_3D = ENGINES.filter(({ capabilities }) => capabilities.dimensions.includes(3));

export const NAMES_3D = ENGINES_3D.map(({ name }) => name);
export const ENGINE_NAMES = ENGINES.map(({ name }) => name);
export const BACKEND_NAMES = BACKENDS.map(({ name }) => name);
