import { expect, it } from 'vitest';
import { umbrellaFields } from '../scripts/umbrella/manifest.mjs';
import { readManifest, root } from '../scripts/workspaces.mjs';

it("the root's package.json offers what the packages do", () => {
  const manifest = readManifest(root);
  for (const [field, value] of Object.entries(umbrellaFields())) {
    expect(manifest[field], `${field}: run npm run umbrella`).toEqual(value);
  }
});
