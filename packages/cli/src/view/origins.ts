import type { IncomingMessage } from 'node:http';

const LOOPBACK = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

/** A site can point its own name at 127.0.0.1, but its requests then still carry that name. */
function isForLoopback({ headers }: IncomingMessage): boolean {
  return LOOPBACK.test(headers.host ?? '');
}

/** From the playground itself, the address bar, or a program that is not a browser. */
export function isFromOwnOrigin(request: IncomingMessage): boolean {
  const { origin, host } = request.headers;
  return isForLoopback(request) && (origin === undefined || origin === `http://${host}`);
}

/** As above, or from any page that this machine serves, such as a game on its development server. */
export function isFromThisMachine(request: IncomingMessage): boolean {
  const { origin } = request.headers;
  return isForLoopback(request) && (origin === undefined || LOOPBACK.test(origin.replace(/^https?:\/\//, '')));
}
