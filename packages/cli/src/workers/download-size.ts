import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { gzipSync } from 'node:zlib';

/** The gzipped size of the files that these specifiers name, from the first home that has them all, or else null. */
export function downloadSize(specifiers: readonly string[], homes: readonly string[]): number | null {
  for (const home of homes) {
    const { resolve } = createRequire(home);
    try {
      return specifiers.reduce((total, specifier) => total + gzipSync(readFileSync(resolve(specifier))).length, 0);
    } catch {
      // The next one may have them.
    }
  }
  return null;
}
