export interface Task {
  run(): void;
  /** Untimed, after each run. */
  between?(): void;
}

/** Times of one run of a task, in milliseconds. */
export type Samples = number[];

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** Both sides of each ratio were timed within moments of each other, so drift in the machine cancels. */
export function ratio(samples: Samples, baseline: Samples): number {
  return median(samples.map((sample, i) => sample / baseline[i]));
}

const RUNS_PER_TURN = 6;

/** Gives the tasks turns in a rotating order, and times every run. The first third of the rounds is left out. */
export function timeEachRun<Name extends string>(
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
      for (let run = 0; run < RUNS_PER_TURN; run++) {
        const start = performance.now();
        task.run();
        if (round >= 0) samples.push(performance.now() - start);
        task.between?.();
      }
    }
    entries.push(...entries.splice(0, 1));
  }
  return Object.fromEntries(entries.map(({ name, samples }) => [name, samples])) as Record<Name, Samples>;
}

/** A sample is the mean of a turn's runs, so it includes their garbage collections. The first refills the caches, and is left out. */
export function timeInTurns<Name extends string>(
  tasks: Record<Name, Task | Task['run']>,
  rounds: number,
): Record<Name, Samples> {
  const byTurn = (runs: Samples): Samples =>
    Array.from({ length: rounds }, (_, turn) => mean(runs.slice(turn * RUNS_PER_TURN + 1, (turn + 1) * RUNS_PER_TURN)));
  const entries = Object.entries<Samples>(timeEachRun(tasks, rounds)).map(([name, runs]) => [name, byTurn(runs)]);
  return Object.fromEntries(entries);
}
