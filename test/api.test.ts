import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { entryPoints, root } from '../scripts/workspaces.mjs';

const fresh = mkdtempSync(join(tmpdir(), 'anyphys-api-'));
beforeAll(() => void execFileSync(process.execPath, [join(root, 'scripts/api.mjs'), fresh]));
afterAll(() => rmSync(fresh, { recursive: true }));

it('api/ has one report for each entry point', () => {
  expect(readdirSync(join(root, 'api')).sort()).toEqual(entryPoints.map(({ report }) => basename(report)).sort());
});

describe.each(entryPoints)('the public API of $path', ({ owner, report }) => {
  const current = () => readFileSync(join(fresh, basename(report)), 'utf8');

  it('is the one in api/', () => {
    const committed = readFileSync(report, 'utf8').replaceAll('\r\n', '\n');
    expect(current(), 'if the change is meant, run npm run api').toBe(committed);
  });

  it('has no any', () => {
    const lines = current()
      .replace(/\/\*.*?\*\//gs, '')
      .split('\n');
    expect(lines.filter((line) => /(?<!['\w])any(?!['\w]|\??:)/.test(line))).toEqual([]);
  });

  it("takes types only from anyphys and from the game's own dependencies, never from an engine", () => {
    const peers = Object.keys(owner.manifest.peerDependencies ?? {});
    const sources = [...current().matchAll(/^(?:import|export) .* from '((?:@[^/]+\/)?[^/']+)/gm)].map(
      ([, name]) => name,
    );
    expect(sources.filter((name) => !name.startsWith('@anyphys/') && !peers.includes(name))).toEqual([]);
  });
});
