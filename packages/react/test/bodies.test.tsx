import { box2d3 } from '@anyphys/box2d3';
import { Shapes } from '@anyphys/core';
import { Body, Collider, objectOf } from '@anyphys/react';
import { act } from '@react-three/fiber';
import { Activity, createRef, Suspense, use, useEffect, useState } from 'react';
import { BoxGeometry, BufferGeometry, Group, Matrix4, Mesh, Vector3 } from 'three';
import { describe, expect, it, vi } from 'vitest';
import { boundsOf, Cube, floor, mount, silenceErrors } from './rig.js';

const near = (values, digits = 4) => values.map((value) => expect.closeTo(value, digits));
const typesOf = (body) => body.colliders.map(({ shape }) => shape.type);
const crate = (props) => (
  <Body name="crate" {...props}>
    <Cube />
  </Body>
);

it('a crate lands, is drawn where it is, and tells of the hit', async () => {
  const [ref, onHit] = [createRef(), vi.fn()];
  const game = await mount([floor, crate({ ref, onHit, position: [0, 3, 0] })].map(keyed));
  game.frames(120);
  expect(ref.current.getPosition().y).toBeCloseTo(0.5, 1);
  expect(boundsOf(objectOf(ref.current))).toEqual(near(boundsOf(ref.current)));
  expect(onHit.mock.calls.map(([{ bodyA, bodyB }]) => [bodyA.name, objectOf(bodyB).name])).toEqual([
    ['crate', 'floor'],
  ]);
});

function keyed(element, index) {
  return <group key={index}>{element}</group>;
}

