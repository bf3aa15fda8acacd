import { execFileSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import { type Flaw, markdownReport, recommend, regressions } from '../src/index.js';
import { explain } from '../src/internal/index.js';
import { absent, measured } from './made-up.js';

const sceneNamed = (name: string) => ({ name, description: '', steps: 100, requires: { dimensions: 2 as const } });
const lostFlaw = (label = 'body 3'): Flaw => ({
  kind: 'lost',
  text: 'it lost bodies',
  step: 31,
  culprits: [{ label, bodies: [3], step: 31, position: { x: 1.234, y: 0, z: 0 } }],
});
const losing = (lost: number, isFlaw = true) =>
  measured('level', 'a', 1, { quality: { lost, details: isFlaw ? [lostFlaw()] : [] } });
const checked = (passed: boolean) => {
  const details: Flaw[] = passed ? [] : [{ kind: 'check', check: 'up', text: 'not up', step: 100, culprits: [] }];
  return measured('level', 'a', 1, { quality: { checks: { up: passed }, details } });
};

describe("a flaw's explanation", () => {
  it('gives the body, the step and the place, and opens the scene a step earlier', () => {
    expect(explain(lostFlaw(), sceneNamed('level.json'))).toEqual({
      culprits: ['body 3 was lost in step 31, at (1.23, 0)'],
      command: 'anyphys view level.json --step 30',
    });
  });

  it
    .skipIf(process.platform === 'win32')
    .each([
      'my level.json',
      "it's; echo *.json",
      '$(echo a) `echo b` $HOME!.json',
      'say "hi" it\'s.json',
      'levels\\one\\',
      '~/é#&.json',
    ])('keeps %s one word for the shell', (name) => {
    const { command } = explain(lostFlaw(), sceneNamed(name));
    const words = execFileSync('sh', ['-c', `printf '%s\\n' ${command}`], { encoding: 'utf8' });
    expect(words).toBe(`anyphys\nview\n${name}\n--step\n30\n`);
  });

  it('does not let a file pass for an option', () => {
    expect(explain(lostFlaw(), sceneNamed('--listen')).command).toBe('anyphys view ./--listen --step 30');
  });
});

it('keeps names as text in Markdown', () => {
  const name = '# <img src=x> @team [a](b) *c* `d` :tada: www.example.com x|y \\|z\n---';
  const results = [measured(name, name, 1, { quality: { checks: { [name]: false }, details: [lostFlaw(name)] } })];
  const comparison = { scenes: [sceneNamed(name)], backends: [], results, recordings: new Map() };
  const text = markdownReport({ ...comparison, recommendation: recommend(results) }, regressions(results, []));
  const prose = text.replace(/(`+)(?!`).*?[^`]\1(?!`)/g, 'code');
  expect(prose).not.toMatch(/[<@[*`\\]|:tada|www|^(- )?(---|# )/m);
  expect(text).toContain('`@team`');
  const rows = text.split('\n').filter((line) => line.startsWith('|'));
  expect(rows.map((row) => row.split(/(?<!\\)\|/).length)).toEqual([8, 8, 8]);
  expect(rows.join()).not.toContain('\\\\|');
});

it.each([
  ['a check that now fails', checked(true), checked(false), ['not up']],
  ['a check that failed before', checked(false), checked(false), []],
  ['a check that now passes', checked(false), checked(true), []],
  ['a new flaw', losing(0, false), losing(5), ['it lost bodies']],
  ['a known flaw', losing(5), losing(7), []],
  ['a known flaw that has doubled', losing(5), losing(11), ['it lost bodies']],
  ['a loss that only a better rival has made a flaw', losing(5, false), losing(5), []],
  ['a flaw on a backend that is new', measured('level', 'b', 1), losing(5), ['it lost bodies']],
  ['a slower frame', measured('level', 'a', 1), measured('level', 'a', 9), []],
  ['a crash', checked(true), absent('level', 'a', 'failed', 'oops'), ['it does not run: oops']],
  ['a known lack', absent('level', 'a', 'unsupported', 'no 3D'), absent('level', 'a', 'unsupported', 'no 3D'), []],
])('against a baseline, %s', (_, before, now, messages) => {
  expect(regressions([now], [before]).map(({ message }) => message)).toEqual(messages);
});
