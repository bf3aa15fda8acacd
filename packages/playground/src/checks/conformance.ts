import { format } from '@anyphys/bench/internal';
import { topics } from '@anyphys/conformance';
import { backends } from '../backends.js';
import { messageOf } from '../errors.js';
import { element, menu } from '../ui/dom.js';
import { CheckDialog } from './dialog.js';
import { inWorker } from './in-worker.js';
import { Matrix } from './matrix.js';

const ALL = 'all';

/** Runs the conformance suite, as `anyphys conformance` does, and fills in a matrix by topic. */
export function openConformance(): void {
  const dialog = new CheckDialog('Conformance', 'Checks that each backend keeps the rules of the API in this browser.');
  const names = backends.map(({ name }) => name);
  const backendMenu = menu([ALL, ...names]);
  const topicMenu = menu([ALL, ...topics]);

  dialog.onRun(async (stop) => {
    const chosen = backendMenu.value === ALL ? names : [backendMenu.value];
    const topic = topicMenu.value === ALL ? undefined : topicMenu.value;
    const matrix = new Matrix(chosen);
    dialog.body.replaceChildren(matrix.element);
    for (const [index, backend] of chosen.entries()) {
      await inWorker(
        'conformance',
        { backend, topic },
        ({ fraction, result }) => {
          matrix.add(backend, result);
          dialog.report((index + fraction) / chosen.length, `${backend}: ${result.topic}`);
        },
        stop,
      ).catch((error) => stop.aborted || matrix.addFailure(`${backend} stopped`, messageOf(error)));
    }
    const counts = Object.entries(matrix.totals).map(([status, count]) => `${format.count(count)} ${status}`);
    return `${stop.aborted ? 'Stopped' : 'Finished'}: ${counts.join(', ')}.`;
  });
  dialog.controls.append(element('label', {}, 'Backend', backendMenu), element('label', {}, 'Topic', topicMenu));
}
