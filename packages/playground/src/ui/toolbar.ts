import { standardScenes } from '@anyphys/bench';
import { format } from '@anyphys/bench/internal';
import type { Choice } from '../scenes/address.js';
import { byId, element, setText } from './dom.js';

/** The folders under examples/, listed by the build. */
declare const EXAMPLES: string[];

/** The bar over the panes, and the messages beneath it. */
export class Toolbar {
  readonly #picker = byId<HTMLSelectElement>('scene');
  readonly #own = element('optgroup', { label: 'Yours', hidden: true });
  readonly #choices = new Map<string, Choice>();

  constructor(onChoose: (choice: Choice) => void, onFiles: (files: File[]) => void) {
    const builtIn = standardScenes.map(({ name }) => this.#option({ kind: 'standard', name }));
    this.#picker.append(this.#own, element('optgroup', { label: 'Built in' }, ...builtIn));
    this.#picker.onchange = () => onChoose(this.#choices.get(this.#picker.value) as Choice);
    for (const name of EXAMPLES) this.linkTo(name, `examples/${name}/`);

    const input = byId<HTMLInputElement>('files');
    const take = (files: FileList | null | undefined): void => {
      if (files?.length) onFiles([...files]);
    };
    byId('open').onclick = () => input.click();
    input.onchange = () => {
      take(input.files);
      input.value = '';
    };
    for (const type of ['dragover', 'dragleave', 'drop'] as const) {
      window.addEventListener(type, (event) => {
        event.preventDefault();
        document.body.classList.toggle('dropping', type === 'dragover');
        if (type === 'drop') take(event.dataTransfer?.files);
      });
    }
  }

  linkTo(text: string, href: string): void {
    byId('examples').append(element('a', { href }, text));
  }

  /** Adds it to the list, in place of any earlier file of the same name. */
  offer(choice: Choice): void {
    const isListed = this.#choices.has(keyOf(choice));
    const option = this.#option(choice);
    if (isListed) return;
    this.#own.append(option);
    this.#own.hidden = false;
  }

  select(choice: Choice, description: string): void {
    const warnings = (choice.kind !== 'live' && choice.warnings) || [];
    const panel = byId<HTMLDetailsElement>('warnings');
    this.offer(choice);
    this.#picker.value = keyOf(choice);
    document.title = `${choice.name} · anyphys playground`;
    setText(byId('description'), description);
    byId('compare').disabled = choice.kind === 'live';
    panel.hidden = warnings.length === 0;
    panel.replaceChildren(
      element('summary', {}, `${choice.name} was imported with ${format.count(warnings.length, 'warning')}`),
      element('ul', {}, ...warnings.map((warning) => element('li', {}, warning))),
    );
  }

  #option(choice: Choice): HTMLOptionElement {
    this.#choices.set(keyOf(choice), choice);
    return new Option(choice.name, keyOf(choice));
  }
}

export function showProblem(message: string): void {
  setText(byId('problem'), message);
}

function keyOf({ kind, name }: Choice): string {
  return `${kind}:${name}`;
}
