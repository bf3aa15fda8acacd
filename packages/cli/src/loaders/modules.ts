import { realpathSync } from 'node:fs';
import { createRequire, register } from 'node:module';
import { pathToFileURL } from 'node:url';

const require = createRequire(import.meta.url);
let copies = 0;

export function isModulePath(path: string): boolean {
  return /\.[cm]?[jt]s$/i.test(path);
}

/** Runs a user's module afresh and returns its exports, with those of a default export among them. For workers only. */
export async function importFresh(path: string): Promise<Record<string, unknown>> {
  if (copies === 0) register('./resolve-hook.js', import.meta.url);
  const file = realpathSync(path);
  delete require.cache[file];
  const exported = await import(`${pathToFileURL(file)}?copy=${++copies}`);
  return { ...exported.default, ...exported };
}
