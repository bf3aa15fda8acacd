import type { Comparison, Measured, Regression, Result, SceneInfo } from '@anyphys/bench';
import { explain, format } from '@anyphys/bench/internal';
import { oneLine, print } from './print.js';
import { printTable, type Row } from './table.js';

const HEADING = ['backend', 'build', 'median', 'p95', 'load', 'download', 'memory', 'quality'];
/** The report and the JSON have more. */
const SHOWN_CULPRITS = 3;

export function printComparison({ scenes, results, recommendation }: Comparison, isTuned = false): void {
  for (const [index, info] of scenes.entries()) {
    const { name, description, requires } = info;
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
    for (const result of measured) printProblems(result, info);
    if (isTuned) printSettings(measured);
    print();
  }
  const { backend, prefer, tiedWith, reasons } = recommendation;
  if (backend === null) return;
  const tie = tiedWith.length > 0 ? `, in a tie with ${format.list(tiedWith)}` : '';
  print(`Recommendation: ${backend} (by ${prefer}${tie})`, 'bold');
  for (const reason of reasons) print(`- ${oneLine(reason)}`);
}

export function printRegressions(regressions: readonly Regression[]): void {
  print();
  print(regressions.length > 0 ? 'New since the baseline:' : 'Nothing is worse than in the baseline.', 'bold');
  for (const { scene, backend, message } of regressions) print(`! ${backend} on ${scene}: ${oneLine(message)}`, 'red');
}

function printProblems({ backend, quality, warnings }: Measured, scene: SceneInfo): void {
  for (const flaw of quality.details) {
    const { culprits, command } = explain(flaw, scene);
    print(`! ${backend}: ${oneLine(flaw.text)}`, 'red');
    for (const line of culprits.slice(0, SHOWN_CULPRITS)) print(`    ${line}`);
    print(`    ${command}`, 'dim');
  }
  for (const warning of warnings) print(`! ${backend}: ${warning}`, 'red');
}

function printSettings(results: readonly Measured[]): void {
  const rows = results.map(({ backend, tuning }) => ({
    cells: tuning
      ? [backend, format.settings(tuning.settings), format.search(tuning)]
      : [backend, "the scene's own: time ran out before its first run ended (see --budget)"],
  }));
  print();
  printTable(['backend', 'settings to paste', ''], rows, () => false);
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
