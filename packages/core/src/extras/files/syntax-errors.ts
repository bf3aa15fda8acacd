// Words jsonc-parser's error codes for the person who typed the file.

import { createScanner, type ParseErrorCode, printParseErrorCode } from 'jsonc-parser';
import { describe } from '../../base/checks/values.js';
import { refuseFile } from './text.js';

const BAD_CHARACTER = 'has a bad character in a string: write a backslash as \\\\ and a tab as \\t';
/** The problems that do not depend on the word at that place. */
const PROBLEMS: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  UnexpectedEndOfComment: 'has a comment that is not closed: add its */',
  UnexpectedEndOfString: 'has a string that is not closed: add its last quote',
  InvalidUnicode: BAD_CHARACTER,
  InvalidEscapeCharacter: BAD_CHARACTER,
  InvalidCharacter: BAD_CHARACTER,
  ColonExpected: 'has a key with no colon: put ":" after each key',
  EndOfFileExpected: 'goes on after its closing "}": check the brackets',
};

/** What to write instead of a word that is not JSON. */
const FIXES: readonly (readonly [RegExp, string])[] = [
  [/^['‘’“”„]/, 'use straight double quotes'],
  [/^(true|false|null)$/i, 'write it in lower case'],
  [/^[-+]?inf(inity)?$/i, 'write null for a limit that has no end'],
  [/^([-+−.\d]|nan$)/i, 'write numbers like 1, -0.5 or 2e-3'],
  [/^#/, 'start a comment with //'],
  [/^\p{L}/u, 'put text in double quotes'],
];

export function checkStart(text: string): void {
  const scanner = createScanner(text, true);
  scanner.scan();
  const offset = scanner.getTokenOffset();
  if (offset >= text.length) refuseFile('is empty');
  if (text[offset] === '{') return;
  const start = describe(wordAt(text, offset));
  refuseFile(`starts with ${start}, not "{": pass the JSON itself, not a path, URL or wrapper`, text, offset);
}

export function refuseSyntax(text: string, code: ParseErrorCode, offset: number): never {
  refuseFile(problemAt(text, printParseErrorCode(code), offset), text, offset);
}

function problemAt(text: string, code: keyof typeof PROBLEMS, offset: number): string {
  if (offset >= text.length) return 'ends too early: it is cut short or lacks a bracket';
  const word = wordAt(text, offset);
  const isNotJson = code === 'InvalidSymbol' || code === 'UnexpectedEndOfNumber';
  const fix = isNotJson ? FIXES.find(([pattern]) => pattern.test(word))?.[1] : undefined;
  return (
    PROBLEMS[code] ?? `has an unexpected ${describe(word)}: ${fix ?? 'look for a missing or extra comma or bracket'}`
  );
}

function wordAt(text: string, offset: number): string {
  return text.slice(offset, offset + 80).split(/[\s,:[\]{}"/]/, 1)[0] || text[offset];
}
