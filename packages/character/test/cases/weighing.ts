import { Shapes } from '@anyphys/core';
import { expect, test } from 'vitest';
import { alwaysGrounded, DT, G, REACH, type Rig } from '../rig.js';

export function weighing(rig: Rig, hasJoints: boolean) {
  const car = (x: number, speed: number, mass = 1200) =>
    rig.crate(x, 0, mass, { linearVelocity: rig.vector(speed, 0), name: 'car' }, [4, 1.5]);

  test.each([
    [20, 'walk'],
    [20, 'move'],
    [20, 'nothing'],
    [2, 'walk'],
    [60, 'walk'],
  ] as const)('shares the momentum of a car at %i m/s, when it is told to %s', (speed, call) => {
    rig.block(-40, 200, 0);
    const body = car(-2.5 - speed / 10, speed);
    rig.spawn();
    const log = rig.listen('contactEnter', 'hit');
    if (call === 'walk') rig.character.walk([0, 0]);
    rig.wait(0.5, () => {
      if (call === 'move') rig.control();
      expect(rig.at.x - rig.metres(body.getPosition()).x).toBeGreaterThan(2 + REACH - 0.03);
    });
    // Its feet then drag with half its weight, for about 0.35 s.
    const shared = (1200 * speed - 40 * G * 0.35) / 1280;
    expect(Math.abs(rig.speedOf(body).x / shared - 1)).toBeLessThan(0.03);
    expect(Math.abs(rig.speedOf(rig.character.body).x / shared - 1)).toBeLessThan(0.05);
    expect(log.filter((line) => line.endsWith('car'))).toEqual(['contactEnter car', 'hit car']);
  });

  test.each([
    ['a car, if it is not pushable', 1200, false],
    ['a crate of its own mass', 80, true],
  ])('stands firm against %s', (_, mass, pushable) => {
    rig.floor();
    const body = car(-4, 6, mass);
    rig.spawn(0, 0, { pushable });
    rig.walk(1);
    expect(Math.abs(rig.at.x)).toBeLessThan(0.001);
    expect(rig.speedOf(body).x).toBeLessThan(0.3);
  });

  test('is pushed by a light crate that a car pushes, and takes a bystander along', () => {
    rig.block(-40, 200, 0);
    const body = car(-5, 10);
    rig.crate(-2.5, 0, 20, { linearVelocity: rig.vector(10, 0) }, [1, 1.4]);
    const bystander = rig.spawn(2);
    rig.spawn();
    rig.walk(1);
    expect(rig.speedOf(body).x).toBeGreaterThan(7.5);
    expect(rig.metres(bystander.body.getPosition()).x).toBeGreaterThan(6);
  });

  test('stops a car that pins it to a wall, and goes neither through that nor up it', () => {
    rig.floor();
    rig.block(2, 2.1, 2.5, {}, 2.5);
    const body = car(-3, 8);
    rig.spawn();
    for (const { x, y } of rig.walk(1)) expect([x < 2 - REACH + 1e-6, y]).toEqual([true, expect.closeTo(0, 5)]);
    expect(rig.speedOf(body).x).toBeLessThan(0.3);
  });

  test('gives a free raft the momentum of its weight, and stays on it', () => {
    const raft = rig.crate(0, -0.5, 320, { gravityScale: 0 }, [4, 0.5]);
    rig.spawn();
    expect(alwaysGrounded(rig.walk(1))).toBe(true);
    expect(rig.speedOf(raft).y).toBeCloseTo((-80 * G) / 400, 1);
    expect(rig.at.y).toBeCloseTo(rig.metres(raft.getPosition()).y + 0.25, 3);
  });

  test.each([1, 20, 500])('lands on a crate of %i kg off its middle, which stays put and falls asleep', (mass) => {
    rig.floor();
    const crate = rig.crate(0, 0, mass, { friction: rig.has('friction') ? 0.5 : 0 });
    rig.spawn(0.3, 1.5);
    rig.walk(3.5);
    expect(rig.character.ground?.body).toBe(crate);
    expect(Math.hypot(rig.at.x - 0.3, rig.at.y - 1)).toBeLessThan(0.03);
    expect(crate.sleeping).toBe(rig.has('sleeping'));
  });

  if (!hasJoints) return;

  const ball = (x: number, radius: number, mass: number, speed = 0) =>
    rig.add(Shapes.sphere(rig.lengths(radius)[0]), [x, radius], {
      type: 'dynamic',
      mass,
      linearVelocity: rig.vector(speed, 0),
      angularVelocity: rig.direction(0, 0, -speed / radius),
    });

  test.each([1.2, 4])('hardly slows a rolling boulder with a radius of %f m', (radius) => {
    rig.floor();
    const boulder = ball(-radius - 1, radius, 8000, 8);
    rig.spawn();
    rig.walk(1);
    expect(rig.speedOf(boulder).x).toBeGreaterThan(7.7);
  });

  test('kicks a football along, and is not flung by one that it lands on', () => {
    rig.floor();
    const football = ball(1, 0.11, 0.4);
    rig.spawn();
    for (const { y } of rig.walk(1, 2)) expect(y).toBeCloseTo(0, 5);
    expect(rig.metres(football.getPosition()).x).toBeGreaterThan(1.8);
    ball(-5.05, 0.11, 0.4);
    rig.character.body.setPosition(rig.vector(-5, 1.5));
    for (const { x } of rig.walk(1.5)) expect(Math.abs(x + 5)).toBeLessThan(0.2);
  });

  test('stands on a pile of light crates, which does not buckle', () => {
    rig.floor();
    const pile = [0, 1, 2, 3].map((y) => rig.crate(0, y, 1, { friction: 0.5 }));
    rig.spawn(0.25, 4.3);
    rig.walk(3);
    expect(rig.character.ground?.body).toBe(pile[3]);
    expect(Math.hypot(rig.at.x - 0.25, rig.at.y - 4)).toBeLessThan(0.06);
  });

  /** A plank 6 m long that tips by 0.25 rad either way. */
  function seeSaw(mass: number) {
    const plank = rig.crate(0, -0.2, mass, { friction: 1 }, [6, 0.2]);
    rig.scene.createJoint({ type: 'hinge', bodyB: plank, limits: { min: -0.25, max: 0.25 } });
    return { plank, tilt: () => Math.asin(rig.metres(plank.localToWorld(rig.vector(1, 0))).y + 0.1) };
  }

  test.each([1, 30, 600])('tips a see-saw of %i kg as its weight should, and back from the other end', (mass) => {
    const { tilt } = seeSaw(mass);
    rig.spawn(2);
    expect(alwaysGrounded(rig.walk(0.25))).toBe(true);
    const gain = (80 * G * 2) / (3 * mass + 80 * 4);
    expect(Math.abs(-tilt() / ((gain * 0.25 ** 2) / 2) - 1)).toBeLessThan(0.2);
    expect(alwaysGrounded([...rig.wait(1), ...rig.walk(2, -2), ...rig.walk(2)])).toBe(true);
    expect(tilt()).toBeCloseTo(0.25, 1.5);
  });

  test.each([
    [60, -1],
    [100, 1],
  ])('is weighed on a see-saw against %i kg', (mass, side) => {
    const { tilt } = seeSaw(30);
    rig.crate(-2, 0, mass, { friction: 1 }, [0.6, 0.3]);
    rig.spawn(2);
    expect(alwaysGrounded(rig.walk(3))).toBe(true);
    expect(tilt()).toBeCloseTo(0.25 * side, 1.5);
  });

  test('presses a sprung plate by mg/k, which rises again when it jumps off', () => {
    rig.block(1.1, 9, -0.2);
    const plate = rig.crate(0, -0.2, 20, { gravityScale: 0 }, [2, 0.2]);
    const motor = { position: 0, stiffness: 4000, damping: 900 };
    rig.scene.createJoint({ type: 'slider', bodyB: plate, axis: rig.direction(0, 1), motor });
    rig.spawn();
    expect(alwaysGrounded(rig.walk(4))).toBe(true);
    expect(rig.at.y).toBeCloseTo((-80 * G) / 4000, 2);
    rig.jump(4);
    rig.walk(2, 3);
    expect(rig.metres(plate.getPosition()).y).toBeCloseTo(-0.1, 2);
  });

  test('jumps in a dynamic lift that a motor lowers', () => {
    const lift = rig.crate(0, -0.2, 400, {}, [3, 0.2]);
    const motor = { velocity: rig.lengths(-5)[0] };
    rig.scene.createJoint({ type: 'slider', bodyB: lift, axis: rig.direction(0, 1), motor });
    rig.spawn();
    rig.walk(1.5);
    expect(rig.jump(3)).toBe(true);
    const heights: number[] = [];
    rig.wait(1, () => heights.push(rig.at.y - rig.metres(lift.getPosition()).y - 0.1));
    expect(Math.max(...heights)).toBeCloseTo(9 / (2 * G), 1.5);
    expect(rig.character.ground?.body).toBe(lift);
  });

  test('is pushed by the light bumper of a heavy car, and skids on to a stop', () => {
    rig.block(-40, 200, 0);
    const body = car(-5, 10);
    const bumper = rig.crate(-2.5, 0.5, 30, { linearVelocity: rig.vector(10, 0) }, [0.4, 0.6]);
    rig.scene.createJoint({ type: 'fixed', bodyA: body, bodyB: bumper });
    rig.spawn();
    rig.walk(0.5);
    expect(rig.speedOf(body).x).toBeGreaterThan(9);
    body.dispose();
    bumper.dispose();
    rig.wait(DT);
    const { x } = rig.at;
    rig.wait(2.5);
    expect((rig.at.x - x) / (9.2 ** 2 / G)).toBeCloseTo(1, 0.7);
  });
}
