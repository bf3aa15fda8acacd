import { format } from '@anyphys/bench/internal';
import type { Frame } from '@anyphys/inspector/internal';
import { colorOf } from '../backends.js';
import type { CameraRig } from '../draw/camera-rig.js';
import { Model } from '../draw/model.js';
import { element, setText } from './dom.js';
import { Graph } from './graph.js';

const FAR_BEHIND_STEPS = 10;

/** The engines that a pane may be switched to. */
interface Switcher {
  first: string;
  choices(): Promise<readonly string[]>;
  onChoose(name: string): void;
}

/** One engine's card: a heading, a gap through which the stage shows its model, and a graph. */
export class Pane {
  readonly model = new Model();
  readonly rig: CameraRig;
  readonly graph = new Graph();
  readonly viewport = element('div', { className: 'viewport' });
  readonly element = element('section', { className: 'pane' });
  color = colorOf('');
  readonly #switcher: Switcher | undefined;
  readonly #name: HTMLSelectElement | HTMLElement;
  readonly #detail = element('span', { className: 'detail' });
  readonly #counts = element('span', { className: 'counts' });
  readonly #status = element('div', { className: 'status', role: 'status' });
  readonly #notice = element('p', { className: 'notice' });

  constructor(rig: CameraRig, switcher?: Switcher) {
    this.rig = rig;
    this.#switcher = switcher;
    this.#name = switcher ? enginePicker(switcher) : element('strong');
    // A script may have added a joint or a shape since the menu was filled.
    this.#name.onfocus = () => this.listEngines();
    this.viewport.append(this.#status, this.#notice);
    this.element.append(
      element('header', {}, this.#name, this.#detail, this.#counts),
      this.viewport,
      this.graph.element,
    );
  }

  /** Fills the menu with the engines that can run the scene as it is now. */
  async listEngines(): Promise<void> {
    const [menu, choices] = [this.#name, await this.#switcher?.choices()];
    if (!choices || !(menu instanceof HTMLSelectElement)) return;
    const { value, options } = menu;
    const names = choices.includes(value) ? choices : [value, ...choices];
    if (String(names) === String([...options].map(({ text }) => text))) return;
    menu.replaceChildren(...names.map((name) => new Option(name, name, false, name === value)));
  }

  setBackend(name: string, detail = ''): void {
    const menu = this.#name;
    if (menu instanceof HTMLSelectElement) {
      if (![...menu.options].some(({ text }) => text === name)) menu.add(new Option(name));
      menu.value = name;
    } else setText(menu, name);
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
    if (status === 'failed') void this.listEngines();
  }

  /** A line at the foot of the picture. */
  setNotice(text: string): void {
    setText(this.#notice, text);
  }

  /** `goal` is the step that it is on its way to. */
  show(frame: Frame, step = frame.stepCount, goal = step): void {
    this.model.apply(frame);
    this.element.dataset.step = String(step);
    const { contactCount } = this.model;
    const counts = [format.count(frame.bodies, 'body', 'bodies'), `${format.count(frame.awakeBodies)} awake`];
    if (contactCount > 0) counts.push(format.count(contactCount, 'contact'));
    const progress = `step ${format.count(step)} of ${format.count(goal)}…`;
    setText(this.#counts, goal - step > FAR_BEHIND_STEPS ? progress : counts.join(' · '));
  }
}

function enginePicker({ first, onChoose }: Switcher): HTMLSelectElement {
  const picker = element('select', { ariaLabel: 'Engine' }, new Option(first));
  picker.onchange = () => onChoose(picker.value);
  return picker;
}
