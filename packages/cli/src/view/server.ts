import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { messageOf } from '../errors.js';
import { isFromOwnOrigin } from './origins.js';
import type { Site } from './site.js';

export const HOST = '127.0.0.1';

const HEADERS = {
  // These two isolate the page, which gives it precise timers and shared memory.
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-embedder-policy': 'require-corp',
  // A <script> or <img> on another site sends no Origin, so the browser is told to withhold the answer.
  'cross-origin-resource-policy': 'same-origin',
  'content-security-policy': "frame-ancestors 'self'",
  'x-content-type-options': 'nosniff',
  'cache-control': 'no-store',
};

/** Resolves once it is listening. Port 0 picks a free one. */
export async function serve(site: Site, port: number): Promise<Server> {
  const server = createServer((request, response) => void answer(site, request, response));
  try {
    await once(server.listen(port, HOST), 'listening');
  } catch (error) {
    const problem = Object(error).code === 'EADDRINUSE' ? 'is in use' : `cannot be opened (${messageOf(error)})`;
    throw new Error(`port ${port} ${problem}: give another with --port, or 0 for any free one`, { cause: error });
  }
  return server;
}

export function pathOf({ url = '' }: IncomingMessage): string {
  return url.split('?')[0];
}

async function answer(site: Site, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const send = (status: number, body: Uint8Array | string, type = 'text/plain; charset=utf-8'): void => {
    response.writeHead(status, { ...HEADERS, 'content-type': type, 'content-length': Buffer.byteLength(body) });
    response.end(body);
  };
  if (!isFromOwnOrigin(request)) return send(403, 'This server answers only its own pages.');
  if (request.method !== 'GET' && request.method !== 'HEAD') return send(405, 'This server only serves files.');
  const resource = site.get(pathOf(request));
  if (!resource) return send(404, 'Not found.');
  try {
    send(200, await resource.read(), resource.type);
  } catch (error) {
    send(500, messageOf(error));
  }
}
