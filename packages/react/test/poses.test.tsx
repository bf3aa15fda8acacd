import { box2d3 } from '@anyphys/box2d3';
import { Body, objectOf } from '@anyphys/react';
import { createRef } from 'react';
import { Vector3 } from 'three';
import { expect, it } from 'vitest';
import { boundsOf, Cube, floor, mount } from './rig.js';

const near = (values, digits = 4) => values.map((value) => expect.closeTo(value, digits));
const drawnAt = (body) => objectOf(body).getWorldPosition(new Vector3()).toArray();
const positionOf = (body) => body.getPosition(new Vector3()).toArray();
const weightless = { gravity: [0, 0, 0], interpolation: false };

it.each([
  ['turned and scaled', { scale: 2, rotation: [0.3, 0.5, 0.1] }],
  ['mirrored', { scale: [1, -1, 1], rotation: [0.3, 0.5, 0.1] }],
])('a tumbling body under a %s parent is drawn where it is', async (_, parent) => {
  const ref = createRef();
  const game = await mount(
    <group position={[1, 2, 3]} {...parent}>
      <Body ref={ref} rotation={[0, 0.7, 0.2]} linearVelocity={[1, 2, 3]} angularVelocity={[3, 1, 2]}>
        <Cube position={[1, 0, 0]} scale={[1, 2, 3]} />
      </Body>
    </group>,
    weightless,
  );
  game.frames(20);
  expect(positionOf(ref.current)[2]).not.toBeCloseTo(3, 1);
  expect(boundsOf(ref.current)).toEqual(near(boundsOf(game.stage())));
});

it('in 2D, an object keeps its depth and its tilt as its body turns', async () => {
  const ref = createRef();
  const game = await mount(
    <Body ref={ref} position={[0, 0, 5]} rotation={[0.4, 0, 0]} angularVelocity={Math.PI / 2}>
      <Cube />
    </Body>,
    { ...weightless, backend: box2d3 },
  );
  game.frames(60);
  const up = new Vector3(0, 1, 0).transformDirection(objectOf(ref.current).matrixWorld);
  expect([...drawnAt(ref.current), ...up]).toEqual(near([0, 0, 5, -Math.cos(0.4), 0, Math.sin(0.4)], 2));
});

it('a kinematic body in an animated group is drawn with it, and carries what stands on it', async () => {
  const [group, lift, crate] = [createRef(), createRef(), createRef()];
  const game = await mount(
    <>
      <group ref={group}>
        <Body ref={lift} type="kinematic">
          <Cube scale={[4, 1, 4]} />
        </Body>
      </group>
      <Body ref={crate} position={[0, 1, 0]}>
        <Cube />
      </Body>
    </>,
  );
  // Frames of no step, of one and of several.
  for (let frame = 0; frame < 90; frame++) {
    const seconds = [1 / 200, 1 / 60, 1 / 25][frame % 3];
    group.current.position.y += seconds;
    game.frames(1, seconds);
    expect(drawnAt(lift.current)).toEqual(near(group.current.position.toArray()));
  }
  expect(positionOf(crate.current)[1]).toBeCloseTo(group.current.position.y + 1, 1);
  lift.current.setPosition([9, 0, 0]);
  game.frames(1);
  expect(drawnAt(lift.current)).toEqual(near([9, 0, 0]));
});

it('a group that is moved takes its bodies along, and they go on as they were', async () => {
  const [group, ref] = [createRef(), createRef()];
  const game = await mount(
    <group ref={group} matrixAutoUpdate={false}>
      {floor}
      <Body ref={ref} position={[0, 1, 0]} linearVelocity={[1, 0, 0]} gravityScale={0}>
        <Cube />
      </Body>
    </group>,
  );
  game.frames(30, 1 / 90);
  group.current.matrix.makeTranslation(0, 10, 0);
  game.frames(60, 1 / 90);
  expect([...positionOf(ref.current), ...positionOf(game.scene.findBody('floor'))]).toEqual(
    near([1, 11, 0, 0, 9.5, 0]),
  );
});

it('inside a moving body, a dynamic one goes its own way and a kinematic one is carried', async () => {
  const [free, held] = [createRef(), createRef()];
  const game = await mount(
    <Body linearVelocity={[1, 0, 0]}>
      <Cube />
      <Body ref={free} position={[0, 5, 0]} linearVelocity={[0, 0, 1]}>
        <Cube />
        <Body ref={held} type="kinematic" position={[0, 5, 0]}>
          <Cube />
        </Body>
      </Body>
    </Body>,
    weightless,
  );
  game.frames(60);
  expect([...drawnAt(free.current), ...positionOf(free.current)]).toEqual(near([0, 5, 1, 0, 5, 1]));
  expect([...drawnAt(held.current), ...positionOf(held.current)]).toEqual(near([0, 10, 1, 0, 10, 59 / 60]));
});

it('draws what a restore brings back, even while paused', async () => {
  const ref = createRef();
  const game = await mount(
    <>
      {floor}
      <Body ref={ref} position={[0, 0.5, 0]} sleeping>
        <Cube />
      </Body>
    </>,
  );
  const snapshot = game.scene.snapshot();
  for (const paused of [false, true]) {
    ref.current.setLinearVelocity([0, 5, 0]);
    game.frames(20);
    game.scene.paused = paused;
    game.scene.restore(snapshot);
    game.frames(1);
    expect(drawnAt(ref.current)).toEqual(near([0, 0.5, 0]));
  }
});

it('among many bodies, a mesh that changes is still noticed', async () => {
  const mesh = createRef();
  const game = await mount(
    Array.from({ length: 300 }, (_, x) => x).map((x) => (
      <Body key={x} name={`${x}`} type="static" position={[3 * x, 0, 0]}>
        <Cube ref={x === 7 ? mesh : undefined} />
      </Body>
    )),
  );
  mesh.current.scale.setScalar(2);
  game.frames(16);
  expect(boundsOf(game.scene.findBody('7'))).toEqual(near([20, -1, -1, 22, 1, 1]));
});
