import { colorOf } from '../backends.js';
import type { Lineup } from '../modes/mode.js';
import { rememberedPanes, rememberPanes } from '../scenes/address.js';
import { byId, element, setText } from './dom.js';

/** A phone has room for two panes. */
const NARROW = { pixels: 600, panes: 2 };

/** Which of the engines that can run a scene get a pane: those that the user chose, or as many as suit the screen. */
export function wantedPanes(able: readonly string[]): string[] {
  const chosen = able.filter((name) => rememberedPanes()?.includes(name));
  if (chosen.length > 0) return chosen;
  return able.slice(0, innerWidth < NARROW.pixels ? NARROW.panes : undefined);
}

/** A checkbox for each engine that can run the scene, and the reason for each that cannot. */
export class PanePicker {
  readonly #boxes = byId<HTMLFieldSetElement>('lineup');
  #able: readonly string[] | undefined;

  update(lineup: Lineup | undefined): void {
    setText(byId('absent'), lineup?.unsupported.join(' · ') ?? '');
    if (lineup?.able !== this.#able) {
      this.#boxes.replaceChildren(...(lineup?.able.map((name) => checkbox(name, lineup)) ?? []));
    }
    this.#able = lineup?.able;
    for (const box of this.#boxes.querySelectorAll('input')) box.checked = lineup?.isShown(box.value) ?? false;
  }
}

function checkbox(name: string, lineup: Lineup): HTMLElement {
  const box = element('input', { type: 'checkbox', value: name });
  box.style.accentColor = colorOf(name);
  box.onchange = () => {
    lineup.setShown(name, box.checked);
    const forOtherScenes = rememberedPanes()?.filter((other) => !lineup.able.includes(other)) ?? [];
    rememberPanes([...lineup.able.filter((each) => lineup.isShown(each)), ...forOtherScenes]);
  };
  return element('label', {}, box, name);
}
