export interface Task {
  run(): void;
  /** Untimed, after each run. */
  between?(): void;
}

/** The time of one run of a task, in milliseconds, for each round. */
export type Samples = number[];

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** Both sides of each round's ratio were timed within moments of each other, so drift in the machine cancels. */
export function ratio(samples: Samples, baseline: Samples): number {
  return median(samples.map((sample, round) => sample / baseline[round]));
}

const RUNS_PER_TURN = 5;

/**
 * Gives the tasks turns in a rotating order. A sample is the mean of a turn's runs, so it includes their garbage
 * collections. A turn's first run refills the caches and is left out, as is the first third of the rounds.
 */
export function timeInTurns<Name extends string>(
  tasks: Record<Name, Task | Task['run']>,
  rounds: number,
): Record<Name, Samples> {
  const entries = Object.entries<Task | Task['run']>(tasks).map(([name, task]) => ({
    name,
    task: typeof task === 'function' ? { run: task } : task,
    samples: [] as Samples,
  }));
  for (let round = -Math.floor(rounds / 2); round < rounds; round++) {
    for (const { task, samples } of entries) {
      let total = 0;
      for (let run = 0; run <= RUNS_PER_TURN; run++) {
        const start = performance.now();
        task.run();
        if (run > 0) total += performance.now() - start;
        task.between?.();
      }
      if (round >= 0) samples.push(total / RUNS_PER_TURN);
    }
    entries.push(...entries.splice(0, 1));
  }
  return Object.fromEntries(entries.map(({ name, samples }) => [name, samples])) as Record<Name, Samples>;
}
