import { Shapes } from '@anyphys/core';
import { expect, test } from 'vitest';
import { alwaysGrounded, DT, RADIUS, REACH, type Rig, STANDING } from '../rig.js';

export function walls(rig: Rig, dimensions: 2 | 3) {
  test('stops at a thin wall at any speed, and at a ceiling', () => {
    rig.floor();
    rig.block(3, 3.02, 3, {}, 3);
    rig.block(-5, 5, 3.2);
    rig.spawn();
    rig.run(0.5, 60);
    expect(rig.at.x).toBeCloseTo(3 - REACH, 5);
    rig.rising = 6;
    rig.control();
    expect(rig.character.ground).toBeNull();
    const heights = rig.run(0.4, 1).map((step) => step.height);
    expect(Math.max(...heights)).toBeCloseTo(2.2 - 2 * STANDING, 5);
  });

  test('slides down a wall of tiles as fast as it falls', () => {
    for (let i = 0; i < 20; i++) rig.block(REACH, 2, 2 - i / 2, {}, 0.5);
    rig.spawn();
    rig.run(1, 3);
    expect(rig.at.y).toBeCloseTo((-9.81 * (1 + DT)) / 2, 4);
  });

  if (dimensions === 3) {
    test.each([0.5, 1, 3])('slides at %s m/s along a wall of blocks that it presses on', (speed) => {
      rig.floor();
      for (let x = 0; x < 16; x++) rig.add(rig.box(1, 3, 1), [x, 1.5, -0.5 - REACH]);
      rig.spawn();
      rig.run(5, speed, -5);
      expect(rig.at.x).toBeCloseTo(5 * speed, 3);
    });
  }

  test('gets out of a wall, and out of a floor of tiles', () => {
    for (let i = -8; i < 8; i++) rig.block(i / 2, (i + 1) / 2, 0, {}, 3);
    rig.block(2, 4, 4, {}, 4);
    rig.spawn(2.1);
    rig.run(DT);
    expect(rig.at.x).toBeCloseTo(2 - REACH, 4);
    rig.character.body.setPosition(rig.vector(-1.1, -0.2));
    rig.run(DT);
    expect(rig.at.y).toBeCloseTo(0, 4);
  });

  test('walks a passage that is tighter than its skin', () => {
    rig.terrain([
      [-2, 0],
      [3, 0],
      [3, 1.7],
    ]);
    rig.block(-2, 5, 2.812);
    rig.spawn();
    rig.run(0.6, 6);
    expect(rig.at.x).toBeCloseTo(3 - RADIUS, 1);
  });

  test('glances off a sloping ceiling in a jump, and stops where it meets its head', () => {
    rig.floor();
    rig.add(rig.box(10, 0.2), [0, 2.6], { rotation: rig.turn(-0.3) });
    rig.spawn();
    rig.rising = 6;
    rig.run(1.5);
    expect(rig.at.x).toBeLessThan(-0.1);
    rig.run(2, 3);
    for (const step of rig.run(0.2, 3)) expect(Math.hypot(step.x, step.y)).toBeLessThan(1e-6);
    expect(rig.at.x).toBeCloseTo((2.6 - 1.51 - (0.1 + REACH) / Math.cos(0.3)) / Math.tan(0.3), 4);
    expect(rig.at.y).toBeCloseTo(0, 5);
  });

  test('stands in a crevice between two steep faces, and jumps out', () => {
    rig.terrain([
      [-3, 0],
      [-0.5, 0],
      [0, -1.5],
      [0.5, 0],
      [3, 0],
    ]);
    rig.spawn(0.05, 0.5);
    rig.run(1);
    expect(alwaysGrounded(rig.run(0.2))).toBe(true);
    expect(rig.at.y).toBeCloseTo(-1.5 + REACH * (Math.sqrt(10) - 1), 3);
    rig.rising = 5;
    rig.run(1, 2);
    expect(rig.at.y).toBeCloseTo(0, 5);
  });

  test('cannot jump its way up a steep slope', () => {
    rig.terrain([
      [-3, 0],
      [1, 0],
      [6, 8],
    ]);
    rig.spawn();
    for (let step = 0; step < 90; step++) {
      if (rig.character.ground) rig.rising = 4;
      expect(rig.run(DT, 6)[0].height).toBeLessThan(4 ** 2 / (2 * 9.81));
    }
  });

  test('leaves a house by its side, though the way through thin ground is shorter', () => {
    rig.terrain([
      [-9, 0],
      [9, 0],
    ]);
    rig.block(-3, 4, 9, {}, 9);
    rig.spawn();
    rig.run(2 * DT);
    expect(rig.at.x).toBeCloseTo(-3 - REACH, 4);
    expect(rig.at.y).toBeCloseTo(0, 4);
  });

  test('is neither driven through the ground by a press nor shot out of it', () => {
    rig.terrain([
      [-9, 0],
      [9, 0],
    ]);
    rig.block(-1, 2, 6, { type: 'kinematic', linearVelocity: rig.vector(0, -3) }, 4);
    rig.spawn();
    for (const step of rig.run(0.6)) expect(step.height).toBeGreaterThan(-0.02);
    expect(rig.at.x).toBeCloseTo(0, 4);
  });

  if (dimensions === 2) return;

  test('slides along a wall of tiles at full pace, and rests in a sharp corner', () => {
    rig.floor();
    for (let i = -2; i < 20; i++) rig.add(rig.box(0.5, 3, 1), [i / 2, 1.5, 0.5 + REACH]);
    rig.add(rig.box(8, 3, 0.1), [8, 1.5, 0], { rotation: rig.turn(-Math.PI / 6, 0, 1, 0) });
    rig.spawn();
    for (const step of rig.run(2, 3, 2)) expect(step.x).toBeCloseTo(3 * DT, 6);
    rig.run(2, 3, 0.5);
    for (const { x, y, z } of rig.run(0.5, 3, 0.5)) expect(Math.hypot(x, y, z)).toBeLessThan(1e-6);
    expect(rig.at.x).toBeCloseTo(8 - 2 * (REACH + 0.05), 3);
  });

  test('slides round a pillar', () => {
    rig.floor();
    const [radius, height] = rig.lengths(0.5, 3);
    rig.add(Shapes.cylinder(radius, height), [2, 1.5, 0.2]);
    rig.spawn();
    rig.run(2, 3);
    expect(rig.at.x).toBeGreaterThan(4);
    expect(rig.at.z).toBeCloseTo(0.2 - 0.5 - REACH, 2);
  });

  test('crosses a slope without drifting down it', () => {
    rig.terrain([
      [-4, -2],
      [4, 2],
    ]);
    rig.spawn(0, 0.1);
    rig.run(0.5);
    rig.run(1, 1, 3);
    expect(rig.at.x).toBeCloseTo(1, 5);
    expect(rig.at.z).toBeCloseTo(3, 5);
  });

  test.each([10, 45, 90, 150])('comes to rest in a corner of %i°, and backs out', (degrees) => {
    const half = (degrees * Math.PI) / 360;
    rig.floor();
    for (const side of [-1, 1]) rig.add(rig.box(20, 3, 0.1), [5, 1.5], { rotation: rig.turn(side * half, 0, 1, 0) });
    const deepest = 5 - (REACH + 0.05) / Math.sin(half);
    rig.spawn(deepest - 1);
    rig.run(1, 4, 0.2);
    for (const { x, y, z } of rig.run(0.2, 4, 0.2)) expect(Math.hypot(x, y, z)).toBeLessThan(1e-6);
    expect(rig.at.x).toBeCloseTo(deepest, 4);
    rig.run(0.5, -2);
    expect(rig.at.x).toBeCloseTo(deepest - 1, 4);
  });
}
