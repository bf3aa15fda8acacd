import { box2d3 } from '@anyphys/box2d3';
import { createHavok, havok } from '@anyphys/havok';
import { rapier } from '@anyphys/rapier';
import { Body, objectOf, Physics, useAfterStep, useScene, useSceneEvent, useStep } from '@anyphys/react';
import { act, useFrame } from '@react-three/fiber';
import { createRef, StrictMode, Suspense, use, useEffect } from 'react';
import { Vector3 } from 'three';
import { expect, it, vi } from 'vitest';
import { Boundary, Cube, floor, mount, openRoot, Probe, silenceErrors, until } from './rig.js';

const ref = createRef();
const crate = (
  <Body ref={ref} name="crate" position={[0, 3, 0]}>
    <Cube />
  </Body>
);
const drawnHeight = () => objectOf(ref.current).getWorldPosition(new Vector3()).y;

it('shows the fallback until there is a scene, and disposes that after every effect below it', async () => {
  const root = await openRoot();
  const seen = [];
  let scene;
  function Fallback() {
    useEffect(() => void seen.push('loading'), []);
  }
  function Game() {
    scene = useScene();
    useEffect(() => () => void seen.push(scene.getGravity().y), []);
  }
  let finish;
  const gate = new Promise((resolve) => (finish = resolve));
  const slow = {
    ...rapier,
    createScene: (settings) => gate.then(() => rapier.createScene(settings)),
    preload: () => gate,
  };
  await root.render(
    <Suspense fallback={<Fallback />}>
      <Physics backend={slow} onSwitchError={() => {}}>
        <Game />
      </Physics>
    </Suspense>,
  );
  expect([seen, scene]).toEqual([['loading'], undefined]);
  finish();
  await until(() => scene);
  await root.render(null);
  await until(() => scene.disposed);
  expect(seen).toEqual(['loading', -9.81]);
});

it('gives each of several that load together a scene of its own', async () => {
  const root = await openRoot();
  const scenes = [];
  const tree = [1, 2, 3].map((pull, index) => (
    <Physics key={pull} backend={rapier} gravity={[0, -pull, 0]}>
      <Probe onScene={(scene) => (scenes[index] = scene)} />
      <Body name={`${pull}`} />
    </Physics>
  ));
  await root.render(<Suspense>{tree}</Suspense>);
  await until(() => scenes.length === 3 && new Set(scenes).size === 3);
  const contents = scenes.map((scene) => [scene.getGravity().y, ...scene.bodies.map(({ name }) => name)]);
  expect(contents).toEqual([
    [-1, '1'],
    [-2, '2'],
    [-3, '3'],
  ]);
  await root.render(null);
  await until(() => scenes.every(({ disposed }) => disposed));
});

it('draws between steps, before the frame callbacks of the game', async () => {
  const heights = [];
  function Camera() {
    useFrame(() => heights.push([drawnHeight(), ref.current.getRenderPosition().y]));
    return crate;
  }
  const game = await mount(<Camera />, { gravity: [0, 0, 0] });
  ref.current.setLinearVelocity([0, 1, 0]);
  game.frames(16, 1 / 240);
  expect(game.scene.stepCount).toBe(4);
  // Drawing trails the simulation by one step, which is four frames.
  for (const [frame, pair] of heights.slice(3).entries()) {
    expect(pair).toEqual([expect.closeTo(3 + frame / 240, 5), expect.closeTo(3 + frame / 240, 5)]);
  }
});

it('cuts a long frame short, with no warning', async () => {
  const onWarning = vi.fn();
  const Listener = () => useSceneEvent('warning', onWarning);
  const game = await mount(<Listener />);
  game.frames(1, 30);
  expect([game.scene.stepCount, onWarning.mock.calls]).toEqual([5, []]);
});

it('calls the step hooks around each step', async () => {
  const calls = [];
  function Hooks({ label }) {
    const scene = useScene();
    useStep((dt) => calls.push([`before ${label}`, scene.stepCount, dt]));
    useAfterStep((dt) => calls.push([`after ${label}`, scene.stepCount, dt]));
  }
  const game = await mount(<Hooks label="old" />, { timestep: 0.01 });
  await game.update(<Hooks label="new" />);
  game.frames(1, 0.01);
  await game.update(null);
  game.frames(1, 0.01);
  expect(calls).toEqual([
    ['before new', 0, 0.01],
    ['after new', 1, 0.01],
  ]);
});

