import { readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';

const read = (path) => readFileSync(new URL(path, import.meta.url), 'utf8');
const unindent = (code) => code.replace(/^ +/gm, '');

it('the guide to writing a backend quotes the code as it is', () => {
  const files = readdirSync(new URL('../src', import.meta.url)).map((name) => `../src/${name}`);
  const source = unindent([...files, 'conformance.test.ts'].map(read).join(''));
  const quotes = [...read('../../../docs/writing-a-backend.md').matchAll(/```ts\r?\n(.*?)```/gs)];
  expect(quotes).not.toHaveLength(0);
  expect(quotes.map(([, code]) => code).filter((code) => !source.includes(unindent(code)))).toEqual([]);
});
