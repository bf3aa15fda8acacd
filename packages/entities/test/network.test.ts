import { Shapes } from '@anyphys/core';
import { expect, test } from 'vitest';
import { BACKENDS, BOX, expectAt, onEveryBackend, type Rig, WEIGHTLESS } from './rig.js';

onEveryBackend(({ open, has, backend, dimensions }) => {
  test('a client that shares the code follows the server, and simulates nothing itself', async () => {
    const spawn = (rig: Rig, isServer: boolean) => {
      const thing = rig.thing(0, 5, rig.thing(2, 5));
      return { thing, body: rig.physics.attach(thing, { shape: BOX, linearVelocity: [1, 0], predicted: isServer }) };
    };
    const [server, client] = [await open(), await open()];
    const [real, copy] = [spawn(server, true), spawn(client, false)];
    for (let step = 0; step < 30; step++) {
      server.steps(1);
      client.physics.applyState(copy.thing, { position: real.body.getPosition() });
      client.steps(1);
    }
    client.steps(30);
    expect(real.thing.position.y).toBeLessThan(4);
    expectAt(copy.thing.position, [real.thing.position.x, real.thing.position.y]);
  });

  test('a body that is not predicted coasts between states, and carries its rider', async () => {
    const rig = await open();
    const [ferry, rider] = [rig.thing(0, -0.5), rig.thing(0, 0.5)];
    rig.physics.attach(ferry, { shape: Shapes.box(6, 1, 6), predicted: false });
    rig.physics.attach(rider, { shape: BOX });
    const log = rig.record(rider, 'contactEnter', 'contactExit');
    for (let state = 0; state < 20; state++) {
      rig.physics.applyState(ferry, { position: [state * 0.1 + (state % 2) * 0.002, -0.5], linearVelocity: [1, 0] });
      rig.steps(6);
    }
    expectAt(ferry.position, [2.002, -0.5]);
    expectAt(rider.position, [1.95, 0.5], 0.1);
    expect(log).toEqual([['contactEnter', ferry]]);
  });

  test('a correction shows at once, and only pairs that really change get events', async () => {
    const rig = await open();
    const floor = rig.floor();
    const [hero, zone] = [rig.thing(0, 0.5), rig.thing(0, 1)];
    const body = rig.physics.attach(hero, { shape: BOX });
    rig.physics.attach(zone, { type: 'static', shape: Shapes.box(8, 1, 8), sensor: true });
    const log = rig.record(hero, 'contactEnter', 'contactExit', 'triggerEnter', 'triggerExit');
    rig.steps(10);
    expect(log.splice(0).map(([, other]) => other)).toEqual([floor, zone]);
    for (const x of [0.01, 2, -3, 1]) {
      hero.moveTo(50, 50);
      rig.physics.applyState(hero, { position: [x, 0.505], rotation: 0, linearVelocity: [0.5, 0], angularVelocity: 0 });
      expectAt(hero.position, [x, 0.505]);
      expectAt(body.getLinearVelocity(), [0.5, 0]);
      rig.steps(5);
    }
    expect(log).toEqual([]);
    rig.physics.applyState(hero, { position: [10, 0.5] });
    rig.steps(5);
    expect(log).toEqual([['triggerExit', zone]]);
  });

  test.each([false, true])('a restore rewinds the entities (the game rewinds its own too: %s)', async (both) => {
    const rig = await open();
    rig.floor();
    const crate = rig.thing(0.3, 2.1, rig.thing(0.7, 0));
    const lamp = rig.thing(0, 3, crate);
    rig.physics.attach(crate, { shape: BOX, linearVelocity: [1, 0], fixedRotation: true });
    rig.physics.attach(lamp, { type: 'kinematic', shape: BOX });
    rig.steps(10);
    const snapshot = rig.scene.snapshot();
    const { position } = crate;
    rig.steps(40);
    const end = { checksum: rig.scene.checksum(), ...crate.position };
    rig.scene.restore(snapshot);
    if (both) crate.change({ position });
    let seen = crate.position;
    const stop = rig.scene.on('control', () => {
      seen = crate.position;
      stop();
    });
    rig.steps(40);
    expect(seen).toEqual(position);
    expectAt(lamp.position, [0, 3], 0);
    expectAt(crate.position, [end.x, end.y], 0.01);
    if (has('exactRollback')) expect(rig.scene.checksum()).toBe(end.checksum);
  });

  test.each([0, 5])("a restore after %i steps leaves flags to the game, and keeps a body's own type", async (steps) => {
    const rig = await open(WEIGHTLESS);
    const things = [rig.thing(0, 0), rig.thing(0, 3), rig.thing(0, 6)];
    const [kept, rewound, freed] = things.map((t) => rig.physics.attach(t, { shape: BOX, linearVelocity: [1, 0] }));
    rig.physics.setAnchored(things[2], true);
    const snapshot = rig.scene.snapshot();
    rig.physics.setContained(things[0], true);
    rig.physics.setContained(things[1], true);
    rig.physics.setAnchored(things[2], false);
    rig.steps(steps);
    rig.scene.restore(snapshot);
    rig.physics.setAnchored(things[1], false);
    rig.physics.setContained(things[1], false);
    rig.physics.sync();
    expect([kept.enabled, rewound.enabled, freed.type]).toEqual([false, true, 'dynamic']);
    expectAt(rewound.getLinearVelocity(), [1, 0]);
  });

  test('a restore brings back a detached body with its listeners, and removes a newer one', async () => {
    const rig = await open();
    const floor = rig.floor();
    const [old, young] = [rig.thing(0, 1), rig.thing(5, 1)];
    const body = rig.physics.attach(old, { shape: BOX });
    const log = rig.record(old, 'contactEnter');
    const snapshot = rig.scene.snapshot();
    rig.steps(5);
    rig.physics.detach(old);
    rig.physics.attach(young, { shape: BOX });
    rig.steps(5);
    rig.scene.restore(snapshot);
    expect([rig.physics.bodyOf(old), rig.physics.bodyOf(young)]).toEqual([body, undefined]);
    rig.physics.sync();
    expectAt(old.position, [0, 1]);
    rig.steps(60);
    expectAt(old.position, [0, 0.5], 0.025);
    expect(log).toEqual([['contactEnter', floor]]);
  });

  test('entities, flags and listeners carry over to another backend', async () => {
    const able = BACKENDS.filter(({ capabilities }) => capabilities.dimensions.includes(dimensions));
    const rig = await open();
    const floor = rig.floor();
    const [crate, sign] = [rig.thing(0, 2), rig.thing(5, 2)];
    rig.physics.attach(crate, { shape: BOX });
    rig.physics.attach(sign, { shape: BOX });
    rig.physics.setAnchored(sign, true);
    const log = rig.record(crate, 'contactEnter', 'contactExit');
    rig.steps(10);
    await rig.scene.switchBackend(able[(able.indexOf(backend) + 1) % able.length]);
    rig.steps(60);
    expectAt(crate.position, [0, 0.5], 0.025);
    expectAt(sign.position, [5, 2]);
    rig.physics.setAnchored(sign, false);
    rig.steps(60);
    expectAt(sign.position, [5, 0.5], 0.025);
    expect(log).toEqual([['contactEnter', floor]]);
  });
});
