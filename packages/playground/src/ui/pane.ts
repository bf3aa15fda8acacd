import { format } from '@anyphys/bench/internal';
import type { Frame } from '@anyphys/inspector/internal';
import { colorOf } from '../backends.js';
import { Model } from '../draw/model.js';
import { element, setText } from './dom.js';
import { Graph } from './graph.js';

/** The engines that a pane may be switched to. */
interface Switcher {
  choices: readonly string[];
  onChoose(name: string): void;
}

/** One engine's card: a heading, a gap through which the stage shows its model, and a graph. */
export class Pane {
  readonly model = new Model();
  readonly graph = new Graph();
  readonly viewport = element('div', { className: 'viewport' });
  readonly element = element('section', { className: 'pane' });
  color = colorOf('');
  readonly #name: HTMLSelectElement | HTMLElement;
  readonly #detail = element('span', { className: 'detail' });
  readonly #counts = element('span', { className: 'counts' });
  readonly #status = element('div', { className: 'status', role: 'status' });
  readonly #notice = element('p', { className: 'notice' });

  constructor(switcher?: Switcher) {
    this.#name = switcher ? enginePicker(switcher) : element('strong');
    this.viewport.append(this.#status, this.#notice);
    this.element.append(
      element('header', {}, this.#name, this.#detail, this.#counts),
      this.viewport,
      this.graph.element,
    );
  }

  setBackend(name: string, detail = ''): void {
    if (this.#name instanceof HTMLSelectElement) this.#name.value = name;
    else setText(this.#name, name);
    setText(this.#detail, detail);
    if (this.element.ariaLabel === name) return;
    this.element.ariaLabel = name;
    this.color = colorOf(name);
    this.element.style.setProperty('--color', this.color);
    this.model.setColor(this.color);
  }

  /** Anything but 'running' covers the picture. */
  setStatus(status: 'loading' | 'running' | 'failed', headline = '', explanation = ''): void {
    if (status === 'running' && this.element.dataset.status === status) return;
    this.element.dataset.status = status;
    this.#status.replaceChildren(element('strong', {}, headline), explanation);
  }

  /** A line at the foot of the picture. */
  setNotice(text: string): void {
    setText(this.#notice, text);
  }

  show(frame: Frame): void {
    this.model.apply(frame);
    const { contactCount } = this.model;
    const counts = [format.count(frame.bodies, 'body', 'bodies'), `${format.count(frame.awakeBodies)} awake`];
    if (contactCount > 0) counts.push(format.count(contactCount, 'contact'));
    setText(this.#counts, counts.join(' · '));
  }
}

function enginePicker({ choices, onChoose }: Switcher): HTMLSelectElement {
  const picker = element('select', { ariaLabel: 'Engine' }, ...choices.map((name) => new Option(name)));
  picker.onchange = () => onChoose(picker.value);
  return picker;
}
