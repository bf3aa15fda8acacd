import { printable, type Style, styled } from './print.js';

export interface Row {
  readonly cells: readonly string[];
  readonly style?: Style;
}

/** Prints aligned columns under a dim heading. The last cell of a row that is short of cells runs on past its column. */
export function printTable(
  heading: readonly string[],
  rows: readonly Row[],
  alignsRight: (column: number) => boolean,
): void {
  const all = [{ cells: heading, style: 'dim' as const }, ...rows].map((row) => ({
    ...row,
    cells: row.cells.map(printable),
  }));
  const runsOn = (cells: readonly string[], column: number): boolean =>
    cells.length < heading.length && column === cells.length - 1;
  const widths = heading.map((_, column) =>
    all.reduce(
      (widest, { cells }) => (runsOn(cells, column) ? widest : Math.max(widest, cells[column]?.length ?? 0)),
      0,
    ),
  );
  const lines = all.map(({ cells, style }) => {
    const padded = cells.map((cell, column) =>
      alignsRight(column) && !runsOn(cells, column) ? cell.padStart(widths[column]) : cell.padEnd(widths[column]),
    );
    return styled(padded.join('  ').trimEnd(), style);
  });
  console.log(lines.join('\n'));
}
