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
  const exported = await import(`${pathToFileURL(file)}?copy=${++copies}`).catch(explainFormat);
  return { ...exported.default, ...exported };
}

/** Node's own words for these two do not say what to do. */
function explainFormat(cause: unknown): never {
  const { code, message } = Object(cause);
  if (code === 'ERR_UNKNOWN_FILE_EXTENSION' && /"\.[cm]?ts"/.test(message)) {
    throw new Error('this version of Node cannot run TypeScript: use 22.18 or later, or compile it first', { cause });
  }
  if (cause instanceof SyntaxError && /import statement outside a module|Unexpected token 'export'/.test(message)) {
    const fix = 'give it the extension .mjs, or set "type": "module" in its package.json';
    throw new Error(`Node takes it, or a file that it imports, for CommonJS: ${fix}`, { cause });
  }
  throw cause;
}
