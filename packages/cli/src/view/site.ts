import { existsSync, readdirSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { extname, join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';

export interface Resource {
  readonly type: string;
  read(): Promise<Uint8Array | string>;
}

/** Everything that is served, by path. A request only ever picks from this list: it never names a file. */
export type Site = Map<string, Resource>;

const MEDIA_TYPES: Record<string, string> = {
  '.css': 'text/css; charset=utf-8',
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.json': 'application/json',
  '.mjs': 'text/javascript; charset=utf-8',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

export function mediaType(name: string): string {
  return MEDIA_TYPES[extname(name)] ?? 'application/octet-stream';
}

export function playgroundSite(folder = playgroundFolder()): Site {
  if (!existsSync(join(folder, 'index.html'))) throw new Error('the playground is not built: run npm run build');
  const site: Site = new Map();
  for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' })) {
    const file = join(folder, name);
    if (!statSync(file).isFile()) continue;
    const path = `/${name.split(sep).map(encodeURIComponent).join('/')}`;
    const resource = { type: mediaType(name), read: () => readFile(file) };
    site.set(path, resource).set(path.replace(/\/index\.html$/, '/'), resource);
  }
  return site;
}

function playgroundFolder(): string {
  return fileURLToPath(new URL('.', import.meta.resolve('@anyphys/playground/index.html')));
}
