import { messageOf } from '../errors.js';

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

/** The path of a file in a package, given the caller's `import.meta.url`. Undefined outside Node. */
export function nodeResolve(specifier: string, from: string): string | undefined {
  type Loader = { createRequire(from: string): { resolve(specifier: string): string } };
  return nodeModule<Loader>('node:module')?.createRequire(from).resolve(specifier);
}

/** A failure names the location, since a server often answers a wrong one with its home page. */
export async function compileWasm(source: WasmSource): Promise<WebAssembly.Module> {
  if (source instanceof WebAssembly.Module) return source;
  if (typeof source !== 'string' && !(source instanceof URL)) return WebAssembly.compile(source as BufferSource);
  const location = String(source);
  try {
    return await compileFrom(location);
  } catch (cause) {
    throw new Error(`no WebAssembly could be read from ${location.slice(0, 200)} (${messageOf(cause)})`, { cause });
  }
}

async function compileFrom(location: string): Promise<WebAssembly.Module> {
  const files = nodeModule<{ readFileSync(path: string | URL): BufferSource }>('node:fs');
  if (files && !/^(https?|data|blob):/i.test(location)) {
    return WebAssembly.compile(files.readFileSync(/^file:/i.test(location) ? new URL(location) : location));
  }
  const response = await fetch(location);
  if (!response.ok) throw new Error(`status ${response.status}`);
  return response.headers.get('content-type') === 'application/wasm'
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}

export function supportsSimd(): boolean {
  // A module whose only content is the type of a function that returns a v128.
  return WebAssembly.validate(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123));
}
