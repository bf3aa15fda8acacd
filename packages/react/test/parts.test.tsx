import { listCharacters } from '@anyphys/character';
import { Shapes } from '@anyphys/core';
import { havok } from '@anyphys/havok';
import { Body, Collider, InstancedBodies, Joint, objectOf } from '@anyphys/react';
import { Character } from '@anyphys/react/character';
import { Vehicle, Wheel } from '@anyphys/react/vehicle';
import { listVehicles } from '@anyphys/vehicle';
import { Activity, createRef, StrictMode, useEffect } from 'react';
import { Color, Matrix4, Quaternion, Vector3 } from 'three';
import { describe, expect, it, vi } from 'vitest';
import { Cube, floor, mount, silenceErrors } from './rig.js';

const at = (x, y, z, digits = 2) => ({
  x: expect.closeTo(x, digits),
  y: expect.closeTo(y, digits),
  z: expect.closeTo(z, digits),
});
const ball = Shapes.sphere(0.25);

describe.each([
  ['', (tree) => tree],
  [' under StrictMode', (tree) => <StrictMode>{tree}</StrictMode>],
])('components%s', (_, wrap) => {
  describe('a joint', () => {
    const joint = createRef();

    it('is placed and turned by its parents, and changes in place', async () => {
      const door = createRef();
      const tree = (props) => (
        <group position={[10, 0, 0]} rotation={[0, Math.PI / 2, 0]}>
          <Body ref={door} position={[1, 0, 0]} shape={Shapes.box(2, 0.2, 0.2)}>
            <Joint ref={joint} type="hinge" anchor={[-1, 0, 0]} {...props} />
          </Body>
        </group>
      );
      const game = await mount(tree({ limits: { min: -0.5, max: 0.5 } }), {}, wrap);
      const hinge = joint.current;
      game.frames(90);
      expect(door.current.getPosition()).toEqual(at(10, -Math.sin(0.5), -Math.cos(0.5)));
      await game.update(tree({ motor: { velocity: 1 } }));
      game.frames(90);
      expect([joint.current, hinge.getValue()]).toEqual([hinge, expect.closeTo(1, 1)]);
      await game.update(null);
      expect([joint.current, game.scene.joints]).toEqual([null, []]);
    });

    it('to the world goes with its body, when that or a parent is put somewhere else', async () => {
      const bob = createRef();
      const tree = (x, z) => (
        <group position={[x, 0, 0]}>
          <Body ref={bob} position={[0, 0, z]} shape={ball}>
            <Joint type="distance" anchor={[0, 2, 0]} />
          </Body>
        </group>
      );
      const game = await mount(tree(0, 0), {}, wrap);
      for (const [x, z] of [
        [5, 0],
        [5, 3],
      ]) {
        await game.update(tree(x, z));
        game.frames(30);
        expect([bob.current.getPosition(), game.scene.joints.length]).toEqual([at(x, 0, z), 1]);
      }
    });

    it('waits for its bodies, and follows them when they are replaced', async () => {
      const [a, b] = [createRef(), createRef()];
      const seen = [];
      function Pair({ version }) {
        useEffect(() => void seen.push(!!joint.current && joint.current.bodyB === b.current));
        return (
          <>
            <Joint ref={joint} type="distance" bodyA={a} bodyB={b} />
            <Body ref={a} type="static" />
            {version && <Body key={version} ref={b} position={[0, -version, 0]} shape={ball} />}
          </>
        );
      }
      const game = await mount(<Pair />, {}, wrap);
      expect(game.scene.joints).toEqual([]);
      for (const version of [1, 2]) {
        await game.update(<Pair version={version} />);
        game.frames(30);
        expect([seen.at(-1), game.scene.joints.length, b.current.getPosition()]).toEqual([true, 1, at(0, -version, 0)]);
      }
      await game.update(<Pair />);
      expect([joint.current, game.scene.joints]).toEqual([null, []]);
    });

    it('keeps its ends and its length when it has to be made again, and lets go while hidden', async () => {
      const bob = createRef();
      const tree = (stiffness, mode = 'visible') => (
        <>
          <Body ref={bob} position={[0, -1, 0]} shape={ball} mass={1} canSleep={false} />
          <Activity mode={mode}>
            <Joint type="spring" bodyB={bob} anchor={[0, 0, 0]} stiffness={stiffness} damping={8} />
          </Activity>
        </>
      );
      const game = await mount(tree(20), {}, wrap);
      game.frames(240);
      expect(bob.current.getPosition().y).toBeCloseTo(-1 - 9.81 / 20, 1);
      await game.update(tree(40, 'hidden'));
      game.frames(10);
      expect(game.scene.joints).toEqual([]);
      await game.update(tree(40));
      await game.update(tree(50));
      game.frames(240);
      expect([game.scene.joints.length, bob.current.getPosition().y]).toEqual([1, expect.closeTo(-1 - 9.81 / 50, 1)]);
    });

    it('stays broken', async () => {
      const onBreak = vi.fn();
      const tree = (breakForce) => (
        <Body shape={ball} mass={10}>
          <Joint ref={joint} type="fixed" breakForce={breakForce} onBreak={onBreak} />
        </Body>
      );
      const game = await mount(tree(50), { backend: havok }, wrap);
      game.frames(20);
      await game.update(tree(5000));
      game.frames(2);
      expect([onBreak.mock.calls.length, joint.current, game.scene.joints]).toEqual([1, null, []]);
    });
  });

  it('instanced bodies come and go by key, and are drawn in the order of the list', async () => {
    const bodies = createRef();
    const hits = new Set();
    const item = (key) => ({
      key,
      position: [2 * key, 2, 0],
      scale: key === 1 ? 0.5 : 1,
      color: key === 1 ? 'red' : undefined,
    });
    const tree = (keys) => (
      <group position={[-100, 0, 0]}>
        {floor}
        <InstancedBodies ref={bodies} instances={keys.map(item)} onHit={({ bodyA }) => hits.add(bodyA)}>
          <boxGeometry />
        </InstancedBodies>
      </group>
    );
    const game = await mount(tree([0, 1, 2]), {}, wrap);
    game.frames(90);
    const [first, small, third] = bodies.current;
    expect([hits.size, small.getPosition()]).toEqual([3, at(-98, 0.25, 0, 1)]);

    await game.update(tree([2, 1, ...Array.from({ length: 98 }, (_, i) => 3 + i)]));
    game.frames(1);
    expect([first.disposed, game.scene.bodies.length]).toEqual([true, 101]);
    expect([bodies.current[0] === third, bodies.current[1] === small]).toEqual([true, true]);
    const mesh = game.stage().getObjectByProperty('isInstancedMesh', true);
    const [matrix, color] = [new Matrix4(), new Color()];
    mesh.getMatrixAt(1, matrix);
    expect([mesh.count, matrix.getMaxScaleOnAxis()]).toEqual([100, expect.closeTo(0.5, 5)]);
    expect({ ...new Vector3().setFromMatrixPosition(matrix) }).toEqual(at(2, 0.25, 0, 1));
    const colorAt = (index) => color.fromBufferAttribute(mesh.instanceColor, index).getHex();
    expect([colorAt(0), colorAt(1)]).toEqual([0xffffff, 0xff0000]);
    await game.update(null);
    expect([bodies.current, game.scene.bodies]).toEqual([null, []]);
  });

  it('instanced bodies go with a parent that is moved or scaled', async () => {
    const [group, bodies] = [createRef(), createRef()];
    const game = await mount(
      <group ref={group}>
        <InstancedBodies ref={bodies} type="static" instances={[{ position: [1, 0, 0] }]}>
          <boxGeometry />
        </InstancedBodies>
      </group>,
      {},
      wrap,
    );
    group.current.position.y = 5;
    group.current.scale.setScalar(2);
    game.frames(1);
    expect(bodies.current[0].getAabb()).toEqual({ min: at(1, 4, -1), max: at(3, 6, 1) });
  });

  it('a character walks, crouches, stands when it has room, and teleports', async () => {
    const hero = createRef();
    const tree = (props) => (
      <>
        {floor}
        <Collider shape={Shapes.box(2, 1, 4)} position={[3, 1.8, 0]} />
        <Character ref={hero} radius={0.3} height={1.2} position={[0, 1, 0]} {...props}>
          <Cube size={3} />
        </Character>
      </>
    );
    const game = await mount(tree(), {}, wrap);
    const character = hero.current;
    const drawn = () => ({ ...objectOf(character.body).position });
    character.walk([2, 0, 0]);
    game.frames(90);
    expect(drawn()).toEqual(at(1.7, 0.9, 0, 1));
    await game.update(tree({ height: 0.4, stepHeight: 0.1 }));
    game.frames(30);
    expect([drawn(), character.stepHeight]).toEqual([at(2.7, 0.5, 0, 1), 0.1]);
    await game.update(tree());
    game.frames(30);
    expect([drawn(), character.stepHeight]).toEqual([at(3.7, 0.5, 0, 1), 0.3]);
    game.frames(30);
    expect(drawn()).toEqual(at(4.7, 0.9, 0, 1));
    character.walk([0, 0, 0]);
    await game.update(tree({ position: [-20, 1, 0] }));
    game.frames(30);
    expect(drawn()).toEqual(at(-20, 0.9, 0, 1));
    expect([hero.current === character, listCharacters(game.scene).length]).toEqual([true, 1]);
  });

  it('a vehicle drives, draws its wheels, and keeps its controls when it is tuned', async () => {
    const [car, tyre] = [createRef(), createRef()];
    const places = [1.3, -1.3].flatMap((x) => [-0.8, 0.8].map((z) => [x, -0.3, z]));
    const tree = (props) => (
      <>
        {floor}
        <Vehicle ref={car} mass={1200} position={[0, 0.7, 0]} rotation={[0, 1, 0]} {...props}>
          <Cube scale={[4, 0.6, 1.8]} />
          {places.map((position, index) => (
            <Wheel key={position.join()} position={position} radius={0.35}>
              <Cube size={0.7} ref={index === 1 ? tyre : undefined} />
            </Wheel>
          ))}
        </Vehicle>
      </>
    );
    const game = await mount(tree(), {}, wrap);
    const vehicle = car.current;
    vehicle.drive({ throttle: 1, steer: 0.3 });
    game.frames(90, 1 / 70);
    expect([vehicle.speed > 3, vehicle.chassis.colliders.length]).toEqual([true, 1]);
    const { position, rotation } = vehicle.wheels[1].getPose();
    expect({ ...tyre.current.getWorldPosition(new Vector3()) }).toEqual(at(position.x, position.y, position.z, 4));
    expect(tyre.current.getWorldQuaternion(new Quaternion()).angleTo(new Quaternion().copy(rotation))).toBeCloseTo(
      0,
      3,
    );

    await game.update(tree());
    expect(car.current === vehicle).toBe(true);
    await game.update(tree({ power: 1000 }));
    expect([vehicle.disposed, listVehicles(game.scene).length, car.current.controls.steer]).toEqual([true, 1, 0.3]);
    expect(car.current.chassis === vehicle.chassis).toBe(true);
  });
});

it.each([
  [/instances\[1\].key is a/, () => <InstancedBodies shape={ball} instances={[{ key: 'a' }, { key: 'a' }]} />],
  [/instances\[0\].mass must be/, () => <InstancedBodies shape={ball} instances={[{ mass: -1 }]} />],
  [/bodyB must be a body/, () => <Joint type="fixed" />],
  [/<Wheel> is outside <Vehicle>/, () => <Wheel radius={1} />],
  [/radius must be/, () => <Character height={1} />],
])('a mistake says %s', async (message, Mistake) => {
  silenceErrors();
  const { errors } = await mount(<Mistake />);
  expect(errors).toMatchObject([{ name: 'PhysicsError', message: expect.stringMatching(message) }]);
});
