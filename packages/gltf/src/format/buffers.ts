import { BufferUtils } from '@gltf-transform/core';
import type { Container } from './container.js';
import { type Field, quote } from './field.js';

export type ReadResource = (path: string) => Promise<Uint8Array | ArrayBuffer>;

export function isMeshopt(field: Field): boolean {
  return field.extension('EXT_meshopt_compression').exists || field.extension('KHR_meshopt_compression').exists;
}

/** Takes the bytes of any realm, in a view or not. */
export function toBytes(value: unknown): Uint8Array | undefined {
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  const isBuffer = Object.prototype.toString.call(value) === '[object ArrayBuffer]';
  return isBuffer ? new Uint8Array(value as ArrayBuffer) : undefined;
}

/** The data of each buffer. One that only stands in for compressed data has none. Images are never read. */
export async function loadBuffers(
  { root, binary }: Container,
  read: ReadResource | undefined,
): Promise<(Uint8Array | undefined)[]> {
  const files = new Map<string, Uint8Array>();
  const load = async (uri: Field): Promise<Uint8Array> => {
    if (/^data:/i.test(uri.string())) return decodeData(uri);
    const path = pathInFolder(uri);
    const bytes = files.get(path) ?? (await readFile(uri, path, read));
    files.set(path, bytes);
    return bytes;
  };

  const buffers: (Uint8Array | undefined)[] = [];
  for (const [index, buffer] of root.get('buffers').items().entries()) {
    const uri = buffer.get('uri');
    const bytes = uri.exists ? await load(uri) : index === 0 ? binary : undefined;
    if (!bytes && !isMeshopt(buffer)) buffer.fail('has no data: it needs a uri, or the binary chunk of a .glb');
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
    const reason = cause instanceof Error ? cause.message : String(cause);
    uri.fail(`is ${quote(path)}, which cannot be read: ${reason}`, 'invalid-file', { cause });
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

/** Exporters that do not encode names leave a bare % as it is. */
function percentDecoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** A decoded path with no `.` or `..` in it, which stays inside the folder whether it is used as a path or as a URL. */
function pathInFolder(uri: Field): string {
  const refuse = (): never =>
    uri.fail(`is ${quote(uri.string())}, which is outside the file's folder: put the buffer beside the file`);
  const decoded = percentDecoded(uri.string());
  const steps: string[] = [];
  for (const step of decoded.split(/[/\\]/)) {
    if (step === '..') steps.pop() ?? refuse();
    else if (step !== '.' && step !== '') steps.push(step);
  }
  const path = steps.join('/');
  if (path === '') uri.expected('the name of a file');
  for (const reading of [decoded, path]) if (/^ *([/\\]|[a-z][a-z\d+.-]*:)|\p{Cc}/iu.test(reading)) refuse();
  // A URL, or a caller that decodes once more, would find further steps in these.
  if (/%2f|%5c|(^|\/) *(\.|%2e){2} *([/?#]|$)/i.test(path)) refuse();
  return path;
}
