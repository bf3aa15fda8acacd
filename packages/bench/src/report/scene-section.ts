import type { Comparison, Recording } from '../measure/comparison.js';
import { median, percentile } from '../measure/statistics.js';
import type { Measured, Result } from '../measure/types.js';
import { divergence } from '../quality/trajectory.js';
import type { SceneInfo } from '../scenes/types.js';
import { lineChart } from './chart.js';
import { explain } from './explain.js';
import * as format from './format.js';
import { html, type Markup } from './markup.js';
import type { Point } from './outline.js';
import { pictures, type Subject } from './picture.js';
import { COLORS } from './styles.js';

interface Run extends Recording {
  readonly result: Measured;
  readonly color: string;
}

/** Two runs have diverged once their bodies are this far apart on average, in metres. */
const DIVERGED = 0.01;
const MAX_CHART_POINTS = 300;

export function colorOf({ backends }: Comparison, backend: string): string {
  return `c${backends.findIndex(({ name }) => name === backend) % COLORS}`;
}

export function tag(comparison: Comparison, backend: string): Markup {
  return html`<span class="tag ${colorOf(comparison, backend)}">${backend}</span>`;
}

export function sceneSection(comparison: Comparison, info: SceneInfo): Markup {
  const { name, description, requires } = info;
  const results = comparison.results.filter(({ scene }) => scene === name);
  const winners = comparison.recommendation.scenes.find(({ scene }) => scene === name)?.winners ?? [];
  const runs = results.flatMap((result): Run[] => {
    const recording = comparison.recordings.get(result);
    const color = colorOf(comparison, result.backend);
    return recording && result.status === 'ok' ? [{ ...recording, result, color }] : [];
  });
  const drawings = pictures(runs.map(subjectOf));
  const figures = (areFlawed: boolean): Markup | false => {
    const shown = runs.filter(({ result }) => result.quality.flaws.length > 0 === areFlawed);
    const figure = (run: Run): Markup =>
      html`<figure class="${run.color}${areFlawed && ' flawed'}">${drawings[runs.indexOf(run)]}<figcaption>${tag(comparison, run.result.backend)} at the end${flawList(run.result, info)}</figcaption></figure>`;
    return shown.length > 0 && html`<div class="pictures">${shown.map(figure)}</div>`;
  };
  const reference = runs.find(({ result }) => result.backend === winners[0]);
  const extent = reference && ` · ${format.count(reference.result.steps, 'step')}`;
  return html`<section>
<h2>${name}</h2>
<p class="note">${description} · ${requires.dimensions}D${extent}</p>
${table(comparison, results, winners)}
${
  reference &&
  html`${settings(comparison, runs)}${figures(false)}${figures(true)}
<div class="charts">${frameChart(comparison, runs)}${runs.length > 1 && divergenceChart(comparison, runs, reference)}</div>`
}
</section>`;
}

function subjectOf({ sketch, axes, result }: Run): Subject {
  const { details } = result.quality;
  const spots = details
    .flatMap(({ culprits }) => culprits)
    .map(({ position: { x, y, z } }, index) => {
      const along = (axis: number): number => x * axes[0][axis] + y * axes[1][axis] + z * axes[2][axis];
      return { point: [along(0), along(1)] as const, number: index + 1 };
    })
    .filter(({ point }) => point.every(Number.isFinite));
  return { sketch, faults: details.map(({ kind }) => kind), spots };
}

/** The culprits are numbered as their rings are in the picture. */
function flawList({ quality }: Measured, scene: SceneInfo): Markup[] {
  let number = 0;
  return quality.details.map((flaw) => {
    const { culprits, command } = explain(flaw, scene);
    return html`<p class="bad">${flaw.text}</p>
<ol>${culprits.map((text) => html`<li value="${++number}">${text}</li>`)}</ol><code>${command}</code>`;
  });
}

function settings(comparison: Comparison, runs: readonly Run[]): Markup | false {
  const rows = runs.flatMap(({ result: { backend, tuning } }) =>
    tuning
      ? html`<dt>${tag(comparison, backend)}</dt><dd><code>${format.settings(tuning.settings)}</code> <span class="note">${format.search(tuning)}</span></dd>`
      : [],
  );
  return rows.length > 0 && html`<dl>${rows}</dl>`;
}

