// A git URL installs only the root, so the root is also a package: the umbrella, which holds all the others.
import { posix } from 'node:path';
import { exported, packages } from '../workspaces.mjs';

/** Where the umbrella keeps a file that a package exports. */
export function placeOf({ owner, target }) {
  return `./${posix.join('dist', owner.name, target.replace(/^\.\/dist\//, ''))}`;
}

/** The fields of the root's package.json that follow from the packages' own. */
export function umbrellaFields() {
  const places = Object.fromEntries(exported.map((entry) => [`./${entry.path}`, placeOf(entry)]));
  const peerDependencies = gather('peerDependencies');
  return {
    version: packages[0].manifest.version,
    exports: { '.': places['./core'], ...places, './package.json': './package.json' },
    imports: gatherImports(),
    dependencies: gather('dependencies'),
    peerDependencies,
    // A game that never imports `anyphys/three` needs no three.js.
    peerDependenciesMeta: Object.fromEntries(Object.keys(peerDependencies).map((name) => [name, { optional: true }])),
  };
}

/** The packages' private `#` specifiers, each with a file for every condition. */
function gatherImports() {
  const place = (owner, targets) => Object.entries(targets).map(([when, target]) => [when, placeOf({ owner, target })]);
  const entries = packages.flatMap((owner) =>
    Object.entries(owner.manifest.imports ?? {}).map(([name, targets]) => [
      name,
      Object.fromEntries(place(owner, targets)),
    ]),
  );
  return Object.fromEntries(entries);
}

function gather(field) {
  const own = new Set(packages.map(({ manifest }) => manifest.name));
  const ranges = new Map();
  for (const [name, range] of packages.flatMap(({ manifest }) => Object.entries(manifest[field] ?? {}))) {
    if (own.has(name)) continue;
    const earlier = ranges.get(name) ?? range;
    if (earlier !== range) throw new Error(`The packages ask for ${name} as both ${earlier} and ${range}: pick one.`);
    ranges.set(name, range);
  }
  return Object.fromEntries([...ranges].sort(([a], [b]) => a.localeCompare(b, 'en')));
}
