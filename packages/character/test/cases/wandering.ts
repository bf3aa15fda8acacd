import { Shapes } from '@anyphys/core';
import { expect, test } from 'vitest';
import { clutter, seeded } from '../clutter.js';
import { DT, RADIUS, type Rig, SKIN } from '../rig.js';

/** Every engine, dimension and frame gets a level of its own. */
let seed = 0;

export function wandering(rig: Rig, dimensions: 2 | 3) {
  const level = ++seed;

  test(`wanders through level ${level}, never inside anything, hurried or stuck`, () => {
    const random = seeded(level);
    clutter(rig, random);
    const { body } = rig.spawn(0, 4);
    const [radius, height] = rig.lengths(RADIUS + 0.9 * SKIN, 1.2);
    const shape = Shapes.capsule(radius, height);
    let [hanging, travelled] = [0, 0];
    for (let leg = 0; leg < 16; leg++) {
      const [speed, heading] = [random(0, 8), random(0, 2 * Math.PI)];
      const [x, z] = [speed * Math.cos(heading), dimensions === 3 ? speed * Math.sin(heading) : 0];
      if (random(0, 1) < 0.35 && rig.character.ground) rig.rising = random(2, 7);
      for (let step = 0; step < 30; step++) {
        const [moved] = rig.run(DT, x, z);
        const distance = Math.hypot(moved.x, moved.y, moved.z);
        travelled += distance;
        hanging = moved.grounded || rig.rising > 0 || distance > 1e-4 ? 0 : hanging + 1;
        expect(hanging).toBeLessThan(20);
        expect(Math.hypot(moved.x, moved.z)).toBeLessThan((speed + Math.abs(rig.rising)) * DT + 0.001);
        expect(rig.scene.queries.overlapShape({ shape, position: body.getPosition(), exclude: body }).length).toBe(0);
      }
      expect(rig.at.y).toBeGreaterThan(-0.5);
    }
    expect(travelled).toBeGreaterThan(8);
  });
}
