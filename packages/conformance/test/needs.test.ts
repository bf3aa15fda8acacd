import { box2d } from '@anyphys/box2d';
import { describe, expect, it } from 'vitest';
import { runConformance } from '../src/index.js';
import { override, wrap } from './wrap.js';

/** Box2D cut down to boxes that never turn or sleep. */
const boxesOnly = wrap(box2d, {
  spec: { capabilities: { ...box2d.capabilities, shapes: ['box'], joints: [], features: [] } },
  driver: ({ bodies }) => ({
    bodies: override(bodies, {
      add: (body, ...rest) => bodies.add({ ...body, lockedAxes: 7, canSleep: false }, ...rest),
      update: (body) => bodies.update({ ...body, lockedAxes: 7, canSleep: false }),
    }),
  }),
});

describe('declared needs', () => {
  it('let over 100 cases pass, and none fail, with only 2D boxes', async () => {
    const report = await runConformance(boxesOnly);
    expect(report.cases.filter(({ status }) => status === 'failed')).toEqual([]);
    expect(report.passed).toBeGreaterThan(100);
  });
});
