import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { gzipSync } from 'node:zlib';

/** The gzipped size of the files that these specifiers name. Null if one of them cannot be read from here. */
export function downloadSize(specifiers: readonly string[], from: string): number | null {
  const { resolve } = createRequire(from);
  try {
    return specifiers.reduce((total, specifier) => total + gzipSync(readFileSync(resolve(specifier))).length, 0);
  } catch {
    return null;
  }
}