describe('fitting', () => {
  it.each([
    ['turned and scaled', { scale: 2, rotation: [0.3, 0.5, 0.1] }, { scale: [1, 2, 3], rotation: [1, 0, 0.4] }],
    ['mirrored', { scale: [1, -1, 1], rotation: [0.3, 0.5, 0.1] }, { rotation: [1, 0, 0.4] }],
    ['sheared', { scale: [1, 3, 2] }, { rotation: [0.5, 0.2, 0.4] }],
  ])('a nested mesh under a %s parent has its collider where it is drawn', async (_, outer, inner) => {
    const ref = createRef();
    const game = await mount(
      <group position={[1, 2, 3]} {...outer}>
        <Body ref={ref} position={[1, 0, 0]} rotation={[0, 0.7, 0.2]} scale={[1, 1, 2]}>
          <group position={[0, 1, 0]} {...inner}>
            <Cube position={[2, 0, 1]} />
          </group>
        </Body>
      </group>,
    );
    expect(boundsOf(ref.current)).toEqual(near(boundsOf(game.stage())));
  });

  it('finds primitives, and gives a hull to a moving body and triangles to a static one', async () => {
    const ref = createRef();
    const tree = (props) => (
      <Body ref={ref} {...props}>
        <Cube />
        <mesh>
          <sphereGeometry />
        </mesh>
        <mesh>
          <torusGeometry args={[1, 0.3, 4, 8]} />
        </mesh>
        <mesh />
      </Body>
    );
    const game = await mount(tree({}));
    const body = ref.current;
    expect(typesOf(body)).toEqual(['box', 'sphere', 'convexMesh']);
    await game.update(tree({ type: 'static' }));
    expect(typesOf(body)).toEqual(['box', 'sphere', 'triangleMesh']);
    await game.update(tree({ fit: 'box' }));
    expect([body.type, ...typesOf(body)]).toEqual(['dynamic', 'box', 'box', 'box']);
    await game.update(tree({ fit: 'none' }));
    expect(typesOf(body)).toEqual([]);
    expect(game.errors).toEqual([]);
  });

  it('geometries that are alike share a shape, unless one was edited', async () => {
    const ref = createRef();
    const geometries = [new BoxGeometry(), new BoxGeometry(), new BoxGeometry().scale(1, 3, 1), new BoxGeometry()];
    await mount(
      <Body ref={ref}>
        {geometries.map((geometry) => (
          <mesh key={geometry.id} geometry={geometry} />
        ))}
      </Body>,
    );
    const { colliders } = ref.current;
    expect(colliders[1].shape).toBe(colliders[0].shape);
    expect(colliders.map((collider) => collider.getAabb().max.y)).toEqual(near([0.5, 0.5, 1.5, 0.5]));
  });

  it('a loaded room is hollow', async () => {
    const room = new Group().add(new Mesh(new BufferGeometry().copy(new BoxGeometry(10, 10, 10))));
    const game = await mount(
      <>
        <Body type="static">
          <primitive object={room} />
        </Body>
        {crate({})}
      </>,
    );
    game.frames(120);
    expect(game.scene.findBody('crate').getPosition().y).toBeCloseTo(-4.5, 1);
  });

  it('gives each instance of a mesh a collider, and leaves a nested body its own meshes', async () => {
    const ref = createRef();
    const plant = (mesh) => mesh?.setMatrixAt(1, new Matrix4().makeTranslation(5, 0, 0));
    await mount(
      <Body ref={ref} type="static">
        <instancedMesh ref={plant} args={[new BoxGeometry(), undefined, 2]} />
        {crate({ position: [0, 9, 0] })}
      </Body>,
    );
    expect(ref.current.colliders.map((collider) => collider.getLocalPose().position.x)).toEqual([0, 5]);
  });

  it('holds a body until its model has loaded', async () => {
    let finish;
    const loading = new Promise((resolve) => (finish = resolve));
    const Model = () => use(loading);
    const ref = createRef();
    const game = await mount(
      <>
        {floor}
        <Body ref={ref} position={[0, 2, 0]}>
          <Suspense>
            <Model />
          </Suspense>
        </Body>
      </>,
    );
    game.frames(60);
    expect(ref.current.getPosition().y).toBe(2);
    await act(async () => finish(<Cube size={2} />));
    game.frames(90);
    expect(ref.current.getPosition().y).toBeCloseTo(1, 1);
  });

  it("follows a child's own renders, in place, but not an animation", async () => {
    let setShape;
    const [ref, mesh] = [createRef(), createRef()];
    function Child() {
      const [props, set] = useState({ size: 1 });
      setShape = set;
      return props && <Cube ref={mesh} {...props} />;
    }
    const game = await mount(
      <Body ref={ref} type="kinematic">
        <Child />
      </Body>,
    );
    const [collider] = ref.current.colliders;
    await act(async () => setShape({ size: 2 }));
    game.frames(1);
    expect(boundsOf(collider)).toEqual(near([-1, -1, -1, 1, 1, 1]));
    await act(async () => setShape({ size: 2, position: [5, 0, 0], scale: 2 }));
    game.frames(2);
    expect(boundsOf(collider)).toEqual(near([3, -2, -2, 7, 2, 2]));
    for (let frame = 0; frame < 10; frame++) {
      mesh.current.rotation.y += 0.1;
      game.frames(1);
    }
    expect(boundsOf(collider)).toEqual(near([3, -2, -2, 7, 2, 2]));
    await act(async () => setShape(null));
    game.frames(1);
    expect(ref.current.colliders).toEqual([]);
  });

  it('in 2D, a cylinder that faces the camera rolls as a disc', async () => {
    const ref = createRef();
    const game = await mount(
      <>
        {floor}
        <Body ref={ref} position={[0, 3, 2]}>
          <mesh rotation={[Math.PI / 2, 0, 0]}>
            <cylinderGeometry args={[1, 1, 0.2, 8]} />
          </mesh>
        </Body>
      </>,
      { backend: box2d3 },
    );
    game.frames(180);
    expect(game.errors).toEqual([]);
    // Between the octagon's inner and outer radius.
    expect(Math.abs(ref.current.getPosition().y - 0.96)).toBeLessThan(0.06);
    expect(objectOf(ref.current).position.z).toBe(2);
  });
});

