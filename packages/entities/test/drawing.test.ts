import { expect, test } from 'vitest';
import { BOX, DT, expectAt, onEveryBackend, WEIGHTLESS } from './rig.js';

/** 0.1 a step. */
const MOVING = { shape: BOX, linearVelocity: [6, 0] };

onEveryBackend(({ open }) => {
  test('interpolated poses go out apart from simulated ones, until interpolation is turned off', async () => {
    const rig = await open(WEIGHTLESS);
    const thing = rig.thing();
    const body = rig.physics.attach(thing, MOVING);
    rig.scene.update(2.25 * DT);
    expectAt(thing.render?.position, [0.125, 0]);
    rig.scene.update(0.5 * DT);
    expectAt(thing.render?.position, [0.175, 0]);
    expectAt(thing.position, [0.2, 0]);
    expectAt(body.getPosition(), [0.2, 0]);
    rig.scene.interpolation = false;
    expect(thing.render).toBeUndefined();
    rig.scene.update(DT);
    expect(thing.render).toBeUndefined();
  });

  test('a host with no clearRender always has a pose to draw', async () => {
    const rig = await open(WEIGHTLESS);
    rig.graph.clearRender = undefined;
    const [thing, wall] = [rig.thing(), rig.thing(0, 5)];
    rig.physics.attach(thing, MOVING);
    rig.physics.attach(wall, { type: 'static', shape: BOX });
    expectAt(wall.render?.position, [0, 5]);
    rig.scene.update(1.5 * DT);
    rig.scene.interpolation = false;
    expectAt(thing.render?.position, [0.1, 0]);
    wall.moveTo(0, 6);
    rig.scene.update(DT);
    expectAt(thing.render?.position, [0.2, 0]);
    expectAt(wall.render?.position, [0, 6]);
  });

  test('a body that stops, or is detached, gives its render pose back', async () => {
    const rig = await open(WEIGHTLESS);
    const [lift, crate] = [rig.thing(), rig.thing(0, 5)];
    const body = rig.physics.attach(lift, { ...MOVING, type: 'kinematic' });
    rig.physics.attach(crate, MOVING);
    rig.scene.update(1.5 * DT);
    expectAt(lift.render?.position, [0.05, 0]);
    body.setLinearVelocity([0, 0]);
    rig.physics.detach(crate);
    for (let frame = 0; frame < 3; frame++) rig.scene.update(DT);
    expect([lift.render, crate.render]).toEqual([undefined, undefined]);
  });

  test('a child is drawn relative to where its parent is drawn', async () => {
    const rig = await open(WEIGHTLESS);
    const parent = rig.thing().change({ scale: { x: 2, y: 2, z: 2 } });
    const [free, carried] = [rig.thing(0, 2, parent), rig.thing(0, -2, parent)];
    rig.physics.attach(free, { shape: BOX });
    rig.physics.attach(carried, { type: 'kinematic', shape: BOX });
    rig.physics.attach(parent, MOVING);
    rig.scene.update(3.5 * DT);
    expectAt(parent.render?.position, [0.25, 0]);
    expectAt(free.render?.position, [-0.125, 2]);
    expect(carried.render).toBeUndefined();
  });

  test('a teleport or a new parent shows even in a frame with no step', async () => {
    const rig = await open(WEIGHTLESS);
    const thing = rig.thing();
    rig.physics.attach(thing, MOVING);
    rig.scene.update(1.25 * DT);
    thing.change({ parent: rig.thing(10, 0) }).moveTo(thing.position.x - 10, 0);
    expect(rig.scene.update(0.25 * DT)).toBe(0);
    expectAt(thing.render?.position, [0.05 - 10, 0]);
    thing.moveTo(3, 3);
    expect(rig.scene.update(0.25 * DT)).toBe(0);
    expectAt(thing.render?.position, [3, 3]);
  });
});
