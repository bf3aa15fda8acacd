import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { gzipSync } from 'node:zlib';

/** The gzipped size of the files that these specifiers name, from the first base URL that resolves them all, or else null. */
export function downloadSize(specifiers: readonly string[], bases: readonly string[]): number | null {
  for (const base of bases) {
    const { resolve } = createRequire(base);
    try {
      return specifiers.reduce((total, specifier) => total + gzipSync(readFileSync(resolve(specifier))).length, 0);
    } catch {
      // The next one may have them.
    }
  }
  return null;
}
