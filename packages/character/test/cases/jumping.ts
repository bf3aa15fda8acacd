import { expect, test } from 'vitest';
import { alwaysGrounded, DT, G, REACH, type Rig } from '../rig.js';

const highest = (steps: { y: number }[]) => Math.max(...steps.map(({ y }) => y));

export function jumping(rig: Rig) {
  test('falls by itself, and walks until it is told otherwise', () => {
    rig.floor();
    rig.block(2, 9, 0.25);
    rig.spawn(0, 2);
    for (const { x, y, time } of rig.walk(0.5, 2)) {
      expect(x).toBeCloseTo(2 * time, 6);
      expect(y).toBeCloseTo(2 - (G * time ** 2) / 2, 6);
    }
    rig.wait(1.5);
    rig.walk(0.5, 0);
    expect(rig.at.x).toBeCloseTo(4, 5);
    expect(rig.at.y).toBeCloseTo(0.25, 5);
  });

  test.each([1, 2.5])('jumps to v²/2g with a gravityScale of %f, and not again in the air', (scale) => {
    rig.floor();
    rig.spawn().body.gravityScale = scale;
    expect([rig.jump(5), rig.jump(5), rig.character.ground]).toEqual([true, false, null]);
    const flight = rig.walk(9 / G / scale, 3, () => expect(rig.jump(5)).toBe(false));
    expect(highest(flight)).toBeCloseTo(25 / (2 * G * scale), 2);
    rig.wait(0.2);
    expect(rig.jump(5)).toBe(true);
  });

  test.each([
    [0, -8],
    [0, -2],
    [0, 6],
    [20, 0],
    [-7, 3],
  ])('jumps in a cabin that goes at %f, %f m/s as in one that stands still', (x, y) => {
    const wall = (dx: number, dy: number, w: number, h: number) => ({
      shape: rig.box(w, h),
      offset: rig.vector(dx, dy),
    });
    const colliders = [wall(0, -0.05, 1, 0.1), wall(0, 3, 1, 0.1), wall(-0.4, 1.5, 0.1, 3), wall(0.4, 1.5, 0.1, 3)];
    rig.scene.createBody({ type: 'kinematic', colliders, linearVelocity: rig.vector(x, y) });
    rig.spawn();
    expect(rig.jump(4)).toBe(true);
    for (const step of rig.walk(1)) {
      expect(step.x).toBeCloseTo(x * step.time, 5);
      expect(step.y - y * step.time).toBeCloseTo(Math.max(0, 4 * step.time - (G * step.time ** 2) / 2), 1.6);
    }
    expect(rig.character.ground).not.toBeNull();
  });

  test('jumps in a descending lift by the recipe for move, too', () => {
    rig.block(-2, 2, 0, { type: 'kinematic', linearVelocity: rig.vector(0, -3) });
    rig.spawn();
    rig.run(0.5);
    rig.rising = 4;
    expect(rig.run(0.5).some((step) => step.grounded)).toBe(false);
  });

  test("keeps a platform's speed when it walks off, until it lands", () => {
    rig.block(-1, 1, 0, { type: 'kinematic', linearVelocity: rig.vector(3, 0) }, 0.2);
    rig.block(-40, 40, -3);
    rig.spawn();
    for (const { x, time } of rig.walk(1.2, 2)) expect(x).toBeCloseTo(5 * time, 5);
    rig.wait(0.5);
    expect(rig.speedOf(rig.character.body).x).toBeCloseTo(2, 5);
  });

  test('falls from a ceiling at once, and loses to a wall the speed that it was thrown with', () => {
    rig.floor();
    rig.block(-5, 5, 3.2);
    rig.block(1, 2, 2, {}, 2);
    rig.spawn();
    rig.character.launch(rig.vector(8, 8));
    const flight = rig.walk(0.2);
    expect(highest(flight)).toBeCloseTo(0.38, 5);
    expect(rig.at.y).toBeLessThan(0.31);
    expect(rig.at.x).toBeCloseTo(1 - REACH, 5);
    rig.walk(DT, -1);
    expect(rig.at.x).toBeCloseTo(1 - REACH - DT, 5);
  });

  test('rises along a wall that it presses on, and goes on over its top', () => {
    rig.floor();
    rig.block(REACH, 9, 0.8);
    rig.spawn();
    rig.jump(5);
    expect(highest(rig.walk(1.2, 3))).toBeCloseTo(25 / (2 * G), 2);
    expect(rig.at.y).toBeCloseTo(0.8, 5);
  });

  test('falls at once from a narrowing gap that it jumps into', () => {
    rig.floor();
    rig.block(-2, -REACH, 6, {}, 6);
    if (rig.has('rotation')) rig.add(rig.box(0.2, 4), [0.56, 1.8], { rotation: rig.turn(0.2) });
    else rig.block(0, 2, 3.2);
    rig.spawn();
    rig.jump(9);
    expect(rig.walk(0.7).at(-1)?.grounded).toBe(true);
  });

  test('stirs after standing still for long, at each thing that should move it', () => {
    const [upper, lower] = [rig.block(-9, 9, 0), rig.block(-9, 9, -2), rig.block(-9, 9, -4)];
    const { body } = rig.spawn();
    const causes: [() => unknown, number, number][] = [
      [() => rig.block(0.21, 2, 3, {}, 3), -0.1, 0],
      [() => upper.setPosition(rig.vector(0, -0.6)), -0.1, -0.1],
      [() => rig.scene.setPairCollides(body, upper, false), -0.1, -2],
      [() => lower.dispose(), -0.1, -4],
      [() => rig.block(-3.41, -2.41, 0, { type: 'kinematic', linearVelocity: rig.vector(3, 0) }, 3.9), 0.9, -4],
    ];
    for (const [cause, x, y] of causes) {
      rig.walk(0.2);
      expect(rig.character.hits.length).toBeGreaterThan(0);
      cause();
      rig.wait(1);
      expect([rig.at.x, rig.at.y]).toEqual([expect.closeTo(x, 5), expect.closeTo(y, 5)]);
    }
  });

  test('is launched again in the air, and skids when launched along the ground', () => {
    rig.floor();
    rig.spawn(0, 3);
    rig.walk(0.5);
    const { y } = rig.at;
    rig.character.launch(rig.vector(0, 4));
    expect(highest(rig.wait(1.5))).toBeCloseTo(y + 16 / (2 * G), 2);
    rig.character.launch(rig.vector(3, 0));
    expect(alwaysGrounded(rig.wait(1))).toBe(true);
    expect(rig.at.x).toBeCloseTo(9 / G, 1);
  });

  test('goes where it is told with no gravity, and slides along every wall', () => {
    rig.block(-9, 9, 0);
    rig.block(1, 9, 0.2);
    rig.spawn(0, 1).body.gravityScale = 0;
    rig.character.walk(rig.vector(0, 2));
    rig.wait(0.5);
    expect(rig.at.y).toBeCloseTo(2, 6);
    rig.character.walk(rig.vector(-1, -4));
    rig.wait(1);
    expect(rig.at.x).toBeCloseTo(-1, 5);
    expect(rig.at.y).toBeCloseTo(0, 5);
  });

  test('lets a move take the place of walking, as on a ladder', () => {
    rig.floor();
    rig.spawn();
    rig.walk(1, 3, () => rig.character.move(rig.vector(0, 2 * DT)));
    expect([rig.at.x, rig.at.y]).toEqual([0, expect.closeTo(2, 6)]);
    rig.wait(0.5);
    expect([rig.at.x, rig.at.y]).toEqual([expect.closeTo(1.5, 6), expect.closeTo(2 - G / 8, 6)]);
  });

  test('stands on the ceiling when up and gravity are reversed, with its body as it was', () => {
    rig.floor();
    rig.block(-9, 9, 5);
    const { body } = rig.spawn();
    rig.scene.setGravity(rig.vector(0, G));
    rig.character.setUp(rig.direction(0, -1));
    rig.walk(1, 1);
    expect(rig.groundNormal?.y).toBeCloseTo(-1, 9);
    expect(rig.at.y).toBeCloseTo(4 - 1.82, 5);
    expect(body.getRotation()).toEqual({ x: 0, y: 0, z: 0, w: 1 });
  });
}
