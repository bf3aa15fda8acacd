// Turns the doc comments into the pages of reference/, with a module for each entry point.
import { join } from 'node:path';
import { Application, Converter } from 'typedoc';
import { entryPoints, root } from './workspaces.mjs';

const app = await Application.bootstrapWithPlugins({
  name: 'anyphys',
  entryPoints: entryPoints.map(({ declarations }) => declarations.replaceAll('\\', '/')),
  tsconfig: join(root, 'scripts/declarations.tsconfig.json'),
  readme: 'none',
  disableSources: true,
  excludePrivate: true,
  // The reports in api/ list these types.
  validation: { notExported: false },
  logLevel: 'Warn',
});

// A module would be named after its file, such as core/dist.
app.converter.on(Converter.EVENT_RESOLVE_BEGIN, ({ project }) => {
  for (const module of project.children) module.name = `@anyphys/${module.name.replace('/dist', '')}`;
});

const project = await app.convert();
if (!project) process.exit(1);
await app.generateDocs(project, join(root, 'reference'));
console.log(`The reference is ${join(root, 'reference', 'index.html')}`);
