import { box2d } from '@anyphys/box2d';
import { box2d3 } from '@anyphys/box2d3';
import { havok } from '@anyphys/havok';
import { jolt } from '@anyphys/jolt';
import { physx } from '@anyphys/physx';
import { rapier } from '@anyphys/rapier';
import { expect, it } from 'vitest';
import { ENGINES } from '../../../test/backends.js';
import { FULL_MATRIX } from '../../../test/matrix.js';
import { runConformance } from '../src/index.js';

const ALL_PAIRS = ENGINES.flatMap((from) => ENGINES.filter((to) => to !== from).map((to) => ({ from, to })));
/** Each engine is left and entered in each dimension that it has. */
const COVERING_PAIRS = [
  { from: jolt, to: physx },
  { from: physx, to: rapier },
  { from: rapier, to: havok },
  { from: havok, to: jolt },
  { from: box2d, to: box2d3 },
  { from: box2d3, to: rapier },
  { from: physx, to: box2d },
];

it.each(FULL_MATRIX ? ALL_PAIRS : COVERING_PAIRS)('from $from.name to $to.name', async ({ from, to }) => {
  const shared = from.capabilities.dimensions.filter((each) => to.capabilities.dimensions.includes(each));
  const report = await runConformance(from, {
    peers: [to],
    filter: ({ topic, dimensions }) => ['switching', 'rebuilding'].includes(topic) && shared.includes(dimensions),
  });
  expect(report.cases.filter(({ status }) => status === 'failed')).toEqual([]);
  expect(report.cases.filter(({ topic, status }) => topic === 'switching' && status === 'skipped')).toEqual([]);
  expect(report.passed).toBeGreaterThan(0);
});
