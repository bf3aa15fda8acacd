import type { ConformanceResult } from '@anyphys/conformance';
import { element } from '../ui/dom.js';

interface Cell {
  readonly element: HTMLTableCellElement;
  passed: number;
  failed: number;
}

/** A row for each topic and a column for each backend. A cell is the cases passed out of those that apply. */
export class Matrix {
  readonly totals = { passed: 0, failed: 0, skipped: 0 };
  readonly element = element('div', { className: 'matrix' });
  readonly #failures = element('ul');
  readonly #body = element('tbody');
  readonly #backends: readonly string[];
  readonly #rows = new Map<string, Cell[]>();

  constructor(backends: readonly string[]) {
    this.#backends = backends;
    const heading = element('tr', {}, ...['Topic', ...backends].map((name) => element('th', {}, name)));
    this.element.append(this.#failures, element('table', {}, element('thead', {}, heading), this.#body));
  }

  add(backend: string, { topic, name, dimensions, status, message = '' }: ConformanceResult): void {
    const cell = (this.#rows.get(topic) ?? this.#addRow(topic))[this.#backends.indexOf(backend)];
    if (status === 'failed') this.addFailure(`${backend}, ${topic}, ${dimensions}D: ${name}`, message);
    else this.totals[status]++;
    if (status !== 'skipped') cell[status]++;
    const applying = cell.passed + cell.failed;
    cell.element.textContent = applying > 0 ? `${cell.passed}/${applying}` : '–';
    cell.element.className = cell.failed > 0 ? 'failed' : applying > 0 ? 'passed' : '';
  }

  addFailure(title: string, message: string): void {
    this.totals.failed++;
    this.#failures.append(element('li', {}, element('strong', {}, title), message));
  }

  #addRow(topic: string): Cell[] {
    const cells = this.#backends.map(() => ({ element: element('td'), passed: 0, failed: 0 }));
    this.#rows.set(topic, cells);
    this.#body.append(element('tr', {}, element('th', { scope: 'row' }, topic), ...cells.map((cell) => cell.element)));
    return cells;
  }
}
