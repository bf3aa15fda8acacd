const METHODS = ['log', 'info', 'warn', 'error'] as const;

/** Takes what would be printed, until `stop`. */
export function watchConsole(): { lines: string[]; stop(): void } {
  const lines: string[] = [];
  const originals = METHODS.map((method) => console[method]);
  for (const method of METHODS) console[method] = (...parts: unknown[]) => lines.push(parts.join(' '));
  return {
    lines,
    stop() {
      for (const [index, method] of METHODS.entries()) console[method] = originals[index];
    },
  };
}
