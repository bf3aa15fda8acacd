import { messageOf } from '../errors.js';
import { element, setText } from '../ui/dom.js';

/** A modal sheet for one of the checks, with a progress bar. Closing it stops the work. */
export class CheckDialog {
  readonly controls = element('fieldset');
  readonly body = element('div', { className: 'body' });
  readonly #progress = element('progress', { value: 0 });
  readonly #status = element('p', { role: 'status' });
  readonly #run = element('button', { type: 'button', className: 'primary' }, 'Run');
  readonly #dialog: HTMLDialogElement;
  readonly #closed = new AbortController();

  constructor(title: string, introduction: string) {
    const close = element('button', { type: 'button', onclick: () => dialog.close() }, 'Close');
    const header = element('header', { className: 'bar' }, element('h2', {}, title), this.controls, this.#run, close);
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
    this.#dialog = dialog;
    this.#run.focus();
  }

  get signal(): AbortSignal {
    return this.#closed.signal;
  }

  close(): void {
    this.#dialog.close();
  }

  report(fraction: number, status: string): void {
    this.#progress.value = fraction;
    setText(this.#status, status);
  }

  /** Run does the task, and shows the status that it resolves to. Meanwhile the button is Stop, which aborts `stop`. */
  onRun(task: (stop: AbortSignal) => Promise<string>): void {
    let running: AbortController | undefined;
    const setRunning = (controller?: AbortController): void => {
      running = controller;
      this.controls.disabled = running !== undefined;
      setText(this.#run, running ? 'Stop' : 'Run');
    };
    this.#run.onclick = async () => {
      if (running) return running.abort();
      const controller = new AbortController();
      setRunning(controller);
      this.report(0, 'Starting…');
      const stop = AbortSignal.any([controller.signal, this.signal]);
      this.report(0, await task(stop).catch((error) => `It stopped: ${messageOf(error)}`));
      setRunning();
    };
  }
}
