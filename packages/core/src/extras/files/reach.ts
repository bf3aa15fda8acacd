// A game cannot place a body as far away as one can fall, so a file is allowed further.

import { listVector } from '../../base/math/plain.js';
import { Vector } from '../../base/math/vector.js';
import type { SceneContext } from '../../model/context.js';

/** In metres. No engine is sound much beyond this. */
const FURTHEST_IN_FILE = 1e8;

export function withFileReach<T>(context: SceneContext, work: () => T): T {
  const { reach } = context;
  context.reach = FURTHEST_IN_FILE;
  try {
    return work();
  } finally {
    context.reach = reach;
  }
}

/** A point as a file has it. One that is too far even for a file is brought in to half the limit. */
export function listPoint({ unitsPerMeter, dimensions }: SceneContext, point: Vector): number[] {
  const excess = point.length() / (FURTHEST_IN_FILE * unitsPerMeter);
  return listVector(excess > 1 ? new Vector().copy(point).scale(0.5 / excess) : point, dimensions);
}
