import { type PhysicsScene, type PhysicsSnapshot, serializeScene } from '@anyphys/core';
import { stepGame } from './game.js';
import type { Inputs, ToRelay } from './protocol.js';

/** The most steps that a peer runs ahead of the relay. */
const WINDOW = 32;
const CHECKSUM_EVERY = 30;

/** A step that was played: the scene before it, the inputs that it was given, and the checksum after it. */
interface Frame {
  readonly before: PhysicsSnapshot;
  readonly inputs: Inputs;
  readonly sum: number | undefined;
}

/** Rollback: it runs ahead on predicted inputs, and plays again from the first step whose prediction was wrong. */
export class Session {
  readonly scene: PhysicsScene;
  rollbacks = 0;
  readonly #seat: number;
  readonly #send: (message: ToRelay) => void;
  /** By step modulo the length. */
  readonly #frames: Frame[] = [];
  /** This player's input from each step on, oldest first. */
  readonly #mine = [{ step: 0, input: 0 }];
  /** The first step that is not confirmed. */
  #unconfirmed: number;

  constructor(scene: PhysicsScene, seat: number, send: (message: ToRelay) => void) {
    this.scene = scene;
    this.#seat = seat;
    this.#send = send;
    this.#unconfirmed = scene.stepCount;
  }

  /** It shows here in the next step, with no wait for the relay. */
  setInput(input: number): void {
    const change = { step: this.scene.stepCount, input };
    this.#mine.push(change);
    this.#send({ type: 'input', ...change });
  }

  /** Takes the relay's inputs for each step in turn, and runs on until it is `lead` steps ahead. */
  confirm(step: number, inputs: Inputs, lead: number): void {
    // A late joiner's scene already holds the first few.
    if (step < this.#unconfirmed) return;
    const { scene } = this;
    const end = Math.max(scene.stepCount, step + 1 + Math.min(lead, WINDOW - 1));
    if (scene.stepCount > step && this.#frameAt(step).inputs.some((input, seat) => input !== inputs[seat])) {
      scene.restore(this.#frameAt(step).before);
      this.rollbacks++;
    }
    if (scene.stepCount === step) this.#play(inputs);
    const { sum } = this.#frameAt(step);
    if (sum !== undefined) this.#send({ type: 'checksum', step, sum });
    this.#unconfirmed = step + 1;
    while (this.#mine[1]?.step <= step) this.#mine.shift();
    while (scene.stepCount < end) this.#play(this.#predict(inputs));
  }

  /** The scene as it was after the last confirmed step. */
  serialize(): Uint8Array<ArrayBuffer> {
    const { scene } = this;
    const now = scene.snapshot();
    if (scene.stepCount > this.#unconfirmed) scene.restore(this.#frameAt(this.#unconfirmed).before);
    const bytes = serializeScene(scene);
    scene.restore(now);
    return bytes;
  }

  /** The others are taken to hold the keys that they last held. */
  #predict(last: Inputs): Inputs {
    const mine = this.#mine.findLast(({ step }) => step <= this.scene.stepCount)?.input ?? 0;
    return last.map((input, seat) => (seat === this.#seat && input !== null ? mine : input));
  }

  #play(inputs: Inputs): void {
    const { scene } = this;
    const step = scene.stepCount;
    const before = scene.snapshot(this.#frameAt(step)?.before);
    stepGame(scene, inputs);
    this.#frames[step % WINDOW] = { before, inputs, sum: step % CHECKSUM_EVERY ? undefined : scene.checksum() };
  }

  #frameAt(step: number): Frame {
    return this.#frames[step % WINDOW];
  }
}
