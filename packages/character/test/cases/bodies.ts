import { expect, test } from 'vitest';
import { alwaysGrounded, DT, REACH, type Rig } from '../rig.js';

export function bodies(rig: Rig) {
  test('pushes a light crate, is stopped by a heavy one, and stands on either', () => {
    rig.floor();
    const [light, heavy] = [5, 2000].map((mass, i) =>
      rig.add(rig.box(1, 0.8, 1), [i ? -2 : 1, 0.4], { type: 'dynamic', mass }),
    );
    rig.spawn();
    rig.run(2, 1.5);
    expect(rig.metres(light.getPosition()).x).toBeGreaterThan(3.3);
    expect(rig.metres(light.getPosition()).x - rig.at.x).toBeLessThan(0.9);
    rig.run(1.5, -4);
    expect(rig.metres(heavy.getPosition()).x).toBeCloseTo(-2, 1);
    expect(rig.at.x).toBeCloseTo(-1.5 + REACH, 1);
    const { x, z } = rig.metres(light.getPosition());
    rig.character.body.setPosition(rig.vector(x, 2, z));
    rig.run(0.4);
    expect(alwaysGrounded(rig.run(0.6))).toBe(true);
    expect(rig.character.ground?.body).toBe(light);
    expect(rig.at.y).toBeCloseTo(0.8, 1);
    expect(rig.metres(light.getPosition()).x).toBeCloseTo(x, 2);
  });

  test.each([
    [80, 120, true],
    [80, 220, false],
    [160, 220, true],
    [0, 5, false],
  ])('at %i kg, moves a crate of %i kg: %s', (mass, load, moves) => {
    rig.floor();
    const crate = rig.add(rig.box(2, 0.8, 2), [1.5, 0.4], {
      type: 'dynamic',
      mass: load,
      friction: 0.5,
      sleeping: true,
    });
    rig.spawn(0, 0, { mass });
    rig.run(1.5, 2);
    const shift = rig.metres(crate.getPosition()).x - 1.5;
    if (moves) expect(shift).toBeGreaterThan(0.5);
    else expect(Math.abs(shift)).toBeLessThan(0.05);
  });

  test('does not crush a crate against a wall', () => {
    rig.floor();
    rig.block(3, 4, 3, {}, 3);
    const crate = rig.add(rig.box(1, 0.8, 1), [1, 0.4], { type: 'dynamic', mass: 5 });
    rig.spawn();
    rig.run(1, 4);
    for (const step of rig.run(0.2, 4)) expect(Math.abs(step.x)).toBeLessThan(0.002);
    expect(rig.metres(crate.getPosition()).x).toBeCloseTo(2.5, 1);
    expect(rig.at.x).toBeCloseTo(2 - REACH, 1);
  });

  test('walks out from under a crate that fell on it', () => {
    rig.floor();
    rig.add(rig.box(1, 0.5, 1), [0, 3], { type: 'dynamic', mass: 500 });
    rig.spawn();
    for (const step of rig.run(1)) expect(step.height).toBeCloseTo(0, 5);
    rig.run(1, 3);
    expect(rig.at.x).toBeGreaterThan(2);
    expect(rig.at.y).toBeCloseTo(0, 5);
  });

  test.each([
    ['walk into each other', 2.05, 3],
    ['start in one place', 0, 0],
  ])('two that %s come to rest side by side', (_, gap, speed) => {
    rig.floor();
    const other = rig.spawn(gap);
    rig.spawn();
    for (let step = 0; step < 40; step++) {
      const theirs = rig.metres(other.move(rig.vector(-speed * DT, -0.01)));
      const [ours] = rig.run(DT, speed);
      if (step > 30) for (const { x, y, z } of [ours, theirs]) expect(Math.hypot(x, y, z)).toBeLessThan(1e-6);
    }
    const { x, z } = rig.metres(other.body.getPosition());
    expect(Math.hypot(x - rig.at.x, z - rig.at.z)).toBeCloseTo(0.61, 4);
  });

  test('fires the triggers that it walks through', () => {
    rig.floor();
    const sensor = rig.block(1, 2, 2, { sensor: true }, 2);
    const events: string[] = [];
    const { body } = rig.spawn();
    for (const type of ['triggerEnter', 'triggerExit'] as const) {
      body.on(type, (event) => event.bodyB === sensor && events.push(event.type));
    }
    rig.run(1, 3);
    expect(events).toEqual(['enter', 'exit']);
    expect(rig.at.x).toBeCloseTo(3, 5);
  });

  test('passes what its filter leaves out', () => {
    rig.scene.layers.add('glass');
    rig.floor();
    rig.block(1, 2, 3, { layer: 'glass' }, 3);
    rig.block(3, 4, 3, { group: -1 }, 3);
    rig.block(5, 6, 3, {}, 3);
    rig.spawn(0, 0, { collidesWith: 'default', group: -1 });
    rig.run(2, 3);
    expect(rig.at.x).toBeCloseTo(5 - REACH, 5);
  });
}
