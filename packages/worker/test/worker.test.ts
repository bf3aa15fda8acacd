import { box2d3 } from '@anyphys/box2d3';
import { PhysicsError, Shapes } from '@anyphys/core';
import { rapier } from '@anyphys/rapier';
import { connectScene, hostScene } from '@anyphys/worker';
import { expect, it, onTestFinished } from 'vitest';
import { BACKENDS } from '../../../test/backends.js';

const DT = 1 / 60;
const ball = { shape: Shapes.sphere(0.5), canCollide: false, canSleep: false, linearDamping: 0, angularDamping: 0 };

function ports() {
  const { port1, port2 } = new MessageChannel();
  onTestFinished(() => port1.close());
  return [port1, port2];
}

/** Both ends in this thread, so that a test can look at the scene too. `play` lets the worker answer each update. */
async function host(build, extras = {}, backend = box2d3, settings = {}) {
  const [near, far] = ports();
  const scene = await backend.createScene({ gravity: [0, 0], ...settings });
  onTestFinished(() => scene.dispose());
  hostScene((_, send) => {
    build(scene, send);
    return { scene, ...extras, actions: { wait() {}, ...extras.actions } };
  }, far);
  const remote = await connectScene(near);
  const log = [];
  remote.on('add', ({ id, name }) => log.push(`add ${name ?? id}`));
  remote.on('remove', ({ id, name }) => log.push(`remove ${name ?? id}`));
  const play = async (frames, seconds = DT, each = () => {}) => {
    for (let frame = 0; frame < frames; frame++) {
      remote.update(seconds);
      each();
      await remote.actions.wait();
      await remote.actions.wait();
    }
  };
  return { scene, remote, play, log };
}

it.each([30, 60, 75, 144])(
  'draws steady motion evenly at %i Hz, within a frame and a step of the clock',
  async (hz) => {
    const moving = { ...ball, linearVelocity: [1, 0, 0], angularVelocity: [0, 0, 1] };
    const { remote, play } = await host((scene) => scene.createBody(moving), {}, rapier);
    await play(hz, 1 / hz);
    const body = remote.bodies.get(0);
    let x = body.getRenderPosition().x;
    expect(1 - x).toBeGreaterThan(0);
    expect(1 - x).toBeLessThan(1 / hz + DT + 1e-4);
    await play(hz / 3, 1 / hz, () => {
      expect(body.getRenderPosition().x - x).toBeCloseTo(1 / hz, 4);
      x = body.getRenderPosition().x;
      expect(body.getRenderAngle()).toBeCloseTo(x, 3);
      expect(body.getRenderRotation().z).toBeCloseTo(Math.sin(x / 2), 3);
      expect(remote.movedBodies).toEqual([body]);
    });
  },
);

it.each(BACKENDS)('simulates exactly what the same scene does on the page, on $name', async (backend) => {
  const build = (scene) => {
    scene.createBody({ type: 'static', shape: Shapes.box(20, 1) });
    for (let i = 1; i < 9; i++) scene.createBody({ shape: Shapes.box(1, 1), position: [0.3 * i, 1.2 * i] });
  };
  const { scene, remote, play } = await host(build, {}, backend, { dimensions: 2, gravity: [0, -10] });
  await play(100, 1 / 75);
  scene.paused = true;
  await play(5);
  const twin = await backend.createScene({ dimensions: 2, gravity: [0, -10] });
  build(twin);
  for (let step = 0; step < 80; step++) twin.step();
  expect(remote.stepCount).toBe(80);
  expect([...remote.bodies.values()].map((body) => [body.getRenderPosition(), body.getRenderRotation()])).toEqual(
    twin.bodies.map((body) => [body.getPosition(), body.getRotation()]),
  );
  expect(remote.movedBodies).toEqual([]);
  twin.dispose();
});

it('waits for a stalled worker, builds no backlog, and then catches up without going backwards', async () => {
  const { scene, remote, play } = await host((scene) => {
    scene.on('warning', () => {});
    scene.createBody({ ...ball, linearVelocity: [1, 0] });
  });
  await play(10);
  const body = remote.bodies.get(0);
  for (let frame = 0; frame < 600; frame++) remote.update(DT);
  let { x } = body.getRenderPosition();
  expect(x).toBeCloseTo(10 * DT, 5);
  await remote.actions.wait();
  await remote.actions.wait();
  expect(scene.stepCount).toBe(10 + 1 + 5);
  await play(60, DT, () => {
    expect(body.getRenderPosition().x - x).toBeGreaterThan(0.99 * DT);
    expect(body.getRenderPosition().x - x).toBeLessThan(1.5 * DT);
    x = body.getRenderPosition().x;
  });
  expect(scene.findBody(0).getPosition().x - x).toBeLessThan(2.6 * DT);
});

