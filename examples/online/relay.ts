// The match's clock. It confirms each step's inputs, passes a scene to whoever joins, and compares checksums. It runs
// no physics.
import type { WebSocket } from 'ws';
import { SEATS, STEPS_PER_SECOND, type ToPeer, type ToRelay } from './src/protocol.js';

/** Checksums are kept for this many steps, for a slow peer to be compared with. */
const CHECKSUM_STEPS = 3600;
/** More changes of input than a peer's lead has steps. */
const MOST_QUEUED = 64;

interface Peer {
  readonly socket: WebSocket;
  hasScene: boolean;
  /** Null until it has sent one. */
  input: number | null;
  readonly queued: { step: number; input: number }[];
  /** Those who wait for its scene. */
  readonly owed: Peer[];
}

export class Relay {
  readonly #seats = new Array<Peer | undefined>(SEATS).fill(undefined);
  readonly #sums = new Map<number, number[]>();
  #fingerprint = '';
  #step = 0;
  #clock: NodeJS.Timeout | undefined;

  accept(socket: WebSocket): void {
    const peer: Peer = { socket, hasScene: false, input: null, queued: [], owed: [] };
    socket.on('message', (data: Buffer, isBinary) => {
      try {
        if (isBinary) this.#passScene(peer, data);
        else this.#receive(peer, JSON.parse(data.toString()));
      } catch {
        socket.close(1007, 'The relay could not read a message.');
      }
    });
    socket.on('error', () => socket.terminate());
    socket.on('close', () => this.#leave(peer));
  }

  get #peers(): Peer[] {
    return this.#seats.filter((peer) => !!peer);
  }

  #receive(peer: Peer, message: ToRelay): void {
    if (message.type === 'ping') send(peer, { type: 'ping', time: message.time });
    else if (!this.#seats.includes(peer)) this.#join(peer, message.type === 'join' ? message.fingerprint : undefined);
    else if (message.type === 'checksum') this.#compare(message.step, message.sum);
    else if (message.type === 'input') {
      peer.queued.push({ step: Number(message.step), input: message.input | 0 });
      peer.queued.splice(0, peer.queued.length - MOST_QUEUED);
    }
  }

  #join(peer: Peer, fingerprint: string | undefined): void {
    const seat = this.#seats.indexOf(undefined);
    const isFirst = this.#peers.length === 0;
    if (seat < 0) peer.socket.close(1008, 'The match is full.');
    else if (!fingerprint || (!isFirst && fingerprint !== this.#fingerprint))
      peer.socket.close(1008, 'This match runs another release, backend or build. Reload every page.');
    else {
      this.#fingerprint = fingerprint;
      this.#seats[seat] = peer;
      send(peer, { type: 'welcome', seat, isFirst });
      if (isFirst) this.#start(peer);
      else this.#askForScene(peer);
    }
  }

  #leave(peer: Peer): void {
    if (!this.#seats.includes(peer)) return;
    this.#seats[this.#seats.indexOf(peer)] = undefined;
    if (this.#peers.length === 0) clearInterval(this.#clock);
    for (const joiner of peer.owed) this.#askForScene(joiner);
  }

  #start(first: Peer): void {
    const began = performance.now();
    first.hasScene = true;
    this.#step = 0;
    this.#sums.clear();
    this.#clock = setInterval(() => {
      while (this.#step < ((performance.now() - began) * STEPS_PER_SECOND) / 1000) this.#confirm();
    }, 4);
  }

  /** An input that comes too late for its step counts from this one. */
  #confirm(): void {
    const step = this.#step++;
    for (const peer of this.#peers) while (peer.queued[0]?.step <= step) peer.input = peer.queued.shift()?.input ?? 0;
    const inputs = this.#seats.map((peer) => peer?.input ?? null);
    for (const peer of this.#peers) send(peer, { type: 'confirmed', step, inputs });
    this.#sums.delete(step - CHECKSUM_STEPS);
  }

  /** Each joiner gets the answer to a request of its own. An earlier one could be older than the inputs that it has. */
  #askForScene(joiner: Peer): void {
    const donor = this.#peers.find(({ hasScene }) => hasScene);
    donor?.owed.push(joiner);
    if (donor) send(donor, { type: 'sceneWanted' });
    else joiner.socket.close(1000, 'Everyone has left. Reload to start a match.');
  }

  #passScene(donor: Peer, bytes: Buffer): void {
    const joiner = donor.owed.shift();
    if (!joiner) return;
    joiner.hasScene = true;
    joiner.socket.send(bytes);
  }

  #compare(step: number, sum: number): void {
    if (!(step < this.#step && step > this.#step - CHECKSUM_STEPS)) return;
    const sums = [...(this.#sums.get(step) ?? []), sum];
    const agree = sums.every((other) => other === sum);
    this.#sums.set(step, sums);
    for (const peer of this.#peers) send(peer, { type: 'compared', step, peers: sums.length, agree });
  }
}

function send({ socket }: Peer, message: ToPeer): void {
  socket.send(JSON.stringify(message));
}
