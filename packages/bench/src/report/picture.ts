import { percentile } from '../measure/statistics.js';
import { html, type Markup } from './markup.js';
import type { Point } from './outline.js';
import type { Mark, Sketch } from './sketch.js';

const [WIDTH, HEIGHT] = [1200, 800];

/** One drawing for each sketch, all from the same place and at the same scale. */
export function pictures(sketches: readonly Sketch[]): Markup[] {
  const marks = sketches.flat();
  // Bodies that fell away would shrink everything else to a dot.
  const subjects = [['body'], ['body', 'astray', 'ground', 'sensor']]
    .map((roles) => marks.filter(({ role }) => roles.includes(role)))
    .find(({ length }) => length > 0);
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => extent(subjects ?? [], axis));
  const scale = 0.84 * Math.min(WIDTH / (right - left), HEIGHT / (bottom - top));
  const toPixels = ([x, y]: Point): Point => [
    Math.round(WIDTH / 2 + (x - (left + right) / 2) * scale),
    Math.round(HEIGHT / 2 + (y - (top + bottom) / 2) * scale),
  ];
  return sketches.map((sketch) => {
    const drawn = sketch.map((mark) =>
      draw({ ...mark, points: mark.points.map(toPixels), radius: mark.radius * scale }),
    );
    const edge = sketch.length > 2000 ? 0.7 : 2;
    return html`<svg class="picture" viewBox="0 0 ${WIDTH} ${HEIGHT}" stroke-width="${edge}" role="img" aria-label="The last frame">${drawn}</svg>`;
  });
}

function extent(marks: readonly Mark[], axis: number): [number, number] {
  const edges = marks.flatMap(({ points, radius }) => points.flatMap((at) => [at[axis] - radius, at[axis] + radius]));
  return edges.length > 0 ? [percentile(edges, 0.002), percentile(edges, 0.998)] : [-1, 1];
}

function draw({ form, points, radius, role, light }: Mark): Markup | false {
  const isOutside = [WIDTH, HEIGHT].some(
    (size, axis) => points.every((at) => at[axis] < -radius) || points.every((at) => at[axis] > size + radius),
  );
  if (isOutside) return false;
  const style = `${role} l${Math.round(2 * light)}`;
  const path = points.flat().join(' ');
  if (form === 'line') return html`<path class="line" d="M${path}"/>`;
  if (form === 'polygon') return html`<path class="${style}" d="M${path}z"/>`;
  const r = radius.toFixed(1);
  const [[ax, ay], [bx, by] = points[0]] = points;
  if (ax === bx && ay === by) return html`<circle class="${style}" cx="${ax}" cy="${ay}" r="${r}"/>`;
  const across = radius / Math.hypot(bx - ax, by - ay);
  const side = (x: number, y: number, sign: number): string =>
    `${(x + sign * across * (by - ay)).toFixed(1)} ${(y - sign * across * (bx - ax)).toFixed(1)}`;
  const cap = `A${r} ${r} 0 0 1`;
  return html`<path class="${style}" d="M${side(ax, ay, 1)}L${side(bx, by, 1)}${cap} ${side(bx, by, -1)}L${side(ax, ay, -1)}${cap} ${side(ax, ay, 1)}"/>`;
}
