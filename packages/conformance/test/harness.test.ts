import { box2d } from '@anyphys/box2d';
import { nullBackend, type PhysicsScene } from '@anyphys/core';
import { describe, expect, it } from 'vitest';
import { runConformance, topics } from '../src/index.js';
import { override, wrap } from './wrap.js';

describe('runConformance', () => {
  it('reports the chosen cases as they end, and counts them', async () => {
    const seen: unknown[] = [];
    const report = await runConformance(box2d, {
      filter: ({ topic }) => topic === 'pairs',
      onResult: (result, progress) => seen.push([result, progress]),
    });
    const total = report.cases.length;
    expect(report).toMatchObject({ name: 'box2d', passed: total / 2, failed: 0, skipped: total / 2 });
    expect(seen).toEqual(report.cases.map((result, index) => [result, { done: index + 1, total }]));
    expect(report.cases.at(-1)).toMatchObject({ dimensions: 3, message: 'box2d does not declare 3D' });
  });

  it('has cases in every topic, each with a name of its own', async () => {
    const entries: { topic: string }[] = [];
    await runConformance(box2d, { filter: (entry) => entries.push(entry) < 0 });
    expect([...new Set(entries.map(({ topic }) => topic))]).toEqual(topics);
    expect(new Set(entries.map((entry) => JSON.stringify(entry))).size).toBe(entries.length);
  });

  it('says what was measured and what was expected, and disposes the scenes of a failed case', async () => {
    const scenes: PhysicsScene[] = [];
    const weightless = wrap(box2d, { driver: () => ({ setGravity() {} }), scene: (scene) => scenes.push(scene) });
    const { cases } = await runConformance(weightless, { filter: ({ name }) => name.startsWith('gravity is') });
    expect(cases[0].message).toBe('the velocity is (0, 0, 0), expected (0, -9.81, 0) ± 0.0981');
    expect(scenes.map(({ disposed }) => disposed)).toEqual([true]);
  });

  it('fails a backend that simulates nothing', async () => {
    const { cases } = await runConformance(nullBackend, { filter: ({ name }) => name.startsWith('gravity is') });
    expect(cases.map(({ status }) => status)).toEqual(['failed', 'failed']);
  });

  it('fails a backend that accepts what it does not declare', async () => {
    const capabilities = { ...box2d.capabilities, shapes: ['box'], joints: [], features: [] } as const;
    const report = await runConformance(override(box2d, { capabilities }), {
      filter: ({ topic, dimensions }) => dimensions === 2 && ['materials', 'ropes'].includes(topic),
    });
    expect(report.skipped).toBe(0);
    expect(report.cases[0].message).toContain("succeeded, expected the error 'unsupported'");
  });
});
