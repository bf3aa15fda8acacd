import type { Preference } from '@anyphys/bench';
import { preferences } from '@anyphys/bench/internal';
import type { SceneSpec } from '../scenes/spec.js';
import { element, menu } from '../ui/dom.js';
import { CheckDialog } from './dialog.js';
import { inWorker } from './in-worker.js';

/** Measures the scene on every backend, as `anyphys compare` does, and shows the same report. */
export function openComparison(spec: SceneSpec): void {
  const dialog = new CheckDialog(
    `Compare on ${spec.name}`,
    'Measures each backend in this browser. Keep the machine quiet.',
  );
  const prefer = menu(preferences);
  const steps = menu(['auto', '60', '300', '1200']);
  const repeats = menu(['3', '1', '5', '10']);
  const save = element('a', { download: 'comparison.html', hidden: true }, 'Save report');
  dialog.signal.addEventListener('abort', () => URL.revokeObjectURL(save.href));

  const run = dialog.action('Run', async () => {
    const page = await inWorker(
      'compare',
      {
        spec,
        prefer: prefer.value as Preference,
        steps: Number(steps.value) || undefined,
        repeats: Number(repeats.value),
      },
      ({ fraction, backend, stage }) => dialog.report(fraction, `${backend}: ${stage}`),
      dialog.signal,
    );
    const frame = element('iframe', { title: 'Report' });
    frame.setAttribute('sandbox', '');
    frame.srcdoc = page;
    dialog.body.replaceChildren(frame);
    URL.revokeObjectURL(save.href);
    Object.assign(save, { href: URL.createObjectURL(new Blob([page], { type: 'text/html' })), hidden: false });
    return '';
  });
  const labels = Object.entries({ Prefer: prefer, Steps: steps, Repeats: repeats });
  dialog.controls.append(save, ...labels.map(([text, control]) => element('label', {}, text, control)), run);
  run.focus();
}
