import type { ToPeer, ToRelay } from './protocol.js';

export interface Connection {
  send(message: ToRelay | Uint8Array<ArrayBuffer>): void;
}

/** Opens a socket to the relay, which adds `lag()` milliseconds to a round trip. */
export async function connect(
  lag: () => number,
  receive: (message: ToPeer | ArrayBuffer) => unknown,
): Promise<Connection> {
  const socket = new WebSocket(new URL('/relay', location.href));
  const [outward, inward] = [delayLine(lag), delayLine(lag)];
  socket.binaryType = 'arraybuffer';
  socket.onmessage = ({ data }) => inward(() => receive(typeof data === 'string' ? JSON.parse(data) : data));
  socket.onclose = ({ reason }) =>
    inward(() => receive({ type: 'closed', reason: reason || 'The relay has stopped.' }));
  await new Promise((resolve) => socket.addEventListener('open', resolve));
  return {
    send: (message) => outward(() => socket.send(message instanceof Uint8Array ? message : JSON.stringify(message))),
  };
}

/** Runs each task after half the lag, and after the task before it has ended. */
function delayLine(lag: () => number): (task: () => unknown) => void {
  let last: Promise<unknown> = Promise.resolve();
  return (task) => {
    const delay = lag() > 0 && new Promise((resolve) => setTimeout(resolve, lag() / 2));
    last = Promise.all([last, delay]).then(task);
  };
}
