import { PROTOCOL } from './internal/frame.js';

/** The part of a WebSocket that is the same in a browser and in `ws`. */
export type Socket = Pick<WebSocket, 'bufferedAmount' | 'send' | 'close' | 'addEventListener'>;

/**
 * Hands the socket to `onOpen` as it opens, since a first message can come before a promise settles. From then on it
 * does not keep a Node process alive.
 */
export async function openSocket<T>(url: string, timeout: number, onOpen: (socket: Socket) => T): Promise<T> {
  const signal = AbortSignal.timeout(Math.ceil(timeout));
  const socket = globalThis.process?.versions?.node ? await nodeSocket(url) : new WebSocket(url, PROTOCOL);
  return new Promise((resolve, reject) => {
    const giveUp = (): void => {
      reject(new Error(`no answer in ${timeout} ms`));
      socket.close();
    };
    // This listener stays, since `ws` throws if an error has no listener.
    socket.addEventListener('error', (event) => reject(Object(event).error ?? new Error('the connection failed')));
    socket.addEventListener('open', () => {
      signal.removeEventListener('abort', giveUp);
      resolve(onOpen(socket));
    });
    if (signal.aborted) giveUp();
    else signal.addEventListener('abort', giveUp);
  });
}

/** Node 20 has no WebSocket, and that of later versions cannot be unreferenced. A bundler gets a stub of `ws`. */
async function nodeSocket(url: string): Promise<Socket> {
  const { default: NodeWebSocket } = await import('ws');
  const socket = new NodeWebSocket(url, PROTOCOL, { perMessageDeflate: false, maxPayload: 1024 });
  socket.on('upgrade', (response) => response.socket.unref());
  // A closing handshake waits for the viewer's answer, on a timer that would keep the process alive.
  return Object.assign(socket, { close: () => socket.terminate() }) as unknown as Socket;
}
