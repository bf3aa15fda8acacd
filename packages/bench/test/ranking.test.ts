import { describe, expect, it } from 'vitest';
import { recommend } from '../src/index.js';
import { absent, measured } from './made-up.js';

const stack = (sank: number, fallen = 0) => ({ stack: { bodies: 100, fallen, sank, drifted: 0 } });
const collapsed = { quality: { ...stack(0, 90), flaws: ['its stack collapsed'] } };

describe('on one scene', () => {
  const field = [
    measured('s', 'quick', 1, { quality: stack(0.1) }),
    measured('s', 'exact', 2, { quality: stack(0.01) }),
    measured('s', 'small', 3, { quality: stack(-0.2), downloadBytes: 1e5 }),
    measured('s', 'lean', 4, { quality: stack(0.1), engineBytes: 1e5 }),
  ];

  it.each([
    ['speed', 'quick', '1.00 ms'],
    ['accuracy', 'exact', '1.0 cm'],
    ['size', 'small', '100 kB'],
    ['memory', 'lean', '100 kB'],
  ] as const)('preferring %s picks %s, and gives the figure', (prefer, backend, figure) => {
    for (const results of [field, field.toReversed()]) {
      const recommendation = recommend(results, { prefer });
      expect(recommendation).toMatchObject({ backend, tiedWith: [] });
      expect(recommendation.reasons[0]).toContain(figure);
    }
  });

  it.each(['speed', 'accuracy', 'size', 'memory'] as const)('a collapsed stack does not win on %s', (prefer) => {
    const cheap = measured('s', 'cheap', 1, { ...collapsed, downloadBytes: 1, engineBytes: 1 });
    const { backend, reasons } = recommend([cheap, measured('s', 'sound', 9)], { prefer });
    expect(backend).toBe('sound');
    expect(reasons).toContain('cheap is ruled out: on s its stack collapsed.');
  });

  it('warns when every backend is flawed', () => {
    const { backend, reasons } = recommend([measured('s', 'a', 2, collapsed), measured('s', 'b', 1, collapsed)]);
    expect(backend).toBe('b');
    expect(reasons.join()).toContain('take care: on s its stack collapsed');
  });

  it('counts a fallen body as worse than any sinking', () => {
    const results = [measured('s', 'a', 1, { quality: stack(0, 1) }), measured('s', 'b', 2, { quality: stack(0.3) })];
    expect(recommend(results, { prefer: 'accuracy' }).backend).toBe('b');
  });

  it('counts joint stretch as inaccuracy', () => {
    const results = [0.2, 0.02].map((jointStretch, index) =>
      measured('s', `b${index}`, 1 + index, { quality: { jointStretch } }),
    );
    expect(recommend(results, { prefer: 'accuracy' }).backend).toBe('b1');
  });

  it('does not take an unknown size for a small one', () => {
    const results = [measured('s', 'a', 1, { downloadBytes: null }), measured('s', 'b', 2)];
    expect(recommend(results, { prefer: 'size' }).backend).toBe('b');
  });
});

describe('ties', () => {
  it.each([
    ['repeats that overlap', [1, 1.2, 1.5], [1.3, 1.4, 1.6], true],
    ['steady times 3% apart', [1, 1, 1], [1.03, 1.03, 1.03], true],
    ['times too small to matter', [0.002], [0.01], true],
    ['steady times 10% apart', [1, 1, 1], [1.1, 1.1, 1.1], false],
    ['noisy times that never meet', [1, 1.2, 1.5], [1.7, 2, 2.6], false],
  ])('%s: %j and %j tie = %s', (_, a, b, isTie) => {
    const { scenes, reasons } = recommend([measured('s', 'a', a), measured('s', 'b', b)]);
    expect(scenes[0].winners).toEqual(isTie ? ['a', 'b'] : ['a']);
    expect(reasons[0].includes('tie on median frame time')).toBe(isTie);
  });

  it('that come from noise go to the faster as measured, with a warning', () => {
    const { backend, tiedWith, reasons } = recommend([
      measured('s', 'a', [1, 1.1, 2]),
      measured('s', 'b', [1.2, 1.6, 2], { downloadBytes: 1 }),
    ]);
    expect({ backend, tiedWith }).toEqual({ backend: 'a', tiedWith: ['b'] });
    expect(reasons.at(-1)).toContain('noisy');
  });

  it('are settled by another figure, among the tied only', () => {
    const { backend, tiedWith, reasons } = recommend([
      measured('s', 'a', 1),
      measured('s', 'b', 1.02, { downloadBytes: 5e5 }),
      measured('s', 'c', 3, { downloadBytes: 1e3 }),
    ]);
    expect({ backend, tiedWith }).toEqual({ backend: 'b', tiedWith: ['a'] });
    expect(reasons[1]).toContain('b has the smallest download');
  });
});

describe('on several scenes', () => {
  it('picks a backend that runs them all, and names the winner of each', () => {
    const { backend, scenes, reasons } = recommend([
      measured('solid', 'both', 5),
      absent('solid', 'flat', 'unsupported', 'flat lacks 3D'),
      measured('plane', 'both', 5),
      measured('plane', 'flat', 1),
    ]);
    expect(backend).toBe('both');
    expect(scenes).toEqual([
      { scene: 'solid', winners: ['both'] },
      { scene: 'plane', winners: ['flat'] },
    ]);
    expect(reasons).toEqual(
      expect.arrayContaining(['flat cannot run solid: it lacks 3D.', 'On plane alone, flat wins.']),
    );
  });

  it('weighs a light scene as much as a heavy one', () => {
    const results = [measured('x', 'a', 100), measured('x', 'b', 120), measured('y', 'a', 3), measured('y', 'b', 1)];
    expect(recommend(results).backend).toBe('b');
  });

  it('says so when no backend runs them all', () => {
    const { backend, reasons } = recommend([
      ...['x', 'y'].flatMap((scene) => [absent(scene, 'a', 'failed', 'it hung'), measured(scene, 'b', 9)]),
      measured('z', 'a', 1),
      absent('z', 'b', 'failed', 'it hung'),
    ]);
    expect(backend).toBe('b');
    expect(reasons[0]).toBe('No backend ran every scene, so this leaves out z.');
  });

  it('recommends nothing if nothing ran', () => {
    expect(recommend([absent('x', 'a', 'failed', 'it hung')]).backend).toBeNull();
  });
});
