import type { Comparison } from '../measure/comparison.js';
import type { Measured, Result } from '../measure/types.js';
import type { Regression } from '../ranking/regressions.js';
import type { SceneInfo } from '../scenes/types.js';
import { explain } from './explain.js';
import * as format from './format.js';

/** A word that neither Markdown nor a forge would make a link, a mention, an emoji or markup of. */
const PLAIN = /^(?!.*(www\.|gh-\d))[\p{L}\p{N},.;'"(){}%+/-]*:?$/iu;
/** As a line's first word, it would start a list or a rule. */
const MARKER = /^(\d+[.)]|[-+]+)$/;
const SHOWN_CULPRITS = 3;

/** The verdict and each scene's table, for a pull request. `regressions` are from a baseline, if there was one. */
export function markdownReport(
  { scenes, results, recommendation }: Comparison,
  regressions?: readonly Regression[],
): string {
  const { backend, prefer, reasons } = recommendation;
  const news = regressions?.map(
    ({ scene, backend, message }) => `- ${text(backend)} on ${text(scene)}: ${text(message)}`,
  );
  const blocks = [
    backend === null ? '## Nothing to recommend' : `## Use ${text(backend)} (by ${prefer})`,
    reasons.map((reason) => `- ${text(reason)}`).join('\n'),
    news &&
      (news.length > 0 ? `### New since the baseline\n\n${news.join('\n')}` : 'Nothing is worse than in the baseline.'),
    ...scenes.flatMap((info, index) =>
      sceneBlocks(
        info,
        results.filter(({ scene }) => scene === info.name),
        recommendation.scenes[index].winners,
      ),
    ),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

/** With aligned columns. Every cell is shown as it is written. */
export function markdownTable(heading: readonly string[], rows: readonly (readonly string[])[]): string {
  const all = [heading, ...rows].map((row) =>
    // Parsers disagree on a bar that follows a backslash, so a space parts them.
    heading.map((_, column) => text(row[column] ?? '').replace(/(\\?)\|/g, (_, slash) => (slash ? '\\ \\|' : '\\|'))),
  );
  const widths = heading.map((_, column) => Math.max(3, ...all.map((row) => row[column].length)));
  return [all[0], widths.map((width) => '-'.repeat(width)), ...all.slice(1)]
    .map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`)
    .join('\n');
}

function sceneBlocks(info: SceneInfo, results: readonly Result[], winners: readonly string[]): string[] {
  const measured = results.filter((result) => result.status === 'ok');
  const isTuned = measured.some(({ tuning }) => tuning);
  const heading = ['Backend', 'Median', 'p95', 'Download', 'Memory', 'Quality', ...(isTuned ? ['Settings'] : [])];
  const rows = measured.map(({ backend, frameMs, downloadBytes, engineBytes, quality, tuning }) => [
    winners.includes(backend) ? `${backend} (${winners.length > 1 ? 'tie' : 'best'})` : backend,
    ...[frameMs.median, frameMs.p95].map(format.milliseconds),
    ...[downloadBytes, engineBytes].map(format.bytes),
    format.quality(quality),
    tuning ? format.settings(tuning.settings) : "the scene's own",
  ]);
  const notes = [
    ...measured.flatMap((result) => flawLines(result, info)),
    ...results
      .filter((result) => result.status !== 'ok')
      .map(({ backend, status, message }) => `- ${text(backend)}, ${status}: ${text(message)}`),
  ];
  return [`### ${text(info.name)}`, rows.length > 0 ? markdownTable(heading, rows) : '', notes.join('\n')];
}

function flawLines({ backend, quality }: Measured, scene: SceneInfo): string[] {
  return quality.details.flatMap((flaw) => {
    const { culprits, command } = explain(flaw, scene);
    const lines = [...culprits.slice(0, SHOWN_CULPRITS).map(text), code(command)];
    return [`- ${text(backend)}: ${text(flaw.text)}`, ...lines.map((line) => `  - ${line}`)];
  });
}

/** A backslash does not stop a forge from notifying `@someone`, but a code span does. */
function text(value: string): string {
  const words = value.trim().split(/\s+/);
  return words
    .map((word, index) => (PLAIN.test(word) && (index > 0 || !MARKER.test(word)) ? word : code(word)))
    .join(' ');
}

function code(value: string): string {
  const line = value.replace(/[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]+/gu, ' ');
  const fence = '`'.repeat((line.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0) + 1);
  return fence.length > 1 ? `${fence} ${line} ${fence}` : `\`${line}\``;
}
