import { subjectOf } from '../draw/framing.js';
import { Stage } from '../draw/stage.js';
import { messageOf } from '../errors.js';
import { byId } from './dom.js';
import { sharedCeiling } from './graph.js';
import type { Pane } from './pane.js';

/** The height of a pane's heading and graph, in pixels. */
const PANE_CHROME_HEIGHT = 100;
const MIN_PANE_WIDTH = 170;

/** Lays the panes out and draws them. */
export class PaneGrid {
  readonly element = byId<HTMLElement>('panes');
  /** Undefined in a browser with no WebGL, where the timings and checks still work. */
  readonly stage: Stage | undefined;
  #panes: readonly Pane[] = [];
  readonly #frame = document.querySelector('main') as HTMLElement;
  readonly #sizes = new ResizeObserver(() => this.stage?.invalidate());

  constructor(onProblem: (message: string) => void) {
    try {
      this.stage = new Stage(byId<HTMLCanvasElement>('stage'));
    } catch (error) {
      onProblem(`This browser cannot draw the scenes: ${messageOf(error)}`);
    }
    new ResizeObserver(() => this.#arrange()).observe(this.#frame);
  }

  paneAt(target: EventTarget | null): Pane | undefined {
    return this.#panes.find(({ viewport }) => viewport.contains(target as Node));
  }

  draw(panes: readonly Pane[]): void {
    if (panes !== this.#panes) this.#setPanes(panes);
    for (const { rig, model } of panes) {
      if (!rig.isFramed && !model.isEmpty) rig.frame(subjectOf(model), model.dimensions);
    }
    const ceiling = sharedCeiling(panes.map(({ graph }) => graph));
    for (const { graph, color } of panes) graph.draw(ceiling, color);
    this.stage?.draw(panes);
  }

  #setPanes(panes: readonly Pane[]): void {
    for (const pane of this.#panes) if (!panes.includes(pane)) pane.model.clear();
    this.#sizes.disconnect();
    for (const { viewport } of panes) this.#sizes.observe(viewport);
    this.#panes = panes;
    this.element.replaceChildren(...panes.map((pane) => pane.element));
    this.#arrange();
  }

  /** Picks the number of columns that gives the largest picture. */
  #arrange(): void {
    const { clientWidth, clientHeight } = this.#frame;
    const count = this.#panes.length;
    const sizes = this.#panes.map((_, index) => {
      const columns = index + 1;
      if (columns > 1 && clientWidth / columns < MIN_PANE_WIDTH) return -Infinity;
      return Math.min(clientWidth / columns, 1.5 * (clientHeight / Math.ceil(count / columns) - PANE_CHROME_HEIGHT));
    });
    const columns = 1 + Math.max(0, sizes.indexOf(Math.max(...sizes)));
    this.#frame.style.setProperty('--columns', String(columns));
    this.#frame.style.setProperty('--rows', String(Math.ceil(count / columns)));
    this.stage?.invalidate();
  }
}
