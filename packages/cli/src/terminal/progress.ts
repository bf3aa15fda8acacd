import { printable } from './print.js';

const BAR_WIDTH = 24;

/** Runs `task` under a progress bar, which shows only on a terminal and is gone afterwards. */
export async function withProgress<T>(
  task: (show: (fraction: number, label: string) => void) => Promise<T>,
): Promise<T> {
  const { stderr } = process;
  if (!stderr.isTTY || process.env.TERM === 'dumb') return task(() => {});
  const draw = (line: string): unknown => stderr.write(`\r${line.slice(0, (stderr.columns || 80) - 1)}\x1b[K`);
  try {
    return await task((fraction, label) => {
      const bar = '█'.repeat(Math.round(fraction * BAR_WIDTH)).padEnd(BAR_WIDTH, '░');
      draw(`${bar} ${String(Math.round(100 * fraction)).padStart(3)}%  ${printable(label)}`);
    });
  } finally {
    draw('');
  }
}
