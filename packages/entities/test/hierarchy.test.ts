import { Shapes } from '@anyphys/core';
import { expect, test } from 'vitest';
import { angleOf, BOX, DT, expectAt, onEveryBackend, WEIGHTLESS } from './rig.js';

onEveryBackend(({ open, has }) => {
  test('a child takes its place from turned and scaled parents, and keeps its size', async () => {
    const rig = await open(WEIGHTLESS);
    const root = rig.thing(10, 0).change({ scale: { x: 2, y: 3, z: 1 } });
    const arm = rig.thing(1, 1, root).turnTo(Math.PI / 2);
    const hand = rig.thing(1, 0, arm).change({ scale: { x: 5, y: 5, z: 5 } });
    const body = rig.physics.attach(hand, { shape: BOX, syncRotation: false, linearVelocity: [2, 3] });
    expectAt(body.getPosition(), [12, 6]);
    expect(body.getAabb().max.x).toBeCloseTo(12.5);
    rig.steps(60);
    expectAt(hand.position, [2, -1]);
  });

  test('parents are written before children, which keep their own course', async () => {
    const rig = await open(WEIGHTLESS);
    const parent = rig.thing();
    const child = rig.thing(0, 2, rig.thing(0, 1, parent));
    const still = rig.thing(0, -3, parent);
    rig.physics.attach(child, { shape: BOX, linearVelocity: [0, 1] });
    const stillBody = rig.physics.attach(still, { shape: BOX, sleeping: has('sleeping') });
    rig.physics.attach(parent, { shape: BOX, linearVelocity: [3, 0] });
    rig.steps(60);
    expect(rig.graph.writes[0]).toBe(parent);
    expectAt(child.position, [-3, 3]);
    expectAt(still.position, [-3, -3]);
    expectAt(stillBody.getPosition(), [0, -3]);
    expect(stillBody.sleeping).toBe(has('sleeping'));
  });

  test('moving or scaling a parent takes the bodies under it along', async () => {
    const rig = await open(WEIGHTLESS);
    const root = rig.thing();
    const types = ['dynamic', 'static', 'kinematic'] as const;
    const bodies = types.map((type, i) => rig.physics.attach(rig.thing(0, 2 * i, root), { type, shape: BOX }));
    root.moveTo(0.5, 0).change({ scale: { x: 1, y: 1.1, z: 1 } });
    rig.steps(1);
    for (const [i, body] of bodies.entries()) expectAt(body.getPosition(), [0.5, 2.2 * i]);
  });

  test.each([false, true])('static and kinematic children ride a body without drifting (sync: %s)', async (sync) => {
    const rig = await open(WEIGHTLESS);
    const ship = rig.thing();
    const [mast, turret] = [rig.thing(0, 2, ship), rig.thing(0, -2, ship)];
    const hull = rig.physics.attach(ship, { shape: BOX, linearVelocity: [3, 0] });
    const mastBody = rig.physics.attach(mast, { type: 'static', shape: BOX });
    const turretBody = rig.physics.attach(turret, { type: 'kinematic', shape: BOX });
    for (let frame = 0; frame < 30; frame++) {
      if (sync) rig.physics.sync();
      rig.scene.update(2 * DT);
    }
    expectAt(mastBody.getPosition(), [3, 2]);
    expectAt(turretBody.getPosition(), [3 - 3 * DT, -2]);
    hull.setLinearVelocity([0, 0]);
    rig.steps(3);
    expectAt(turretBody.getPosition(), [3, -2]);
    expect(new Set(rig.graph.writes)).toEqual(new Set([ship]));
  });

  test.each(['dynamic', 'kinematic'] as const)('reparenting keeps the world velocity of a %s body', async (type) => {
    const rig = await open(WEIGHTLESS);
    const thing = rig.thing();
    const body = rig.physics.attach(thing, { type, shape: BOX, linearVelocity: [2, 0], syncRotation: false });
    rig.steps(30);
    thing.change({ parent: rig.thing(0, 10).turnTo(Math.PI / 2) });
    rig.steps(30);
    expectAt(body.getLinearVelocity(), [2, 0]);
    expectAt(body.getPosition(), [1, 11]);
    expectAt(thing.position, [1, -1]);
  });

  test('reparenting in place, in the middle of a step, costs no motion', async () => {
    const rig = await open(WEIGHTLESS);
    const thing = rig.thing();
    const body = rig.physics.attach(thing, { shape: BOX, linearVelocity: [6, 0] });
    const stop = rig.scene.on('validation', () => {
      thing.change({ parent: rig.thing(4, 4) }).moveTo(-4, -4);
      stop();
    });
    rig.steps(1);
    expectAt(body.getPosition(), [0.1, 0]);
    expectAt(thing.position, [-3.9, -4]);
  });

  test('a parent and its child can swap places', async () => {
    const rig = await open(WEIGHTLESS);
    const a = rig.thing(2, 0);
    const b = rig.thing(0, 3, a);
    const bodies = [a, b].map((thing) => rig.physics.attach(thing, { type: 'static', shape: BOX }));
    a.change({ parent: b });
    b.change({ parent: null });
    rig.steps(1);
    expectAt(bodies[0].getPosition(), [2, 3]);
    expectAt(bodies[1].getPosition(), [0, 3]);
  });

  test('a parent scaled to nothing spoils no transform', async () => {
    const rig = await open();
    const root = rig.thing(5, 5).change({ scale: { x: 0, y: 0, z: 0 } });
    const thing = rig.thing(1, 2, root);
    const body = rig.physics.attach(thing, { shape: BOX });
    rig.scene.update(3.5 * DT);
    expectAt(thing.position, [1, 2]);
    root.change({ scale: { x: 1, y: 1, z: 1 } });
    rig.physics.sync();
    expectAt(body.getPosition(), [6, 7]);
  });

  if (has('rotation')) {
    test('rotations add up, and run backwards in a mirror', async () => {
      const rig = await open(WEIGHTLESS);
      const mirror = rig.thing().turnTo(1);
      const thing = rig.thing(2, 0, mirror.change({ scale: { x: -1, y: 1, z: 1 } })).turnTo(0.25);
      const body = rig.physics.attach(thing, { shape: BOX, angularVelocity: 1 });
      expectAt(body.getPosition(), [-2 * Math.cos(1), -2 * Math.sin(1)]);
      expect(body.getAngle()).toBeCloseTo(0.75, 5);
      rig.steps(60);
      expect(angleOf(thing.rotation)).toBeCloseTo(-0.75, 2);
    });
  }

  test('a collider with no body blocks, wherever its entity goes', async () => {
    const rig = await open();
    const [shelf, crate] = [rig.thing(20, -0.5), rig.thing(0, 2)];
    rig.physics.attachCollider(shelf, { shape: Shapes.box(4, 1, 4) });
    rig.physics.attach(crate, { shape: BOX });
    const log = rig.record(crate, 'contactEnter');
    for (let step = 1; step <= 20; step++) {
      shelf.moveTo(20 - step, -0.5);
      rig.steps(1);
    }
    rig.steps(60);
    expectAt(crate.position, [0, 0.5], 0.025);
    expect(log).toEqual([['contactEnter', shelf]]);
  });

  test('a proxy triggers on static things, and never meets the body that carries it', async () => {
    const rig = await open(WEIGHTLESS);
    const hero = rig.thing();
    const [sword, shield, statue] = [rig.thing(0, 0.75, hero), rig.thing(-0.5, 0, hero), rig.thing(3, 1.5)];
    const log = rig.record(sword, 'triggerEnter', 'triggerExit');
    rig.physics.attachCollider(sword, { shape: BOX, sensor: true });
    rig.physics.attachCollider(shield, { shape: Shapes.box(1, 0.2, 1) });
    rig.physics.attach(hero, { shape: BOX, linearVelocity: [3, 0] });
    rig.physics.attach(statue, { type: 'static', shape: BOX });
    rig.steps(120);
    expectAt(hero.position, [6, 0]);
    expectAt(sword.position, [0, 0.75]);
    expect(log).toEqual([
      ['triggerEnter', statue],
      ['triggerExit', statue],
    ]);
    sword.change({ parent: null }).moveTo(6, 0.75);
    rig.steps(1);
    expect(log[2]).toEqual(['triggerEnter', hero]);
  });

  test('a body takes over the colliders of a proxy, and later ones join it', async () => {
    const rig = await open();
    rig.floor();
    const thing = rig.thing(0, 3);
    const first = rig.physics.attachCollider(thing, { shape: BOX, offset: [0, -1], name: 'foot', group: 4 });
    const log = rig.record(thing, 'contactEnter');
    const body = rig.physics.attach(thing, { fixedRotation: true });
    expect(first.body.disposed).toBe(true);
    expect(rig.physics.attachCollider(thing, { shape: BOX, name: 'head' }).body).toBe(body);
    expect(body.colliders.map(({ name }) => name)).toEqual(['foot', 'head']);
    expect(body.colliders[0].getFilter().group).toBe(4);
    rig.steps(90);
    expectAt(thing.position, [0, 1.5], 0.025);
    expect(log).toHaveLength(1);
  });
});
