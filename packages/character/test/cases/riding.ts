import type { PhysicsBody } from '@anyphys/core';
import { expect, onTestFinished, test } from 'vitest';
import { alwaysGrounded, DT, REACH, type Rig } from '../rig.js';

/** Jumps between 6 m/s up and 6 m/s down, and stops for a while in between. */
const zigzag = (time: number) => Math.min(1, 3 * (0.5 - Math.abs(((2 * time) % 1) - 0.5)));

export function riding(rig: Rig) {
  test.each([
    ['control', 'walk'],
    ['physics', 'move'],
    ['beforeSolve', 'move'],
    ['physics', 'nothing'],
  ] as const)('has no lag on a lift that is led from %s, when it is told to %s', (phase, call) => {
    const lift = rig.block(-2, 2, 0, { type: 'kinematic' }, 0.2);
    rig.spawn();
    if (call === 'walk') rig.character.walk([0, 0]);
    if (call === 'move') onTestFinished(rig.scene.on('control', () => rig.control()));
    const top = () => zigzag((rig.scene.stepCount + 1) * DT);
    onTestFinished(rig.scene.on(phase, () => lift.moveTo(rig.vector(-top(), top() - 0.1))));
    for (const { x, y, grounded, time } of rig.wait(1.2)) {
      expect([x, y, grounded]).toEqual([expect.closeTo(-zigzag(time), 6), expect.closeTo(zigzag(time), 6), true]);
    }
  });

  test('has no lag on a lift that is led once for a frame of several steps, and is drawn on it', () => {
    const lift = rig.block(-2, 2, 0, { type: 'kinematic' }, 0.2);
    const { body } = rig.spawn();
    rig.character.walk([0, 0]);
    for (let time = 0; time < 1; time += 0.041) {
      lift.moveTo(rig.vector(0, zigzag(time) - 0.1));
      rig.scene.update(0.041);
      expect(rig.metres(body.getRenderPosition()).y - rig.metres(lift.getRenderPosition()).y).toBeCloseTo(1.01, 6);
    }
  });

  test('keeps its place beside cargo and another rider on a fast ferry', () => {
    const speed = { linearVelocity: rig.vector(12, 0) };
    rig.block(-4, 4, 0, { type: 'kinematic', ...speed });
    rig.block(-2, -1, 3, { type: 'kinematic', ...speed }, 3);
    rig.spawn(0.62).walk([0, 0]);
    rig.spawn();
    expect(alwaysGrounded(rig.walk(1))).toBe(true);
    expect(rig.at.x).toBeCloseTo(12, 5);
  });

  test.each([2, 40])('is pushed by a thin wall at %i m/s with no overlap, on the ground and in the air', (speed) => {
    rig.block(-9, 90, 0);
    const wall = rig.block(-1.02, -1, 5, { type: 'kinematic' }, 5);
    rig.spawn();
    for (const { x, time } of rig.walk(1, 0, (time) => {
      wall.moveTo(rig.vector(speed * time - 1.01, 2.5));
      if (time === 0.5) rig.jump(4);
    }))
      expect(x).toBeCloseTo(Math.max(0, speed * time - 1 + REACH), 4);
  });

  const lead = (body: PhysicsBody, x: number, y: number) => body.setLinearVelocity(rig.vector(x, y));
  const squeezes: Record<string, (speed: number) => PhysicsBody> = {
    'a press': (speed) => rig.block(-1, 2, 6, { type: 'kinematic', linearVelocity: rig.vector(0, -speed) }, 4),
    'a wall against another': (speed) => {
      rig.block(-1, -REACH, 2.5, {}, 2.5);
      return rig.block(0.5, 3, 2.5, { type: 'kinematic', linearVelocity: rig.vector(-speed, 0) }, 2.5);
    },
    'a lift against a ceiling': (speed) => {
      rig.block(-1, 2, 2.02, {}, 0.2);
      return rig.block(-1, 2, -0.19, { type: 'kinematic', linearVelocity: rig.vector(0, speed) }, 3);
    },
  };
  const cases = Object.keys(squeezes).flatMap((name) => [0.7, 7].map((speed) => [name, speed] as const));
  test.each(cases)('stays where it is when squeezed by %s at %f m/s, and says so', (name, speed) => {
    rig.block(-9, 9, 0, {}, 0.1);
    const mover = squeezes[name](speed);
    const character = rig.spawn();
    const steps = rig.walk(1.4 / speed);
    lead(mover, 0, 0);
    for (const { x, y, z } of [...steps, ...rig.wait(0.3)]) expect(Math.hypot(x, y, z)).toBeLessThan(0.03);
    expect(character.squeezed).toBe(true);
    mover.dispose();
    rig.wait(2 * DT);
    expect(character.squeezed).toBe(false);
    expect(rig.walk(0.5, 2).at(-1)?.x).toBeCloseTo(1, 1);
  });

  test('is no faster than two walls that close on it, and can walk out from under a press', () => {
    rig.floor();
    const walls = [-1, 1].map((side) => rig.block(2 * side - 1, 2 * side + 1, 3, { type: 'kinematic' }, 3));
    for (const [i, wall] of walls.entries()) lead(wall, i ? -1 : 1, 0);
    const { body } = rig.spawn(0.2);
    rig.walk(0.95, 0, () => expect(Math.hypot(...Object.values(rig.speedOf(body)))).toBeLessThan(1.01));
    expect(rig.character.squeezed).toBe(true);
    for (const wall of walls) wall.dispose();
    const press = rig.block(-1, 1, 3, { type: 'kinematic', linearVelocity: rig.vector(0, -1) });
    rig.wait(0.4);
    lead(press, 0, 0);
    rig.walk(1, 2);
    expect(rig.at.x).toBeGreaterThan(1.6);
    expect(rig.character.squeezed).toBe(false);
  });

  test.each(['older', 'newer'])('rides on the head of an %s character, which walks and jumps under it', (age) => {
    rig.floor();
    const early = age === 'older' ? rig.spawn() : undefined;
    const rider = rig.spawn(0, 1.81);
    rig.character = early ?? rig.spawn();
    rider.walk([0, 0]);
    rig.walk(0.2, 2);
    rig.jump(4);
    const steps = rig.wait(1, () => {
      const { x, y } = rig.metres(rider.body.getPosition());
      expect([x - rig.at.x, y - rig.at.y]).toEqual([expect.closeTo(0, 5), expect.closeTo(2.72, 5)]);
    });
    expect(Math.max(...steps.map(({ y }) => y))).toBeCloseTo(8 / 9.81, 2);
  });

  test('is pushed along in a row with other characters, each keeping its room', () => {
    rig.floor();
    rig.block(-2, -1, 3, { type: 'kinematic', linearVelocity: rig.vector(1, 0) }, 3);
    const row = [0.7, -0.5, 1.4].map((x) => rig.spawn(x));
    rig.wait(3);
    const [middle, first, last] = row.map(({ body }) => rig.metres(body.getPosition()).x);
    expect(first).toBeCloseTo(2 + REACH, 4);
    for (const gap of [middle - first, last - middle]) expect(gap).toBeCloseTo(0.6, 1);
  });
}
