import { expect, test } from 'vitest';
import { EntityPhysics } from '../src/index.js';
import { BOX, DT, expectAt, onEveryBackend } from './rig.js';

const refusal = (code: string, message: RegExp) =>
  expect.objectContaining({ name: 'PhysicsError', code, message: expect.stringMatching(message) });

onEveryBackend(({ open, has }) => {
  test('listeners get the other entity, even one that is gone, and can be removed', async () => {
    const rig = await open();
    const floor = rig.floor();
    const crate = rig.thing(0, 0.6);
    rig.scene.createBody({ type: 'static', shape: BOX, sensor: true, position: [0, 0.5] });
    const log = rig.record(crate, 'contactEnter', 'contactExit', 'triggerEnter');
    const stop = rig.physics.on(crate, 'contactEnter', () => log.push(['stopped', undefined]));
    rig.physics.attach(crate, { shape: BOX });
    stop();
    rig.steps(20);
    rig.physics.detach(floor);
    rig.steps(1);
    expect(log).toEqual([
      ['triggerEnter', undefined],
      ['contactEnter', floor],
      ['contactExit', floor],
    ]);
  });

  test('a listener can detach its own entity and attach another', async () => {
    const rig = await open();
    rig.floor();
    const [egg, chick] = [rig.thing(0, 1), rig.thing(0, 4)];
    const body = rig.physics.attach(egg, { shape: BOX });
    rig.physics.on(egg, 'contactEnter', () => {
      rig.physics.detach(egg);
      rig.physics.attach(chick, { shape: BOX });
    });
    for (let frame = 0; frame < 40; frame++) rig.scene.update(3.3 * DT);
    expect([body.disposed, rig.physics.bodyOf(egg), rig.physics.entityOf(body)]).toEqual([true, undefined, egg]);
    expectAt(chick.position, [0, 0.5], 0.025);
  });

  test('a body disposed directly is let go of, and its entity can have another', async () => {
    const rig = await open();
    const thing = rig.thing(0, 9, rig.thing());
    const body = rig.physics.attach(thing, { shape: BOX });
    rig.scene.update(1.5 * DT);
    body.dispose();
    rig.graph.reads.length = 0;
    rig.scene.update(2 * DT);
    expect(rig.graph.reads).toEqual([]);
    expect(rig.physics.bodyOf(thing)).toBeUndefined();
    rig.physics.setAnchored(thing.moveTo(3, 3), true);
    const next = rig.physics.attach(thing, { shape: BOX });
    expectAt(next.getPosition(), [3, 3]);
    expect(next.type).toBe('static');
  });

  test('one broken transform is reported once, and holds up no other', async () => {
    const rig = await open();
    const [broken, sound] = [rig.thing(), rig.thing(5, 0)];
    const bodies = [broken, sound].map((thing) => rig.physics.attach(thing, { type: 'static', shape: BOX }));
    broken.moveTo(Number.NaN, 0);
    sound.moveTo(6, 0);
    expect(() => rig.steps(1)).toThrow(refusal('invalid-argument', /position\.x/));
    expectAt(bodies[1].getPosition(), [6, 0]);
    rig.steps(1);
    broken.moveTo(1, 0);
    rig.steps(1);
    expectAt(bodies[0].getPosition(), [1, 0]);
  });

  test('bad input is refused by name, and changes nothing', async () => {
    const rig = await open();
    const { physics, scene, graph } = rig;
    const [thing, bare, loop] = [rig.thing(), rig.thing(), rig.thing()];
    const body = physics.attach(thing, { shape: BOX, sleeping: has('sleeping') });
    const calls: [() => unknown, RegExp][] = [
      [() => new EntityPhysics({} as never, graph), /^scene/],
      [() => new EntityPhysics(scene, { parentOf: () => null } as never), /readLocal/],
      [() => physics.attach(undefined as never, {}), /^entity/],
      [() => physics.attach(thing, {}), /already has a body/],
      [() => physics.attach(bare, { position: [1, 2] } as never), /position comes from the entity/],
      [() => physics.attach(bare, { predicted: 0 as never }), /^predicted/],
      [() => physics.attach(bare, { mas: 1 } as never), /mas/],
      [() => physics.attach(loop.change({ parent: rig.thing(0, 0, loop) }), {}), /circle/],
      [() => physics.attachCollider(bare, { shape: BOX, density: -1 }), /density/],
      [() => physics.setActive(thing, 0 as never), /^active/],
      [() => physics.on(bare, 'export' as never, () => {}), /^type/],
      [() => physics.applyState(bare, {}), /no body/],
      [() => physics.applyState(thing, { velocity: [1, 0] } as never), /velocity/],
      [() => physics.applyState(thing, { position: [4, 4], linearVelocity: [Infinity, 0] }), /velocity/],
    ];
    for (const [call, message] of calls) expect(call).toThrow(refusal('invalid-argument', message));
    expect(scene.bodies).toEqual([body]);
    expectAt(body.getPosition(), [0, 0], 0);
    expect(body.sleeping).toBe(has('sleeping'));

    body.wake();
    graph.writeLocal = () => physics.detach(thing);
    expect(() => rig.steps(1)).toThrow(refusal('invalid-argument', /from a method of its transforms/));
  });

  test('dispose takes its own bodies only, in a step or after the scene', async () => {
    const rig = await open();
    const other = rig.scene.createBody({ shape: BOX, position: [5, 0] });
    const thing = rig.thing();
    rig.physics.attach(thing, { shape: BOX });
    rig.scene.on('control', () => rig.physics.dispose());
    rig.steps(2);
    expect(rig.scene.bodies).toEqual([other]);
    expect(() => rig.physics.attach(thing, {})).toThrow(refusal('disposed', /EntityPhysics/));

    const late = new EntityPhysics(rig.scene, rig.graph);
    late.attach(thing, { shape: BOX });
    rig.scene.dispose();
    late.dispose();
    expect(late.bodyOf(thing)).toBeUndefined();
  });
});
