import { describeConformance } from '@anyphys/conformance/vitest';
import { describe, it } from 'vitest';
import { FULL_MATRIX } from '../../../test/matrix.js';
import { createJolt } from '../src/index.js';

/** Threads change how a step runs, how its pairs are filtered, and how a scene is made, copied and freed. */
const TOPICS = [
  'stacking',
  'sleeping',
  'filtering',
  'contacts',
  'one-way platforms',
  'pairs',
  'impulses',
  'ragdoll',
  'snapshots',
  'lifetime',
  'loading',
];

describeConformance(createJolt({ threads: 1 }), {
  describe: (name, define) => (FULL_MATRIX || TOPICS.includes(name.replace('jolt ', ''))) && describe(name, define),
  it,
});
