import { decodeFrame, type FrameRequest } from '@anyphys/inspector/internal';
import { messageOf } from '../errors.js';
import { Timeline } from '../simulate/timeline.js';
import { Pane } from '../ui/pane.js';
import type { Show } from './show.js';

/** The most frames a second that a game is asked for, since each costs it some time. */
const FRAME_RATE = 30;

interface Game {
  readonly pane: Pane;
  /** 'joining' until a frame with the whole scene comes, then 'asked' and 'shown' by turns. */
  state: 'unasked' | 'joining' | 'asked' | 'shown' | 'gone';
}

/** The games that call `connectInspector`, a pane each. A game is asked for a frame only once its last is drawn. */
export class LiveGames implements Show {
  readonly description = 'Games that call connectInspector';
  readonly timeline = new Timeline();
  readonly timestep = undefined;
  readonly absences = [];
  placeholder = `Waiting for a game. Call connectInspector(scene, { port: ${location.port || 80} }) in it.`;
  panes: Pane[] = [];
  readonly #games = new Map<number, Game>();
  readonly #socket = new WebSocket(`ws://${location.host}/watch`);
  #owedFrames = 0;

  constructor(onJoin: () => void) {
    this.#socket.binaryType = 'arraybuffer';
    this.#socket.onmessage = ({ data }) => {
      if (typeof data !== 'string') return this.#receive(data);
      const { joined, left } = JSON.parse(data);
      if (!joined) return this.#end(this.#games.get(left), 'The game has disconnected.');
      this.#join(joined);
      onJoin();
    };
    this.#socket.onclose = ({ reason }) => {
      this.placeholder = reason || 'The viewer has stopped.';
      for (const game of this.#games.values()) this.#end(game, this.placeholder);
    };
  }

  tick(seconds: number): void {
    this.#owedFrames = Math.min(2, this.#owedFrames + seconds * FRAME_RATE);
    if (this.#owedFrames < 1) return;
    this.#owedFrames--;
    for (const [number, game] of this.#games) {
      if (game.state === 'unasked') this.#ask(number, game, 'all', 'joining');
      else if (game.state === 'shown' && !this.timeline.paused) this.#ask(number, game, 'next', 'asked');
    }
  }

  reset(): void {}

  sceneIn(): undefined {
    return undefined;
  }

  /** The games stay connected, at no cost to them, until this is shown again. */
  close(): void {
    for (const [number, game] of this.#games) if (game.state !== 'gone') this.#ask(number, game, 'stop', 'unasked');
  }

  #ask(number: number, game: Game, request: FrameRequest, state: Game['state']): void {
    this.#socket.send(`${number} ${request}`);
    game.state = state;
  }

  /** A game that has left stays on show until another comes. */
  #join(number: number): void {
    for (const [earlier, { state }] of this.#games) if (state === 'gone') this.#games.delete(earlier);
    const pane = new Pane();
    pane.setStatus('loading', 'Waiting for the first frame…');
    this.#games.set(number, { pane, state: 'unasked' });
    this.panes = [...this.#games.values()].map((game) => game.pane);
  }

  #receive(message: ArrayBuffer): void {
    const number = new DataView(message).getUint32(message.byteLength - 4, true);
    const game = this.#games.get(number);
    if (game?.state !== 'joining' && game?.state !== 'asked') return;
    const { pane } = game;
    try {
      const frame = decodeFrame(message);
      if (game.state === 'joining' && !frame.isFirst) return;
      for (const ms of frame.stepMs) pane.graph.add(ms);
      pane.setBackend(frame.backend, `step ${frame.stepCount}`);
      pane.setStatus('running');
      pane.show(frame);
      game.state = 'shown';
    } catch (error) {
      this.#ask(number, game, 'stop', 'gone');
      pane.setStatus('failed', 'This game cannot be shown', messageOf(error));
    }
  }

  #end(game: Game | undefined, reason: string): void {
    if (!game || game.state === 'gone') return;
    game.state = 'gone';
    game.pane.setStatus('running');
    game.pane.setNotice(reason);
  }
}
