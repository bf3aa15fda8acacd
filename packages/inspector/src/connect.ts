import { PhysicsError, type PhysicsScene } from '@anyphys/core';
import { DEFAULT_PORT, GAME_PATH } from './internal/frame.js';
import { openSocket } from './socket.js';
import { Stream } from './stream.js';

/** Where `anyphys view --listen` is waiting. */
export interface InspectorOptions {
  /** Default '127.0.0.1'. */
  host?: string;
  /** Default 5425. */
  port?: number;
  /** In milliseconds: how long the viewer may take to answer, or later to take a frame. Default 10,000. */
  timeout?: number;
}

/** A scene's connection to the viewer. */
export interface Inspector {
  /** False once the viewer has gone, or this or the scene is disposed. */
  readonly connected: boolean;
  /** Disconnects, and removes the inspector's listeners from the scene. */
  dispose(): void;
}

/** The longest delay that a timer can hold. */
const MAX_TIMEOUT = 2 ** 31 - 1;

/**
 * Streams a scene to `anyphys view --listen`. Rejects with `load-failed` if no viewer answers. Once connected, it never
 * throws, waits for the viewer or keeps a Node process alive.
 */
export async function connectInspector(scene: PhysicsScene, options: InspectorOptions = {}): Promise<Inspector> {
  if (typeof scene?.on !== 'function') refuse('scene', 'a scene from createScene', scene);
  if (scene.disposed) throw new PhysicsError('disposed', 'scene is disposed: connect one that is still running');
  const { host, port, timeout } = readOptions(options);
  const address = `${host.includes(':') ? `[${host}]` : host}:${port}`;
  try {
    return await openSocket(`ws://${address}${GAME_PATH}`, timeout, (socket) => new Stream(scene, socket, timeout));
  } catch (cause) {
    const { message, code } = Object(cause);
    const fix = `start \`anyphys view --listen${port === DEFAULT_PORT ? '' : ` --port ${port}`}\``;
    throw new PhysicsError('load-failed', `no viewer at ${address} (${message || code}): ${fix}`, { cause });
  }
}

function readOptions(options: InspectorOptions): Required<InspectorOptions> {
  if (typeof options !== 'object' || options === null) refuse('options', 'an object', options);
  const { host = '127.0.0.1', port = DEFAULT_PORT, timeout = 10_000, ...rest } = options;
  for (const key of Object.keys(rest)) refuse('an option', 'host, port or timeout', key);
  if (typeof host !== 'string' || !/^([\w.-]+|[\da-f]*(:[\da-f]*){2,7})$/i.test(host)) {
    refuse('host', 'a name or an address, with no scheme or port', host);
  }
  if (!Number.isInteger(port) || port < 1 || port > 65_535) refuse('port', 'a whole number from 1 to 65535', port);
  if (typeof timeout !== 'number' || !(timeout >= 1 && timeout <= MAX_TIMEOUT)) {
    refuse('timeout', `from 1 to ${MAX_TIMEOUT} milliseconds`, timeout);
  }
  return { host, port, timeout };
}

function refuse(field: string, wanted: string, value: unknown): never {
  const shown = typeof value === 'string' ? `"${value}"` : value === Object(value) ? 'an object' : String(value);
  throw new PhysicsError('invalid-argument', `${field} must be ${wanted}, but is ${shown}`);
}
