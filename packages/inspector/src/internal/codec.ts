// On the wire, a frame is the length of its JSON, that JSON, and then the words of its typed arrays.
import type { Frame } from './frame.js';

const WORD = 4;

/** Stands for a typed array in the JSON. */
interface Slice {
  typed: 'float' | 'uint';
  start: number;
  length: number;
}

function wordsOffset(jsonLength: number): number {
  return WORD + WORD * Math.ceil(jsonLength / WORD);
}

export function encodeFrame(frame: Frame): Uint8Array<ArrayBuffer> {
  const arrays: (Float32Array | Uint32Array)[] = [];
  let words = 0;
  const text = JSON.stringify(frame, (_, value) => {
    if (!(value instanceof Float32Array || value instanceof Uint32Array)) return value;
    const slice: Slice = {
      typed: value instanceof Float32Array ? 'float' : 'uint',
      start: words,
      length: value.length,
    };
    arrays.push(value);
    words += value.length;
    return slice;
  });
  const json = new TextEncoder().encode(text);
  let at = wordsOffset(json.length);
  const bytes = new Uint8Array(at + WORD * words);
  new DataView(bytes.buffer).setUint32(0, json.length, true);
  bytes.set(json, WORD);
  for (const { buffer, byteOffset, byteLength } of arrays) {
    bytes.set(new Uint8Array(buffer, byteOffset, byteLength), at);
    at += byteLength;
  }
  return bytes;
}

/** Reads a game's message. The frame's typed arrays are views of `buffer`. */
export function decodeFrame(buffer: ArrayBuffer): Frame {
  const jsonLength = new DataView(buffer).getUint32(0, true);
  return JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, WORD, jsonLength)), (_, value) => {
    if (!value?.typed) return value;
    const { typed, start, length }: Slice = value;
    return new (typed === 'float' ? Float32Array : Uint32Array)(buffer, wordsOffset(jsonLength) + WORD * start, length);
  });
}
