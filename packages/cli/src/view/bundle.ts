import { realpathSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { stripVTControlCharacters } from 'node:util';
import type { Plugin, RollupError } from 'rolldown';

const CORE = /^(?:@anyphys\/core|anyphys(?:\/core)?)(?:\/(driver|math))?$/;
const SHARED = '\0shared:';

/**
 * Makes the module use the page's copy of the core, which the page puts in a global. An import map would not reach the
 * worker that runs a comparison.
 */
const sharedCore: Plugin = {
  name: 'shared-core',
  async resolveId(specifier, importer) {
    const core = CORE.exec(specifier);
    if (core) return `${SHARED}${core[1] ?? 'core'}`;
    if (!/^@?anyphys\//.test(specifier)) return null;
    return (await this.resolve(specifier, importer)) ?? this.resolve(specifier, fileURLToPath(import.meta.url));
  },
  load: (id) => (id.startsWith(SHARED) ? `module.exports = globalThis.anyphysSdk.${id.slice(SHARED.length)};` : null),
};

/** A scene module and all that it imports, as one module for the browser. So no folder of the user's is served. */
export async function bundleScene(path: string): Promise<string> {
  const { build } = await import('rolldown');
  const missing: string[] = [];
  const { output } = await build({
    input: realpathSync(path),
    platform: 'browser',
    plugins: [sharedCore],
    write: false,
    output: { format: 'esm', codeSplitting: false },
    onLog: (_, { code, exporter }) => {
      if (code === 'UNRESOLVED_IMPORT' && exporter) missing.push(exporter);
    },
  }).catch((error) => {
    throw new Error(describe(error.errors?.[0] ?? error), { cause: error });
  });
  const [{ code, exports, imports }] = output;
  // What is only imported dynamically may never be needed, as when a module asks first whether it is in Node.
  const needed = missing.find((specifier) => imports.includes(specifier));
  if (needed) {
    throw new Error(
      `it imports ${needed}, which ${isBuiltin(needed) ? 'a browser does not have' : 'is not installed'}`,
    );
  }
  if (!exports.includes('setup') && !exports.includes('default')) {
    throw new Error('a scene module must export a function setup(scene)');
  }
  return code;
}

/** The first line of the bundler's message, and the place. */
function describe({ message, loc, id = loc?.file }: RollupError): string {
  const [headline] = stripVTControlCharacters(message).split('\n');
  const place = id && loc ? ` (${relative('.', id)}:${loc.line})` : '';
  return headline.replace(/^\[\w+\] (Error: )?/, '') + place;
}
