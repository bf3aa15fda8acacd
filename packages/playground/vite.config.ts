import { readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { defineConfig, type Plugin } from 'vite';

const root = import.meta.dirname;
const examples = readdirSync(root, { recursive: true, encoding: 'utf8' }).filter((path) =>
  /^examples[\\/][^\\/]+[\\/]index\.html$/.test(path),
);

/** Vite would build each worker apart, with its own 16 MB of engines. As one more entry, it shares the pages'. */
const sharedWorkers: Plugin = {
  name: 'shared-workers',
  enforce: 'pre',
  transform(code, id) {
    const [call, path] = /new Worker\(new URL\('(.+?)', import\.meta\.url\)/.exec(code) ?? [];
    if (!call || !/\.ts$/.test(id)) return null;
    const name = `${basename(dirname(id))}-worker.js`;
    this.emitFile({ type: 'chunk', id: join(dirname(id), path), fileName: `assets/${name}` });
    return code.replace(call, `new Worker(import.meta.resolve('./${name}')`);
  },
  // Vite reports a failed import through `window`, which a worker lacks.
  renderChunk: (code) =>
    code.includes('vite:preloadError') ? code.replaceAll('window.dispatchEvent(', 'self.dispatchEvent(') : null,
};

export default defineConfig({
  root,
  // The manual's site serves these pages from a folder.
  base: './',
  plugins: [sharedWorkers],
  // The engines' loaders name Node's modules, which earns each a warning that means nothing in a browser.
  logLevel: 'error',
  define: { EXAMPLES: JSON.stringify(examples.map((page) => basename(dirname(page))).sort()) },
  build: {
    target: 'es2022',
    // Preloading needs a document.
    modulePreload: false,
    reportCompressedSize: false,
    rolldownOptions: { input: ['index.html', ...examples].map((page) => join(root, page)) },
  },
});
