import { expect, test } from 'vitest';
import { alwaysGrounded, DT, REACH, type Rig, STANDING } from '../rig.js';

export function walking(rig: Rig, dimensions: 2 | 3) {
  test('falls, lands and walks, and move tells how far', () => {
    const floor = rig.floor();
    expect(rig.spawn(0, 2).ground).toBeNull();
    const steps = rig.run(1.5, 2);
    expect(rig.at.x).toBeCloseTo(3, 5);
    expect(rig.at.y).toBeCloseTo(0, 5);
    expect(steps.reduce((sum, step) => sum + step.y, 0)).toBeCloseTo(-2, 5);
    expect(rig.character.ground?.body).toBe(floor);
    expect(rig.groundNormal?.y).toBeCloseTo(1, 9);
  });

  test.each([
    [0.1, 3, true],
    [0.3, 3, true],
    [0.3, 0.3, true],
    [0.32, 3, false],
    [0.5, 12, false],
  ])('a step of %f m at %f m/s is climbed: %s', (height, speed, climbs) => {
    rig.floor();
    rig.block(0.4, 9, height);
    rig.spawn();
    expect(alwaysGrounded(rig.run(0.6 / speed, speed))).toBe(true);
    expect(rig.at.x).toBeCloseTo(climbs ? 0.6 : 0.4 - REACH, 3);
    expect(rig.at.y).toBeCloseTo(climbs ? height : 0, 4);
  });

  test('climbs a bevelled kerb, but no step without headroom', () => {
    rig.terrain([
      [-2, 0],
      [1, 0],
      [1.14, 0.25],
      [9, 0.25],
    ]);
    rig.block(3, 9, 0.5);
    rig.block(2, 9, 3.2);
    rig.spawn();
    rig.run(2, 2);
    expect(rig.at.x).toBeGreaterThan(2.6);
    expect(rig.at.x).toBeLessThan(3);
  });

  test('keeps its pace and its footing up and down stairs', () => {
    rig.floor();
    for (let i = 0; i < 8; i++) rig.block(1 + 0.28 * i, 7 - 0.28 * i, 0.18 * (i + 1));
    rig.spawn();
    expect(alwaysGrounded(rig.run(2, 2))).toBe(true);
    expect(rig.at.y).toBeCloseTo(1.44, 4);
    expect(alwaysGrounded(rig.run(1, 4))).toBe(true);
    expect(rig.at.x).toBeCloseTo(8, 3);
    expect(rig.at.y).toBeCloseTo(0, 4);
  });

  test('falls off a cliff, and off a slope when snapping is off', () => {
    rig.terrain([
      [-2, 0],
      [1, 0],
      [5, -2],
    ]);
    rig.spawn(0, 0, { snapDistance: 0 });
    expect(alwaysGrounded(rig.run(1, 4))).toBe(false);
    rig.character.dispose();
    rig.spawn();
    expect(alwaysGrounded(rig.run(1, 4))).toBe(true);
    rig.run(1, 4);
    expect(rig.character.ground).toBeNull();
    expect(rig.at.y).toBeLessThan(-3);
  });

  test('walks up a slope of maxSlope and stands still on it', () => {
    rig.terrain([
      [-2, 0],
      [1, 0],
      [3, 2],
      [9, 8],
    ]);
    rig.spawn();
    expect(alwaysGrounded(rig.run(2, 2))).toBe(true);
    rig.run(1);
    expect(rig.at.x).toBeCloseTo(4, 4);
    expect(rig.groundNormal?.x).toBeCloseTo(-Math.SQRT1_2, 6);
  });

  test('stops at the foot of a steeper slope, and slides off it', () => {
    const angle = (50 * Math.PI) / 180;
    const foot = 1 - REACH * Math.tan(angle / 2);
    rig.terrain([
      [-5, 0],
      [1, 0],
      [6, 5 * Math.tan(angle)],
    ]);
    rig.spawn();
    expect(alwaysGrounded(rig.run(2, 3))).toBe(true);
    expect(rig.at.x).toBeCloseTo(foot, 4);
    rig.character.body.setPosition(rig.vector(3, 4));
    expect(rig.run(0.5).some((step) => step.grounded)).toBe(false);
    rig.run(2);
    expect(rig.at.x).toBeCloseTo(foot, 2);
  });

  test('never snags on seams between tiles or triangles', () => {
    for (let i = -2; i < 10; i++) rig.block(i / 2, (i + 1) / 2, 0);
    rig.terrain(Array.from({ length: 30 }, (_, i) => [5 + i / 4, 0]));
    rig.spawn(0, 0, { stepHeight: 0 });
    for (const step of rig.run(2, 6, 1)) {
      expect(step.x).toBeCloseTo(6 * DT, 6);
      expect(step.y).toBeCloseTo(0, 6);
      expect(step.grounded).toBe(true);
    }
  });

  test('stands against gravity, whichever way that is', () => {
    rig.scene.setGravity(rig.vector(9.81, 0));
    rig.add(rig.box(1, 20), [2.5, 0]);
    rig.add(rig.box(0.4, 6), [2, 5]);
    const character = rig.spawn(0, -STANDING);
    for (let step = 0; step < 80; step++) {
      character.move(rig.vector(0.1, 0.05));
      rig.scene.step();
    }
    expect(rig.at.x).toBeCloseTo(1.8 - STANDING, 4);
    expect(character.ground?.normal.x).toBeCloseTo(-1, 6);
  });

  test.each([0.5, 3, 9])('a stepHeight of 0.12 m keeps it off a step of 0.2 m at %f m/s', (speed) => {
    rig.floor();
    rig.block(0.5, 9, 0.2);
    rig.spawn(0, 0, { stepHeight: rig.lengths(0.12)[0] });
    for (const step of rig.run(1, speed)) expect(step.height).toBeLessThan(0.001);
  });

  test.each([0.5, 3])('climbs a bevelled kerb at %f m/s without a lurch', (speed) => {
    rig.terrain([
      [-2, 0],
      [0.5, 0],
      [0.64, 0.25],
      [9, 0.25],
    ]);
    rig.spawn();
    for (const step of rig.run(1 / speed, speed)) expect(step.x).toBeCloseTo(speed * DT, 5);
    expect(rig.at.y).toBeCloseTo(0.25, 5);
  });

  if (dimensions === 2) return;

  test.each([
    ['flat', () => 0],
    ['rolling', (x: number, z: number) => 0.4 * Math.sin(x) * Math.cos(z)],
  ])('keeps its pace over the cells of a %s heightfield', (_, heightAt) => {
    rig.hills(12, heightAt);
    rig.spawn(0, 0.1, { stepHeight: 0 });
    rig.run(0.3);
    // Along the cells' edges, along their diagonals, and across both.
    for (const [x, z] of [
      [3, 0],
      [-3, 3],
      [-2, -4.7],
    ])
      for (const step of rig.run(1, x, z)) {
        expect(Math.hypot(step.x - x * DT, step.z - z * DT)).toBeLessThan(1e-6);
        expect(step.grounded).toBe(true);
      }
    expect(rig.at.y).toBeCloseTo(heightAt(rig.at.x, rig.at.z), 1);
  });
}
