// Writes the Node side of `#jolt-loaders`. Each loader is held as text, since its top-level await and its workers would
// stop most bundlers.
import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';

const { resolve } = createRequire(import.meta.url);

const write = (name, text) => writeFileSync(new URL(`../dist/${name}`, import.meta.url), text);

function embed(name, specifier) {
  // A data URL cannot be the base of another. The loader reads nothing from this one, which is valid on Windows too.
  const source = readFileSync(resolve(specifier), 'utf8').replaceAll('import.meta.url', '"file:///C:/"');
  return `export const ${name} = ${JSON.stringify(`${source}\n//# sourceURL=${specifier}`)};\n`;
}

write('loaders.node.js', embed('simd', 'jolt-physics/wasm-multithread') + embed('plain', 'jolt-physics/wasm'));
write(
  'embedded.node.js',
  `export const embeddedLoader = async (build) =>
  'data:text/javascript,' + encodeURIComponent((await import('./loaders.node.js'))[build]);\n`,
);
