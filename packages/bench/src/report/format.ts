// Figures and lists as people read them. The terminal and the page both use these.
import type { Quality } from '../quality/types.js';
import type { SolverSettings, Tuning } from '../tuning/types.js';

export function count(value: number, one?: string, many = `${one}s`): string {
  const digits = value.toLocaleString('en-US');
  return one ? `${digits} ${value === 1 ? one : many}` : digits;
}

export function list(items: readonly string[]): string {
  return items.length > 1 ? `${items.slice(0, -1).join(', ')} and ${items.at(-1)}` : items.join('');
}

export function milliseconds(ms: number): string {
  return `${ms.toFixed(ms >= 100 ? 0 : ms >= 10 ? 1 : ms >= 0.1 ? 2 : 3)} ms`;
}

export function bytes(size: number | null): string {
  if (size === null) return 'unknown';
  return size < 999_500 ? `${Math.round(size / 1e3)} kB` : `${(size / 1e6).toFixed(1)} MB`;
}

export function length(meters: number): string {
  if (meters >= 1) return `${meters.toFixed(1)} m`;
  return meters >= 0.01 ? `${(meters * 100).toFixed(1)} cm` : `${(meters * 1000).toFixed(1)} mm`;
}

export function quality({ stack, jointStretch, lost, checks }: Quality): string {
  const parts: string[] = [];
  if (stack?.fallen) parts.push(`${count(stack.fallen)} of ${count(stack.bodies)} fell`);
  if (stack && stack.fallen < stack.bodies) {
    parts.push(
      `${stack.sank < 0 ? 'rose' : 'sank'} ${length(Math.abs(stack.sank))}`,
      `drifted ${length(stack.drifted)}`,
    );
  }
  if (jointStretch !== null) parts.push(`joints stretched ${length(jointStretch)}`);
  if (lost > 0 || parts.length === 0) parts.push(`${lost > 0 ? count(lost) : 'none'} lost`);
  const names = Object.keys(checks);
  const failed = names.filter((name) => !checks[name]).map((name) => `"${name}"`);
  if (failed.length > 0) parts.unshift(`failed ${list(failed)}`);
  else if (names.length > 0) parts.unshift(`passed ${count(names.length, 'check')}`);
  return parts.join(', ');
}

/** As source code, to paste among a scene's settings. */
export function settings(value: SolverSettings): string {
  return JSON.stringify(value)
    .replaceAll('"', '')
    .replace(/[:,]|\{(?!\})/g, '$& ')
    .replace(/(?<!\{)\}/g, ' }');
}

export function search({ outcome, tried, finished }: Tuning): string {
  const found = {
    kept: "the scene's own; nothing cheaper was sound",
    cheaper: "cheaper than the scene's own",
    mended: "the scene's own have a flaw",
    flawed: "the scene's own; nothing was sound",
  }[outcome];
  return `${found} (${count(tried)} tried${finished ? '' : ' before time ran out'})`;
}
