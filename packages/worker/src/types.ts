import type { PhysicsBody, PhysicsScene, Quat, Unsubscribe, Vec3, VecOut } from '@anyphys/core';

/** A `Worker`, a worker's `self`, or either end of a `MessageChannel`. */
export interface Endpoint {
  /** Sends to the other side. */
  postMessage(message: unknown, transfer: ArrayBuffer[]): void;
  /** Used for `message`, and for a worker's `error`. */
  addEventListener(type: string, listener: (event: object) => void): void;
  /** Undoes `addEventListener`. */
  removeEventListener(type: string, listener: (event: object) => void): void;
  /** A port delivers nothing until this is called. */
  start?(): void;
  /** Ends a worker. */
  terminate?(): void;
}

/** What a worker offers its page. */
export interface HostedScene {
  /** The page's `update` steps it, so the worker needs no loop. */
  scene: PhysicsScene;
  /** Functions that the page may call. They run between steps, in the order called. */
  actions?: Record<string, (...args: never[]) => unknown>;
  /** What the page needs to draw a body, such as a model's name. Called once for each, and copied to its `info`. */
  describe?(body: PhysicsBody): unknown;
}

/** Builds the scene in the worker. `options` come from `connectScene`, and `send` raises a `message` on the page. */
export type SceneSetup = (options: never, send: (message: unknown) => void) => HostedScene | Promise<HostedScene>;

type Hosted<Setup extends SceneSetup> = Awaited<ReturnType<Setup>>;
type InfoOf<Setup extends SceneSetup> = Hosted<Setup> extends { describe(body: never): infer Info } ? Info : unknown;
type MessageOf<Setup extends SceneSetup> = Parameters<Setup>[1] extends (message: infer Message) => void
  ? Message
  : unknown;
type Calls<Actions> = {
  readonly [Name in keyof Actions]: Actions[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never;
};

/** The page's picture of a body. Once disposed, it keeps its last pose. */
export interface RemoteBody<Info = unknown> {
  /** The body's own, which `scene.findBody` takes in the worker. */
  readonly id: number;
  /** As given to `createBody`. */
  readonly name: string | undefined;
  /** What the worker's `describe` gave for it. */
  readonly info: Info;
  /** A change lists it in `movedBodies`, so that it can be hidden or shown. */
  readonly enabled: boolean;
  /** True from its `remove` event on. */
  readonly disposed: boolean;
  /** Where to draw it. Fills and returns `out`, if given. */
  getRenderPosition<T extends VecOut = Vec3>(out?: T): T;
  /** How to turn it. Fills and returns `out`, if given. */
  getRenderRotation<T extends Quat = Quat>(out?: T): T;
  /** The turn about Z, in radians. */
  getRenderAngle(): number;
}

/** Each is raised inside `update`, as the step that caused it is first drawn. */
export interface RemoteEvents<Setup extends SceneSetup = SceneSetup> {
  /** A new body. The first `update` raises it for all those that the setup made. */
  add: RemoteBody<InfoOf<Setup>>;
  /** A body that was disposed. */
  remove: RemoteBody<InfoOf<Setup>>;
  /** A copy of what the worker passed to `send`. */
  message: MessageOf<Setup>;
}

/** The page's picture of a scene that runs in a worker. */
export interface RemoteScene<Setup extends SceneSetup = SceneSetup> {
  /** By id, oldest first, as of the last `update`. */
  readonly bodies: ReadonlyMap<number, RemoteBody<InfoOf<Setup>>>;
  /** The bodies to redraw, with new ones and without sleepers. The next `update` fills the same array again. */
  readonly movedBodies: readonly RemoteBody<InfoOf<Setup>>[];
  /** That of the step being drawn. */
  readonly stepCount: number;
  /** The worker's `actions`. Each resolves to a copy of its result, or rejects with what it threw. */
  readonly actions: Calls<Hosted<Setup> extends { actions: infer Actions } ? Actions : unknown>;
  /**
   * Call each frame with the seconds since the last. Moves the render poses on, and asks the worker to simulate that
   * time, without waiting for it. Throws the first error of a listener, here or in the worker, once it is complete.
   */
  update(elapsedSeconds: number): void;
  /** Returns a function that removes the listener. */
  on<K extends keyof RemoteEvents>(type: K, listener: (event: RemoteEvents<Setup>[K]) => void): Unsubscribe;
  /** Disposes the scene and ends the worker. Calls that are still waiting reject with `disposed`. */
  dispose(): void;
}
