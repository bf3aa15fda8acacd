import { expect, it } from 'vitest';
import { anyphys, file, level } from './command.js';

const good = file('good.json', level());

it.each([
  [['compair'], 'Did you mean compare?'],
  [['compare', '--stpes', '3'], "unknown option '--stpes'"],
  [['compare', '--steps', '1.5'], 'whole number'],
  [['compare', '--steps', '0'], 'whole number'],
  [['compare', '--prefer', 'looks'], 'speed, accuracy, size, memory'],
  [['compare', '--backends', 'jolt,bullet'], 'unknown backend "bullet"'],
  [['compare', '--backends', ''], 'comma'],
  [['compare', '--html', good], 'ends in .html'],
  [['compare', '--html', `${good}/report.html`], 'no such file or folder'],
  [['compare', '--markdown', good], 'ends in .md, and put scenes before this option'],
  [['compare', '--json', '--markdown'], 'give --markdown a file'],
  [['compare', '--budget', '0'], 'number of seconds from 1'],
  [['compare', '--baseline', 'gone.json'], 'gone.json: no such file'],
  [['compare', '--baseline', good], 'no list of results'],
  [['compare', '--baseline', file('blank.json', '')], 'it is empty'],
  [['compare', '--baseline', file('part.json', '{ "results": [null] }')], 'results[0]'],
  [['scoreboard', '--only', 'stak'], 'unknown row "stak"'],
  [['scoreboard', 'box2d', '--dimensions', '3'], 'none of these backends has 3D'],
  [['view', '--step', '1.5'], 'whole number'],
  [['compare', 'piramid'], 'unknown scene "piramid"'],
  [['compare', 'gone.json', '--json'], 'gone.json: no such file'],
  [['compare', 'gone.mjs'], 'gone.mjs: no such file'],
  [['compare', '.'], 'it is a folder'],
  [['compare', file('cut.json', '{ "format": ')], 'cut.json: '],
  [['compare', file('typo.json', level({ gravty: [0, 1] }))], 'gravty'],
  [['compare', file('syntax.mjs', 'export function (')], 'syntax.mjs: SyntaxError'],
  [['compare', file('modern.cjs', 'export function setup() {}')], 'for CommonJS: give it the extension .mjs'],
  [
    ['compare', file('typed.ts', 'export const setup: number = 1;')],
    process.features.typescript ? 'must export a function setup' : 'cannot run TypeScript',
  ],
  [['compare', file('empty.mjs', '')], 'must export a function setup'],
  [
    ['compare', file('flat.mjs', 'export const settings = { dimensions: 4 }; export function setup() {}')],
    'dimensions',
  ],
  [
    ['compare', file('throws.mjs', "export function setup() { throw new Error('a\\n  b'); }"), '--backends', 'jolt'],
    'throws.mjs: a b',
  ],
  [['compare', good, '--backends', 'box2d'], 'box2d lacks 3D'],
  [['run'], "missing required argument 'scene'"],
  [['run', good, '--seconds', 'soon'], 'number of seconds'],
  [['run', good, '--backend', 'box2d'], 'box2d lacks 3D'],
  [['view', '--port', '0', 'piramid'], 'unknown scene "piramid"'],
  [['view', '--port', '0', 'cut.json'], 'cut.json: '],
  [['view', '--port', '0', 'gone.mjs'], 'gone.mjs: no such file'],
  [['view', '--port', '0', 'syntax.mjs'], '(syntax.mjs:1)'],
  [['view', '--port', '0', 'empty.mjs'], 'must export a function setup'],
  [['view', '--port', '0', file('disk.mjs', "import 'node:fs';")], 'node:fs, which a browser does not have'],
  [['view', '--port', '0', file('needy.mjs', "import 'left-out';")], 'left-out, which is not installed'],
  [['view', '--port', '65536'], 'from 0 to 65535'],
  [['conformance', '--topics', 'rays,raze'], 'unknown topic "raze": give any of motion, '],
  [['conformance', './gone.mjs'], './gone.mjs: no such file'],
  [['conformance', `./${file('none.mjs', 'export const x = 1;')}`], 'exports no backends'],
])('anyphys %j gets one line with "%s"', async (args, cause) => {
  const { code, stdout, stderr } = await anyphys(...args);
  expect(stderr).toMatch(/^anyphys: .*\n$/);
  expect(stderr).toContain(cause);
  expect({ code, stdout }).toEqual({ code: 1, stdout: '' });
});
