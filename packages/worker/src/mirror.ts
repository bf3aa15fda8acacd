import type { Quat, Vec3, VecOut } from '@anyphys/core';
import { giveRotation, giveVector } from '@anyphys/core/internal';
import { Quaternion, Transform, Vector } from '@anyphys/core/math';
import { ENABLED, FROM, type Frame, ROW, TO } from './protocol.js';
import type { RemoteBody, RemoteEvents } from './types.js';

/** How many steps may wait to be drawn. Beyond that, as after a stall, the picture runs faster until it has caught up. */
const SLACK_STEPS = 1.5;
/** The share of the excess that is made up in a second. */
const CATCH_UP_RATE = 4;

const position = new Vector();
const travel = new Vector();
const rotation = new Quaternion();

class MirroredBody implements RemoteBody {
  readonly id: number;
  readonly name: string | undefined;
  readonly info: unknown;
  enabled = true;
  disposed = false;
  readonly from = new Transform();
  readonly to = new Transform();
  /** The numbers of the last frame that moved it, and of the last update that listed it. */
  movedIn = -1;
  listedIn = -1;
  readonly #mirror: Mirror;

  constructor(mirror: Mirror, { id, name, info }: Frame['added'][number]) {
    this.#mirror = mirror;
    this.id = id;
    this.name = name;
    this.info = info;
  }

  get #isBetween(): boolean {
    return this.movedIn === this.#mirror.frameNumber && this.#mirror.alpha < 1;
  }

  getRenderPosition<T extends VecOut = Vec3>(out?: T): T {
    const { from, to } = this;
    const { alpha, dimensions } = this.#mirror;
    if (!this.#isBetween) return giveVector(to.position, dimensions, out);
    position.copy(from.position).addScaled(travel.copy(to.position).sub(from.position), alpha);
    return giveVector(position, dimensions, out);
  }

  getRenderRotation<T extends Quat = Quat>(out?: T): T {
    return giveRotation(this.#rotation(), out);
  }

  getRenderAngle(): number {
    return this.#rotation().angle();
  }

  #rotation(): Quaternion {
    const { from, to } = this;
    return this.#isBetween ? rotation.copy(from.rotation).slerp(to.rotation, this.#mirror.alpha) : to.rotation;
  }
}

/**
 * Plays the worker's frames by the page's clock. It never guesses ahead: with no frame to play it waits, and from then
 * on runs that much further behind, which is how it finds the least delay that keeps motion even.
 */
export class Mirror {
  readonly bodies = new Map<number, MirroredBody>();
  readonly movedBodies: MirroredBody[] = [];
  /** The buffers of the frames that have been read. */
  readonly spares: ArrayBuffer[] = [];
  readonly dimensions: 2 | 3;
  stepCount = 0;
  frameNumber = 0;
  /** How far through the present frame the poses are. */
  alpha = 1;
  readonly #timestep: number;
  readonly #queue: Frame[];
  readonly #emit: (type: keyof RemoteEvents, event: unknown) => void;
  #dt = 0;
  /** Of the present frame, in seconds. */
  #timeLeft = 0;
  #updates = 0;
  #listed = 0;

  constructor(
    { dimensions, timestep }: { dimensions: 2 | 3; timestep: number },
    queue: Frame[],
    emit: (type: keyof RemoteEvents, event: unknown) => void,
  ) {
    this.dimensions = dimensions;
    this.#timestep = timestep;
    this.#queue = queue;
    this.#emit = emit;
  }

  advance(elapsed: number): void {
    const queue = this.#queue;
    let excess = this.#timeLeft - elapsed - SLACK_STEPS * this.#timestep;
    for (let i = 0; i < queue.length; i++) excess += queue[i].dt;
    let time = elapsed + Math.max(0, excess) * Math.min(1, CATCH_UP_RATE * elapsed);

    this.#updates++;
    this.#keepListed((body) => body.movedIn === this.frameNumber && this.alpha < 1);
    let played = 0;
    for (; played < queue.length && (queue[played].dt > 0 ? time > this.#timeLeft : time >= this.#timeLeft); played++) {
      time -= this.#timeLeft;
      this.#enter(queue[played]);
    }
    this.#timeLeft = Math.max(0, this.#timeLeft - time);
    this.alpha = this.#timeLeft > 0 ? 1 - this.#timeLeft / this.#dt : 1;
    queue.splice(0, played);
    this.#keepListed((body) => !body.disposed);
    this.movedBodies.length = this.#listed;
  }

  #keepListed(isKept: (body: MirroredBody) => boolean): void {
    const { movedBodies } = this;
    const count = this.#listed;
    this.#listed = 0;
    for (let i = 0; i < count; i++) {
      if (!isKept(movedBodies[i])) continue;
      movedBodies[i].listedIn = this.#updates;
      movedBodies[this.#listed++] = movedBodies[i];
    }
  }

  #enter({ dt, stepCount, removed, added, rows, messages }: Frame): void {
    const { bodies } = this;
    this.#dt = this.#timeLeft = dt;
    this.stepCount = stepCount;
    this.frameNumber++;
    this.alpha = 0;
    for (const id of removed) {
      const body = bodies.get(id);
      if (!body) continue;
      body.disposed = bodies.delete(id);
      this.#emit('remove', body);
    }
    for (const entry of added) bodies.set(entry.id, new MirroredBody(this, entry));
    for (let at = 0; at < rows.length; at += ROW) {
      const body = bodies.get(rows[at]);
      if (!body) continue;
      body.enabled = rows[at + ENABLED] === 1;
      body.from.load(rows, at + FROM);
      body.to.load(rows, at + TO);
      body.movedIn = this.frameNumber;
      if (body.listedIn !== this.#updates) this.movedBodies[this.#listed++] = body;
      body.listedIn = this.#updates;
    }
    this.spares.push(rows.buffer);
    for (const { id } of added) this.#emit('add', bodies.get(id));
    for (const message of messages) this.#emit('message', message);
  }
}
