export interface Contender {
  run(): void;
  /** Untimed, after each run. */
  between?(): void;
}

/** The time of one run of a contender, in milliseconds, for each round. */
export type Laps = number[];

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** Both sides of each round's ratio were timed within moments of each other, so drift in the machine cancels. */
export function ratio(laps: Laps, baseline: Laps): number {
  return median(laps.map((lap, round) => lap / baseline[round]));
}

const RUNS_IN_A_TURN = 5;

/**
 * Gives the contenders turns in a rotating order. A lap is the mean of a turn's runs, so it includes their garbage
 * collections. A turn's first run refills the caches and is left out, as is the first third of the rounds.
 */
export function race<Name extends string>(
  contenders: Record<Name, Contender | Contender['run']>,
  rounds: number,
): Record<Name, Laps> {
  const entries = Object.entries<Contender | Contender['run']>(contenders).map(([name, contender]) => ({
    name,
    contender: typeof contender === 'function' ? { run: contender } : contender,
    laps: [] as Laps,
  }));
  for (let round = -Math.floor(rounds / 2); round < rounds; round++) {
    for (const { contender, laps } of entries) {
      let total = 0;
      for (let run = 0; run <= RUNS_IN_A_TURN; run++) {
        const start = performance.now();
        contender.run();
        if (run > 0) total += performance.now() - start;
        contender.between?.();
      }
      if (round >= 0) laps.push(total / RUNS_IN_A_TURN);
    }
    entries.push(...entries.splice(0, 1));
  }
  return Object.fromEntries(entries.map(({ name, laps }) => [name, laps])) as Record<Name, Laps>;
}
