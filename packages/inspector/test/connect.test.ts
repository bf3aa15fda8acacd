import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer, type Socket as TcpSocket } from 'node:net';
import { promisify } from 'node:util';
import { arcade } from '@anyphys/arcade';
import { nullBackend, Shapes } from '@anyphys/core';
import { expect, it, onTestFinished, vi } from 'vitest';
import { type WebSocket, WebSocketServer } from 'ws';
import { connectInspector } from '../src/index.js';
import { decodeFrame } from '../src/internal/codec.js';
import type { Socket } from '../src/socket.js';
import { Stream } from '../src/stream.js';

const PATIENCE = { timeout: 60_000 };

async function startViewer() {
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  onTestFinished(() => {
    for (const client of server.clients) client.terminate();
    server.close();
  });
  await once(server, 'listening');
  const game = once(server, 'connection').then(([socket]) => socket as WebSocket);
  return { port: (server.address() as AddressInfo).port, game };
}

async function connected() {
  const viewer = await startViewer();
  const scene = await arcade.createScene();
  const ball = scene.createBody({ shape: Shapes.box(1, 1) });
  const inspector = await connectInspector(scene, { port: viewer.port });
  const socket = await viewer.game;
  const ask = async (request: string) => {
    socket.send(request);
    return decodeFrame(new Uint8Array((await once(socket, 'message'))[0]).buffer);
  };
  return { scene, ball, inspector, socket, ask };
}

/** Runs the built package in a game of its own, which must end by itself. */
async function runGame(port: number, rest: string): Promise<string> {
  const code = `import { nullBackend } from '@anyphys/core';
    import { connectInspector } from '@anyphys/inspector';
    const scene = await nullBackend.createScene();
    const connect = (options) => connectInspector(scene, { port: ${port}, ...options });
    ${rest}`;
  const options = { cwd: import.meta.dirname, ...PATIENCE };
  return (await promisify(execFile)(process.execPath, ['--input-type=module', '-e', code], options)).stdout;
}

it('sends one frame for each request, however many steps lie between', async () => {
  const { scene, ball, ask } = await connected();
  expect(await ask('all')).toMatchObject({ isFirst: true, stepCount: 0, bodies: 1 });
  for (let step = 0; step < 50; step++) scene.step();
  const frame = await ask('next');
  expect(frame).toMatchObject({ isFirst: false, stepCount: 50 });
  expect(frame.poses[1]).toBeCloseTo(ball.getPosition().y, 4);
  expect(await ask('all')).toMatchObject({ isFirst: true, outlines: [{ id: ball.id }] });
});

it('listens to the scene only while the viewer watches', async () => {
  const { ball, socket, ask } = await connected();
  // Contacts can be read only while something listens for them.
  expect(() => ball.getContacts()).toThrow('reportContacts');
  await ask('all');
  expect(ball.getContacts()).toEqual([]);
  socket.send('stop');
  await vi.waitFor(() => expect(() => ball.getContacts()).toThrow('reportContacts'), PATIENCE);
});

it('lets the game go on when the viewer vanishes', async () => {
  const { scene, ball, inspector, socket, ask } = await connected();
  await ask('all');
  expect(inspector.connected).toBe(true);
  socket.terminate();
  await vi.waitUntil(() => !inspector.connected, PATIENCE);
  scene.step();
  expect(ball.getPosition().y).toBeLessThan(0);
  expect(() => ball.getContacts()).toThrow('reportContacts');
});

it.each(['inspector', 'scene'] as const)('hangs up once the %s is disposed', async (what) => {
  const parts = await connected();
  await parts.ask('all');
  parts[what].dispose();
  expect(parts.inspector.connected).toBe(false);
  parts.socket.send('next');
  await once(parts.socket, 'close');
});

it('queues nothing behind a frame that is still unsent, and gives up on a viewer that never takes it', async () => {
  const scene = await arcade.createScene();
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const socket = Object.assign(new EventTarget(), {
    bufferedAmount: 0,
    send: vi.fn(() => (socket.bufferedAmount = 100)),
    close: vi.fn(),
  });
  const stream = new Stream(scene, socket as unknown as Socket, 1000);
  for (let i = 0; i < 100; i++) socket.dispatchEvent(new MessageEvent('message', { data: 'next' }));
  vi.advanceTimersByTime(900);
  expect(socket.send).toHaveBeenCalledTimes(1);
  socket.bufferedAmount = 0;
  vi.advanceTimersByTime(900);
  expect([socket.send.mock.calls.length, stream.connected]).toEqual([2, true]);
  vi.advanceTimersByTime(200);
  expect([socket.close.mock.calls.length, stream.connected]).toEqual([1, false]);
});

it.each([
  ['hangs up', (socket: TcpSocket) => socket.destroy(), 60_000, 'anyphys view --listen'],
  ['never answers', (socket: TcpSocket) => socket.resume(), 50, 'no answer in 50 ms'],
])('rejects if what holds the port %s', async (_, greet, timeout, words) => {
  const server = createServer(greet).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await expect(connectInspector(await arcade.createScene(), { port, timeout })).rejects.toMatchObject({
    name: 'PhysicsError',
    code: 'load-failed',
    message: expect.stringContaining(words),
  });
});

it.each([
  [{ port: 0 }, 'port'],
  [{ port: '80' }, 'port'],
  [{ host: 'ws://127.0.0.1' }, 'host'],
  [{ timeout: 0 }, 'timeout'],
  [{ timeout: Number.NaN }, 'timeout'],
  [{ prot: 1 }, 'prot'],
])('refuses the options %j', async (options, field) => {
  const { port } = await startViewer();
  await expect(connectInspector(await nullBackend.createScene(), { port, ...options } as never)).rejects.toMatchObject({
    code: 'invalid-argument',
    message: expect.stringContaining(field),
  });
});

it('refuses what is not a running scene', async () => {
  const { port } = await startViewer();
  const scene = await nullBackend.createScene();
  scene.dispose();
  await expect(connectInspector(scene, { port })).rejects.toMatchObject({ code: 'disposed' });
  await expect(connectInspector({} as never, { port })).rejects.toMatchObject({ code: 'invalid-argument' });
});

it('does not keep a process alive', async () => {
  const { port } = await startViewer();
  expect(await runGame(port, 'console.log((await connect()).connected);')).toBe('true\n');
});

it('lets a process end while a large frame is stuck on its way to a frozen viewer', async () => {
  const { port, game } = await startViewer();
  game.then((socket) => socket.send('all', () => socket.pause()));
  const output = await runGame(
    port,
    `const vertices = new Float32Array(6e6);
    vertices.set([0, 0, 1, 1, 0, 0], 3);
    const level = scene.createBody({ type: 'static', shape: { type: 'triangleMesh', vertices, indices: [0, 1, 2] } });
    const inspector = await connect({ timeout: 2000 });
    const isWatched = () => { try { return level.getContacts(); } catch { return false; } };
    while (!isWatched()) await new Promise((resolve) => setTimeout(resolve, 5));
    process.on('exit', () => console.log(inspector.connected));`,
  );
  expect(output).toBe('false\n');
});
