import { htmlReport, type Preference } from '@anyphys/bench';
import { format, preferences } from '@anyphys/bench/internal';
import { type SceneSpec, sceneOf } from '../scenes/spec.js';
import { element, menu } from '../ui/dom.js';
import { CheckDialog } from './dialog.js';
import { inWorker } from './in-worker.js';
import { provenance } from './provenance.js';
import { compareRecorded, type Outcome } from './recorded.js';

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

  function show(page: string): void {
    const frame = element('iframe', { title: 'Report' });
    // No script runs in it. A click gives it the keys, so this page has to reach in to hear Escape.
    frame.setAttribute('sandbox', 'allow-same-origin');
    frame.onload = () =>
      frame.contentWindow?.addEventListener('keydown', ({ key }) => key === 'Escape' && dialog.close());
    frame.srcdoc = page;
    dialog.body.replaceChildren(frame);
    URL.revokeObjectURL(save.href);
    Object.assign(save, { href: URL.createObjectURL(new Blob([page], { type: 'text/html' })), hidden: false });
  }

  async function run(stop: AbortSignal): Promise<string> {
    const options = { prefer: prefer.value as Preference, steps: Number(steps.value) || undefined };
    const outcomes: Outcome[] = [];
    try {
      show(
        await inWorker(
          'compare',
          { spec, ...options, repeats: Number(repeats.value) },
          (news) => {
            if ('outcome' in news) outcomes.push(news.outcome);
            else dialog.report(news.fraction, `${news.backend}: ${news.stage}`);
          },
          stop,
        ),
      );
      return '';
    } catch (error) {
      if (!stop.aborted || dialog.signal.aborted) throw error;
    }
    const kept = await compareRecorded(await sceneOf(spec), outcomes, options);
    if (!kept) return 'Stopped before any backend was timed.';
    show(htmlReport(kept.comparison, provenance()));
    const without = kept.missing.length > 0 ? `, and leaves out ${format.list(kept.missing)}` : '';
    return `Stopped. The report has ${format.count(kept.repeats, 'timed run')} of each backend${without}.`;
  }

  const labels = Object.entries({ Prefer: prefer, Steps: steps, Repeats: repeats });
  dialog.controls.append(save, ...labels.map(([text, control]) => element('label', {}, text, control)));
  dialog.onRun(run);
}
