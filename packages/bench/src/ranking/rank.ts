import type { Measured } from '../measure/types.js';
import { type Criterion, type Preference, rankings } from './criteria.js';

/** A backend with its results, on the same scenes as the other candidates. */
export interface Candidate {
  readonly name: string;
  readonly results: readonly Measured[];
}

/** The result of applying one criterion. `kept` ties with the best within the noise. Both lists are best first. */
export interface Elimination {
  readonly criterion: Criterion;
  readonly kept: readonly Candidate[];
  readonly dropped: readonly Candidate[];
}

export interface Ranking {
  /** Left out for failing more checks, or having flaws in more scenes, than another candidate. */
  readonly flawed: readonly Candidate[];
  /** The eliminations by the preferred criteria. */
  readonly eliminations: readonly Elimination[];
  /** The candidates that tie on the preferred criteria. */
  readonly winners: readonly Candidate[];
  readonly tieBreaks: readonly Elimination[];
  readonly pick: Candidate;
}

export function rank(candidates: readonly Candidate[], prefer: Preference): Ranking {
  const flawedScenes = ({ results }: Candidate): number => results.filter(({ quality }) => quality.flaws.length).length;
  const failedChecks = ({ results }: Candidate): number =>
    results.flatMap(({ quality }) => Object.values(quality.checks ?? {})).filter((passed) => !passed).length;
  let remaining = candidates;
  for (const faults of [failedChecks, flawedScenes]) {
    const fewest = Math.min(...remaining.map(faults));
    remaining = remaining.filter((each) => faults(each) === fewest);
  }
  const flawed = candidates.filter((each) => !remaining.includes(each));

  function narrow(criterion: Criterion): Elimination {
    const scored = remaining.map((candidate) => ({ candidate, ...criterion.score(candidate.results) }));
    scored.sort((a, b) => Number(a.value > b.value) - Number(a.value < b.value));
    const kept = scored.filter(({ low }) => low <= scored[0].high).map(({ candidate }) => candidate);
    const dropped = scored.map(({ candidate }) => candidate).filter((each) => !kept.includes(each));
    remaining = kept;
    return { criterion, kept, dropped };
  }

  const eliminations = rankings[prefer].by.map(narrow);
  const winners = remaining;
  const tieBreaks = rankings[prefer].tieBreaks.map(narrow);
  // If nothing separates them, the best figure on what was asked for is as good a pick as any.
  return {
    flawed,
    eliminations,
    winners,
    tieBreaks,
    pick: winners.find((each) => remaining.includes(each)) ?? winners[0],
  };
}