describe('explicit colliders', () => {
  it('replace the fitted ones, unless they are sensors or `fit` is given', async () => {
    const ref = createRef();
    const tree = (body, collider) => (
      <Body ref={ref} {...body}>
        <Cube />
        <Collider shape={Shapes.sphere(1)} {...collider} />
      </Body>
    );
    const game = await mount(tree());
    expect(typesOf(ref.current)).toEqual(['sphere']);
    await game.update(tree({}, { sensor: true }));
    expect(typesOf(ref.current)).toEqual(['sphere', 'box']);
    await game.update(tree({ fit: 'hull' }));
    expect(typesOf(ref.current)).toEqual(['sphere', 'convexMesh']);
  });

  it("change in place, and take the body's material unless they have their own", async () => {
    const ref = createRef();
    const tree = (body, collider) => (
      <Body scale={2} {...body}>
        <Collider ref={ref} shape={Shapes.sphere(1)} {...collider} />
      </Body>
    );
    const layers = { names: ['ghost'] };
    const game = await mount(tree({ friction: 0.1, layer: 'ghost' }, { restitution: 0.5 }), { layers });
    const collider = ref.current;
    expect([collider.friction, collider.restitution, collider.getFilter().layer]).toEqual([0.1, 0.5, 2]);
    await game.update(tree({}, { shape: Shapes.sphere(2), position: [1, 0, 0] }));
    expect(ref.current).toBe(collider);
    expect([collider.friction, collider.restitution, collider.getFilter().layer]).toEqual([0.5, 0, 1]);
    expect(boundsOf(collider)).toEqual(near([-2, -4, -4, 6, 4, 4]));
  });

  it('are static outside a body, and hear only of themselves', async () => {
    const heard = [];
    const zone = (name, y) => (
      <Collider
        sensor
        shape={Shapes.box(4, 1, 4)}
        position={[0, y, 0]}
        onTriggerEnter={() => heard.push(`in ${name}`)}
        onTriggerExit={() => heard.push(`out of ${name}`)}
      />
    );
    const game = await mount(
      <>
        {zone('a', -2)}
        <Body type="static">
          {zone('b', -6)}
          {zone('c', -12)}
        </Body>
        {crate({})}
      </>,
    );
    game.frames(120);
    expect(heard).toEqual(['in a', 'out of a', 'in b', 'out of b', 'in c', 'out of c']);
  });
});

