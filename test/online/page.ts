// The page of runtimes.browser.ts. Bytes cross to the test as base64.
import { deserializeScene, serializeScene } from '@anyphys/core';
import { BACKENDS } from '../backends.js';
import { build, play } from './everything.js';

/** Plays a new game, or one that it is given, and passes it on. */
globalThis.takeTurn = async ({ name, dimensions, given, steps }) => {
  const backend = BACKENDS.find((backend) => backend.name === name);
  const scene = await (given ? deserializeScene(backend, Uint8Array.fromBase64(given)) : build(backend, dimensions));
  const turn = { lines: play(scene, steps), bytes: serializeScene(scene).toBase64() };
  scene.dispose();
  return turn;
};
