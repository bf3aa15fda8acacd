import { type Field, quote, reasonOf } from '../base/field.js';
import { BufferUtils } from '../vendor/gltf-transform.js';
import type { Container } from './container.js';
import { percentDecoded, relativePathOf } from './uris.js';

export type ReadResource = (path: string) => Promise<Uint8Array | ArrayBuffer>;

/** The data of each buffer. A meshopt fallback buffer has none. */
export type Buffers = readonly (Uint8Array | undefined)[];

export const MESHOPT = 'EXT_meshopt_compression';

/** The meshopt extension of a buffer or a buffer view, under either of its names. */
export function meshoptOf(field: Field): Field | undefined {
  return field.extension(MESHOPT).given ?? field.extension('KHR_meshopt_compression').given;
}

/** Takes an ArrayBuffer or any view of one, even from another frame or VM context, where `instanceof` fails. */
export function toBytes(value: unknown): Uint8Array | undefined {
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  const isBuffer = Object.prototype.toString.call(value) === '[object ArrayBuffer]';
  return isBuffer ? new Uint8Array(value as ArrayBuffer) : undefined;
}

/** Images are never read. */
export async function loadBuffers({ root, binary }: Container, read: ReadResource | undefined): Promise<Buffers> {
  const files = new Map<string, Uint8Array>();
  const load = async (uri: Field): Promise<Uint8Array> => {
    if (/^data:/i.test(uri.string())) return decodeData(uri);
    const path = relativePathOf(uri);
    const bytes = files.get(path) ?? (await readFile(uri, path, read));
    files.set(path, bytes);
    return bytes;
  };

  // A fallback buffer holds uncompressed copies for loaders that have no decoder. It may be left unmarked and empty.
  const views = root.get('bufferViews').items();
  const compressed = new Set(views.filter(meshoptOf).map((view) => view.get('buffer').integer()));
  const buffers: (Uint8Array | undefined)[] = [];
  for (const [index, buffer] of root.get('buffers').items().entries()) {
    const uri = buffer.get('uri');
    const isFallback = meshoptOf(buffer)?.get('fallback').flag() || (!uri.exists && compressed.has(index));
    const bytes = uri.exists && !isFallback ? await load(uri) : index === 0 && !uri.exists ? binary : undefined;
    if (!bytes && !isFallback) buffer.fail('has no data: it needs a uri, or the binary chunk of a .glb');
    const length = buffer.get('byteLength').integer(0);
    if (bytes && bytes.length < length) {
      buffer.fail(`should hold ${length} bytes, but holds ${bytes.length}: copy or export it again`);
    }
    buffers.push(bytes);
  }
  return buffers;
}

async function readFile(uri: Field, path: string, read: ReadResource | undefined): Promise<Uint8Array> {
  if (!read) uri.fail(`is ${quote(path)}, a separate file: pass readResource, or export a .glb`);
  let content: unknown;
  try {
    content = await read(path);
  } catch (cause) {
    uri.fail(`is ${quote(path)}, which cannot be read: ${reasonOf(cause)}`, 'invalid-file', { cause });
  }
  return toBytes(content) ?? uri.fail(`is ${quote(path)}, for which readResource gave no bytes`);
}

function decodeData(uri: Field): Uint8Array {
  const text = uri.string();
  const start = text.indexOf(',') + 1;
  const digits = percentDecoded(text.slice(start)).replace(/\s+/g, '').replace(/==?$/, '');
  if (!/;base64,$/i.test(text.slice(0, start)) || /[^a-z\d+/]/i.test(digits) || digits.length % 4 === 1) {
    uri.fail('is a data URI that is not valid base64: export the file again');
  }
  return BufferUtils.createBufferFromDataURI(`data:;base64,${digits}`);
}
