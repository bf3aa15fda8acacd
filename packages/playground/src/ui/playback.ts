import type { Mode } from '../modes/mode.js';
import { byId, setText } from './dom.js';
import { bindKeys, once } from './keys.js';

/** The bar under the panes: pause, step, rewind, reset and the timeline. */
export class PlaybackControls {
  readonly #slider = byId<HTMLInputElement>('timeline');
  #mode: Mode | undefined;

  constructor() {
    const act = (action: (mode: Mode) => void) => () => {
      if (!this.#mode) return;
      action(this.#mode);
      this.update(this.#mode);
    };
    byId('reset').onclick = act((mode) => mode.reset());
    byId('rewind').onclick = act(({ timeline, timestep = 1 }) => timeline.seek(timeline.step - 1 / timestep));
    byId('pause').onclick = act(({ timeline }) => {
      timeline.paused = !timeline.paused;
    });
    byId('step').onclick = act(({ timeline }) => {
      timeline.seek(timeline.step);
      if (timeline.step < timeline.end && !timeline.hasInput) timeline.seek(timeline.step + 1);
      else timeline.advance();
    });
    this.#slider.oninput = act(({ timeline }) => timeline.seek(this.#slider.valueAsNumber));
    const press = (id: string) => () => byId(id).click();
    bindKeys({
      Space: once(press('pause')),
      ArrowRight: press('step'),
      ArrowLeft: press('rewind'),
      KeyR: once(press('reset')),
    });
  }

  update(mode: Mode): void {
    const { timeline, timestep } = mode;
    this.#mode = mode;
    for (const id of ['reset', 'rewind', 'step', 'timeline']) byId(id).disabled = timestep === undefined;
    setText(byId('pause'), timeline.paused ? 'Play' : 'Pause');
    setText(byId('clock'), timestep ? `${(timeline.step * timestep).toFixed(2)} s · step ${timeline.step}` : '');
    byId('holding').hidden = !timeline.drag || document.querySelector('.dragging') !== null;
    this.#slider.max = String(timeline.end);
    this.#slider.valueAsNumber = timeline.step;
  }
}
