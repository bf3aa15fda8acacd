import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { reports } from '../scripts/api/report.mjs';
import { surfaceOf } from '../scripts/api/surface.mjs';
import { entryPoints, root } from '../scripts/workspaces.mjs';

describe('api/', () => {
  const current = reports();

  it('has one report for each package', () => {
    expect(readdirSync(join(root, 'api')).sort()).toEqual([...current.keys()].sort());
  });

  it.each([...current])('%s is up to date', (name, text) => {
    const committed = readFileSync(join(root, 'api', name), 'utf8').replaceAll('\r\n', '\n');
    expect(text, 'if the change is meant, run npm run api').toBe(committed);
  });
});

describe.each(entryPoints)('the declarations of $path', (entry) => {
  const { untyped, imports } = surfaceOf(entry);

  it('have no any', () => {
    expect(untyped.map(({ name }) => name)).toEqual([]);
  });

  it("take types only from anyphys and from the game's own dependencies, never from an engine", () => {
    const peers = Object.keys(entry.owner.manifest.peerDependencies ?? {});
    const foreign = [...imports.keys()].filter((source) => !source.startsWith('@anyphys/') && !peers.includes(source));
    expect(foreign).toEqual([]);
  });
});
