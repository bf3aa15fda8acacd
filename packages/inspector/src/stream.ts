import type { PhysicsScene } from '@anyphys/core';
import { encodeFrame } from './internal/codec.js';
import type { FrameRequest } from './internal/frame.js';
import { SceneRecorder } from './internal/recorder.js';
import type { Socket } from './socket.js';

const DRAIN_POLL_MS = 20;

/** Answers a viewer's requests, between the game's own tasks. At most one frame is ever waiting to be sent. */
export class Stream {
  readonly #scene: PhysicsScene;
  readonly #timeout: number;
  #socket: Socket | undefined;
  #recorder: SceneRecorder | undefined;
  #isFrameRequested = false;
  #drainTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(scene: PhysicsScene, socket: Socket, timeout: number) {
    this.#scene = scene;
    this.#socket = socket;
    this.#timeout = timeout;
    socket.addEventListener('message', ({ data }) => this.#onRequest(data));
    socket.addEventListener('close', () => this.dispose());
  }

  get connected(): boolean {
    return this.#socket !== undefined && !this.#scene.disposed;
  }

  dispose(): void {
    const socket = this.#socket;
    this.#socket = undefined;
    clearTimeout(this.#drainTimer);
    this.#stopRecording();
    socket?.close();
  }

  #stopRecording(): void {
    this.#recorder?.dispose();
    this.#recorder = undefined;
  }

  #onRequest(request: FrameRequest): void {
    if (request !== 'next') this.#stopRecording();
    this.#isFrameRequested = request !== 'stop';
    if (this.#drainTimer === undefined) this.#flush(0);
  }

  /** `waited` adds up polls rather than reading a clock, so that time spent at a breakpoint does not count. */
  #flush(waited: number): void {
    const socket = this.#socket;
    this.#drainTimer = undefined;
    if (!socket) return;
    if (this.#isFrameRequested && socket.bufferedAmount === 0) {
      this.#sendFrame(socket);
      waited = 0;
    }
    if (socket.bufferedAmount === 0) return;
    // An unfinished write would keep a Node process alive, so a viewer that stops reading is disconnected.
    if (waited >= this.#timeout) this.dispose();
    else this.#drainTimer = unreferenced(setTimeout(() => this.#flush(waited + DRAIN_POLL_MS), DRAIN_POLL_MS));
  }

  #sendFrame(socket: Socket): void {
    this.#isFrameRequested = false;
    try {
      this.#recorder ??= new SceneRecorder(this.#scene, { contacts: true });
      socket.send(encodeFrame(this.#recorder.capture()));
    } catch {
      // The scene is disposed or its engine has trapped. The game knows, and needs no second error.
      this.dispose();
    }
  }
}

function unreferenced<Timer>(timer: Timer): Timer {
  Object(timer).unref?.();
  return timer;
}
