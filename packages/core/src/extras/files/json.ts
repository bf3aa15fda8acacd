// JSON with comments and trailing commas. Unlike JSON.parse, it refuses a repeated key, stops at the file limits,
// and can say where a value is.

import { describe } from '../../base/checks/values.js';
import { PhysicsError } from '../../base/errors.js';
import { MAX_FILE_DEPTH, MAX_FILE_NODES, type Path } from './format.js';
import { placeIn } from './text.js';

const SPACE = /\s*/y;
const REST_OF_LINE = /[^\r\n]*/y;
const WORD = /[^\s,:[\]{}"/]*/y;
const NUMBER_LIST = /\[[-+.\deE, \t\r\n]*\]?/y;
const NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?$/;
const CONSTANTS = new Map([
  ['true', true],
  ['false', false],
  ['null', null],
]);

/** What to write instead of a word that is not JSON. */
const FIXES: readonly (readonly [RegExp, string])[] = [
  [/^['‘’“”„]/, 'use straight double quotes'],
  [/^(true|false|null)$/i, 'write it in lower case'],
  [/^[-+]?inf(inity)?$/i, 'write null for a limit that has no end'],
  [/^([-+−.\d]|nan$)/i, 'write numbers like 1, -0.5 or 2e-3'],
  [/^#/, 'start a comment with //'],
  [/^\p{L}/u, 'put text in double quotes'],
];

export function parseJson(text: string): unknown {
  if (text.length > MAX_FILE_NODES) checkNodeCount(text);
  return new Parser(text).parse();
}

/** Counts before anything is built, so that refusing a file takes no memory. */
function checkNodeCount(text: string): void {
  const marks = /[[{"]/g;
  let count = 0;
  // A string has two quotes.
  while (count <= MAX_FILE_NODES && marks.test(text)) count += text[marks.lastIndex - 1] === '"' ? 0.5 : 1;
  if (count <= MAX_FILE_NODES) return;
  throw new PhysicsError('invalid-file', `the file has over ${MAX_FILE_NODES} objects, lists and strings: split it`);
}

/** Where the key or list item at `path` starts, in text that parses. */
export function offsetOf(text: string, path: Path): number {
  return new Parser(text).find(path);
}

class Parser {
  readonly #text: string;
  #at = 0;
  #found = 0;

  constructor(text: string) {
    this.#text = text;
  }

  parse(wanted?: Path): unknown {
    const first = this.#peek();
    if (first === undefined) this.#fail('is empty');
    if (first !== '{')
      this.#fail(`starts with ${this.#next()}, not "{": pass the JSON itself, not a path, URL or wrapper`);
    this.#found = this.#at;
    const value = this.#value(1, wanted);
    if (this.#peek() !== undefined)
      this.#fail(`goes on after its closing "}" with ${this.#next()}: check the brackets`);
    return value;
  }

  find(path: Path): number {
    this.parse(path);
    return this.#found;
  }

  /** `wanted` is the path being searched for, while this value lies along it. */
  #value(depth: number, wanted: Path | undefined): unknown {
    const first = this.#peek();
    if (first === '{' || first === '[') return this.#container(first === '[', depth, wanted);
    if (first === '"') return this.#string();
    const word = this.#match(WORD);
    const value = NUMBER.test(word) ? Number(word) : CONSTANTS.get(word);
    if (value === undefined) this.#unexpected('a value');
    this.#at += word.length;
    return value;
  }

  #container(isList: boolean, depth: number, wanted: Path | undefined): unknown {
    if (depth > MAX_FILE_DEPTH) this.#fail(`is nested over ${MAX_FILE_DEPTH} levels deep: flatten it`);
    const numbers = isList && !wanted && this.#numbers();
    if (numbers) return numbers;
    this.#at++;
    const close = isList ? ']' : '}';
    const items: unknown[] = [];
    const keys = isList ? undefined : new Set<string>();
    while (this.#peek() !== close) {
      const start = this.#at;
      const key = keys ? this.#key(keys) : items.length;
      const isWanted = wanted?.[depth - 1] === key;
      if (isWanted) this.#found = start;
      const value = this.#value(depth + 1, isWanted ? wanted : undefined);
      items.push(isList ? value : [key, value]);
      if (this.#peek() === ',') this.#at++;
      else if (this.#peek() !== close) this.#unexpected(`"," or "${close}"`, 'look for a missing comma or bracket');
    }
    this.#at++;
    return isList ? items : Object.fromEntries(items as [string, unknown][]);
  }

  #key(earlier: Set<string>): string {
    if (this.#peek() !== '"') this.#unexpected('a key');
    const start = this.#at;
    const key = this.#string();
    if (earlier.has(key)) this.#fail(`has the key ${describe(key)} twice in one object: remove one`, start);
    earlier.add(key);
    if (this.#peek() !== ':') this.#unexpected('":"', 'put a colon after each key');
    this.#at++;
    return key;
  }

  /** The bulk of a large file is lists of numbers, which JSON.parse reads many times faster if they are strict JSON. */
  #numbers(): number[] | undefined {
    const list = this.#match(NUMBER_LIST);
    if (!list.endsWith(']')) return undefined;
    try {
      const numbers = JSON.parse(list);
      this.#at += list.length;
      return numbers;
    } catch {
      return undefined;
    }
  }

  #string(): string {
    const text = this.#text;
    const start = this.#at;
    let end = start + 1;
    for (; text[end] !== '"'; end += text[end] === '\\' ? 2 : 1) {
      if (end >= text.length || text[end] === '\n') this.#fail('has a string that is not closed: add its last quote');
    }
    this.#at = end + 1;
    try {
      return JSON.parse(text.slice(start, end + 1));
    } catch {
      this.#fail('has a bad character in a string: write a backslash as \\\\ and a tab as \\t', start);
    }
  }

  /** Skips space and comments, and gives the next character. */
  #peek(): string | undefined {
    const text = this.#text;
    for (;;) {
      const character = text[this.#at];
      if (character > ' ' && character <= '~' && character !== '/') return character;
      this.#at += this.#match(SPACE).length;
      if (text.startsWith('//', this.#at)) {
        this.#at += this.#match(REST_OF_LINE).length;
      } else if (text.startsWith('/*', this.#at)) {
        const end = text.indexOf('*/', this.#at + 2);
        if (end < 0) this.#fail('has a comment that is not closed: add its */');
        this.#at = end + 2;
      } else {
        return text[this.#at];
      }
    }
  }

  #match(pattern: RegExp): string {
    pattern.lastIndex = this.#at;
    pattern.test(this.#text);
    return this.#text.slice(this.#at, pattern.lastIndex);
  }

  #next(): string {
    return describe(this.#match(WORD) || this.#text[this.#at]);
  }

  #unexpected(wanted: string, fix?: string): never {
    if (this.#at >= this.#text.length) this.#fail(`ends where ${wanted} should be: it is cut short or lacks a bracket`);
    const word = this.#match(WORD);
    const advice = fix ?? FIXES.find(([pattern]) => pattern.test(word))?.[1] ?? 'check the commas and brackets';
    this.#fail(`has ${this.#next()} where ${wanted} should be: ${advice}`);
  }

  #fail(problem: string, offset = this.#at): never {
    throw new PhysicsError('invalid-file', `the file ${problem}${placeIn(this.#text, offset)}`);
  }
}
