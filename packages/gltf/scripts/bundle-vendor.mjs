// Replaces the modules of dist/vendor with bundles that need no files, no Node modules and no bundler settings.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'rolldown';

const REPLACEMENTS = {
  // The package's own entry also loads the encoder, and looks for the wasm on the disk.
  draco3dgltf: `
    import createDecoderModule from 'draco3dgltf/draco_decoder_gltf_nodejs.js';
    import wasmBinary from 'draco3dgltf/draco_decoder_gltf.wasm';
    export default { createDecoderModule: () => createDecoderModule({ wasmBinary }) };`,
  'node:fs': '',
  'node:path': '',
};

const folder = fileURLToPath(new URL('..', import.meta.url));
const mit = readFileSync(new URL('../LICENSE.md', import.meta.resolve('@gltf-transform/core')), 'utf8');
const NOTICES = {
  '@gltf-transform/core': `glTF-Transform and property-graph\n\n${mit}`,
  draco3dgltf: 'Draco, © The Draco Authors. Licensed under https://www.apache.org/licenses/LICENSE-2.0',
};

await build({
  cwd: folder,
  input: ['gltf-transform', 'draco', 'meshopt'].map((name) => `src/vendor/${name}.ts`),
  external: [/^meshoptimizer/],
  platform: 'browser',
  moduleTypes: { '.wasm': 'binary' },
  transform: { define: { __dirname: '""', __filename: '""' } },
  plugins: [{ name: 'replace', resolveId: (id) => (id in REPLACEMENTS ? id : null), load: (id) => REPLACEMENTS[id] }],
  output: {
    dir: `${folder}dist/vendor`,
    chunkFileNames: 'shared-[name].js',
    minify: true,
    postBanner: ({ moduleIds }) =>
      Object.entries(NOTICES)
        .filter(([name]) => moduleIds.some((id) => id.replaceAll('\\', '/').includes(name)))
        .map(([, notice]) => `/*! ${notice} */`)
        .join('\n'),
  },
});