it('pauses, and still shows a body that is moved', async () => {
  const game = await mount(crate, { paused: true });
  game.frames(10);
  expect(drawnHeight()).toBe(3);
  ref.current.setPosition([0, 7, 0]);
  game.frames(1);
  expect(drawnHeight()).toBe(7);
  await game.update(crate, { paused: false, gravity: [0, 1, 0] });
  game.frames(60);
  expect(ref.current.getLinearVelocity().y).toBeCloseTo(1, 3);
  await game.update(crate);
  expect([game.scene.paused, game.scene.getGravity().y]).toEqual([true, -9.81]);
});

it('starts a new scene for a setting that cannot change', async () => {
  const game = await mount(crate, { layers: { names: ['a'] } });
  await game.update(crate, { layers: { names: ['a'] } });
  expect(game.sceneNow()).toBe(game.scene);
  await game.update(crate, { timestep: 0.01 });
  await until(() => game.scene.disposed && game.sceneNow() !== game.scene);
  expect([game.sceneNow().timestep, game.sceneNow().bodies]).toEqual([0.01, [ref.current]]);
});

it('draws debug lines only when asked', async () => {
  const game = await mount(crate, { debug: true });
  const lines = () => game.stage().getObjectByProperty('isLineSegments', true);
  game.frames(30);
  expect(lines().geometry.drawRange.count).toBe(24);
  expect(Math.abs(lines().geometry.attributes.position.getY(0) - drawnHeight())).toBeCloseTo(0.5, 4);
  await game.update(crate, { debug: false });
  expect(lines()).toBeUndefined();
});

it('switches engine under the running game, and ends on the last one asked for', async () => {
  const tree = (
    <>
      {floor}
      {crate}
    </>
  );
  const game = await mount(tree);
  const body = ref.current;
  game.frames(20);
  const speed = body.getLinearVelocity().y;
  await game.update(tree, { backend: createHavok() });
  await game.update(tree, { backend: havok });
  await until(() => game.scene.backend === havok);
  expect(ref.current).toBe(body);
  expect(body.getLinearVelocity().y).toBeCloseTo(speed, 4);
  game.frames(100);
  expect([drawnHeight(), game.scene.backend]).toEqual([expect.closeTo(0.5, 1), havok]);
});

it('a switch that fails goes to onSwitchError, or else to the error boundary', async () => {
  silenceErrors();
  const onSwitchError = vi.fn();
  const game = await mount(crate);
  await game.update(crate, { backend: box2d3, onSwitchError });
  await until(() => onSwitchError.mock.calls.length > 0);
  expect([onSwitchError.mock.calls, game.scene.backend]).toMatchObject([[[{ code: 'unsupported' }]], rapier]);
  await game.update(crate, { backend: createHavok({ wasm: '/no/such/file.wasm' }) });
  await until(() => game.errors.length > 0);
  expect(game.errors).toMatchObject([{ code: 'load-failed' }]);
});

it.each([
  [{ backend: undefined }, /backend must be a backend/],
  [{ timeStep: 0.1 }, /did you mean "timestep"/],
  [{ gravity: 'down' }, /gravity/],
])('%j reaches the error boundary', async (props, message) => {
  silenceErrors();
  const { errors } = await mount(null, props);
  expect(errors).toMatchObject([{ name: 'PhysicsError', message: expect.stringMatching(message) }]);
});

it('a body outside <Physics> says so', async () => {
  silenceErrors();
  const onError = vi.fn();
  await (await openRoot()).render(<Boundary onError={onError}>{crate}</Boundary>);
  expect(onError.mock.calls[0][0].message).toContain('<Body> is outside <Physics>');
});

it('under StrictMode, an impulse acts once, and a sibling that suspends later disturbs nothing', async () => {
  let finish;
  const loading = new Promise((resolve) => (finish = resolve));
  const Late = () => use(loading);
  function Game({ late }) {
    useEffect(() => {
      if (!ref.current.scene.stepCount) ref.current.applyImpulse([2, 0, 0]);
    }, []);
    return (
      <>
        {crate}
        {late && <Late />}
      </>
    );
  }
  const game = await mount(<Game />, {}, (tree) => <StrictMode>{tree}</StrictMode>);
  const body = ref.current;
  game.frames(30);
  await game.update(<Game late />);
  game.frames(30);
  await act(async () => finish(null));
  game.frames(30);
  expect([game.scene.bodies, ref.current]).toEqual([[body], body]);
  expect(body.getLinearVelocity()).toEqual({ x: expect.closeTo(2, 4), y: expect.closeTo(-9.81, 2), z: 0 });
});
