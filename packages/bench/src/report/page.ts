import type { Comparison } from '../measure/comparison.js';
import { type Criterion, rankings } from '../ranking/criteria.js';
import { capabilityTable } from './capabilities.js';
import { count } from './format.js';
import { type Content, html, type Markup } from './markup.js';
import { colorOf, sceneSection, tag } from './scene-section.js';
import { styles } from './styles.js';

/** Where the figures come from, as the reader should see it. */
export interface Provenance {
  /** Such as the processor's model and its cores. */
  hardware: string;
  /** Such as Node's version, or a browser's user agent. */
  runtime: string;
  /** Such as '2025-01-31'. */
  date: string;
  /** How the backends were kept apart, such as 'its own process'. */
  isolation: string;
}

/** A whole page, with no script and nothing to fetch. */
export function htmlReport(comparison: Comparison, provenance: Provenance): string {
  const { backend } = comparison.recommendation;
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>anyphys comparison${backend !== null && `: use ${backend}`}</title>
${styles}
</head>
<body><main>
${verdict(comparison)}
${comparison.scenes.map((scene) => sceneSection(comparison, scene))}
${capabilities(comparison)}
${method(comparison, provenance)}
</main></body>
</html>
`.text;
}

function verdict(comparison: Comparison): Markup {
  const { backend, reasons, prefer } = comparison.recommendation;
  const scope = `${count(comparison.backends.length, 'backend')} on ${count(comparison.scenes.length, 'scene')}`;
  return html`<header class="${backend !== null && colorOf(comparison, backend)}">
<p class="note">Recommendation · ${scope}, ranked by ${prefer}</p>
<h1>${backend === null ? 'Nothing to recommend' : html`Use <span>${backend}</span>`}</h1>
<p class="lead">${reasons[0]}</p>
<ul>${reasons.slice(1).map((reason) => html`<li>${reason}</li>`)}</ul>
</header>`;
}

function capabilities(comparison: Comparison): Markup {
  const cell = (value: string | boolean): Markup =>
    value === false ? html`<td class="bad">no</td>` : html`<td>${value === true ? '✓' : value}</td>`;
  const rows = capabilityTable(comparison.backends).flatMap(({ title, rows }) =>
    rows.map(
      ({ label, cells }, index) =>
        html`<tr>${index === 0 && html`<th rowspan="${rows.length}">${title}</th>`}<th scope="row" style="padding-left:0">${label}</th>${cells.map(cell)}</tr>`,
    ),
  );
  return html`<section><h2>Capabilities</h2><div class="scroll"><table class="matrix">
<thead><tr><th colspan="2"></th>${comparison.backends.map(({ name }) => html`<th>${tag(comparison, name)}</th>`)}</tr></thead>
<tbody>${rows}</tbody></table></div></section>`;
}

function method(
  { results, recommendation: { prefer } }: Comparison,
  { hardware, runtime, date, isolation }: Provenance,
): Markup {
  const repeats = results.find((result) => result.status === 'ok')?.repeats.length ?? 0;
  const { by, tieBreaks } = rankings[prefer];
  const inOrder = (criteria: readonly Criterion[]): string => criteria.map(({ name }) => name).join('; then ');
  const criteria = new Set(Object.values(rankings).flatMap((each) => [...each.by, ...each.tieBreaks]));
  const isTuned = results.some((result) => result.status === 'ok' && result.tuning);
  const entries: Record<string, Content> = {
    Hardware: hardware,
    Runtime: runtime,
    Date: date,
    Runs: `Each backend ran in ${isolation}. After warming up, they took turns at ${count(repeats, 'timed run')} each.`,
    'Frame time': "A scene's own update and one step. Over several scenes, the geometric mean.",
    ...(isTuned && {
      Settings:
        'Each backend ran with the cheapest substeps and solver iterations that were found to give no flaw and no ' +
        "failed check. The scene's own were kept unless others were over 10% cheaper.",
    }),
    Ranking: `Fewest failed checks; then fewest scenes with a flaw; then ${inOrder(by)}.`,
    Ties: html`Two figures tie:<ul>${[...criteria].map(({ name, tie }) => html`<li>on ${name}, ${tie}</li>`)}</ul>
A tie is settled by ${inOrder(tieBreaks)}. If all of those tie too, the best figure for ${by[by.length - 1].name} wins.`,
    Download: "The engine's own files, gzipped, without the SDK.",
    Memory: "The most seen in use on the engine's heap.",
    Quality:
      'From one more run, which was not timed. A backend that lets a stack collapse, loses bodies through the floor ' +
      'or tears its joints loses to any that does not. The bodies at fault are red in the pictures, and a ring ' +
      'marks where each of the first went wrong.',
    Paths: 'No engine is the reference. Where bodies tumble, any two engines diverge, however exact both are.',
  };
  return html`<section><h2>Method</h2><dl>${Object.entries(entries).map(([term, text]) => html`<dt>${term}</dt><dd>${text}</dd>`)}</dl></section>`;
}
