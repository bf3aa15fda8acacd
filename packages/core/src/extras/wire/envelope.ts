// The outside of a serialized scene: a mark, three 32-bit numbers, the sender's name and the deflated parts. Every
// release keeps this layout, so that it can say whose bytes it was given.

import { deflateSync, inflateSync } from 'fflate/browser';
import { describe, expected } from '../../base/checks/values.js';
import { PhysicsError } from '../../base/errors.js';
import { Hash } from '../../base/hash.js';

const MARK = 'anyphys\0';
const LENGTH = 8;
const HASH = 12;
const NAME_LENGTH = 16;
const NAME = 20;

export interface Envelope {
  readonly sender: string;
  /** Inflates them, which is most of the work. */
  readParts(): Uint8Array[];
}

export function refuseBytes(problem: string, cause?: unknown): never {
  throw new PhysicsError('invalid-file', `bytes ${problem}`, { cause });
}

export function seal(sender: string, parts: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  const name = new TextEncoder().encode(sender);
  const sizes = Uint32Array.from([parts.length, ...parts.map(({ length }) => length)]);
  const packed = deflateSync(join([new Uint8Array(sizes.buffer), ...parts]));
  const bytes = join([new TextEncoder().encode(MARK.padEnd(NAME)), name, packed]);
  const view = new DataView(bytes.buffer);
  view.setUint32(LENGTH, bytes.length, true);
  view.setUint32(NAME_LENGTH, name.length, true);
  view.setUint32(HASH, hashOf(bytes), true);
  return bytes;
}

/** Throws unless the bytes are whole. It keeps no reference to them. */
export function unseal(given: unknown): Envelope {
  const isBuffer = Object.prototype.toString.call(given) === '[object ArrayBuffer]';
  if (!isBuffer && !ArrayBuffer.isView(given)) expected('bytes', 'a Uint8Array or an ArrayBuffer', given);
  const { buffer = given, byteOffset, byteLength } = given as Uint8Array;
  const bytes = new Uint8Array(buffer as ArrayBuffer, byteOffset, byteLength);
  const start = new TextDecoder().decode(bytes.subarray(0, MARK.length));
  if (!MARK.startsWith(start)) {
    const fix = 'pass them as they were made, and open a scene file with loadScene';
    refuseBytes(`start with ${describe(start)}, so they are damaged or not from serializeScene: ${fix}`);
  }
  const view = new DataView(bytes.buffer, byteOffset, byteLength);
  const length = bytes.length < NAME ? Infinity : view.getUint32(LENGTH, true);
  if (bytes.length < length) refuseBytes(`are cut short or damaged, and end after ${bytes.length}: send them again`);
  if (bytes.length > length)
    refuseBytes(`are damaged, or go on for ${bytes.length - length} too many: send them again`);
  if (view.getUint32(HASH, true) !== hashOf(bytes))
    refuseBytes('are damaged, and fail their checksum: send them again');
  const end = NAME + view.getUint32(NAME_LENGTH, true);
  const packed = new Uint8Array(bytes.subarray(end));
  return { sender: new TextDecoder().decode(bytes.subarray(NAME, end)), readParts: () => split(inflateSync(packed)) };
}

function hashOf(bytes: Uint8Array): number {
  const hash = new Hash();
  for (let at = NAME_LENGTH; at < bytes.length; at++) hash.addWord(bytes[at]);
  return hash.short;
}

function join(parts: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(parts.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

/** Each part gets a buffer of its own, so that any typed array can view it. */
function split(whole: Uint8Array): Uint8Array[] {
  const view = new DataView(whole.buffer, whole.byteOffset, whole.byteLength);
  const count = view.getUint32(0, true);
  let end = 4 + 4 * count;
  return Array.from({ length: count }, (_, i) => {
    const start = end;
    end += view.getUint32(4 + 4 * i, true);
    return whole.slice(start, end);
  });
}
