import type { Result } from '../measure/types.js';
import type { Flaw, Quality } from '../quality/types.js';
import { fallenFraction } from '../quality/verdict.js';

/** Something that is worse than in the baseline. */
export interface Regression {
  /** The scene's name. */
  scene: string;
  /** The backend's name. */
  backend: string;
  /** What is wrong now. */
  message: string;
}

const SIZES: Partial<Record<Flaw['kind'], (quality: Quality) => number>> = {
  collapse: fallenFraction,
  lost: ({ lost }) => lost,
  joints: ({ jointStretch }) => jointStretch ?? 0,
};

/** What is wrong now that was not in the baseline. Times play no part: they differ too much between machines. */
export function regressions(results: readonly Result[], baseline: readonly Result[]): Regression[] {
  return results.flatMap((result) => {
    const { scene, backend } = result;
    const before = baseline.find((each) => each.scene === scene && each.backend === backend);
    const earlier = before?.status === 'ok' ? before.quality : undefined;
    if (result.status !== 'ok') {
      const isNew = earlier || (result.status === 'failed' && before?.status !== 'failed');
      return isNew ? [{ scene, backend, message: `it does not run: ${result.message}` }] : [];
    }
    return result.quality.details
      .filter((flaw) => !earlier || isNew(flaw, result.quality, earlier))
      .map(({ text }) => ({ scene, backend, message: text }));
  });
}

function isNew({ kind, check, text }: Flaw, now: Quality, earlier: Quality): boolean {
  if (check !== undefined) return earlier.checks[check] !== false;
  const sizeOf = SIZES[kind];
  if (!sizeOf) return !earlier.flaws.includes(text);
  // A better rival can make a flaw of what has not changed. A known flaw counts again once it has doubled.
  const wasKnown = earlier.details.some((flaw) => flaw.kind === kind);
  return sizeOf(now) > (wasKnown ? 2 : 1) * sizeOf(earlier);
}
