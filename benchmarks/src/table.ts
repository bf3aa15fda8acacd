import type { Figure } from './suites/suite.js';

function cell(figure: Figure | undefined): string {
  if (!figure) return '';
  const { value, unit } = figure;
  const digits = unit === 'B' || unit === '' || value >= 100 ? 0 : value >= 10 ? 1 : 2;
  const number = value.toLocaleString('en-US', { minimumFractionDigits: digits, maximumFractionDigits: digits });
  return unit === undefined ? `${number}×` : `${number} ${unit}`.trim();
}

/** A Markdown table with a column for each engine. */
export function toTable(title: string, byEngine: ReadonlyMap<string, readonly Figure[]>): string {
  const columns = [...byEngine].filter(([, figures]) => figures.length > 0);
  const labels = new Set(columns.flatMap(([, figures]) => figures.map(({ label }) => label)));
  const heading = [title, ...columns.map(([name]) => name)];
  const rows = [...labels].map((label) => [
    label,
    ...columns.map(([, figures]) => cell(figures.find((figure) => figure.label === label))),
  ]);
  const widths = heading.map((_, column) => Math.max(...[heading, ...rows].map((row) => row[column].length)));
  return [heading, widths.map((width) => '-'.repeat(width)), ...rows]
    .map((row) => `| ${row.map((text, column) => text.padEnd(widths[column])).join(' | ')} |`)
    .join('\n');
}

/** Puts a table in place of the one in `page` that has the same title. */
export function replaceTable(page: string, title: string, table: string): string {
  const old = new RegExp(`^\\| ${title} .*(\\n\\|.*)*`, 'm');
  if (!old.test(page)) throw new Error(`the page has no table named ${title}`);
  return page.replace(old, () => table);
}
