// What the page and the worker say to each other.
import { PhysicsError, type PhysicsErrorCode } from '@anyphys/core';
import { expected } from '@anyphys/core/internal';
import { type BirpcReturn, createBirpc } from 'birpc';
import type { Endpoint } from './types.js';

/** Offsets into a body's row of `Frame.rows`: its id comes first, and each pose is seven numbers. */
export const ENABLED = 1;
export const FROM = 2;
export const TO = 9;
export const ROW = 16;

/** What one step changed or, with a `dt` of 0, what was changed between steps. */
export interface Frame {
  dt: number;
  stepCount: number;
  removed: number[];
  added: { id: number; name: string | undefined; info: unknown }[];
  /** Handed over rather than copied, and handed back once it has been read. */
  rows: Float64Array<ArrayBuffer>;
  messages: unknown[];
}

export interface Greeting {
  dimensions: 2 | 3;
  timestep: number;
  actions: string[];
}

export interface WorkerSide {
  /** Answered by `ready`. A message to a side that is not listening yet is lost, so both speak first. */
  hello(): void;
  start(options: unknown): Promise<Greeting>;
  update(elapsed: number, spares: ArrayBuffer[]): Promise<void>;
  call(name: string, args: unknown[]): Promise<unknown>;
  dispose(): void;
}

export interface PageSide {
  ready(): void;
  frame(frame: Frame): void;
}

/** The next message takes the buffers in `handOver` with it. The game's own messages on the endpoint are left alone. */
export function link<Remote extends object, Local extends object>(
  endpoint: Endpoint,
  field: string,
  functions: Local,
  handOver: ArrayBuffer[],
): BirpcReturn<Remote, Local> {
  if (typeof endpoint?.postMessage !== 'function' || typeof endpoint.addEventListener !== 'function') {
    expected(field, 'a Web Worker or a MessagePort', endpoint);
  }
  let listener: (event: { data?: { anyphys?: unknown } }) => void;
  return createBirpc<Remote, Local>(functions, {
    post: (message) => endpoint.postMessage({ anyphys: message }, handOver.splice(0)),
    on(receive) {
      listener = ({ data }) => data?.anyphys && receive(data.anyphys);
      endpoint.addEventListener('message', listener);
      endpoint.start?.();
    },
    off: () => endpoint.removeEventListener('message', listener),
    timeout: -1,
  });
}

/** A copy of an error keeps its message and stack. Its `name`, `code` and other fields travel beside it. */
export function packError(error: unknown): { error: unknown; fields?: object; code?: PhysicsErrorCode } {
  const code = error instanceof PhysicsError ? error.code : undefined;
  if (!(error instanceof Error)) return { error: copyOr(error, new Error('a value that cannot be copied was thrown')) };
  const { name, message } = error;
  return { error: copyOr(error, new Error(message)), fields: copyOr({ ...error, name }, { name }), code };
}

function copyOr<T>(value: T, otherwise: T): T {
  try {
    return structuredClone(value);
  } catch {
    return otherwise;
  }
}

export function unpackError(thrown: ReturnType<typeof packError> | Error): unknown {
  if (!('error' in thrown)) return thrown;
  const { error, fields, code } = thrown;
  if (code) return new PhysicsError(code, (error as Error).message, { cause: error });
  for (const [key, value] of Object.entries(fields ?? {})) {
    if (Reflect.get(error as Error, key) !== value) Reflect.set(error as Error, key, value);
  }
  return error;
}
