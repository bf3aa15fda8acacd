import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import { describe, expect, it } from 'vitest';

const root = fileURLToPath(new URL('..', import.meta.url));
const read = (...path) => readFileSync(join(root, ...path), 'utf8');

/** The rows of the table in the architecture page, from the top down. */
const rows = [
  ...read('docs/architecture.md')
    .split('## ')
    .find((section) => section.startsWith('Packages'))
    .matchAll(/^\| (`.*?) *\|/gm),
].map(([, names]) => names.replaceAll('`', '').split(', '));
const rowOf = (name) => rows.findIndex((row) => row.includes(name));
const adapters = rows.find((row) => row.includes('jolt'));

function sourcesOf(name) {
  const folder = join('packages', name, 'src');
  const files = readdirSync(join(root, folder), { recursive: true }).filter((file) => file.endsWith('.ts'));
  return files.map((file) => ({ path: join(folder, file), text: read(folder, file) }));
}

function problemWith(name, path, specifier) {
  if (specifier.startsWith('.')) {
    return relative(join('packages', name), join(path, '..', specifier)).startsWith('..') && 'leaves its package';
  }
  if (specifier.startsWith('node:')) return rowOf(name) > 0 && 'would not run in a browser';
  const [imported] = /^(@[^/]+\/)?[^/]+/.exec(specifier);
  const manifest = JSON.parse(read('packages', name, 'package.json'));
  // The playground is bundled, so it needs its imports only to build.
  const bundled = name === 'playground' ? manifest.devDependencies : {};
  if (!(imported in { ...manifest.dependencies, ...manifest.peerDependencies, ...bundled }))
    return 'is not a dependency';
  if (!imported.startsWith('@anyphys/')) return false;
  const target = imported.replace('@anyphys/', '');
  if (adapters.includes(target) && rowOf(name) > 1) return 'is an adapter';
  return rowOf(target) <= rowOf(name) && 'is not in a lower row';
}

describe.each(readdirSync(join(root, 'packages')))('%s', (name) => {
  it('imports only what the architecture allows', () => {
    expect(rowOf(name)).not.toBe(-1);
    const problems = sourcesOf(name).flatMap(({ path, text }) =>
      ts.preProcessFile(text).importedFiles.flatMap(({ fileName }) => {
        const problem = problemWith(name, path, fileName);
        return problem ? [`${path}: ${fileName} ${problem}`] : [];
      }),
    );
    expect(problems).toEqual([]);
  });

  it("never tests another backend's name", () => {
    const names = `['"](${adapters.filter((adapter) => adapter !== name).join('|')})['"]`;
    const comparison = new RegExp(`([=!]==? *|case )${names}|${names} *[=!]=`);
    expect(sourcesOf(name).flatMap(({ path, text }) => (comparison.test(text) ? [path] : []))).toEqual([]);
  });
});
