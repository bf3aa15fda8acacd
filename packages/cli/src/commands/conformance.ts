import type { ConformanceReport, ConformanceResult } from '@anyphys/conformance';
import type { Command } from 'commander';
import { messageOf } from '../errors.js';
import { describeBackends } from '../inputs/backends.js';
import { commaList, timeoutOption } from '../inputs/options.js';
import type { BackendChoice } from '../loaders/backends.js';
import { oneLine, print, printJson } from '../terminal/print.js';
import { withProgress } from '../terminal/progress.js';
import { printTable, type Row } from '../terminal/table.js';
import { withWorker } from '../workers/worker.js';

/** `error` says why the suite stopped early, which counts as one more failure. */
type Outcome = ConformanceReport & { error?: string };

interface Options {
  topics?: string[];
  timeout: number;
  json?: boolean;
}

export function conformanceCommand(program: Command): void {
  program
    .command('conformance')
    .description('check that backends keep the rules of the API')
    .argument('[backend...]', 'a name or the path of a module (default: all)')
    .option('--topics <a,b>', 'run only these topics of the suite (default: all)', commaList)
    .option('--json', 'print only JSON')
    .addOption(timeoutOption().default(120))
    .action(run);
}

async function run(list: string[], options: Options): Promise<void> {
  const { topics, timeout, json } = options;
  if (topics) await checkTopics(topics);
  const backends = await describeBackends(list, { timeout });
  const reached = backends.map(() => 0);
  const outcomes = await withProgress((show) =>
    Promise.all(
      backends.map((backend, index) =>
        check(backend, options, (fraction, topic) => {
          reached[index] = fraction;
          show(reached.reduce((a, b) => a + b) / reached.length, `${backend.name}: ${topic}`);
        }),
      ),
    ),
  );
  if (json) printJson({ backends: outcomes });
  else printMatrix(outcomes);
  if (outcomes.some(({ failed }) => failed > 0)) process.exitCode = 1;
}

async function checkTopics(chosen: readonly string[]): Promise<void> {
  // The suite is large, so the other commands do not load it.
  const { topics } = await import('@anyphys/conformance');
  const unknown = chosen.find((topic) => !topics.includes(topic));
  if (unknown !== undefined) throw new Error(`unknown topic "${unknown}": give any of ${topics.join(', ')}`);
}

async function check(
  { name, argument }: BackendChoice,
  { topics, timeout }: Options,
  onProgress: (fraction: number, topic: string) => void,
): Promise<Outcome> {
  const cases: ConformanceResult[] = [];
  const record = ({ result, fraction }: { result: ConformanceResult; fraction: number }): void => {
    cases.push(result);
    onProgress(fraction, result.topic);
  };
  try {
    return {
      ...(await withWorker({ timeout }, (worker) => worker.call('conformance', [argument, topics], record))),
      name,
    };
  } catch (error) {
    const { passed, failed, skipped } = tally(cases);
    const place = cases.length > 0 ? `after "${cases[cases.length - 1].name}"` : 'before the first case';
    return { name, passed, failed: failed + 1, skipped, cases, error: `stopped ${place}: ${messageOf(error)}` };
  }
}

function tally(cases: readonly ConformanceResult[]): Pick<Outcome, 'passed' | 'failed' | 'skipped'> {
  const count = (wanted: ConformanceResult['status']): number => cases.filter(({ status }) => status === wanted).length;
  return { passed: count('passed'), failed: count('failed'), skipped: count('skipped') };
}

function printMatrix(outcomes: readonly Outcome[]): void {
  const topics = new Set(outcomes.flatMap(({ cases }) => cases.map(({ topic }) => topic)));
  const rows = [...topics].map((topic): Row => {
    const tallies = outcomes.map(({ cases }) => tally(cases.filter((each) => each.topic === topic)));
    const cells = tallies.map(({ passed, failed }) =>
      passed + failed === 0 ? '-' : `${failed > 0 ? 'FAIL ' : ''}${passed}/${passed + failed}`,
    );
    return { cells: [topic, ...cells], style: tallies.some(({ failed }) => failed > 0) ? 'red' : undefined };
  });
  const totals = (['passed', 'failed', 'skipped'] as const).map(
    (status): Row => ({ cells: [status, ...outcomes.map((outcome) => String(outcome[status]))], style: 'bold' }),
  );
  printTable(
    ['topic', ...outcomes.map(({ name }) => name)],
    [...rows, { cells: [] }, ...totals],
    (column) => column > 0,
  );
  for (const { name: backend, cases, failed, error } of outcomes) {
    if (failed > 0) print();
    for (const { topic, name, dimensions, message = '' } of cases.filter(({ status }) => status === 'failed')) {
      print(`${backend}, ${topic}, ${dimensions}D: ${name}`, 'red');
      print(`  ${oneLine(message)}`);
    }
    if (error) print(`${backend} ${oneLine(error)}`, 'red');
  }
}
