import { messageOf } from '../base/errors.js';

/** A URL, a file path in Node, the file's bytes, or the compiled module. */
export type WasmSource = string | URL | ArrayBuffer | Uint8Array | WebAssembly.Module;

interface NodeProcess {
  versions?: { node?: string };
  getBuiltinModule<T>(name: string): T;
}

/** One of Node's modules, fetched in a way that bundlers do not follow. Undefined outside Node. */
export function nodeModule<T>(name: string): T | undefined {
  const { process } = globalThis as { process?: NodeProcess };
  return process?.versions?.node ? process.getBuiltinModule<T>(name) : undefined;
}

/** The path of a file in a package, given the caller's `import.meta.url`. Undefined outside Node, or in a bundle that was deployed without it. */
export function nodeResolve(specifier: string, from: string): string | undefined {
  type Loader = { createRequire(from: string): { resolve(specifier: string): string } };
  try {
    return nodeModule<Loader>('node:module')?.createRequire(from).resolve(specifier);
  } catch {
    return undefined;
  }
}

/**
 * `edit` may change the bytes in place before they are compiled; a module that is compiled already goes without it.
 * A failure names the location, since a server often answers a wrong one with its home page.
 */
export async function compileWasm(source: WasmSource, edit?: (bytes: Uint8Array) => void): Promise<WebAssembly.Module> {
  if (source instanceof WebAssembly.Module) return source;
  const compile = (data: ArrayBuffer | Uint8Array): Promise<WebAssembly.Module> => {
    // A copy, so that the caller's bytes stay as they were.
    const bytes = new Uint8Array(ArrayBuffer.isView(data) ? data : data.slice(0));
    edit?.(bytes);
    return WebAssembly.compile(bytes);
  };
  if (typeof source !== 'string' && !(source instanceof URL)) return compile(source);
  const location = String(source);
  try {
    const files = nodeModule<{ readFileSync(path: string | URL): Uint8Array }>('node:fs');
    if (files && !/^(https?|data|blob):/i.test(location)) {
      return await compile(files.readFileSync(/^file:/i.test(location) ? new URL(location) : location));
    }
    const response = await fetch(location);
    if (!response.ok) throw new Error(`status ${response.status}`);
    const streams = !edit && response.headers.get('content-type') === 'application/wasm';
    return await (streams ? WebAssembly.compileStreaming(response) : compile(await response.arrayBuffer()));
  } catch (cause) {
    throw new Error(`no WebAssembly could be read from ${location.slice(0, 200)} (${messageOf(cause)})`, { cause });
  }
}

/**
 * An `edit` that has a growable memory start with `pages` of 64 kB rather than `builtPages`. Both are below 16,384.
 * V8 collects all garbage for each 64 MB of new memory, used or not, so a small start keeps a server's rooms cheap.
 * It is undefined outside Node, where an edit would stop the file compiling as it downloads.
 */
export function setInitialMemory(builtPages: number, pages: number): ((bytes: Uint8Array) => void) | undefined {
  if (!nodeModule('node:fs')) return undefined;
  const encode = (count: number): number[] => [128 | (count & 127), count >> 7];
  // A memory section of seven bytes, with one memory that has a maximum.
  const section = [5, 7, 1, 1, ...encode(builtPages)];
  return (bytes) => {
    const at = bytes.subarray(0, 32768).findIndex((_, start) => section.every((byte, i) => bytes[start + i] === byte));
    if (at >= 0) bytes.set(encode(pages), at + 4);
  };
}

/** Whether this runtime can compile WebAssembly that uses SIMD. */
export function supportsSimd(): boolean {
  // A module whose only content is the type of a function that returns a v128.
  return WebAssembly.validate(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123));
}

/**
 * Throws unless a module has this many exports. A binding exports each of its methods, so another version of it, whose
 * memory may be laid out differently, has another count.
 */
export function checkExportCount(module: WebAssembly.Module, count: number, name: string): void {
  if (WebAssembly.Module.exports(module).length !== count) throw new Error(`the wasm is not that of ${name}`);
}

/** Lets a function of `count` 32-bit integers go in an engine's table, which holds only functions of WebAssembly. */
export function toWasmFunction(
  call: (...values: number[]) => unknown,
  count: number,
  returns: boolean,
): CallableFunction {
  const integers = (length: number): number[] => [length, ...Array<number>(length).fill(127)];
  const type = [1, 96, ...integers(count), ...integers(Number(returns))];
  // A module that exports the one function that it imports.
  const bytes = [0, 97, 115, 109, 1, 0, 0, 0, 1, type.length, ...type, 2, 5, 1, 0, 0, 0, 0, 7, 4, 1, 0, 0, 0];
  const module = new WebAssembly.Module(Uint8Array.from(bytes));
  return new WebAssembly.Instance(module, { '': { '': call } }).exports[''] as CallableFunction;
}
