// Builds the manual, the API reference and the playground as one static site, in site/.
import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { Application, Converter, JSX } from 'typedoc';
import { entryPoints, root } from '../workspaces.mjs';
import { preparePages } from './pages.mjs';

const REFERENCE = 'API reference';

const { values } = parseArgs({ options: { serve: { type: 'boolean' } } });
const out = join(root, 'site');
const scratch = mkdtempSync(join(tmpdir(), 'anyphys-site-'));
process.on('exit', () => rmSync(scratch, { recursive: true }));
const { readme, pages } = preparePages(scratch);
const asGlob = (path) => path.replaceAll('\\', '/');

const app = await Application.bootstrapWithPlugins({
  name: 'anyphys',
  entryPoints: entryPoints.map(({ declarations }) => asGlob(declarations)),
  tsconfig: join(root, 'scripts/declarations.tsconfig.json'),
  readme,
  projectDocuments: pages.map(({ path }) => asGlob(path)),
  groupOrder: [...new Set(pages.map(({ group }) => group)), REFERENCE, '*'],
  sortEntryPoints: false,
  navigation: { includeGroups: true, includeFolders: false },
  headings: { readme: false, document: false },
  searchInDocuments: true,
  searchGroupBoosts: Object.fromEntries(pages.map(({ group }) => [group, 4])),
  customCss: join(root, 'scripts/site/style.css'),
  disableSources: true,
  excludePrivate: true,
  excludeExternals: true,
  hideGenerator: true,
  includeHierarchySummary: false,
  // The reports in api/ list these types.
  validation: { notExported: false },
  logLevel: 'Warn',
});

// A module would be named after its file, such as core/dist.
app.converter.on(Converter.EVENT_RESOLVE_BEGIN, ({ project }) => {
  for (const module of project.children) module.name = `@anyphys/${module.name.replace('/dist', '')}`;
});
app.renderer.hooks.on('sidebar.begin', (context) =>
  JSX.createElement('a', { class: 'playground', href: context.relativeURL('playground/') }, 'Open the playground'),
);

const project = await app.convert();
if (!project) process.exit(1);
project.groups.find(({ title }) => title === 'Modules').title = REFERENCE;
const places = pages.map(({ title }) => title);
for (const { children } of project.groups) children.sort((a, b) => places.indexOf(a.name) - places.indexOf(b.name));
app.validate(project);
await app.generateDocs(project, out);
if (app.logger.hasErrors() || app.logger.hasWarnings()) process.exit(1);

cpSync(join(root, 'packages/playground/dist'), join(out, 'playground'), { recursive: true });
writeFileSync(join(out, 'playground/launch.json'), JSON.stringify({ listening: false, manual: '../' }));

if (values.serve) {
  const { preview } = await import('vite');
  const server = await preview({
    root,
    configFile: false,
    appType: 'mpa',
    build: { outDir: out },
    preview: { host: '127.0.0.1' },
  });
  console.log(`The site is at ${server.resolvedUrls.local[0]}`);
} else console.log(`The site is ${join(out, 'index.html')}. Its playground needs a server: add --serve.`);
