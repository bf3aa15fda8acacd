import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { arcade } from '@anyphys/arcade';
import { capabilityTable } from '@anyphys/bench/internal';
import { box2d } from '@anyphys/box2d';
import { box2d3 } from '@anyphys/box2d3';
import { havok } from '@anyphys/havok';
import { jolt } from '@anyphys/jolt';
import { physx } from '@anyphys/physx';
import { rapier } from '@anyphys/rapier';
import { expect, it } from 'vitest';
import { pages, read, root } from './examples.js';

const proseOf = (page) => read(page).replace(/^```.*?^```/gms, '');
const anchorsOf = (page) =>
  [...proseOf(page).matchAll(/^#+ (.*)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

it.each(pages)('%s has no broken link', (page) => {
  const broken = [...proseOf(page).matchAll(/\]\((?!https:)([^)#]*)#?([^)]*)\)/g)].filter(([, path, anchor]) => {
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(join(root, target)) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

it('the README leads to every page', () => {
  expect(pages.slice(1).filter((page) => !read('README.md').includes(`](${page})`))).toEqual([]);
});

/** Run the tests with `-u` to write the table again. */
it('the capability table is the one that the backends declare', async () => {
  const backends = [jolt, physx, rapier, havok, box2d, box2d3, arcade];
  const cell = (value) => (typeof value === 'string' ? value : value ? '✓' : '');
  const rows = [
    ['Backend', ...backends.map(({ name }) => name)],
    ...capabilityTable(backends).flatMap(({ title, rows }) => [
      [`**${title}**`, ...backends.map(() => '')],
      ...rows.map(({ label, cells }) => [label, ...cells.map(cell)]),
    ]),
  ];
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const table = [rows[0], widths.map((width) => '-'.repeat(width)), ...rows.slice(1)]
    .map((row) => `| ${row.map((text, column) => text.padEnd(widths[column])).join(' | ')} |`)
    .join('\n');
  const page = 'docs/choosing-a-backend.md';
  const current = read(page).replace(/(<!-- capabilities -->).*(<!-- \/capabilities -->)/s, `$1\n\n${table}\n\n$2`);
  await expect(current).toMatchFileSnapshot(join(root, page));
});