describe('props', () => {
  it('change the same body, and go back to their defaults', async () => {
    const ref = createRef();
    const game = await mount(crate({ ref }));
    const body = ref.current;
    const read = () => ({
      ...body.getMassProperties(),
      ...Object.fromEntries(Object.keys(changes).map((key) => [key, body[key]])),
      ...Object.fromEntries(Object.keys(material).map((key) => [key, body.colliders[0][key]])),
      filter: body.colliders[0].getFilter(),
    });
    const changes = {
      ...{ type: 'kinematic', mass: 7, gravityScale: 2, linearDamping: 1, angularDamping: 2, fixedRotation: true },
      ...{ ccd: true, canSleep: false, enabled: false, canCollide: false, reportContacts: true, userData: { hp: 3 } },
    };
    const material = {
      ...{ friction: 1, restitution: 1, frictionCombine: 'min', restitutionCombine: 'min', density: 3, sensor: true },
      surfaceVelocity: { x: 1, y: 0, z: 0 },
    };
    const centerOfMass = { x: 0, y: -1, z: 0 };
    const filter = { layer: 4, collidesWith: 3, group: -1 };
    const defaults = read();
    await game.update(crate({ ref, ...changes, ...material, ...filter, centerOfMass }));
    expect(read()).toMatchObject({ ...changes, ...material, centerOfMass, filter });
    await game.update(crate({ ref }));
    expect(read()).toEqual(defaults);
    expect(ref.current).toBe(body);
  });

  it('that are equal leave a body alone, even when its list is reordered', async () => {
    const tree = (names) =>
      names.map((name) => (
        <Body
          key={name}
          name={name}
          position={new Vector3(name === 'a' ? 0 : 3, 3, 0)}
          linearVelocity={[0, 1, 0]}
          shape={Shapes.box(1, 1, 1)}
          onHit={() => {}}
        />
      ));
    const game = await mount([keyed(floor, 'floor'), ...tree(['a', 'b'])]);
    game.frames(240);
    const before = game.scene.checksum();
    await game.update([keyed(floor, 'floor'), ...tree(['b', 'a'])]);
    game.frames(1);
    expect(game.scene.stats().awakeBodies).toBe(0);
    expect(game.scene.checksum()).toBe(before);
  });

  it('a new position teleports a dynamic body at once, and leads a kinematic one', async () => {
    const ref = createRef();
    const game = await mount(crate({ ref }), { gravity: [0, 0, 0] });
    await game.update(crate({ ref, position: [4, 0, 0] }));
    expect(ref.current.getPosition().x).toBe(4);
    await game.update(crate({ ref, position: [4.1, 0, 0], type: 'kinematic' }));
    game.frames(1);
    expect(ref.current.getLinearVelocity().x).toBeCloseTo(6, 3);
  });

  it('the newest listener is the one that is called', async () => {
    const [first, second] = [vi.fn(), vi.fn()];
    const tree = (onContactEnter) => [floor, crate({ onContactEnter, position: [0, 1, 0] })].map(keyed);
    const game = await mount(tree(first));
    await game.update(tree(second));
    game.frames(60);
    expect([first.mock.calls.length, second.mock.calls.length]).toEqual([0, 1]);
  });

  it.each([
    [{ colliders: 'hull' }, /<Body> has an unknown key "colliders"/],
    [{ frction: 1 }, /did you mean "friction"/],
    [{ type: 'fixed' }, /type cannot be "fixed"/],
    [{ fit: 'trimesh' }, /fit cannot be "trimesh"/],
    [{ fit: 'mesh' }, /triangleMesh on a dynamic body/],
    [{ position: [Number.NaN, 0, 0] }, /position/],
    [{ onHit: 3 }, /onHit must be a function/],
  ])('%j reaches the error boundary', async (props, message) => {
    silenceErrors();
    const { errors } = await mount(crate(props));
    expect(errors).toMatchObject([{ name: 'PhysicsError', message: expect.stringMatching(message) }]);
  });
});

describe('lifetime', () => {
  it('the ref is set for the first effect, and is null once the body is gone', async () => {
    const ref = createRef();
    function Thrown() {
      useEffect(() => ref.current.applyImpulse([3, 0, 0]), []);
      return crate({ ref });
    }
    const game = await mount(<Thrown />);
    const body = ref.current;
    expect(body.getLinearVelocity().x).toBeCloseTo(3);
    await game.update(null);
    expect([ref.current, body.disposed, game.scene.bodies.length]).toEqual([null, true, 0]);
  });

  it('a body that the game disposed stays disposed', async () => {
    const ref = createRef();
    const game = await mount(crate({ ref }));
    ref.current.dispose();
    await game.update(crate({ ref, mass: 3 }));
    game.frames(2);
    expect([game.errors, game.scene.bodies]).toEqual([[], []]);
  });

  it('a hidden body waits, and goes on as it was', async () => {
    const tree = (mode) => <Activity mode={mode}>{crate({})}</Activity>;
    const game = await mount(tree('visible'));
    game.frames(30);
    const body = game.scene.findBody('crate');
    const height = body.getPosition().y;
    await game.update(tree('hidden'));
    game.frames(30);
    expect(body.getPosition().y).toBe(height);
    await game.update(tree('visible'));
    game.frames(30);
    expect(body.getLinearVelocity().y).toBeCloseTo(-9.81, 2);
    await game.update(tree('hidden'));
    await game.update(null);
    expect(body.disposed).toBe(true);
  });
});
