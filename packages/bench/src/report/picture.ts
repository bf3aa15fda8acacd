import { percentile } from '../measure/statistics.js';
import type { FlawKind } from '../quality/types.js';
import { html, type Markup } from './markup.js';
import type { Point } from './outline.js';
import type { Mark, Sketch } from './sketch.js';

const [WIDTH, HEIGHT] = [1200, 800];
const RING = 26;

export interface Subject {
  readonly sketch: Sketch;
  /** Bodies with these faults are red. */
  readonly faults: readonly FlawKind[];
  /** Places to ring, in the sketch's plane. */
  readonly spots: readonly { point: Point; number: number }[];
}

/** One drawing for each subject, all from the same place and at the same scale. */
export function pictures(subjects: readonly Subject[]): Markup[] {
  const marks = subjects.flatMap(({ sketch }) => sketch);
  // Bodies that fell away would shrink everything else to a dot.
  const inPlace = subjects.flatMap(({ sketch, faults }) =>
    sketch.filter((mark) => mark.role === 'body' && !isAstray(mark, faults)),
  );
  const framed = [inPlace, marks.filter(({ fault }) => fault !== 'lost'), marks].find(({ length }) => length > 0) ?? [];
  const spots = subjects.flatMap(({ spots }) => spots.map(({ point }) => point));
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
    const ends = [...extent(framed, axis), ...spots.map((point) => point[axis])];
    return [Math.min(...ends), Math.max(...ends)];
  });
  const scale = 0.84 * Math.min(WIDTH / (right - left), HEIGHT / (bottom - top));
  const toPixels = ([x, y]: Point): Point => [
    Math.round(WIDTH / 2 + (x - (left + right) / 2) * scale),
    Math.round(HEIGHT / 2 + (y - (top + bottom) / 2) * scale),
  ];
  return subjects.map(({ sketch, faults, spots }) => {
    const drawn = sketch.map((mark) =>
      draw({ ...mark, points: mark.points.map(toPixels), radius: mark.radius * scale }, isAstray(mark, faults)),
    );
    // The first is drawn last, so that it is on top.
    const rings = spots.toReversed().map(({ point, number }) => {
      const [x, y] = toPixels(point);
      return html`<circle class="spot" cx="${x}" cy="${y}" r="${RING}"/><text class="spot" x="${x}" y="${y}">${number}</text>`;
    });
    const edge = sketch.length > 2000 ? 0.7 : 2;
    return html`<svg class="picture" viewBox="0 0 ${WIDTH} ${HEIGHT}" stroke-width="${edge}" role="img" aria-label="The last frame">${drawn}${rings}</svg>`;
  });
}

function isAstray({ fault }: Mark, faults: readonly FlawKind[]): boolean {
  return fault === 'lost' || (fault !== undefined && faults.includes(fault));
}

function extent(marks: readonly Mark[], axis: number): [number, number] {
  const edges = marks.flatMap(({ points, radius }) => points.flatMap((at) => [at[axis] - radius, at[axis] + radius]));
  return edges.length > 0 ? [percentile(edges, 0.002), percentile(edges, 0.998)] : [-1, 1];
}

function draw({ form, points, radius, role, light }: Mark, astray: boolean): Markup | false {
  const isOutside = [WIDTH, HEIGHT].some(
    (size, axis) => points.every((at) => at[axis] < -radius) || points.every((at) => at[axis] > size + radius),
  );
  if (isOutside) return false;
  const style = `${astray ? 'astray' : role} l${Math.round(2 * light)}`;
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
