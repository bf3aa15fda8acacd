import { format, type Limit, type LimitFigure, limits, markdownTable } from '@anyphys/bench/internal';
import { type Command, Option } from 'commander';
import { messageOf } from '../errors.js';
import { describeBackends } from '../inputs/backends.js';
import { commaList, timeoutOption } from '../inputs/options.js';
import type { BackendChoice } from '../loaders/backends.js';
import { printError, printJson, printLines } from '../terminal/print.js';
import { withProgress } from '../terminal/progress.js';
import { printTable } from '../terminal/table.js';
import { withWorker } from '../workers/worker.js';

interface Options {
  dimensions?: '2' | '3';
  only?: string[];
  timeout: number;
  markdown?: boolean;
  json?: boolean;
}

/** One backend's figures, by the limit's name. Null where it lacks what the scene needs. */
interface Column {
  readonly backend: string;
  readonly dimensions: 2 | 3;
  readonly figures: Record<string, LimitFigure | null>;
  /** Why the figures stop short. */
  error?: string;
}

const names = limits.map(({ name }) => name);

export function scoreboardCommand(program: Command): void {
  program
    .command('scoreboard')
    .description('push each backend until it gives way, and print how far it got')
    .argument('[backend...]', 'a name or the path of a module (default: all)')
    .addOption(new Option('--dimensions <n>', 'only 2D or 3D (default: both)').choices(['2', '3']))
    .option('--only <a,b>', `only these rows, of ${names.join(', ')}`, commaList)
    .addOption(new Option('--markdown', 'print the tables as Markdown').conflicts('json'))
    .option('--json', 'print only JSON')
    .addOption(timeoutOption())
    .action(run);
}

async function run(list: string[], { only = names, timeout, markdown, json, ...options }: Options): Promise<void> {
  const unknown = only.find((name) => !names.includes(name));
  if (unknown !== undefined) throw new Error(`unknown row "${unknown}": give any of ${names.join(', ')}`);
  const rows = limits.filter(({ name }) => only.includes(name));
  const backends = await describeBackends(list, { timeout });
  const turns = ([3, 2] as const)
    .filter((dimensions) => String(dimensions) === (options.dimensions ?? String(dimensions)))
    .flatMap((dimensions) =>
      backends
        .filter(({ capabilities }) => capabilities.dimensions.includes(dimensions))
        .map((backend) => ({ backend, dimensions })),
    );
  if (turns.length === 0) throw new Error(`none of these backends has ${options.dimensions}D`);

  const columns: Column[] = [];
  await withProgress(async (show) => {
    for (const { backend, dimensions } of turns) {
      const onRow = (row: Limit): void => {
        const done = columns.length + rows.indexOf(row) / rows.length;
        show(done / turns.length, `${backend.name} in ${dimensions}D: ${row.name}`);
      };
      columns.push(await measure(backend, dimensions, rows, timeout, onRow));
    }
  });
  if (json) printJson({ scoreboard: columns });
  else printTables(columns, rows, markdown);
  for (const { backend, dimensions, error } of columns) {
    if (error === undefined) continue;
    printError(`${backend} in ${dimensions}D: ${error}`);
    process.exitCode = 1;
  }
}

async function measure(
  { name: backend, argument }: BackendChoice,
  dimensions: 2 | 3,
  rows: readonly Limit[],
  timeout: number,
  onRow: (row: Limit) => void,
): Promise<Column> {
  const figures: Column['figures'] = {};
  try {
    await withWorker({ timeout }, async (worker) => {
      for (const row of rows) {
        onRow(row);
        figures[row.name] = await worker.call('limit', [argument, limits.indexOf(row), dimensions]);
      }
    });
    return { backend, dimensions, figures };
  } catch (error) {
    return { backend, dimensions, figures, error: messageOf(error) };
  }
}

function printTables(columns: readonly Column[], rows: readonly Limit[], asMarkdown = false): void {
  const cell = (figure?: LimitFigure | null): string =>
    figure ? `${format.count(figure.value)}${figure.orMore ? '+' : ''}` : figure === null ? 'n/a' : 'failed';
  for (const [index, dimensions] of [...new Set(columns.map((column) => column.dimensions))].entries()) {
    const own = columns.filter((column) => column.dimensions === dimensions);
    const heading = [`${dimensions}D`, ...own.map(({ backend }) => backend)];
    const lines = rows.map(({ name, title }) => [title, ...own.map(({ figures }) => cell(figures[name]))]);
    if (index > 0) printLines('');
    if (asMarkdown) printLines(markdownTable(heading, lines));
    else
      printTable(
        heading,
        lines.map((cells) => ({ cells })),
        (column) => column > 0,
      );
  }
}