function table(comparison: Comparison, results: readonly Result[], winners: readonly string[]): Markup {
  const slowest = Math.max(...results.map((result) => (result.status === 'ok' ? result.frameMs.median : 0)));
  const figures = ({ backend, frameMs, loadMs, downloadBytes, engineBytes, quality, warnings }: Measured): Markup =>
    html`<td class="bar"><i class="${colorOf(comparison, backend)}" style="width:${Math.round((100 * frameMs.median) / (slowest || 1))}%"></i></td>
<td class="number"><b>${format.milliseconds(frameMs.median)}</b></td><td class="number">${format.milliseconds(frameMs.p95)}</td>
<td class="number">${format.milliseconds(loadMs)}</td><td class="number">${format.bytes(downloadBytes)}</td><td class="number">${format.bytes(engineBytes)}</td>
<td class="wide">${format.quality(quality)}${[...quality.flaws, ...warnings].map((text) => html`<div class="bad">${text}</div>`)}</td>`;
  const rows = results
    .toSorted((a, b) => Number(a.status !== 'ok') - Number(b.status !== 'ok'))
    .map((result) => {
      const badge =
        winners.includes(result.backend) && html` <span class="badge">${winners.length > 1 ? 'tie' : 'best'}</span>`;
      const cells =
        result.status === 'ok'
          ? html`<td class="note">${result.build}</td>${figures(result)}`
          : html`<td colspan="8" class="wide ${result.status === 'failed' ? 'bad' : 'note'}">${result.status}: ${result.message}</td>`;
      return html`<tr><th scope="row">${tag(comparison, result.backend)}${badge}</th>${cells}</tr>`;
    });
  const numbers = ['p95', 'Load', 'Download', 'Memory'].map((title) => html`<th class="number">${title}</th>`);
  return html`<div class="scroll"><table><thead><tr><th>Backend</th><th>Build</th><th colspan="2" class="number">Median frame</th>${numbers}<th>Quality</th></tr></thead>
<tbody>${rows}</tbody></table></div>`;
}

function frameChart(comparison: Comparison, runs: readonly Run[]): Markup {
  const series = runs.map(({ color, timeline, timestep }) => {
    const span = Math.ceil(timeline.length / MAX_CHART_POINTS);
    const points = Array.from({ length: Math.ceil(timeline.length / span) }, (_, index): Point => {
      const frames = timeline.subarray(index * span, (index + 1) * span);
      return [(index * span + frames.length) * timestep, median(frames)];
    });
    return { color, points };
  });
  // The first frame can cost many times the rest, and would flatten them.
  const ceiling = Math.max(0.01, ...runs.map(({ timeline }) => 1.1 * percentile(timeline, 0.98)));
  return html`<figure><h3>Frame time over the run</h3>${lineChart('Frame time', series, ceiling, 'ms')}
<figcaption>${runs.map(({ result }) => html`${tag(comparison, result.backend)} `)}</figcaption></figure>`;
}

function divergenceChart(comparison: Comparison, runs: readonly Run[], reference: Run): Markup {
  const others = runs
    .filter((run) => run !== reference)
    .map((run) => ({ ...run, gaps: divergence(reference.trajectory, run.trajectory) }));
  const widest = Math.max(DIVERGED, ...others.flatMap(({ gaps }) => gaps.map(({ meters }) => meters)));
  const [scale, unit] = widest < 1 ? [100, 'cm'] : [1, 'm'];
  const series = others.map(({ color, gaps }) => ({
    color,
    points: gaps.map(({ seconds, meters }): Point => [seconds, meters * scale]),
  }));
  const captions = others.map(({ result, gaps }) => {
    const firstDiverged = gaps.find(({ meters }) => meters > DIVERGED);
    const when = firstDiverged ? `passes 1 cm at ${firstDiverged.seconds.toFixed(2)} s` : 'stays within 1 cm';
    return html`<div>${tag(comparison, result.backend)} ${when}, and ends ${format.length(gaps[gaps.length - 1].meters)} away</div>`;
  });
  const title = `How far the bodies are from ${reference.result.backend}'s, on average`;
  return html`<figure><h3>${title}</h3>${lineChart(title, series, widest * scale, unit)}<figcaption>${captions}</figcaption></figure>`;
}
