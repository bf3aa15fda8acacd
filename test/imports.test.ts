import { readdirSync, readFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import { describe, expect, it } from 'vitest';

const root = fileURLToPath(new URL('..', import.meta.url));
const read = (...path) => readFileSync(join(root, ...path), 'utf8');

/** The first column of a table in the architecture page, from the top down. */
function rowsUnder(heading) {
  const section = read('docs/architecture.md')
    .split('## ')
    .find((text) => text.startsWith(heading));
  return [...section.matchAll(/^\| (`.*?) *\|/gm)].map(([, names]) => names.replaceAll('`', '').split(', '));
}
const rows = rowsUnder('Packages');
const rowOf = (name) => rows.findIndex((row) => row.includes(name));
const adapters = rows.find((row) => row.includes('jolt'));

function sourcesOf(name) {
  const folder = join('packages', name, 'src');
  const files = readdirSync(join(root, folder), { recursive: true }).filter((file) => file.endsWith('.ts'));
  return files.map((file) => ({ path: join(folder, file), text: read(folder, file) }));
}

/** For each source file of a package, the files that it imports, if only for their types. */
function importGraph(name) {
  const importsOf = ({ path, text }) =>
    ts
      .preProcessFile(text)
      .importedFiles.filter(({ fileName }) => fileName.startsWith('.'))
      .map(({ fileName }) => join(path, '..', fileName).replace(/\.js$/, '.ts'));
  return new Map(sourcesOf(name).map((source) => [source.path, importsOf(source)]));
}

function circlesIn(graph) {
  const circles = [];
  const done = new Set();
  const visit = (file, trail) => {
    if (trail.includes(file)) return circles.push([...trail.slice(trail.indexOf(file)), file].join(' > '));
    if (done.has(file)) return;
    for (const next of graph.get(file) ?? []) visit(next, [...trail, file]);
    done.add(file);
  };
  for (const file of graph.keys()) visit(file, []);
  return circles;
}

function problemWith(name, path, specifier) {
  if (specifier.startsWith('.')) {
    return relative(join('packages', name), join(path, '..', specifier)).startsWith('..') && 'leaves its package';
  }
  if (specifier.startsWith('node:')) return rowOf(name) > 0 && 'would not run in a browser';
  const [imported] = /^(@[^/]+\/)?[^/]+/.exec(specifier);
  const manifest = JSON.parse(read('packages', name, 'package.json'));
  if (specifier in (manifest.imports ?? {})) return false;
  // The playground and vendor folders are bundled, so they need their imports only to build.
  const bundled = name === 'playground' || /\bvendor\b/.test(path) ? manifest.devDependencies : {};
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

  it('has no import circle', () => {
    expect(circlesIn(importGraph(name))).toEqual([]);
  });

  it("never tests another backend's name", () => {
    const names = `['"](${adapters.filter((adapter) => adapter !== name).join('|')})['"]`;
    const comparison = new RegExp(`([=!]==? *|case )${names}|${names} *[=!]=`);
    expect(sourcesOf(name).flatMap(({ path, text }) => (comparison.test(text) ? [path] : []))).toEqual([]);
  });
});

it('finds a circle that closes through several files', () => {
  const graph = new Map(Object.entries({ a: ['b', 'd'], b: ['c'], c: ['d', 'b'], d: [] }));
  expect(circlesIn(graph)).toEqual(['b > c > b']);
});

describe('the layers of the core', () => {
  const layers = rowsUnder('Layers of the core');
  const source = join('packages', 'core', 'src');
  const folderOf = (file) => relative(source, file).split(sep)[0];
  const depthOf = (file) => layers.findIndex((row) => row.includes(folderOf(file)));

  it('are its folders', () => {
    expect(readdirSync(join(root, source)).sort()).toEqual([...layers.flat(), 'index.ts'].sort());
  });

  it('import only downwards', () => {
    const upwards = [...importGraph('core')].flatMap(([file, imports]) =>
      imports
        .filter((other) => folderOf(other) !== folderOf(file) && depthOf(other) <= depthOf(file))
        .map((other) => `${file}: ${other}`),
    );
    expect(upwards).toEqual([]);
  });
});
