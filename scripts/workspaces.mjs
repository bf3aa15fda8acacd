// The packages that users install, as the root's `workspaces` lists them.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = resolve(fileURLToPath(new URL('..', import.meta.url)));

export function readManifest(folder) {
  return JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
}

/** Each has the `name` of its folder, such as 'core', the `folder` itself and its `manifest`. */
export const packages = readManifest(root)
  .workspaces.flatMap(foldersOf)
  .filter((folder) => existsSync(join(folder, 'package.json')))
  .map((folder) => ({ name: basename(folder), folder, manifest: readManifest(folder) }))
  .filter(({ manifest }) => !manifest.private);

/** All that can be imported, manifests aside. Each has a `path`, such as 'core/driver', its `target` and its `owner`. */
export const exported = packages.flatMap((owner) =>
  Object.entries(owner.manifest.exports)
    .filter(([subpath]) => subpath !== './package.json')
    .map(([subpath, target]) => ({ path: owner.name + subpath.slice(1), target, owner })),
);

/** The modules of the public API. Each also has the paths of its built `declarations` and of its `report` in api/. */
export const entryPoints = exported
  .filter(({ path, target }) => target.endsWith('.js') && !path.endsWith('/internal'))
  .map((entry) => ({
    ...entry,
    declarations: join(entry.owner.folder, entry.target.replace(/\.js$/, '.d.ts')),
    report: join(root, 'api', `${entry.path.replaceAll('/', '-')}.api.md`),
  }));

function foldersOf(pattern) {
  if (!pattern.endsWith('/*')) return [join(root, pattern)];
  const parent = join(root, pattern.slice(0, -2));
  return readdirSync(parent)
    .sort()
    .map((name) => join(parent, name));
}
