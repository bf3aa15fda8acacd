import { printAside, printable } from './print.js';

type Show = (fraction: number, label: string) => void;

const BAR_WIDTH = 24;
/** A log gets its first line after this many seconds, and then one in each interval. */
const FIRST_LINE = 2;
const INTERVAL = 5;

/** Runs `task` with its progress on stderr: a bar that is gone afterwards on a terminal, and plain lines in a log. */
export function withProgress<T>(task: (show: Show) => Promise<T>): Promise<T> {
  return process.stderr.isTTY && process.env.TERM !== 'dumb' ? withBar(task) : withLines(task);
}

async function withBar<T>(task: (show: Show) => Promise<T>): Promise<T> {
  const { stderr } = process;
  const draw = (line: string): unknown => stderr.write(`\r${line.slice(0, (stderr.columns || 80) - 1)}\x1b[K`);
  try {
    return await task((fraction, label) => {
      const bar = '█'.repeat(Math.round(fraction * BAR_WIDTH)).padEnd(BAR_WIDTH, '░');
      draw(`${bar} ${percent(fraction)}  ${printable(label)}`);
    });
  } finally {
    draw('');
  }
}

async function withLines<T>(task: (show: Show) => Promise<T>): Promise<T> {
  let line = `[${percent(0)}] starting`;
  let timer = setTimeout(function log() {
    printAside(line);
    timer = setTimeout(log, 1000 * INTERVAL);
  }, 1000 * FIRST_LINE);
  try {
    return await task((fraction, label) => {
      line = `[${percent(fraction)}] ${label}`;
    });
  } finally {
    clearTimeout(timer);
  }
}

function percent(fraction: number): string {
  return `${String(Math.round(100 * fraction)).padStart(3)}%`;
}
