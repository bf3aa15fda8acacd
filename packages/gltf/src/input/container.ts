// Splits a file into its JSON and its binary chunk. glTF-Transform's own reader is not used for this: it loads every
// image, refuses JSON that is padded with zeros, and does not notice a file that is cut short.
import { PhysicsError } from '@anyphys/core';
import { Field, quote, reasonOf } from '../base/field.js';
import { BufferUtils } from '../vendor/gltf-transform.js';

const GLB_MAGIC = 0x46546c67;
const JSON_CHUNK = 0x4e4f534a;
const BINARY_CHUNK = 0x004e4942;

export interface Container {
  readonly root: Field;
  /** The buffer that a .glb holds. */
  readonly binary: Uint8Array | undefined;
}

/** Opens a .glb or a .gltf, whichever the bytes turn out to be. */
export function openContainer(bytes: Uint8Array): Container {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const chunks = bytes.length >= 4 && view.getUint32(0, true) === GLB_MAGIC ? readChunks(bytes, view) : undefined;
  const text = chunks ? (chunks.get(JSON_CHUNK) ?? refuse('is a .glb with no JSON chunk: export it again')) : bytes;
  const root = new Field(parse(text));
  const version = root.get('asset').get('version');
  if (!version.exists) refuse('is JSON but not glTF: it has no asset.version');
  if (!version.string().startsWith('2.')) refuseVersion(quote(version.string()));
  return { root, binary: chunks?.get(BINARY_CHUNK) };
}

function readChunks(bytes: Uint8Array, view: DataView): Map<number, Uint8Array> {
  const cutShort = (): never => refuse(`is cut short at ${bytes.length} bytes: copy or export it again`);
  if (bytes.length < 12) cutShort();
  if (view.getUint32(4, true) !== 2) refuseVersion(`${view.getUint32(4, true)}`);
  const length = view.getUint32(8, true);
  if (length > bytes.length) cutShort();
  const chunks = new Map<number, Uint8Array>();
  for (let start = 20; start <= length; ) {
    const end = start + view.getUint32(start - 8, true);
    const type = view.getUint32(start - 4, true);
    if (end > bytes.length) cutShort();
    if (!chunks.has(type)) chunks.set(type, bytes.subarray(start, end));
    start = end + 8;
  }
  return chunks;
}

function parse(bytes: Uint8Array): unknown {
  // Some exporters pad the JSON with zeros instead of spaces.
  const end = bytes.findLastIndex((byte) => byte !== 0) + 1;
  try {
    return JSON.parse(BufferUtils.decodeText(bytes.subarray(0, end)));
  } catch (error) {
    return refuse(`is neither a .glb nor valid JSON: ${reasonOf(error)}`);
  }
}

function refuseVersion(version: string): never {
  refuse(`has glTF version ${version}: export it as glTF 2.0`);
}

function refuse(problem: string): never {
  throw new PhysicsError('invalid-file', `the file ${problem}`);
}
