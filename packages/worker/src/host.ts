import type { PhysicsScene } from '@anyphys/core';
import { checkFunction, checkKeys, checkObject, invalid, optional, Scene } from '@anyphys/core/internal';
import { type Greeting, link, type PageSide, packError, type WorkerSide } from './protocol.js';
import { copyForPage, Recorder } from './recorder.js';
import type { Endpoint, HostedScene, SceneSetup } from './types.js';

const HOSTED_KEYS = new Set(['scene', 'actions', 'describe']);

/** Call once in a worker. When its page calls `connectScene`, `setup` builds the scene. */
export function hostScene(setup: SceneSetup, endpoint: Endpoint = globalThis as unknown as Endpoint): void {
  checkFunction(setup, 'setup');
  if (endpoint === (globalThis as unknown) && !('WorkerGlobalScope' in globalThis)) {
    invalid(
      'hostScene',
      "must be called in a Web Worker, or given a port: on the page, use `import type` for the worker's file",
    );
  }
  const handOver: ArrayBuffer[] = [];
  const messages: unknown[] = [];
  let isTaken = false;
  let scene: PhysicsScene | undefined;
  let actions: NonNullable<HostedScene['actions']>;
  let recorder: Recorder;

  async function start(options: unknown): Promise<Greeting> {
    if (isTaken) invalid('worker', 'is connected already: start a worker for each scene');
    isTaken = true;
    const send = (message: unknown): void => void messages.push(copyForPage(message, 'message'));
    const hosted = await setup(options as never, send);
    if (hosted instanceof Scene) invalid("setup's result", 'must be { scene }, not the scene itself');
    checkKeys(hosted, "setup's result", HOSTED_KEYS);
    actions = optional(hosted.actions, 'actions', checkObject, {});
    for (const [name, action] of Object.entries(actions)) checkFunction(action, `actions.${name}`);
    optional(hosted.describe, 'describe', checkFunction, undefined);
    recorder = new Recorder(hosted, messages, (frame) => {
      handOver.push(frame.rows.buffer);
      void page.frame.asEvent(frame);
    });
    scene = hosted.scene;
    recorder.flush(0);
    return { dimensions: scene.dimensions, timestep: scene.timestep, actions: Object.keys(actions) };
  }

  function update(elapsed: number, spares: ArrayBuffer[]): void {
    for (const spare of spares) recorder.spares.push(spare);
    // An edit that comes before a step travels with it.
    try {
      scene?.update(elapsed);
    } finally {
      recorder.flush(0);
    }
  }

  const functions: WorkerSide = {
    hello: () => void page.ready.asEvent(),
    start: reporting(start),
    update: reporting(update),
    call: reporting(async (name, args) =>
      copyForPage(await actions[name](...(args as never[])), `actions.${name}'s result`),
    ),
    dispose() {
      scene?.dispose();
      page.$close();
    },
  };
  const page = link<PageSide, WorkerSide>(endpoint, 'endpoint', functions, handOver);
  functions.hello();
}

function reporting<Args extends unknown[], Result>(task: (...args: Args) => Result | Promise<Result>) {
  return async (...args: Args): Promise<Result> => {
    try {
      return await task(...args);
    } catch (error) {
      throw packError(error);
    }
  };
}
