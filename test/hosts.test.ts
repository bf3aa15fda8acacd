import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { ENGINE_NAMES } from './backends.js';

/** What other hosts do to Node's globals. */
const HOSTS = {
  'a window that cannot be redefined, as in jsdom':
    "Object.defineProperty(globalThis, 'window', { get: () => globalThis });",
  "a window, a document and a fixed Worker, as in Electron's renderer": `
    Object.defineProperty(globalThis, 'window', { value: globalThis });
    Object.defineProperty(globalThis, 'Worker', { value: class {}, writable: true });
    globalThis.document = {};
    process.type = 'renderer';
    delete globalThis.SharedArrayBuffer;`,
};

it.each(Object.entries(HOSTS))('every engine loads beside %s, and leaves the globals alone', async (_, setUp) => {
  const script = `${setUp}
    const names = ['process', 'window', 'Worker', 'fetch', 'URL'];
    const before = names.map((name) => globalThis[name]);
    const { Shapes } = await import('@anyphys/core');
    for (const name of ${JSON.stringify(ENGINE_NAMES)}) {
      const scene = await (await import('@anyphys/' + name))[name].createScene({ gravity: [0, -10] });
      const body = scene.createBody({ shape: Shapes.box(1, 1, 1) });
      scene.step(0.1);
      console.log(body.getLinearVelocity().y.toFixed(2), names.every((name, i) => globalThis[name] === before[i]));
    }`;
  const { stdout, stderr } = await promisify(execFile)(process.execPath, ['--input-type=module', '-e', script]);
  expect([stdout, stderr]).toEqual(['-1.00 true\n'.repeat(ENGINE_NAMES.length), '']);
});
