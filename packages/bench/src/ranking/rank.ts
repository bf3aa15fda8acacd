import type { Measured } from '../measure/types.js';
import { type Criterion, type Preference, rankings } from './criteria.js';

/** A backend with its results, on the same scenes as its rivals. */
export interface Contender {
  readonly name: string;
  readonly results: readonly Measured[];
}

/** One criterion applied: the field from best to worst, split where the noise ends. */
export interface Cut {
  readonly criterion: Criterion;
  readonly kept: readonly Contender[];
  readonly dropped: readonly Contender[];
}

export interface Ranking {
  /** Left out for having flaws in more scenes than another contender. */
  readonly flawed: readonly Contender[];
  /** The cuts that the preference itself makes. */
  readonly cuts: readonly Cut[];
  /** Those it cannot tell apart. */
  readonly winners: readonly Contender[];
  readonly tieBreaks: readonly Cut[];
  readonly pick: Contender;
}

export function rank(contenders: readonly Contender[], prefer: Preference): Ranking {
  const flawedScenes = ({ results }: Contender): number => results.filter(({ quality }) => quality.flaws.length).length;
  const fewest = Math.min(...contenders.map(flawedScenes));
  let field: readonly Contender[] = contenders.filter((each) => flawedScenes(each) === fewest);
  const flawed = contenders.filter((each) => !field.includes(each));

  function narrow(criterion: Criterion): Cut {
    const scored = field.map((contender) => ({ contender, ...criterion.score(contender.results) }));
    scored.sort((a, b) => Number(a.value > b.value) - Number(a.value < b.value));
    const kept = scored.filter(({ low }) => low <= scored[0].high).map(({ contender }) => contender);
    const dropped = scored.map(({ contender }) => contender).filter((each) => !kept.includes(each));
    field = kept;
    return { criterion, kept, dropped };
  }

  const cuts = rankings[prefer].by.map(narrow);
  const winners = field;
  const tieBreaks = rankings[prefer].tieBreaks.map(narrow);
  // If nothing separates them, the best figure on what was asked for is as good a pick as any.
  return { flawed, cuts, winners, tieBreaks, pick: winners.find((each) => field.includes(each)) ?? winners[0] };
}
