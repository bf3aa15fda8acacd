import { expect, test } from 'vitest';
import { DT, G, type Rig } from '../rig.js';

export function dropping(rig: Rig) {
  /** Two rows of one-way tiles, 1 m apart, over a floor. */
  function shelves() {
    rig.floor();
    const colliders = [{ shape: rig.box(0.5, 0.2), oneWay: rig.direction(0, 1) }];
    for (const top of [1, 2])
      for (let i = -2; i < 14; i++)
        rig.scene.createBody({ type: 'static', position: rig.vector(i / 2, top - 0.1), colliders });
    return rig.spawn(0.25, 2);
  }

  test.each([0, 3, 9])('drops through one row of ledges at each call, running at %i m/s', (speed) => {
    const character = shelves();
    for (const top of [1, 0]) {
      const { x } = rig.at;
      expect(character.dropThrough()).toBe(true);
      for (const step of rig.walk(0.4, top ? speed : -speed)) {
        expect(step.y).toBeCloseTo(top + 1 - (G * step.time ** 2) / 2, 5);
        expect(Math.abs(step.x - x)).toBeCloseTo(speed * step.time, 5);
      }
      rig.walk(0.2);
      expect(rig.at.y).toBeCloseTo(top, 5);
    }
    expect(character.dropThrough()).toBe(false);
    expect(character.ground).not.toBeNull();
  });

  test('drops one row for one move with dropThrough, and all while every move has it', () => {
    const character = shelves();
    character.move(rig.vector(0, -G * DT * DT), { dropThrough: true });
    rig.scene.step();
    rig.run(1);
    expect(rig.at.y).toBeCloseTo(1, 5);
    character.body.setPosition(rig.vector(0, 4));
    rig.wait(1, () => character.move(rig.vector(0, -0.2), { dropThrough: true }));
    expect(rig.at.y).toBeCloseTo(0, 5);
  });

  test('does not drop while something solid holds part of it, nor later for having tried', () => {
    rig.ledge(0);
    rig.block(-3, -0.001, 0);
    const character = rig.spawn(-0.002);
    expect(character.dropThrough()).toBe(false);
    character.move(rig.vector(0, -0.01), { dropThrough: true });
    rig.scene.step();
    rig.walk(0.5, 3);
    expect(rig.at.y).toBeCloseTo(0, 5);
  });

  test.each([-2, 2])('drops through a one-way lift that goes %i m/s', (speed) => {
    rig.ledge(0, { type: 'kinematic', linearVelocity: rig.vector(0, speed) });
    const character = rig.spawn();
    rig.walk(0.5);
    expect(character.dropThrough()).toBe(true);
    rig.wait(0.5);
    expect(rig.at.y).toBeCloseTo(speed - G / 8, 4);
  });

  test('jumps up through the rows without a touch, and lands on the top one', () => {
    shelves().body.setPosition(rig.vector(0.25, 0.91));
    rig.jump(7);
    const log = rig.listen('contactEnter', 'hit');
    for (const { x, y, time } of rig.walk(0.7, 3)) {
      expect([x, y]).toEqual([expect.closeTo(0.25 + 3 * time, 5), expect.closeTo(7 * time - (G * time ** 2) / 2, 5)]);
    }
    expect(log).toEqual([]);
    rig.wait(0.6);
    expect(rig.at.y).toBeCloseTo(2, 5);
  });
}
