import { messageOf } from '../errors.js';
import { element, setText } from '../ui/dom.js';

/** A modal sheet for one of the checks, with a progress bar. Closing it stops the work. */
export class CheckDialog {
  readonly controls = element('fieldset');
  readonly body = element('div', { className: 'body' });
  readonly #progress = element('progress', { value: 0 });
  readonly #status = element('p', { role: 'status' });
  readonly #closed = new AbortController();

  constructor(title: string, introduction: string) {
    const close = element('button', { type: 'button', onclick: () => dialog.close() }, 'Close');
    const header = element('header', { className: 'bar' }, element('h2', {}, title), this.controls, close);
    const dialog: HTMLDialogElement = element(
      'dialog',
      { ariaLabel: title },
      header,
      this.#progress,
      this.#status,
      this.body,
    );
    dialog.onclose = () => {
      this.#closed.abort();
      dialog.remove();
    };
    this.report(0, introduction);
    document.body.append(dialog);
    dialog.showModal();
  }

  get signal(): AbortSignal {
    return this.#closed.signal;
  }

  report(fraction: number, status: string): void {
    this.#progress.value = fraction;
    setText(this.#status, status);
  }

  /** A button that does the task with all the controls disabled, and then shows the status that it resolves to. */
  action(label: string, task: () => Promise<string>): HTMLButtonElement {
    const onclick = async (): Promise<void> => {
      this.controls.disabled = true;
      this.report(0, 'Starting…');
      this.report(0, await task().catch((error) => `It stopped: ${messageOf(error)}`));
      this.controls.disabled = false;
    };
    return element('button', { type: 'button', className: 'primary', onclick }, label);
  }
}
