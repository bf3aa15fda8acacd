import { Shapes } from '@anyphys/core';
import { describe, expect, test } from 'vitest';
import { BACKENDS, DT, RADIUS, Rig, SKIN, STANDING } from './rig.js';

const REACH = RADIUS + SKIN;
const SETUPS = BACKENDS.flatMap((backend) =>
  backend.capabilities.dimensions.flatMap((dimensions) =>
    [1, 100].map((units) => ({ backend, name: backend.name, dimensions, units })),
  ),
);

const alwaysGrounded = (steps: { grounded: boolean }[]) => steps.every((step) => step.grounded);

describe.each(SETUPS)('$name in $dimensions dimensions at $units units a metre', ({ backend, dimensions, units }) => {
  const open = () => Rig.open(backend, dimensions, units);

  test('falls, lands and walks, and move tells how far', async () => {
    const rig = await open();
    const floor = rig.floor();
    expect(rig.spawn(0, 2).ground).toBeNull();
    const steps = rig.run(1.5, 2);
    expect(rig.at.x).toBeCloseTo(3, 5);
    expect(rig.at.y).toBeCloseTo(0, 5);
    expect(steps.reduce((sum, step) => sum + step.y, 0)).toBeCloseTo(-2, 5);
    expect(rig.character.ground?.body).toBe(floor);
    expect(rig.character.ground?.normal.y).toBeCloseTo(1, 9);
  });

  test('stops at a thin wall at any speed, and at a ceiling', async () => {
    const rig = await open();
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

  test.each([
    [0.1, 3, true],
    [0.3, 3, true],
    [0.3, 0.3, true],
    [0.32, 3, false],
    [0.5, 12, false],
  ])('a step of %f m at %f m/s is climbed: %s', async (height, speed, climbs) => {
    const rig = await open();
    rig.floor();
    rig.block(1, 9, height);
    rig.spawn();
    expect(alwaysGrounded(rig.run(3 / speed, speed))).toBe(true);
    expect(rig.at.x).toBeCloseTo(climbs ? 3 : 1 - REACH, 3);
    expect(rig.at.y).toBeCloseTo(climbs ? height : 0, 4);
  });

  test('climbs a bevelled kerb, but no step without headroom', async () => {
    const rig = await open();
    rig.terrain([
      [-2, 0],
      [1, 0],
      [1.14, 0.25],
      [9, 0.25],
    ]);
    rig.block(3, 9, 0.5);
    rig.block(2, 9, 3.2);
    rig.spawn();
    rig.run(4, 1);
    expect(rig.at.x).toBeGreaterThan(2.6);
    expect(rig.at.x).toBeLessThan(3);
  });

  test('keeps its pace and its footing up and down stairs', async () => {
    const rig = await open();
    rig.floor();
    for (let i = 0; i < 8; i++) rig.block(1 + 0.28 * i, 7 - 0.28 * i, 0.18 * (i + 1));
    rig.spawn();
    expect(alwaysGrounded(rig.run(2, 2))).toBe(true);
    expect(rig.at.y).toBeCloseTo(1.44, 4);
    expect(alwaysGrounded(rig.run(1, 4))).toBe(true);
    expect(rig.at.x).toBeCloseTo(8, 3);
    expect(rig.at.y).toBeCloseTo(0, 4);
  });

  test('falls off a cliff, and off a slope when snapping is off', async () => {
    const rig = await open();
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

  test('walks up a slope of maxSlope and stands still on it', async () => {
    const rig = await open();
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
    expect(rig.character.ground?.normal.x).toBeCloseTo(-Math.SQRT1_2, 6);
  });

  test('stops at the foot of a steeper slope, and slides off it', async () => {
    const rig = await open();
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
    rig.character.body.setPosition(rig.units(3, 4));
    expect(rig.run(0.5).some((step) => step.grounded)).toBe(false);
    rig.run(2);
    expect(rig.at.x).toBeCloseTo(foot, 2);
  });

  test('never snags on seams between tiles or triangles', async () => {
    const rig = await open();
    for (let i = -2; i < 10; i++) rig.block(i / 2, (i + 1) / 2, 0);
    rig.terrain(Array.from({ length: 30 }, (_, i) => [5 + i / 4, 0]));
    rig.spawn(0, 0, { stepHeight: 0 });
    for (const step of rig.run(4, 3, 0.5)) {
      expect(step.x).toBeCloseTo(3 * DT, 6);
      expect(step.y).toBeCloseTo(0, 6);
      expect(step.grounded).toBe(true);
    }
  });

  test('slides down a wall of tiles as fast as it falls', async () => {
    const rig = await open();
    for (let i = 0; i < 20; i++) rig.block(REACH, 2, 2 - i / 2, {}, 0.5);
    rig.spawn();
    rig.run(1, 3);
    expect(rig.at.y).toBeCloseTo((-9.81 * (1 + DT)) / 2, 4);
  });

  test('gets out of a wall, and out of a floor of tiles', async () => {
    const rig = await open();
    for (let i = -8; i < 8; i++) rig.block(i / 2, (i + 1) / 2, 0, {}, 3);
    rig.block(2, 4, 4, {}, 4);
    rig.spawn(2.1);
    rig.run(DT);
    expect(rig.at.x).toBeCloseTo(2 - REACH, 4);
    rig.character.body.setPosition(rig.units(-1.1, -0.2));
    rig.run(DT);
    expect(rig.at.y).toBeCloseTo(0, 4);
  });

  test('walks a passage that is tighter than its skin', async () => {
    const rig = await open();
    rig.terrain([
      [-2, 0],
      [3, 0],
      [3, 1.7],
    ]);
    rig.block(-2, 5, 2.812);
    rig.spawn();
    rig.run(2, 2);
    expect(rig.at.x).toBeCloseTo(3 - RADIUS, 1);
  });

  test.each([2, -2])('rides a lift that goes %f m/s, and sideways', async (speed) => {
    const rig = await open();
    rig.block(-1, 1, 0, { type: 'kinematic', linearVelocity: rig.units(1, speed) });
    rig.spawn();
    expect(alwaysGrounded(rig.run(2))).toBe(true);
    expect(rig.at.x).toBeCloseTo(2, 4);
    expect(rig.at.y).toBeCloseTo(2 * speed, 4);
    rig.rising = 5;
    expect(rig.run(0.2).some((step) => step.grounded)).toBe(false);
  });

  test.each(['solid', 'one-way'])('stays on a %s lift that moveTo leads up and down', async (kind) => {
    const rig = await open();
    const lift =
      kind === 'solid' ? rig.block(-2, 2, 0, { type: 'kinematic' }, 0.2) : rig.ledge(0, { type: 'kinematic' });
    rig.spawn();
    for (let step = 1; step <= 240; step++) {
      const top = 2 * (1 - Math.abs(((step * DT) % 2) - 1));
      lift.moveTo(rig.units(top / 2, top - 0.1));
      expect(rig.run(DT)[0].grounded).toBe(true);
      expect(Math.abs(rig.at.y - top)).toBeLessThan(4.01 * DT);
      expect(Math.abs(rig.at.x - top / 2)).toBeLessThan(2.01 * DT);
    }
  });

  test('is shoved along by a moving wall', async () => {
    const rig = await open();
    rig.floor();
    rig.block(-2, -1, 3, { type: 'kinematic', linearVelocity: rig.units(1, 0) }, 3);
    rig.spawn();
    rig.run(3);
    expect(rig.at.x).toBeCloseTo(2 + REACH - DT, 3);
  });

  test('pushes a light crate, is stopped by a heavy one, and stands on either', async () => {
    const rig = await open();
    rig.floor();
    const [light, heavy] = [5, 2000].map((mass, i) =>
      rig.add(rig.box(1, 0.8, 1), [i ? -2 : 1, 0.4], { type: 'dynamic', mass }),
    );
    rig.spawn();
    rig.run(2, 1.5);
    expect(light.getPosition().x / units).toBeGreaterThan(3.3);
    expect(light.getPosition().x / units - rig.at.x).toBeLessThan(0.9);
    rig.run(4, -2);
    expect(heavy.getPosition().x / units).toBeCloseTo(-2, 1);
    expect(rig.at.x).toBeCloseTo(-1.5 + REACH, 1);
    const { x, z } = light.getPosition();
    rig.character.body.setPosition([x, 2 * units, z]);
    rig.run(1);
    expect(alwaysGrounded(rig.run(2))).toBe(true);
    expect(rig.character.ground?.body).toBe(light);
    expect(rig.at.y).toBeCloseTo(0.8, 1);
    expect(light.getPosition().x / units).toBeCloseTo(x / units, 2);
  });

  test('fires the triggers that it walks through', async () => {
    const rig = await open();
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

  test('walks and jumps through a one-way ledge, lands on it, and drops through', async () => {
    const rig = await open();
    rig.floor();
    const ledge = rig.ledge(1);
    rig.spawn(-3);
    rig.run(1, 3);
    expect(rig.at.x).toBeCloseTo(0, 5);
    rig.rising = 4;
    rig.run(1.5);
    expect(rig.at.y).toBeCloseTo(0, 5);
    rig.rising = 5.5;
    rig.run(1.5);
    expect(rig.character.ground?.body).toBe(ledge);
    expect(rig.at.y).toBeCloseTo(1, 5);
    rig.scene.setPairCollides(rig.character.body, ledge, false);
    rig.run(0.2);
    rig.scene.setPairCollides(rig.character.body, ledge, true);
    rig.run(1);
    expect(rig.at.y).toBeCloseTo(0, 5);
  });

  test('passes what its filter leaves out', async () => {
    const rig = await open();
    rig.scene.layers.add('glass');
    rig.floor();
    rig.block(1, 2, 3, { layer: 'glass' }, 3);
    rig.block(3, 4, 3, { group: -1 }, 3);
    rig.block(5, 6, 3, {}, 3);
    rig.spawn(0, 0, { collidesWith: 'default', group: -1 });
    rig.run(2, 3);
    expect(rig.at.x).toBeCloseTo(5 - REACH, 5);
  });

  test('stands against gravity, whichever way that is', async () => {
    const rig = await open();
    rig.scene.setGravity(rig.units(9.81, 0));
    rig.add(rig.box(1, 20), [2.5, 0]);
    rig.add(rig.box(0.4, 6), [2, 5]);
    const character = rig.spawn(0, -STANDING);
    for (let step = 0; step < 80; step++) {
      character.move(rig.units(0.1, 0.05));
      rig.scene.step();
    }
    expect(rig.at.x).toBeCloseTo(1.8 - STANDING, 4);
    expect(character.ground?.normal.x).toBeCloseTo(-1, 6);
  });

  if (dimensions === 2) return;

  test('slides along a wall of tiles at full pace, and rests in a sharp corner', async () => {
    const rig = await open();
    rig.floor();
    for (let i = -2; i < 20; i++) rig.add(rig.box(0.5, 3, 1), [i / 2, 1.5, 0.5 + REACH]);
    const turn = -Math.PI / 12;
    rig.add(rig.box(8, 3, 0.1), [8, 1.5, 0], { rotation: [0, Math.sin(turn), 0, Math.cos(turn)] });
    rig.spawn();
    for (const step of rig.run(2, 3, 2)) expect(step.x).toBeCloseTo(3 * DT, 6);
    rig.run(2, 3, 0.5);
    for (const { x, y, z } of rig.run(0.5, 3, 0.5)) expect(Math.hypot(x, y, z)).toBeLessThan(1e-6);
    expect(rig.at.x).toBeCloseTo(8 - 2 * (REACH + 0.05), 3);
  });

  test('slides round a pillar', async () => {
    const rig = await open();
    rig.floor();
    rig.add(Shapes.cylinder(0.5 * units, 3 * units), [2, 1.5, 0.2]);
    rig.spawn();
    rig.run(2, 3);
    expect(rig.at.x).toBeGreaterThan(4);
    expect(rig.at.z).toBeCloseTo(0.2 - 0.5 - REACH, 2);
  });

  test('crosses a slope without drifting down it', async () => {
    const rig = await open();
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

  test('goes round with a turntable', async () => {
    const rig = await open();
    rig.block(-4, 4, 0, { type: 'kinematic', angularVelocity: [0, Math.PI / 2, 0] });
    rig.spawn(3);
    expect(alwaysGrounded(rig.run(5))).toBe(true);
    expect(rig.at.x).toBeCloseTo(0, 3);
    expect(rig.at.z).toBeCloseTo(-3, 3);
  });
});
