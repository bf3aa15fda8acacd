import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { type IncomingMessage, type RequestOptions, request } from 'node:http';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { arcade } from '@anyphys/arcade';
import { Shapes } from '@anyphys/core';
import { connectInspector } from '@anyphys/inspector';
import { decodeFrame, GAME_PATH, PROTOCOL } from '@anyphys/inspector/internal';
import { afterAll, beforeAll, expect, it, onTestFinished, vi } from 'vitest';
import { WebSocket } from 'ws';
import { startView, type View } from '../../../test/browser/view.js';
import { serve } from '../src/view/server.js';
import { anyphys, bin, file, folder, level } from './command.js';

const PATIENCE = { timeout: 60_000 };

let view: View;
beforeAll(async () => {
  file('secret.txt', 'not for the page');
  view = await startView([file('level.json', level()), '--listen'], folder);
});
afterAll(() => view.stop());

/** Sends the path and headers as they are, which `fetch` would not. */
async function ask(path: string, options: RequestOptions = {}) {
  const [response]: IncomingMessage[] = await once(
    request({ host: '127.0.0.1', port: view.port, path, ...options }).end(),
    'response',
  );
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

function dial(path: string, headers = {}, protocol = PROTOCOL): WebSocket {
  const socket = new WebSocket(`ws://127.0.0.1:${view.port}${path}`, protocol, { headers });
  onTestFinished(() => socket.on('error', () => {}).terminate());
  return socket;
}

/** A stand-in for the page, and the messages that it has had. */
function watch() {
  const socket = dial('/watch');
  const news: { joined?: number; left?: number }[] = [];
  const frames: ReturnType<typeof decodeFrame>[] = [];
  socket.on('message', (data: Buffer, isBinary) => {
    if (isBinary) frames.push(decodeFrame(new Uint8Array(data).buffer));
    else news.push(JSON.parse(String(data)));
  });
  return { socket, news, frames };
}

it('serves the page with cross-origin isolation', async () => {
  const { status, headers, body } = await ask('/');
  expect(status).toBe(200);
  expect(body).toContain('anyphys playground');
  expect(headers).toMatchObject({
    'cross-origin-opener-policy': 'same-origin',
    'cross-origin-embedder-policy': 'require-corp',
    'cross-origin-resource-policy': 'same-origin',
  });
});

it('puts --step in the address', async () => {
  const child = spawn(process.execPath, [bin, 'view', 'pyramid', '--step', '29', '--port', '0']);
  onTestFinished(() => void child.kill());
  const [line] = await once(createInterface(child.stdout), 'line');
  expect(line).toMatch(/^Playground: http:\/\/127\.0\.0\.1:\d+\/\?step=29$/);
});

it('binds to loopback', async () => {
  const server = await serve(new Map(), 0);
  onTestFinished(() => void server.close());
  expect(server.address()).toMatchObject({ address: '127.0.0.1' });
});

it('reads the scene again for each page, and says if it has gone wrong', async () => {
  const launch = async () => JSON.parse((await ask('/launch.json')).body);
  expect(atob((await launch()).scene.base64)).toBe(level());
  file('level.json', level({}, 'renamed'));
  expect(atob((await launch()).scene.base64)).toContain('renamed');

  const other = await startView([file('edited.mjs', 'export function setup() {}')], folder);
  onTestFinished(other.stop);
  file('edited.mjs', 'export function (');
  expect(await (await fetch(`${other.url}launch.json`)).json()).toEqual({
    listening: false,
    error: expect.stringContaining('edited.mjs:1'),
  });
});

it.each(['/secret.txt', '/level.json', '/../package.json', '/assets/../../package.json', '/%2e%2e/package.json', '/%'])(
  'has nothing at %s',
  async (path) => expect(await ask(path)).toMatchObject({ status: 404 }),
);

it('answers only its own origin, under a loopback name', async () => {
  const statusWith = async (headers: Record<string, string>) => (await ask('/launch.json', { headers })).status;
  const local = `localhost:${view.port}`;
  expect(await statusWith({ host: local, origin: `http://${local}` })).toBe(200);
  expect(await statusWith({ host: `elsewhere.test:${view.port}` })).toBe(403);
  expect(await statusWith({ host: 'localhost.elsewhere.test' })).toBe(403);
  for (const origin of ['https://elsewhere.test', 'http://127.0.0.1:1', 'null']) {
    expect(await statusWith({ origin })).toBe(403);
  }
  expect((await ask('/', { method: 'POST' })).status).toBe(405);
});

it.each([
  [GAME_PATH, { origin: 'https://elsewhere.test' }, PROTOCOL, 403],
  [GAME_PATH, { origin: 'http://localhost.elsewhere.test' }, PROTOCOL, 403],
  [GAME_PATH, { host: 'elsewhere.test' }, PROTOCOL, 403],
  [GAME_PATH, {}, 'anyphys-inspector-0', 426],
  ['/watch', { origin: 'http://localhost:1' }, PROTOCOL, 403],
  ['/other', {}, PROTOCOL, 404],
])('refuses a socket at %s with %j', async (path, headers, protocol, status) => {
  await expect(once(dial(path, headers, protocol), 'open')).rejects.toThrow(String(status));
});

it('says so when its port is taken', async () => {
  const { code, stderr } = await anyphys('view', '--port', String(view.port));
  expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringContaining(`port ${view.port} is in use`) });
});

it('takes no games without --listen', async () => {
  const deaf = await startView([], folder);
  onTestFinished(deaf.stop);
  const scene = await arcade.createScene();
  await expect(connectInspector(scene, { port: deaf.port })).rejects.toThrow('anyphys view --listen');
});

it('passes frames to the newest page, and tells it when the game leaves', async () => {
  const scene = await arcade.createScene();
  scene.createBody({ shape: Shapes.box(1, 1), position: [3, 4] });
  const inspector = await connectInspector(scene, { port: view.port });
  const first = watch();
  const game = await vi.waitUntil(() => first.news[0]?.joined, PATIENCE);

  const second = watch();
  expect(String((await once(first.socket, 'close'))[1])).toContain('another tab');
  await vi.waitUntil(() => second.news.length > 0, PATIENCE);
  second.socket.send(`${game} all`);
  const frame = await vi.waitUntil(() => second.frames[0], PATIENCE);
  expect([...frame.poses]).toEqual([3, 4, 0, 0, 0, 0, 1]);

  inspector.dispose();
  await vi.waitFor(() => expect(second.news).toEqual([{ joined: game }, { left: game }]), PATIENCE);
});

it('drops frames that no page asked for', async () => {
  const page = watch();
  await once(page.socket, 'open');
  const game = dial(GAME_PATH, { origin: 'http://localhost:1' });
  await once(game, 'open');
  game.send(Buffer.alloc(8));
  game.close();
  await vi.waitUntil(() => page.news.some(({ left }) => left), PATIENCE);
  expect(page.frames).toEqual([]);
});
