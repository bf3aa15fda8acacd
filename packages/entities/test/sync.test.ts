import { Shapes } from '@anyphys/core';
import { expect, test } from 'vitest';
import { angleOf, BOX, DT, expectAt, onEveryBackend, WEIGHTLESS } from './rig.js';

onEveryBackend(({ open, has, dimensions, tracksChanges }) => {
  test('a falling body takes its entity along, exactly as a bare body falls', async () => {
    const rig = await open();
    const thing = rig.thing(0.1, 10);
    const body = rig.physics.attach(thing, { shape: BOX });
    const bare = rig.scene.createBody({ shape: BOX, position: [5, 10] });
    rig.steps(60);
    expect(body.getPosition().y).toBe(bare.getPosition().y);
    expectAt(thing.position, [0.1, 10 - 9.81 / 2], 0.1);
  });

  test.each(['dynamic', 'static'] as const)('moving a %s entity teleports it past what lies between', async (type) => {
    const rig = await open(WEIGHTLESS);
    const thing = rig.thing(-5, 0);
    const body = rig.physics.attach(thing, { type, shape: BOX });
    const between = rig.scene.createBody({ shape: BOX });
    thing.moveTo(5, 0);
    rig.steps(1);
    expectAt(body.getPosition(), [5, 0]);
    expectAt(body.getLinearVelocity(), [0, 0]);
    expectAt(between.getPosition(), [0, 0]);
  });

  test.each([
    ['before each step', 1],
    ['in a control listener', 3],
    ['once a frame, with sync', 3],
  ])('a kinematic entity moved %s carries its rider', async (when, stepsPerFrame) => {
    const rig = await open();
    const platform = rig.thing(0, -0.5);
    const rider = rig.thing(0, 0.5);
    const body = rig.physics.attach(platform, { type: 'kinematic', shape: Shapes.box(6, 1, 6) });
    rig.physics.attach(rider, { shape: BOX });
    let x = 0;
    const advance = (dt: number) => {
      x += dt;
      platform.moveTo(x, -0.5);
    };
    const speeds: number[] = [];
    if (when.includes('control')) rig.scene.on('control', advance);
    rig.scene.on('afterSolve', () => speeds.push(body.getLinearVelocity().x));
    for (let frame = 0; frame < 120 / stepsPerFrame; frame++) {
      if (!when.includes('control')) advance(DT * stepsPerFrame);
      if (when.includes('sync')) rig.physics.sync();
      rig.scene.update(DT * stepsPerFrame);
    }
    for (const speed of speeds) expect(speed).toBeCloseTo(1, 3);
    expectAt(body.getPosition(), [2, -0.5]);
    // Friction of 0.5 takes v² / 2μg = 0.1 m to bring the rider up to speed.
    expectAt(rider.position, [1.95, 0.5], 0.1);
    expect(rig.graph.writes).not.toContain(platform);
  });

  test('a creeping platform is not lost to rounding', async () => {
    const rig = await open(WEIGHTLESS);
    const thing = rig.thing(1000, 0);
    const body = rig.physics.attach(thing, { type: 'kinematic', shape: BOX });
    for (let step = 1; step <= 100; step++) {
      thing.moveTo(1000 + step * 1e-4, 0);
      rig.steps(1);
    }
    expectAt(body.getPosition(), [1000.01, 0], 1e-3);
  });

  test('a body that the game drives or teleports directly moves its entity', async () => {
    const rig = await open(WEIGHTLESS);
    const [lift, wall] = [rig.thing(), rig.thing(5, 0)];
    rig.physics.attach(lift, { type: 'kinematic', shape: BOX, linearVelocity: [0, 2] });
    rig.physics.attach(wall, { type: 'static', shape: BOX }).setPosition([7, 1]);
    rig.steps(30);
    expectAt(lift.position, [0, 1]);
    expectAt(wall.position, [7, 1]);
  });

  test('what a listener does to a transform is not written over', async () => {
    const rig = await open();
    const hero = rig.thing(0, 2);
    const pit = rig.thing(0, -1);
    const body = rig.physics.attach(hero, { shape: BOX });
    rig.physics.attach(pit, { type: 'static', shape: BOX, sensor: true });
    let fell = false;
    rig.physics.on(hero, 'triggerEnter', () => {
      hero.moveTo(20, 50);
      fell = true;
    });
    for (let step = 0; step < 100 && !fell; step++) rig.steps(1);
    expectAt(hero.position, [20, 50]);
    expectAt(body.getPosition(), [20, 50]);
  });

  test('an entity that is nudged sideways in every step still falls', async () => {
    const rig = await open();
    const thing = rig.thing(0, 10);
    rig.physics.attach(thing, { shape: BOX });
    rig.scene.on('control', (dt) => thing.moveTo(thing.position.x + dt, thing.position.y));
    for (let frame = 0; frame < 20; frame++) rig.scene.update(3 * DT);
    expectAt(thing.position, [1, 10 - 9.81 / 2], 0.1);
  });

  test('only what moved is written', async () => {
    const rig = await open(WEIGHTLESS);
    for (let i = 0; i < 200; i++) rig.physics.attach(rig.thing(2 * i, 5), { type: 'static', shape: BOX });
    const mover = rig.thing();
    rig.physics.attach(mover, { shape: BOX, linearVelocity: [1, 0] });
    rig.steps(1);
    rig.graph.reads.length = 0;
    rig.graph.writes.length = 0;
    rig.scene.update(2.5 * DT);
    expect(rig.graph.writes).toEqual([mover, mover]);
    expect(new Set(rig.graph.reads).size).toBe(tracksChanges ? 1 : 201);
  });

  test('game units pass through unchanged', async () => {
    const rig = await open({ unitsPerMeter: 100, gravity: [0, 980] });
    const level = rig.thing(1000, 0);
    const hero = rig.thing(40, 0, level);
    rig.physics.attach(rig.thing(0, 316, level), { type: 'static', shape: Shapes.box(800, 32, 800) });
    const body = rig.physics.attach(hero, { shape: Shapes.box(32, 32, 32) });
    rig.steps(90);
    expectAt(hero.position, [40, 284], 2.5);
    expectAt(body.getPosition(), [1040, 284], 2.5);
  });

  test('syncRotation false keeps a spinning sprite on an upright box', async () => {
    const rig = await open();
    const sprite = rig.thing(0, 10).turnTo(1);
    const body = rig.physics.attach(sprite, { shape: BOX, syncRotation: false });
    for (let step = 0; step < 60; step++) {
      sprite.turnTo(step / 60);
      rig.scene.update(DT);
    }
    expect(body.getAngle()).toBe(0);
    expect(angleOf(sprite.rotation)).toBeCloseTo(59 / 60, 5);
    expect(sprite.render?.rotation).toEqual(sprite.rotation);
    expectAt(sprite.position, [0, 10 - 9.81 / 2], 0.1);
  });

  if (has('sleeping')) {
    test("a host's rounding does not keep a body awake", async () => {
      const rig = await open();
      rig.floor();
      const thing = rig.thing(0.1, 0.2, rig.thing(3.3, 1.7).change({ scale: { x: 3, y: 0.7, z: 1 } }));
      const body = rig.physics.attach(thing, { shape: BOX });
      rig.steps(240);
      rig.graph.writes.length = 0;
      rig.steps(10);
      expect(body.sleeping).toBe(true);
      expect(rig.graph.writes).toEqual([]);
    });
  }

  if (has('rotation')) {
    test('turning an entity in a listener leaves its position to physics', async () => {
      const rig = await open(WEIGHTLESS);
      const thing = rig.thing();
      const body = rig.physics.attach(thing, { shape: BOX, linearVelocity: [2, 0] });
      rig.scene.on('validation', () => thing.turnTo(rig.scene.stepCount / 60));
      rig.steps(60);
      expectAt(thing.position, [2, 0]);
      expect(body.getAngle()).toBeCloseTo(1, 4);
    });
  }

  if (dimensions === 2) {
    test('a 2D body leaves its entity a depth and a tilt', async () => {
      const rig = await open(WEIGHTLESS);
      const half = Math.SQRT1_2;
      const coin = rig.thing().moveTo(0, 0, 7).turnTo({ x: half, y: 0, z: 0, w: half });
      const spin = has('rotation') ? Math.PI / 2 : 0;
      rig.physics.attach(coin, { shape: BOX, linearVelocity: [1, 0], angularVelocity: spin });
      rig.steps(60);
      expectAt(coin.position, [1, 0, 7]);
      expectAt(coin.rotation, spin ? [0.5, 0.5, 0.5] : [half, 0, 0], 0.01);
    });
  }
});
