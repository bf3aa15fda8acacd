import type { Measured, NotMeasured, Quality } from '../src/index.js';

type Extras = Partial<Omit<Measured, 'quality'>> & { quality?: Partial<Quality> };

/** A result whose repeats had these median frame times. */
export function measured(scene: string, backend: string, medians: number | number[], extras: Extras = {}): Measured {
  const repeats = [medians].flat().map((median) => ({ median, p95: 2 * median }));
  return {
    scene,
    backend,
    status: 'ok',
    steps: 100,
    bodies: 100,
    frameMs: repeats.toSorted((a, b) => a.median - b.median)[repeats.length >> 1],
    repeats,
    build: 'simd',
    loadMs: 50,
    downloadBytes: 1e6,
    engineBytes: 1e6,
    warnings: [],
    ...extras,
    quality: { lost: 0, stack: null, jointStretch: null, checks: {}, flaws: [], details: [], ...extras.quality },
  };
}

export function absent(scene: string, backend: string, status: NotMeasured['status'], message: string): NotMeasured {
  return { scene, backend, status, message };
}
