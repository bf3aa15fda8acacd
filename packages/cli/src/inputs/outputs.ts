import { accessSync, constants, existsSync, mkdirSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { InvalidArgumentError } from 'commander';

/** Insisting on the extension keeps `--html level.json` from overwriting the level. */
export function fileNamed(pattern: RegExp, extension: string): (path: string) => string {
  return (path) => {
    if (pattern.test(path)) return path;
    throw new InvalidArgumentError(`Give a file name that ends in ${extension}, and put scenes before this option.`);
  };
}

/** Better to learn this now than after minutes of measuring. */
export function checkWritable(path: string): void {
  if (!existsSync(dirname(path))) mkdirSync(dirname(path), { recursive: true });
  const existing = statSync(path, { throwIfNoEntry: false });
  if (existing?.isDirectory()) throw new Error('it is a folder, not a file');
  accessSync(existing ? path : dirname(path), constants.W_OK);
}
