import { Shapes } from '@anyphys/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BOX, expectAt, onEveryBackend, WEIGHTLESS } from './rig.js';

onEveryBackend(({ open, has, backend }) => {
  test('an inactive ancestor pauses a body, which resumes with what it was told meanwhile', async () => {
    const rig = await open(WEIGHTLESS);
    const room = rig.thing();
    const thing = rig.thing(0, 0, rig.thing(0, 0, room));
    const spin = has('rotation') ? 1 : 0;
    const body = rig.physics.attach(thing, { shape: BOX, mass: 2, linearVelocity: [1, 0], angularVelocity: spin });
    rig.physics.setActive(room, false);
    rig.steps(30);
    expectAt(thing.position, [0, 0]);
    expect(rig.scene.queries.overlapPoint([0, 0])).toEqual([]);
    body.applyImpulse([0, 4]);
    thing.moveTo(5, 0);
    rig.physics.setActive(room, true);
    rig.steps(60);
    expectAt(thing.position, [6, 2]);
    expect(body.getAngularVelocity().z).toBeCloseTo(spin, 2);
  });

  test('flags reach a body that is attached later, or moved under or out from under them', async () => {
    const rig = await open();
    const room = rig.thing();
    rig.physics.setActive(room, false);
    const [inside, outside] = [rig.thing(0, 0, room), rig.thing(5, 0)];
    const bodies = [inside, outside].map((thing) => rig.physics.attach(thing, { shape: BOX }));
    expect(bodies.map(({ enabled }) => enabled)).toEqual([false, true]);
    inside.change({ parent: null });
    outside.change({ parent: room });
    rig.steps(1);
    expect(bodies.map(({ enabled }) => enabled)).toEqual([true, false]);
  });

  test('a kinematic entity moved while inactive comes back there, at rest', async () => {
    const rig = await open();
    const door = rig.thing();
    const body = rig.physics.attach(door, { type: 'kinematic', shape: BOX });
    door.moveTo(1, 0);
    rig.physics.setActive(door, false);
    expectAt(body.getPosition(), [1, 0]);
    door.moveTo(9, 0);
    rig.physics.setActive(door, true);
    rig.steps(1);
    expectAt(body.getPosition(), [9, 0]);
    expectAt(body.getLinearVelocity(), [0, 0]);
  });

  test('an anchored body holds still, then has the type that it last had', async () => {
    const rig = await open();
    const thing = rig.thing(0, 10);
    const body = rig.physics.attach(thing, { shape: BOX });
    rig.physics.setAnchored(thing, true);
    rig.steps(30);
    expectAt(thing.position, [0, 10]);
    rig.physics.setAnchored(thing, false);
    rig.steps(60);
    expectAt(thing.position, [0, 10 - 9.81 / 2], 0.1);
    body.type = 'kinematic';
    rig.physics.setAnchored(thing, true);
    rig.physics.setAnchored(thing, true);
    expect(body.type).toBe('static');
    rig.physics.setAnchored(thing, false);
    expect(body.type).toBe('kinematic');
  });

  test('an item picked up in a listener travels in the bag, and comes out at rest', async () => {
    const rig = await open(WEIGHTLESS);
    const [hero, item] = [rig.thing(), rig.thing(2, 0)];
    const gem = rig.thing(0, 3, item);
    rig.physics.attach(hero, { type: 'kinematic', shape: BOX, sensor: true, linearVelocity: [2, 0] });
    const body = rig.physics.attach(item, { shape: BOX, linearVelocity: [-1, 0] });
    const gemBody = rig.physics.attach(gem, { shape: BOX, linearVelocity: [-1, 0] });
    const log = rig.record(hero, 'triggerEnter', 'triggerExit');
    rig.physics.on(hero, 'triggerEnter', (_, other) => {
      if (other) rig.physics.setContained(other.change({ parent: hero }).moveTo(0, 0.25), true);
    });
    rig.steps(120);
    expect(log.map(([type]) => type)).toEqual(['triggerEnter', 'triggerExit']);
    expectAt(item.position, [0, 0.25]);
    expectAt(body.getPosition(), [4, 0.25]);
    expectAt(gemBody.getPosition(), [4, 3.25], 0.02);
    expectAt(body.getLinearVelocity(), [0, 0]);
    body.applyImpulse([50, 0]);
    rig.physics.setContained(item.change({ parent: null }).moveTo(4, 5), false);
    body.setLinearVelocity([0, body.getLinearVelocity().y + 1]);
    rig.steps(60);
    expectAt(item.position, [4, 6]);
  });

  test.each([true, false])('collideOnAnchor: %s blocks in that state only', async (collideOnAnchor) => {
    const rig = await open();
    for (const [i, anchored] of [true, false].entries()) {
      const [gate, crate] = [rig.thing(5 * i, -0.5), rig.thing(5 * i, 1)];
      rig.physics.attach(gate, { type: 'kinematic', shape: BOX, collideOnAnchor });
      rig.physics.attach(crate, { shape: BOX });
      rig.physics.setAnchored(gate, anchored);
      rig.steps(60);
      expect(crate.position.y > 0).toBe(anchored === collideOnAnchor);
    }
  });

  test('flags combine in any order', async () => {
    const rig = await open(WEIGHTLESS);
    const actions = ['active', 'parentActive', 'contained', 'parentContained', 'anchored', 'asleep', 'step'] as const;
    const descs = fc.record({
      type: fc.constantFrom(...(['dynamic', 'dynamic', 'kinematic', 'static'] as const)),
      canCollide: fc.constantFrom(true, true, false),
      collisionWake: fc.boolean(),
      collideOnAnchor: fc.constantFrom(undefined, true, false),
    });
    const scripts = fc.array(fc.tuple(fc.constantFrom(...actions), fc.boolean()), { minLength: 8, maxLength: 24 });
    const property = fc.property(descs, scripts, (desc, script) => {
      const { physics } = rig;
      const parent = rig.thing(1, 1);
      const thing = rig.thing(1, 1, parent);
      const body = physics.attach(thing, { ...desc, shape: BOX });
      const is = { active: true, parentActive: true, contained: false, parentContained: false, anchored: false };
      try {
        for (const [action, on] of script) {
          Object.assign(is, { [action]: on });
          if (action.endsWith('ctive')) physics.setActive(action === 'active' ? thing : parent, on);
          if (action.endsWith('ontained')) physics.setContained(action === 'contained' ? thing : parent, on);
          if (action === 'anchored') physics.setAnchored(thing, on);
          if (action === 'asleep' && has('sleeping') && body.enabled) body[on ? 'sleep' : 'wake']();
          if (action === 'asleep' || action === 'step') rig.steps(1);
          const contained = is.contained || is.parentContained;
          const anchorAllows = desc.collideOnAnchor === undefined || desc.collideOnAnchor === is.anchored;
          const dormant = desc.collisionWake && body.sleeping;
          expect([body.type, body.enabled, body.canCollide]).toEqual([
            is.anchored ? 'static' : desc.type,
            is.active && is.parentActive && !contained,
            desc.canCollide && !contained && anchorAllows && !dormant,
          ]);
          expectAt(body.getPosition(), [2, 2]);
        }
      } finally {
        physics.detach(thing);
        physics.detach(parent);
      }
    });
    fc.assert(property, { numRuns: 60, seed: 1 });
  });

  if (has('sleeping')) {
    test('with collisionWake a sleeper stops colliding, and is solid again in the step that wakes it', async () => {
      const rig = await open();
      rig.floor();
      const litter = rig.thing(0, 0.5);
      const body = rig.physics.attach(litter, { shape: BOX, collisionWake: true });
      rig.steps(240);
      expect([body.sleeping, body.canCollide]).toEqual([true, false]);
      expect(rig.scene.queries.overlapPoint([0, 0.5])).toEqual([]);
      body.setLinearVelocity([0, -10]);
      rig.steps(1);
      expect(body.canCollide).toBe(true);
      expectAt(litter.position, [0, 0.5], 0.025);
    });
  }

  if (has('sleeping') && backend.capabilities.joints.includes('hinge')) {
    test('with collisionWake a jointed sleeper still collides', async () => {
      const rig = await open(WEIGHTLESS);
      const body = rig.physics.attach(rig.thing(), { shape: BOX, collisionWake: true, sleeping: true });
      expect(body.canCollide).toBe(false);
      const joint = rig.scene.createJoint({ type: 'hinge', bodyB: body, anchor: [0, 0], axis: [0, 0, 1] });
      rig.steps(240);
      expect([body.sleeping, body.canCollide]).toEqual([true, true]);
      joint.dispose();
      rig.steps(240);
      expect([body.sleeping, body.canCollide]).toEqual([true, false]);
    });
  }

  if (backend.capabilities.shapes.includes('chain')) {
    test('a body that cannot be unanchored stays anchored', async () => {
      const rig = await open();
      const thing = rig.thing();
      const body = rig.physics.attach(thing, { shape: BOX });
      rig.physics.setAnchored(thing, true);
      const flat = Shapes.chain([
        [0, 0],
        [1, 0],
      ]);
      const shape = rig.scene.dimensions === 2 ? flat : Shapes.triangleMesh([0, 0, 0, 1, 0, 0, 0, 0, 1]);
      const surface = rig.physics.attachCollider(thing, { shape });
      expect(() => rig.physics.setAnchored(thing, false)).toThrow(/type/);
      surface.dispose();
      rig.physics.setActive(thing, true);
      expect(body.type).toBe('static');
    });
  }
});
