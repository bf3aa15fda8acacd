import { PhysicsError } from '../../base/errors.js';
import { MAX_FILE_SIZE } from './format.js';

/** The text of a file, with no byte-order mark. Undefined for a value that is already parsed. */
export function textOf(source: unknown): string | undefined {
  if (typeof source === 'string') {
    checkSize(source.length);
    if (source.slice(0, 4).includes('\0')) refuseFile('is UTF-16 that was read as UTF-8: pass its bytes instead');
    return source.replace(/^\uFEFF/, '');
  }
  if (source instanceof ArrayBuffer) return decode(new Uint8Array(source));
  return ArrayBuffer.isView(source) ? decode(source as Uint8Array) : undefined;
}

function decode(bytes: Uint8Array): string {
  checkSize(bytes.byteLength);
  const [first, second] = [bytes[0], bytes[1]];
  // RFC 4627, section 3: JSON starts with a mark or an ASCII character, so two bytes name the encoding exactly.
  const encoding = first === 0xff || second === 0 ? 'utf-16le' : first === 0xfe || first === 0 ? 'utf-16be' : 'utf-8';
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    const text = new TextDecoder(encoding).decode(bytes);
    refuseFile(`is not valid ${encoding.toUpperCase()}: save it as UTF-8`, text, text.indexOf('\uFFFD'));
  }
}

function checkSize(size: number): void {
  if (size > MAX_FILE_SIZE)
    refuseFile(`is over ${MAX_FILE_SIZE / (1 << 20)} MiB: split it, and load the parts with addToScene`);
}

export function refuseFile(problem: string, text?: string, offset = 0): never {
  throw new PhysicsError('invalid-file', `the file ${problem}${text === undefined ? '' : placeIn(text, offset)}`);
}

/** The line and column of an offset, as the end of a message. */
export function placeIn(text: string, offset: number): string {
  let line = 1;
  let lineStart = 0;
  for (let at = 0; at < offset; at++) {
    if (text[at] === '\n' || (text[at] === '\r' && text[at + 1] !== '\n')) {
      line++;
      lineStart = at + 1;
    }
  }
  return ` (line ${line}, column ${offset - lineStart + 1})`;
}
