// Biome formats front matter into a heading, so biome.json leaves these files out.
import readChangesets from '@changesets/read';
import { expect, it } from 'vitest';
import { packages, root } from '../scripts/workspaces.mjs';

it('every changeset can be read, and names only packages that exist', async () => {
  const names = packages.map(({ manifest }) => manifest.name);
  const releases = (await readChangesets(root)).flatMap((changeset) => changeset.releases);
  expect(releases.filter(({ name }) => !names.includes(name))).toEqual([]);
});
