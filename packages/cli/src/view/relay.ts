import type { IncomingMessage, Server } from 'node:http';
import type { Duplex } from 'node:stream';
import { GAME_PATH, PROTOCOL } from '@anyphys/inspector/internal';
import { type WebSocket, WebSocketServer } from 'ws';
import { isFromOwnOrigin, isFromThisMachine } from './origins.js';
import { pathOf } from './server.js';

const PAGE_PATH = '/watch';
const REQUESTS = ['all', 'next', 'stop'];
/** Room for a level of several million triangles. */
const LARGEST_FRAME = 512 * 2 ** 20;

/**
 * Passes the page's requests to games, and their frames back with the game's number at the end. It holds no frames of
 * its own: one that the page has not asked for is dropped.
 */
class Relay {
  readonly #games = new Map<number, { socket: WebSocket; owed: number }>();
  #page: WebSocket | undefined;
  #nextGame = 1;

  addGame(socket: WebSocket): void {
    const number = this.#nextGame++;
    const game = { socket, owed: 0 };
    const suffix = Buffer.alloc(4);
    suffix.writeUInt32LE(number);
    this.#games.set(number, game);
    this.#tell({ joined: number });
    socket.on('message', (frame: Buffer) => {
      if (game.owed === 0) return;
      game.owed--;
      this.#page?.send(Buffer.concat([frame, suffix]));
    });
    socket.on('close', () => {
      this.#games.delete(number);
      this.#tell({ left: number });
    });
  }

  /** A frame holds only what changed for one viewer, so the newest page takes over. */
  addPage(page: WebSocket): void {
    this.#page?.close(1000, 'The game is now shown in another tab.');
    this.#page = page;
    for (const number of this.#games.keys()) this.#tell({ joined: number });
    page.on('message', (text) => {
      const [number, request] = String(text).split(' ');
      const game = this.#games.get(Number(number));
      if (page !== this.#page || !game || !REQUESTS.includes(request)) return;
      if (request !== 'stop') game.owed++;
      game.socket.send(request);
    });
    page.on('close', () => {
      if (page !== this.#page) return;
      this.#page = undefined;
      for (const { socket } of this.#games.values()) socket.send('stop');
    });
  }

  #tell(news: { joined: number } | { left: number }): void {
    this.#page?.send(JSON.stringify(news));
  }
}

export function listenForGames(server: Server): void {
  const relay = new Relay();
  const sockets = new WebSocketServer({ noServer: true, maxPayload: LARGEST_FRAME });
  server.on('upgrade', (request: IncomingMessage, stream: Duplex, head: Buffer) => {
    const refusal = whyRefused(request);
    if (refusal) {
      stream.on('error', () => stream.destroy());
      stream.end(`HTTP/1.1 ${refusal}\r\nconnection: close\r\n\r\n`, () => stream.destroy());
      return;
    }
    sockets.handleUpgrade(request, stream, head, (socket) => {
      socket.on('error', () => socket.terminate());
      if (pathOf(request) === GAME_PATH) relay.addGame(socket);
      else relay.addPage(socket);
    });
  });
}

/** A game only sends, so it may be any page of this machine's. Only the playground may watch. */
function whyRefused(request: IncomingMessage): string | undefined {
  const isGame = pathOf(request) === GAME_PATH;
  if (!(isGame ? isFromThisMachine : isFromOwnOrigin)(request)) return '403 Forbidden';
  if (!isGame) return pathOf(request) === PAGE_PATH ? undefined : '404 Not Found';
  return request.headers['sec-websocket-protocol'] === PROTOCOL ? undefined : '426 Upgrade Required';
}
