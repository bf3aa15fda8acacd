import { checkChoice, checkKeys } from '../base/checks/names.js';
import { checkInteger, expected } from '../base/checks/values.js';

/** The names allowed, a `WasmSource`, or a whole number from 0 to 64. */
export type OptionRule = readonly string[] | 'wasm' | 'count';

/** Throws `invalid-argument` for a factory option that is unknown or breaks its rule. Any may be left out. */
export function checkOptions<T extends object>(options: T, rules: Readonly<Record<string, OptionRule>>): T {
  for (const [key, value] of Object.entries(checkKeys(options, 'options', new Set(Object.keys(rules))))) {
    const rule = rules[key];
    if (value === undefined) continue;
    if (rule === 'count') checkInteger(value, key, 0, 64);
    else if (rule !== 'wasm') checkChoice(value, key, rule);
    else if (!isWasmSource(value)) expected(key, "a URL, a path, the file's bytes or a WebAssembly.Module", value);
  }
  return options;
}

function isWasmSource(value: unknown): boolean {
  const isObject = [URL, ArrayBuffer, WebAssembly.Module].some((type) => value instanceof type);
  return isObject || ArrayBuffer.isView(value) || (typeof value === 'string' && value !== '');
}
