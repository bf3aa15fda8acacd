import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, afterEach, beforeAll, describe, expect, it, vi } from 'vitest';
import { compileWasm, nodeModule, nodeResolve, supportsSimd } from '../src/driver/wasm.js';

/** A module that exports one empty memory, named "m". */
const bytes = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0, 5, 3, 1, 0, 0, 7, 5, 1, 1, 109, 2, 0);
const folder = mkdtempSync(join(tmpdir(), 'anyphys é '));
const file = join(folder, 'engine.wasm');
const server = createServer(({ url }, response) => {
  if (url === '/typed') response.setHeader('content-type', 'application/wasm');
  if (url === '/missing') response.statusCode = 404;
  response.end(url === '/home' ? '<!doctype html>' : bytes);
});
const served = (path) => `http://127.0.0.1:${server.address().port}${path}`;

beforeAll(async () => {
  writeFileSync(file, bytes);
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
});
afterEach(() => vi.unstubAllGlobals());
afterAll(() => {
  server.close();
  rmSync(folder, { recursive: true });
});

describe('compileWasm', () => {
  it.each([
    ['bytes', () => bytes],
    ['a buffer', () => bytes.buffer],
    ['a module', () => new WebAssembly.Module(bytes)],
    ['a path', () => file],
    ['a file URL', () => pathToFileURL(file)],
    ['a file URL as text', () => pathToFileURL(file).href],
    ['a data URL', () => `data:application/wasm;base64,${Buffer.from(bytes).toString('base64')}`],
    ['a server that names the type', () => served('/typed')],
    ['a server that does not', () => new URL(served('/untyped'))],
  ])('compiles from %s', async (_, source) => {
    expect(WebAssembly.Module.exports(await compileWasm(source()))).toMatchObject([{ name: 'm' }]);
  });

  it.each([
    ['bytes', () => bytes],
    ['a buffer', () => bytes.buffer],
    ['a path', () => file],
    ['a server', () => served('/typed')],
  ])('edits a copy of what it gets from %s', async (_, source) => {
    const nameAt = bytes.length - 3;
    const edited = await compileWasm(source(), (copy) => copy[nameAt]++);
    expect(WebAssembly.Module.exports(edited)).toMatchObject([{ name: 'n' }]);
    expect(String.fromCharCode(bytes[nameAt])).toBe('m');
  });

  it.each([
    ['a missing file', () => join(folder, 'other.wasm'), 'ENOENT'],
    ['a missing page', () => served('/missing'), 'status 404'],
    ['a page of HTML', () => served('/home'), 'magic'],
  ])('names the location and the cause for %s', async (_, source, cause) => {
    const { message } = await compileWasm(source()).catch((error) => error);
    expect(message).toContain(source());
    expect(message).toContain(cause);
  });
});

describe('the platform', () => {
  it('resolves files of packages in Node', () => {
    expect(nodeResolve('vitest/package.json', import.meta.url)).toMatch(/vitest.package\.json$/);
  });

  it('is not taken for Node because a bundler defined `process`', () => {
    vi.stubGlobal('process', { env: {}, versions: {} });
    const found = [nodeModule('node:fs'), nodeResolve('vitest', import.meta.url)];
    vi.unstubAllGlobals();
    expect(found).toEqual([undefined, undefined]);
  });

  it('has SIMD in Node', () => {
    expect(supportsSimd()).toBe(true);
  });
});
