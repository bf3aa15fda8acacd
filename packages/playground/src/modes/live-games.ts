import { decodeFrame, type FrameRequest } from '@anyphys/inspector/internal';
import { CameraRig } from '../draw/camera-rig.js';
import { messageOf } from '../errors.js';
import { Timeline } from '../simulate/timeline.js';
import { Pane } from '../ui/pane.js';
import type { Mode } from './mode.js';

/** The most frames a second that a game is asked for, since each costs it some time. */
const FRAME_RATE = 30;

interface Game {
  readonly pane: Pane;
  /** 'joining' until a frame with the whole scene comes, then 'requested' and 'shown' by turns. */
  state: 'idle' | 'joining' | 'requested' | 'shown' | 'gone';
}

/** The games that call `connectInspector`, a pane each. A game is asked for a frame only once its last is drawn. */
export class LiveGames implements Mode {
  readonly description = 'Games that call connectInspector';
  readonly timeline = new Timeline();
  readonly timestep = undefined;
  readonly lineup = undefined;
  placeholder = `Waiting for a game. Call connectInspector(scene, { port: ${location.port || 80} }) in it.`;
  panes: Pane[] = [];
  readonly #games = new Map<number, Game>();
  readonly #socket = new WebSocket(`ws://${location.host}/watch`);
  #accumulator = 0;

  constructor() {
    this.#socket.binaryType = 'arraybuffer';
    this.#socket.onmessage = ({ data }) => {
      if (typeof data !== 'string') return this.#receive(data);
      const { joined, left } = JSON.parse(data);
      if (!joined) return this.#end(this.#games.get(left), 'The game has disconnected.');
      this.#join(joined);
    };
    this.#socket.onclose = ({ reason }) => {
      this.placeholder = reason || 'The viewer has stopped.';
      for (const game of this.#games.values()) this.#end(game, this.placeholder);
    };
  }

  get hasGame(): boolean {
    return [...this.#games.values()].some(({ state }) => state !== 'gone');
  }

  tick(seconds: number): void {
    this.#accumulator = Math.min(2, this.#accumulator + seconds * FRAME_RATE);
    if (this.#accumulator < 1) return;
    this.#accumulator--;
    for (const [number, game] of this.#games) {
      if (game.state === 'idle') this.#request(number, game, 'all', 'joining');
      else if (game.state === 'shown' && !this.timeline.paused) this.#request(number, game, 'next', 'requested');
    }
  }

  reset(): void {}

  sceneIn(): undefined {
    return undefined;
  }

  /** The games stay connected, at no cost to them, until this is shown again. */
  close(): void {
    for (const [number, game] of this.#games) if (game.state !== 'gone') this.#request(number, game, 'stop', 'idle');
  }

  #request(number: number, game: Game, request: FrameRequest, state: Game['state']): void {
    this.#socket.send(`${number} ${request}`);
    game.state = state;
  }

  /** A game that has left stays visible until another joins. */
  #join(number: number): void {
    for (const [earlier, { state, pane }] of this.#games) {
      if (state === 'gone' && this.#games.delete(earlier)) pane.rig.dispose();
    }
    // Games have nothing in common, so each has its own camera.
    const pane = new Pane(new CameraRig());
    pane.setStatus('loading', 'Waiting for the first frame…');
    this.#games.set(number, { pane, state: 'idle' });
    this.panes = [...this.#games.values()].map((game) => game.pane);
  }

  #receive(message: ArrayBuffer): void {
    const number = new DataView(message).getUint32(message.byteLength - 4, true);
    const game = this.#games.get(number);
    if (game?.state !== 'joining' && game?.state !== 'requested') return;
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
      this.#request(number, game, 'stop', 'gone');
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
