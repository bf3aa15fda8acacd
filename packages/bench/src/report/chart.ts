import { html, type Markup } from './markup.js';
import type { Point } from './outline.js';

export interface Series {
  /** The class that colours it. */
  readonly color: string;
  /** Seconds, and a value. */
  readonly points: readonly Point[];
}

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [520, 220, 62, 16, 10, 24];

/** Lines over time, from 0 up to about `ceiling`. A higher value is drawn at the top. */
export function lineChart(label: string, series: readonly Series[], ceiling: number, unit: string): Markup {
  const end = Math.max(...series.map(({ points }) => points[points.length - 1][0]));
  const step = roundStep(ceiling / 4);
  const top = step * Math.ceil(ceiling / step);
  const x = (seconds: number): string => (LEFT + (seconds / end) * (WIDTH - LEFT - RIGHT)).toFixed(1);
  const y = (value: number): string => (TOP + (1 - Math.min(value / top, 1)) * (HEIGHT - TOP - BOTTOM)).toFixed(1);
  return html`<svg class="chart" viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="${label}">
${ticks(top, step).map(
  (value) =>
    html`<path class="rule" d="M${LEFT} ${y(value)}H${WIDTH - RIGHT}"/><text x="${LEFT - 8}" y="${y(value)}" dy="4" text-anchor="end">${value} ${unit}</text>`,
)}
${ticks(end, roundStep(end / 6)).map((seconds) => html`<text x="${x(seconds)}" y="${HEIGHT - 4}" text-anchor="middle">${seconds} s</text>`)}
${series.map(({ color, points }) => html`<path class="series ${color}" d="M${points.map(([at, value]) => `${x(at)} ${y(value)}`).join(' ')}"/>`)}
</svg>`;
}

/** The least of 1, 2 and 5 times a power of ten that is no smaller. */
function roundStep(rough: number): number {
  const power = 10 ** Math.floor(Math.log10(rough));
  return power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
}

function ticks(last: number, step: number): number[] {
  return Array.from({ length: Math.floor(last / step + 1e-6) + 1 }, (_, index) =>
    Number((index * step).toPrecision(6)),
  );
}