it('shows a teleport as a jump, even while paused, and lists only what needs redrawing', async () => {
  const { scene, remote, play } = await host((scene) => {
    scene.createBody({ ...ball, linearVelocity: [0, 1] });
    scene.createBody({ ...ball, canSleep: true, sleeping: true });
    scene.createBody({ type: 'static', shape: ball.shape });
    scene.createBody({ type: 'kinematic', shape: ball.shape, linearVelocity: [1, 0] });
  });
  const moved = () => remote.movedBodies.map(({ id }) => id).sort();
  await play(1, 0);
  expect(moved()).toEqual([0, 1, 2, 3]);
  await play(9, DT / 3);
  expect(moved()).toEqual([0, 3]);

  const seen = new Set();
  const look = () => seen.add(remote.bodies.get(0).getRenderPosition().x);
  scene.findBody(0).setPosition([100, 0]);
  await play(12, DT / 3, look);
  scene.paused = true;
  scene.findBody(0).setPosition([200, 0]);
  await play(12, DT / 3, look);
  expect([...seen]).toEqual([0, 100, 200]);

  scene.findBody(1).enabled = false;
  await play(2);
  expect(remote.movedBodies).toMatchObject([{ id: 1, enabled: false }]);
});

it('follows bodies as they come and go, and through a restore and a change of engine', async () => {
  let start: unknown;
  const describe = ({ userData }) => userData;
  const { scene, remote, play, log } = await host(
    (scene) => {
      scene.createBody({ ...ball, name: 'first', userData: { color: 'red' }, linearVelocity: [1, 0] });
      start = scene.snapshot();
    },
    { describe },
  );
  await play(3);
  const first = remote.bodies.get(0);
  expect(first.info).toEqual({ color: 'red' });
  scene.findBody('first').dispose();
  scene.createBody({ ...ball, name: 'second' });
  scene.createBody({ ...ball, name: 'never seen' }).dispose();
  await play(3);
  expect(first.disposed).toBe(true);
  expect(remote.movedBodies).not.toContain(first);

  scene.restore(start);
  scene.createBody({ ...ball, name: 'third', position: [0, 7] });
  await scene.switchBackend(rapier);
  await play(30);
  expect(log.slice(0, 4)).toEqual(['add first', 'remove first', 'add second', 'remove second']);
  expect(log.slice(4).sort()).toEqual(['add first', 'add third']);
  for (const { id, name } of scene.bodies) expect(remote.bodies.get(id).name).toBe(name);
  expect(remote.bodies.get(0).getRenderPosition().x).toBeCloseTo(29 * DT, 4);
  expect(remote.bodies.get(scene.findBody('third').id).getRenderPosition({ x: 0, y: 0 })).toEqual({ x: 0, y: 7 });
});

it('delivers a message as its step is drawn, and as it was when sent', async () => {
  const { remote, play } = await host((scene, send) => {
    const reused = { step: 0 };
    scene.on('validation', () => send(Object.assign(reused, { step: scene.stepCount })));
    scene.on('export', () => send(Object.assign(reused, { step: -1 })));
  });
  const heard = [];
  const stop = remote.on('message', ({ step }) => heard.push([step, remote.stepCount]));
  await play(2, 2 * DT);
  stop();
  await play(2);
  expect(heard).toEqual(
    [1, 2].flatMap((step) => [
      [step, step],
      [-1, step],
    ]),
  );
});

