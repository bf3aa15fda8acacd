import { capabilityTable } from '@anyphys/bench/internal';
import type { Command } from 'commander';
import { describeBackends } from '../inputs/backends.js';
import { timeoutOption } from '../inputs/options.js';
import { printJson } from '../terminal/print.js';
import { printTable, type Row } from '../terminal/table.js';

export function backendsCommand(program: Command): void {
  program
    .command('backends')
    .description('print what each backend can do')
    .argument('[backend...]', 'a name or the path of a module (default: all)')
    .option('--json', 'print only JSON')
    .addOption(timeoutOption())
    .action(run);
}

async function run(list: string[], { timeout, json }: { timeout: number; json?: boolean }): Promise<void> {
  const backends = await describeBackends(list, { timeout });
  if (json) return printJson({ backends: backends.map(({ argument: _, ...info }) => info) });
  const word = (cell: string | boolean): string => (typeof cell === 'string' ? cell : cell ? 'yes' : '-');
  const rows = capabilityTable(backends).flatMap(({ title, rows }): Row[] => [
    { cells: [title], style: 'bold' },
    ...rows.map(({ label, cells }) => ({ cells: [`  ${label}`, ...cells.map(word)] })),
  ]);
  printTable(['', ...backends.map(({ name }) => name)], rows, (column) => column > 0);
}
