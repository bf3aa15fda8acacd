import type { Comparison, Result } from '@anyphys/bench';
import { format } from '@anyphys/bench/internal';
import { oneLine, print } from './print.js';
import { printTable, type Row } from './table.js';

const HEADING = ['backend', 'build', 'median', 'p95', 'load', 'download', 'memory', 'quality'];

export function printComparison({ scenes, results, recommendation }: Comparison): void {
  for (const [index, { name, description, requires }] of scenes.entries()) {
    const own = results.filter(({ scene }) => scene === name);
    const measured = own.filter((result) => result.status === 'ok');
    const { winners } = recommendation.scenes[index];
    const length = measured.length > 0 ? `, ${format.count(measured[0].steps, 'step')}` : '';
    print(`${name} (${requires.dimensions}D${length})`, 'bold');
    print(description, 'dim');
    printTable(
      HEADING,
      [...measured, ...own.filter(({ status }) => status !== 'ok')].map((result) => rowOf(result, winners)),
      (column) => column >= 2 && column <= 6,
    );
    for (const { backend, quality, warnings } of measured) {
      for (const problem of [...quality.flaws, ...warnings]) print(`! ${backend}: ${problem}`, 'red');
    }
    print();
  }
  const { backend, prefer, tiedWith, reasons } = recommendation;
  if (backend === null) return;
  const tie = tiedWith.length > 0 ? `, in a tie with ${format.list(tiedWith)}` : '';
  print(`Recommendation: ${backend} (by ${prefer}${tie})`, 'bold');
  for (const reason of reasons) print(`- ${oneLine(reason)}`);
}

function rowOf(result: Result, winners: readonly string[]): Row {
  if (result.status !== 'ok') {
    const cells = [result.backend, `${result.status}: ${oneLine(result.message)}`];
    return { cells, style: result.status === 'failed' ? 'red' : 'dim' };
  }
  const { backend, build, frameMs, loadMs, downloadBytes, engineBytes, quality } = result;
  const wins = winners.includes(backend);
  return {
    cells: [
      wins ? `${backend} (${winners.length > 1 ? 'tie' : 'best'})` : backend,
      build,
      ...[frameMs.median, frameMs.p95, loadMs].map(format.milliseconds),
      ...[downloadBytes, engineBytes].map(format.bytes),
      format.quality(quality),
    ],
    style: wins ? 'green' : undefined,
  };
}