it('runs actions in order, and gives back results and errors', async () => {
  const order = [];
  const actions = {
    note: (value) => order.push(value),
    later: async () => ({ answer: 42 }),
    misuse: () => scene.createBody({ mass: -1 }),
    fail: () => Promise.reject(new RangeError('too far')),
    failOddly: () => Promise.reject(new Error('odd', { cause: () => {} })),
    refuse: () => Promise.reject(Object.assign(new Error('no'), { name: 'LevelError', level: 3 })),
    leak: () => () => {},
  };
  const { scene, remote } = await host(() => {}, { actions });
  expect(await Promise.all([...'abc'].map((letter) => remote.actions.note(letter)))).toEqual([1, 2, 3]);
  expect(order).toEqual([...'abc']);
  expect(await remote.actions.later()).toEqual({ answer: 42 });
  const error = await remote.actions.misuse().catch((error) => error);
  expect(error).toBeInstanceOf(PhysicsError);
  expect(error).toMatchObject({ code: 'invalid-argument', message: expect.stringContaining('mass') });
  await expect(remote.actions.fail()).rejects.toThrow(new RangeError('too far'));
  await expect(remote.actions.failOddly()).rejects.toThrow('odd');
  await expect(remote.actions.refuse()).rejects.toMatchObject({ name: 'LevelError', message: 'no', level: 3 });
  await expect(remote.actions.leak()).rejects.toThrow(/^actions.leak's result cannot be copied/);
  await expect(remote.actions.note(() => {})).rejects.toThrow(/^actions.note's arguments cannot be copied/);
});

it("throws a listener's error from update, whichever side it is on, and goes on", async () => {
  const describe = ({ name }) => (name === 'odd' ? () => {} : name);
  const { scene, remote, play, log } = await host((scene) => scene.createBody(ball), { describe });
  const stop = remote.on('add', () => remote.update(DT));
  expect(() => remote.update(0)).toThrow(/^update cannot be called from a listener/);
  stop();
  await play(1);

  scene.on('control', () => {
    if (scene.stepCount === 1) throw new Error('oops');
  });
  await expect(play(3)).rejects.toThrow('oops');
  for (const name of ['odd', 'even']) scene.createBody({ ...ball, name });
  await expect(play(3)).rejects.toThrow(/^describe's result cannot be copied to the page/);
  const { stepCount } = remote;
  await play(3);
  expect(remote.stepCount).toBeGreaterThan(stepCount);
  expect(log).toEqual(['add 0', 'add even']);
});

it('refuses bad input by name', async () => {
  const start = (setup, options) => {
    const [near, far] = ports();
    hostScene(setup, far);
    return connectScene(near, options);
  };
  await expect(start((settings) => box2d3.createScene(settings), { dimensions: 3 })).rejects.toMatchObject({
    code: 'unsupported',
  });
  await expect(start(() => undefined)).rejects.toThrow(/^setup's result must be an object/);
  await expect(start(() => box2d3.createScene())).rejects.toThrow(/^setup's result must be \{ scene \}/);
  await expect(start(() => ({ scene: 1 }))).rejects.toThrow(/^scene must be a scene/);
  await expect(start(() => ({ action: {} }))).rejects.toThrow(/did you mean "actions"/);
  await expect(start(() => ({ actions: { jump: 1 } }))).rejects.toThrow(/^actions.jump must be a function/);
  await expect(start((_, send) => send(() => {}))).rejects.toThrow(/^message cannot be copied/);
  await expect(start(() => {}, { callback() {} })).rejects.toThrow(/^options cannot be copied/);
  await expect(connectScene('physics.js')).rejects.toThrow(/^worker must be a Web Worker/);
  expect(() => hostScene(() => {})).toThrow(/^hostScene must be called in a Web Worker/);

  const { remote } = await host(() => {});
  expect(() => remote.update(Number.NaN)).toThrow(/^elapsedSeconds must be/);
  expect(() => remote.on('added', () => {})).toThrow(/did you mean "add"/);
});

it("connects to a worker that starts late, and leaves the game's own messages alone", async () => {
  const [near, far] = ports();
  const lost = new Promise((resolve) => far.addEventListener('message', resolve, { once: true }));
  const connecting = connectScene(near);
  await lost;
  hostScene(async () => ({ scene: await box2d3.createScene(), actions: { one: () => 1 } }), far);
  for (const message of [null, 'text', { t: 'q', m: 'dispose', a: [] }]) near.postMessage(message);
  const remote = await connecting;
  expect(await remote.actions.one()).toBe(1);
  remote.dispose();
});

it('disposes the scene, and rejects only the calls that someone waits for', async () => {
  const { scene, remote } = await host(() => {}, { actions: { never: () => new Promise(() => {}) } });
  remote.update(DT);
  void remote.actions.never();
  const awaited = remote.actions.never();
  remote.dispose();
  remote.dispose();
  await expect(awaited).rejects.toMatchObject({ code: 'disposed' });
  await expect(remote.actions.wait()).rejects.toMatchObject({ code: 'disposed' });
  expect(() => remote.update(DT)).toThrow(/disposed/);
  await expect.poll(() => scene.disposed).toBe(true);
});
