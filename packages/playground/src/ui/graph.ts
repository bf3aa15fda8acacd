import { format } from '@anyphys/bench/internal';
import { element, setText } from './dom.js';

const STEPS_SHOWN = 240;
const [WIDTH, HEIGHT] = [720, 88];

/** The time that each of the latest steps took. */
export class Graph {
  readonly #canvas = element('canvas', { width: WIDTH, height: HEIGHT, role: 'img', ariaLabel: 'Frame time' });
  readonly #median = element('strong', { className: 'median' });
  readonly #slow = element('span');
  readonly #scale = element('small');
  readonly element = element(
    'footer',
    {},
    element('p', { title: 'The median and 95th percentile of the latest steps' }, this.#median, this.#slow),
    element('div', { className: 'graph' }, this.#canvas, this.#scale),
  );
  #times: number[] = [];
  #sorted: Float64Array | undefined;
  /** How many steps there have been, counting those no longer kept. */
  #count = 0;
  #drawn = '';

  add(ms: number): void {
    if (this.#times.push(ms) > STEPS_SHOWN) this.#times.shift();
    this.#count++;
    this.#sorted = undefined;
  }

  /** Forgets the steps from this one on. */
  rewind(step: number): void {
    if (step >= this.#count) return;
    this.#times.splice(step - this.#count);
    this.#count = step;
    this.#sorted = undefined;
  }

  clear(): void {
    this.#times = [];
    this.#sorted = undefined;
  }

  /** 0 while there are no times. */
  percentile(fraction: number): number {
    if (!this.#sorted) this.#drawn = '';
    this.#sorted ??= Float64Array.from(this.#times).sort();
    return this.#sorted[Math.floor(fraction * (this.#sorted.length - 1))] ?? 0;
  }

  /** `ceiling` is the time at the top. The panes share it, so their heights can be compared. */
  draw(ceiling: number, color: string): void {
    const times = this.#times;
    const median = this.percentile(0.5);
    const context = this.#canvas.getContext('2d');
    if (!context || this.#drawn === ceiling + color) return;
    this.#drawn = ceiling + color;
    setText(this.#median, times.length > 0 ? format.milliseconds(median) : '–');
    setText(this.#slow, times.length > 0 ? `p95 ${format.milliseconds(this.percentile(0.95))}` : 'per step');
    setText(this.#scale, `${ceiling} ms`);

    const xOf = (index: number): number => WIDTH * (1 - (times.length - 1 - index) / (STEPS_SHOWN - 1));
    context.clearRect(0, 0, WIDTH, HEIGHT);
    context.beginPath();
    for (const [index, ms] of times.entries()) context.lineTo(xOf(index), HEIGHT - Math.min(1, ms / ceiling) * HEIGHT);
    Object.assign(context, { strokeStyle: color, fillStyle: `${color}30`, lineWidth: 2.5, lineJoin: 'round' });
    context.stroke();
    context.lineTo(WIDTH, HEIGHT);
    context.lineTo(xOf(0), HEIGHT);
    context.fill();
  }
}

/** A round number above most of the times in these graphs. Spikes are clipped, or they would flatten the rest. */
export function sharedCeiling(graphs: readonly Graph[]): number {
  const heights = graphs.map((graph) => Math.min(graph.percentile(0.95), 4 * graph.percentile(0.5)));
  const highest = 1.1 * Math.max(0.05, ...heights);
  const magnitude = 10 ** Math.floor(Math.log10(highest));
  const multiple = [1, 2, 5].find((each) => each * magnitude >= highest) ?? 10;
  return Number((multiple * magnitude).toPrecision(1));
}
