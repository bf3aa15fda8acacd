// Writes the Node side of `#jolt-loaders`. Each loader is held as text, since its top-level await and its workers would
// stop most bundlers.
import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';

const { resolve } = createRequire(import.meta.url);

function embed(name, specifier) {
  // A data URL cannot be the base of another. The loader reads nothing from this one, which is valid on Windows too.
  const source = readFileSync(resolve(specifier), 'utf8').replaceAll('import.meta.url', '"file:///C:/"');
  const text = JSON.stringify(`${source}\n//# sourceURL=${specifier}`);
  return `  get ${name}() { return 'data:text/javascript,' + encodeURIComponent(${text}); },\n`;
}

const entries = embed('simd', 'jolt-physics/wasm-multithread') + embed('plain', 'jolt-physics/wasm');
writeFileSync(new URL('../dist/embedded.node.js', import.meta.url), `export const loaders = {\n${entries}};\n`);
