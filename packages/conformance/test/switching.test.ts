import { box2d } from '@anyphys/box2d';
import { jolt } from '@anyphys/jolt';
import { physx } from '@anyphys/physx';
import { rapier } from '@anyphys/rapier';
import { describe, expect, it } from 'vitest';
import { runConformance } from '../src/index.js';

const ENGINES = [jolt, physx, box2d, rapier];

describe.each(ENGINES)('from $name', (from) => {
  it.each(ENGINES.filter((to) => to !== from))('to $name', async (to) => {
    const shared = from.capabilities.dimensions.filter((each) => to.capabilities.dimensions.includes(each));
    const report = await runConformance(from, {
      peers: [to],
      filter: ({ topic, dimensions }) => ['switching', 'rebuilding'].includes(topic) && shared.includes(dimensions),
    });
    expect(report.cases.filter(({ status }) => status === 'failed')).toEqual([]);
    expect(report.cases.filter(({ topic, status }) => topic === 'switching' && status === 'skipped')).toEqual([]);
    expect(report.passed).toBeGreaterThan(0);
  });
});
