import { PhysicsError, type Unsubscribe } from '@anyphys/core';
import { checkChoice, checkFunction, checkNonNegative, invalid } from '@anyphys/core/internal';
import type { BirpcReturn } from 'birpc';
import { Mirror } from './mirror.js';
import { type Frame, type Greeting, link, type PageSide, unpackError, type WorkerSide } from './protocol.js';
import type { Endpoint, RemoteEvents, RemoteScene, SceneSetup } from './types.js';

/** For the worker's script to arrive and call `hostScene`. The engine's download is not counted. */
const SCRIPT_TIMEOUT_MS = 60_000;
const EVENTS = ['add', 'remove', 'message'] as const;

/**
 * Call on the page, with a worker that calls `hostScene(setup)`. Give `typeof setup` as the type argument. Resolves once
 * the scene is built. Otherwise it ends the worker, and rejects with what `setup` threw or with `load-failed`.
 */
export async function connectScene<Setup extends SceneSetup = SceneSetup>(
  worker: Endpoint,
  options?: SceneSetup extends Setup ? unknown : Parameters<Setup>[0],
): Promise<RemoteScene<Setup>> {
  const frames: Frame[] = [];
  const handOver: ArrayBuffer[] = [];
  let ready!: () => void;
  let fail!: (problem: string) => void;
  const listening = new Promise<void>((resolve) => (ready = resolve));
  const failure = new Promise<never>((_, reject) => {
    fail = (problem) => reject(new PhysicsError('load-failed', `the worker ${problem}`));
  });
  const rpc = link<WorkerSide, PageSide>(worker, 'worker', { ready, frame: (frame) => frames.push(frame) }, handOver);
  const onError = (event: object): void => {
    const { message } = event as ErrorEvent;
    (event as ErrorEvent).preventDefault();
    fail(message ? `failed as it started: ${message}` : 'could not be loaded: check the address of its script');
  };
  const timer = setTimeout(fail, SCRIPT_TIMEOUT_MS, 'has not answered: its script must call hostScene');
  worker.addEventListener('error', onError);
  try {
    void rpc.hello.asEvent();
    await Promise.race([listening, failure]);
    clearTimeout(timer);
    const greeting = await Promise.race([rpc.start(options), failure]);
    return new Remote(worker, rpc, greeting, frames, handOver) as unknown as RemoteScene<Setup>;
  } catch (error) {
    rpc.$close();
    worker.terminate?.();
    throw errorOf(error as Error, 'options');
  } finally {
    clearTimeout(timer);
    worker.removeEventListener('error', onError);
  }
}

class Remote implements RemoteScene {
  readonly actions: Record<string, (...args: unknown[]) => Promise<unknown>>;
  readonly #worker: Endpoint;
  readonly #rpc: BirpcReturn<WorkerSide, PageSide>;
  readonly #handOver: ArrayBuffer[];
  readonly #mirror: Mirror;
  readonly #listeners = { add: [], remove: [], message: [] } as Record<string, { listener(event: unknown): void }[]>;
  readonly #calls = new Set<Promise<unknown>>();
  /** The first error since the last update ended, in a list so that a thrown `undefined` counts. */
  readonly #errors: unknown[] = [];
  /** Seconds that the worker has yet to hear of. Undefined if there has been no update since it was last asked. */
  #owed: number | undefined;
  #isWorkerBusy = false;
  #isUpdating = false;

  constructor(
    worker: Endpoint,
    rpc: BirpcReturn<WorkerSide, PageSide>,
    greeting: Greeting,
    frames: Frame[],
    handOver: ArrayBuffer[],
  ) {
    this.#worker = worker;
    this.#rpc = rpc;
    this.#handOver = handOver;
    this.#mirror = new Mirror(greeting, frames, (type, event) => this.#emit(type, event));
    this.actions = Object.fromEntries(greeting.actions.map((name) => [name, (...args) => this.#call(name, args)]));
  }

  get bodies(): Mirror['bodies'] {
    return this.#mirror.bodies;
  }

  get movedBodies(): Mirror['movedBodies'] {
    return this.#mirror.movedBodies;
  }

  get stepCount(): number {
    return this.#mirror.stepCount;
  }

  update(elapsedSeconds: number): void {
    if (this.#rpc.$closed) throw disposedError();
    if (this.#isUpdating) invalid('update', 'cannot be called from a listener: call it once in each frame');
    this.#owed = checkNonNegative(elapsedSeconds, 'elapsedSeconds') + (this.#owed ?? 0);
    this.#isUpdating = true;
    this.#mirror.advance(elapsedSeconds);
    this.#isUpdating = false;
    if (!this.#isWorkerBusy) void this.#keepWorkerBusy();
    if (this.#errors.length > 0) throw this.#errors.pop();
  }

  on<K extends keyof RemoteEvents>(type: K, listener: (event: RemoteEvents[K]) => void): Unsubscribe {
    const listeners = this.#listeners;
    const entry = { listener: checkFunction(listener, 'listener') };
    listeners[type] = [...listeners[checkChoice(type, 'type', EVENTS)], entry];
    return () => {
      listeners[type] = listeners[type].filter((each) => each !== entry);
    };
  }

  dispose(): void {
    if (this.#rpc.$closed) return;
    // Input is usually sent and forgotten, and should not be reported as an unhandled rejection now.
    for (const call of this.#calls) call.catch(() => {});
    void this.#rpc.dispose.asEvent();
    this.#rpc.$close(disposedError());
    this.#worker.terminate?.();
  }

  /** One request at a time, so a worker that cannot keep up drops time as `scene.update` does, and builds no backlog. */
  async #keepWorkerBusy(): Promise<void> {
    this.#isWorkerBusy = true;
    while (this.#owed !== undefined && !this.#rpc.$closed) {
      const [elapsed, spares] = [this.#owed, this.#mirror.spares.splice(0)];
      this.#owed = undefined;
      try {
        this.#handOver.push(...spares);
        await this.#rpc.update(elapsed, spares);
      } catch (error) {
        this.#report(unpackError(error as Error));
      }
    }
    this.#isWorkerBusy = false;
  }

  #call(name: string, args: unknown[]): Promise<unknown> {
    if (this.#rpc.$closed) return Promise.reject(disposedError());
    const call: Promise<unknown> = this.#rpc
      .call(name, args)
      .catch((error) => {
        throw errorOf(error, `actions.${name}'s arguments`);
      })
      .finally(() => this.#calls.delete(call));
    this.#calls.add(call);
    return call;
  }

  #emit(type: keyof RemoteEvents, event: unknown): void {
    for (const { listener } of this.#listeners[type]) {
      try {
        if (!this.#rpc.$closed) listener(event);
      } catch (error) {
        this.#report(error);
      }
    }
  }

  #report(error: unknown): void {
    if (this.#errors.length === 0) this.#errors.push(error);
  }
}

function errorOf(error: Error, field: string): unknown {
  if (error.name !== 'DataCloneError') return unpackError(error);
  return new PhysicsError(
    'invalid-argument',
    `${field} cannot be copied to the worker (${error.message}): give plain data`,
  );
}

function disposedError(): PhysicsError {
  return new PhysicsError('disposed', 'the scene in the worker is disposed');
}
