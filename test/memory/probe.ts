import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { BACKEND_NAMES } from '../backends.js';

export const BACKENDS = BACKEND_NAMES;

/** Runs a script of this folder in a process of its own, where memory is its alone, and returns the JSON it prints. */
export async function probe(script, args, flags = [], settings = {}) {
  const env = { ...process.env, ...settings };
  const path = fileURLToPath(new URL(script, import.meta.url));
  const { stdout } = await promisify(execFile)(process.execPath, ['--expose-gc', ...flags, path, ...args], { env });
  return JSON.parse(stdout);
}
