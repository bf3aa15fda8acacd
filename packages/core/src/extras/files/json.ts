// JSON with comments and trailing commas, read by jsonc-parser. This file adds what a scene file needs on top: it
// refuses a repeated key, stops at the file limits, and can say where a value is.

import { createScanner, type JSONVisitor, visit } from 'jsonc-parser';
import { describe } from '../../base/checks/values.js';
import { hasTooManyNodes, MAX_FILE_DEPTH, MAX_FILE_NODES, type Path, setOwn } from './format.js';
import { checkStart, refuseSyntax } from './syntax-errors.js';
import { refuseFile } from './text.js';

/** Such as the no-break spaces that come with text copied from a web page. */
const ODD_SPACE = /[^\S \t\r\n]/g;
/**
 * Three numbers, of which two are joined by a comma with no space while the other comma has one: `[2,5, 4]`. Not
 * `[3, 4,0]` or `[3,0, 0]`, which mean the same either way.
 */
const DECIMAL_COMMA = /^\[\s*(-?\d+,(?!0+\s*,\s*0\s*\])\d+(\s+,|,\s)[^,]+|[^,]+(\s,\s*|,\s+)-?\d+,0*[1-9]\d*\s*)\]$/;

export interface ParsedJson {
  readonly value: unknown;
  /** The lists of three numbers that may have been meant as two. */
  readonly decimalCommas: ReadonlySet<unknown>;
}

export function parseJson(text: string): ParsedJson {
  if (hasTooManyNodes(text)) refuseFile(`has over ${MAX_FILE_NODES} objects, lists and strings: split it`);
  const decimalCommas = new Set<unknown>();
  const root: unknown[] = [];
  const parents: { container: object; start: number }[] = [];
  let container: object = root;
  let key = '';
  const add = (value: unknown): void => {
    if (Array.isArray(container)) container.push(value);
    else setOwn(container, key, value);
  };
  const open = (value: object, start: number): void => {
    if (parents.length >= MAX_FILE_DEPTH)
      refuseFile(`is nested over ${MAX_FILE_DEPTH} levels deep: flatten it`, text, start);
    add(value);
    parents.push({ container, start });
    container = value;
  };
  const close = (end: number): void => {
    const parent = parents.pop() as (typeof parents)[number];
    const isTriple = Array.isArray(container) && container.length === 3 && typeof container[2] === 'number';
    if (isTriple && DECIMAL_COMMA.test(text.slice(parent.start, end + 1))) decimalCommas.add(container);
    container = parent.container;
  };
  walk(text, {
    onObjectBegin: (offset) => open({}, offset),
    onArrayBegin: (offset) => open([], offset),
    onObjectEnd: close,
    onArrayEnd: close,
    onObjectProperty(name, offset) {
      if (Object.hasOwn(container, name))
        refuseFile(`has the key ${describe(name)} twice in one object: remove one`, text, offset);
      key = name;
    },
    onLiteralValue: add,
  });
  return { value: root[0], decimalCommas };
}

/** Where the key or list item at `path` starts, or else the nearest thing that holds it, in text that parses. */
export function offsetOf(text: string, path: Path): number {
  let found = 0;
  const note = (at: Path, offset: number, isKey = false): boolean => {
    const isOnPath = at.every((step, i) => step === path[i]);
    if (isOnPath && (isKey || typeof at.at(-1) !== 'string')) found = offset;
    return isOnPath;
  };
  // Returning false at the start of a container skips its contents, but only for a visitor that also hears of ends.
  walk(text, {
    onObjectEnd() {},
    onArrayEnd() {},
    onObjectBegin: (offset, _length, _line, _column, at) => note(at(), offset),
    onArrayBegin: (offset, _length, _line, _column, at) => note(at(), offset),
    onObjectProperty: (name, offset, _length, _line, _column, at) => note([...at(), name], offset, true),
    onLiteralValue: (_value, offset, _length, _line, _column, at) => note(at(), offset),
  });
  return found;
}

/** jsonc-parser takes only plain spaces. Those in strings stay as they are, and so does every offset. */
function withPlainSpaces(text: string): string {
  if (text.search(ODD_SPACE) < 0) return text;
  const scanner = createScanner(text, true);
  let plain = '';
  for (scanner.scan(); scanner.getTokenLength() > 0; scanner.scan()) {
    const start = scanner.getTokenOffset();
    if (text[start] !== '"') continue;
    plain += text.slice(plain.length, start).replace(ODD_SPACE, ' ') + text.slice(start, scanner.getPosition());
  }
  return plain + text.slice(plain.length).replace(ODD_SPACE, ' ');
}

function walk(text: string, visitor: JSONVisitor): void {
  const plain = withPlainSpaces(text);
  checkStart(plain);
  const onError: JSONVisitor['onError'] = (code, offset) => refuseSyntax(plain, code, offset);
  visit(plain, { ...visitor, onError }, { allowTrailingComma: true });
}
