// Everything the command shows goes through here, because names and messages come from users' files.
import { stripVTControlCharacters, styleText } from 'node:util';

/** Control codes, line separators, and the marks that reorder text. */
const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

function spellOut(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** One line that cannot move the cursor or restyle the terminal. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, spellOut);
}

export type Style = 'bold' | 'dim' | 'red' | 'green';

/** Printable text, in colour if it is going to a terminal that wants it. */
export function styled(text: string, style?: Style): string {
  const wanted = style && process.stdout.isTTY && process.stdout.hasColors();
  return wanted ? styleText(style, printable(text)) : printable(text);
}

export function print(text = '', style?: Style): void {
  console.log(styled(text, style));
}

export function printLines(text: string): void {
  for (const line of text.trimEnd().split('\n')) print(line);
}

export function printJson(value: unknown): void {
  console.log(
    JSON.stringify(value, null, 2).replace(UNPRINTABLE, (found) => (found === '\n' ? found : spellOut(found))),
  );
}

/** For whatever is not the answer, so that it never mixes with JSON. */
export function printAside(text: string): void {
  console.error(printable(stripVTControlCharacters(text)));
}

export function printError(message: string): void {
  console.error(`anyphys: ${printable(oneLine(message))}`);
}

export function oneLine(text: string): string {
  return text
    .trim()
    .split(/\r?\n/)
    .map((line) => line.trim())
    .join(' ');
}
