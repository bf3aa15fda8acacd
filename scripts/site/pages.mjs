// Copies the manual's pages to a folder, in the form that TypeDoc reads.
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join, posix } from 'node:path';
import { root } from '../workspaces.mjs';

const read = (page) => readFileSync(join(root, page), 'utf8');

/** The README's table of pages is the site's menu: each row is a group. A test makes sure that it has every page. */
function listPages() {
  const [, table] = read('README.md').split(/^## The manual\s*$/m);
  const groups = new Map();
  for (const [, group, links] of table.matchAll(/^\| (.+?) +\|(.*)$/gm)) {
    for (const [, page] of links.matchAll(/\]\(([^)#]+\.md)\)/g)) if (!groups.has(page)) groups.set(page, group);
  }
  return [...groups].map(([page, group]) => ({
    page,
    group,
    title: /^# (.*?)\r?$/m.exec(read(page))[1].replaceAll('`', ''),
  }));
}

/** Returns the path of the `readme`, and the `pages` in the menu's order, each with its `path`, `title` and `group`. */
export function preparePages(folder) {
  const pages = listPages();
  const names = new Map(
    ['README.md', ...pages.map(({ page }) => page)].map((page) => [
      page,
      page.replace(/^docs\//, '').replaceAll('/', '-'),
    ]),
  );

  function relink(page, link, bang, text, href) {
    if (/^(https:|#)/.test(href)) return link;
    const [path, anchor = ''] = href.split(/(?=#)/);
    const target = posix.join(posix.dirname(page), path);
    if (names.has(target)) return `[${text}](./${names.get(target)}${anchor})`;
    // The site has no copy of the source, so it says where that is in a clone.
    if (!bang) return text.includes(target.replace(/\/$/, '')) ? text : `${text} (\`${target}\`)`;
    copyFileSync(join(root, target), join(folder, basename(target)));
    return `![${text}](./${basename(target)})`;
  }

  function write(page, frontMatter = '') {
    const path = join(folder, names.get(page));
    const text = read(page).replace(/^```.*?^```|(!?)\[([^\][]+)\]\(([^)]+)\)/gms, (match, bang, label, href) =>
      href ? relink(page, match, bang, label, href) : match.replace(/^(```\w+) \S+/, '$1'),
    );
    writeFileSync(path, frontMatter + text);
    return path;
  }

  return {
    readme: write('README.md'),
    pages: pages.map(({ page, title, group }) => ({
      title,
      group,
      path: write(page, `---\ntitle: ${JSON.stringify(title)}\ngroup: ${JSON.stringify(group)}\n---\n`),
    })),
  };
}
