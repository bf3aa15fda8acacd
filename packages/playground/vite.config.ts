import { readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { defineConfig } from 'vite';

const root = import.meta.dirname;
const examples = readdirSync(root, { recursive: true, encoding: 'utf8' }).filter((path) =>
  /^examples[\\/][^\\/]+[\\/]index\.html$/.test(path),
);

export default defineConfig({
  root,
  // The engines' loaders name Node's modules, which earns each a warning that means nothing in a browser.
  logLevel: 'error',
  define: { EXAMPLES: JSON.stringify(examples.map((page) => basename(dirname(page))).sort()) },
  worker: { format: 'es' },
  build: {
    target: 'es2022',
    reportCompressedSize: false,
    rolldownOptions: { input: ['index.html', ...examples].map((page) => join(root, page)) },
  },
});
