import { expect, test } from 'vitest';
import { alwaysGrounded, DT, REACH, type Rig } from '../rig.js';

export function platforms(rig: Rig, dimensions: 2 | 3) {
  test.each([2, -2])('rides a lift that goes %f m/s, and sideways', (speed) => {
    rig.block(-1, 1, 0, { type: 'kinematic', linearVelocity: rig.vector(1, speed) });
    rig.spawn();
    expect(alwaysGrounded(rig.run(2))).toBe(true);
    expect(rig.at.x).toBeCloseTo(2, 4);
    expect(rig.at.y).toBeCloseTo(2 * speed, 4);
    rig.rising = 5;
    expect(rig.run(0.2).some((step) => step.grounded)).toBe(false);
  });

  test.each(['solid', 'one-way'])('stays on a %s lift that moveTo leads up and down', (kind) => {
    const lift =
      kind === 'solid' ? rig.block(-2, 2, 0, { type: 'kinematic' }, 0.2) : rig.ledge(0, { type: 'kinematic' });
    rig.spawn();
    for (let step = 1; step <= 140; step++) {
      const top = 2 * (1 - Math.abs(((step * DT) % 2) - 1));
      lift.moveTo(rig.vector(top / 2, top - 0.1));
      expect(rig.run(DT)[0].grounded).toBe(true);
      expect(Math.abs(rig.at.y - top)).toBeLessThan(1e-6);
      expect(Math.abs(rig.at.x - top / 2)).toBeLessThan(1e-6);
    }
  });

  test('is shoved along by a moving wall', () => {
    rig.floor();
    rig.block(-2, -1, 3, { type: 'kinematic', linearVelocity: rig.vector(1, 0) }, 3);
    rig.spawn();
    rig.run(3);
    expect(rig.at.x).toBeCloseTo(2 + REACH, 5);
  });

  test('steps onto a lift, and is left on the floor that it sinks through', () => {
    const floor = rig.block(-3, 1, 0);
    const lift = rig.block(0, 3, 0.2, { type: 'kinematic' });
    rig.spawn(-1.5);
    rig.run(1, 2);
    expect(rig.character.ground?.body).toBe(lift);
    lift.setLinearVelocity(rig.vector(0, -1));
    expect(alwaysGrounded(rig.run(1))).toBe(true);
    expect(rig.character.ground?.body).toBe(floor);
    expect(rig.at.y).toBeCloseTo(0, 5);
  });

  test.each(['solid', 'one-way'])('lands on a %s lift that rises to meet it', (kind) => {
    const motion = { type: 'kinematic', linearVelocity: rig.vector(0, 4) } as const;
    const lift = kind === 'solid' ? rig.block(-2, 2, 0, motion, 0.2) : rig.ledge(0, motion);
    rig.spawn(0, 5);
    rig.run(1.5);
    expect(rig.character.ground?.body).toBe(lift);
    expect(rig.at.y).toBeCloseTo(6, 4);
  });

  test('is held back by a low beam, and not pressed into the ferry', () => {
    rig.block(-9, 9, 0, { type: 'kinematic', linearVelocity: rig.vector(3, 0) });
    rig.block(2, 3, 2.7);
    rig.spawn();
    for (const step of rig.run(1.5)) expect(step.height).toBeCloseTo(0, 5);
    expect(rig.at.x).toBeCloseTo(2 - Math.sqrt(REACH ** 2 - 0.19 ** 2), 4);
  });

  test('stays on a platform as it tilts, until that is too steep', () => {
    const plank = rig.block(-4, 4, 0, { type: 'kinematic', angularVelocity: rig.direction(0, 0, 0.5) }, 0.2);
    rig.spawn(2);
    expect(alwaysGrounded(rig.run(1.5))).toBe(true);
    expect(rig.metres(plank.worldToLocal(rig.vector(rig.at.x, rig.at.y + REACH))).x).toBeCloseTo(2, 3);
    rig.run(0.2);
    expect(rig.character.ground).toBeNull();
  });

  test('rides a raft that is dynamic', () => {
    const raft = rig.block(-2, 2, 0, { type: 'dynamic', gravityScale: 0, linearVelocity: rig.vector(1, 0) });
    rig.spawn();
    expect(alwaysGrounded(rig.run(1))).toBe(true);
    expect(rig.at.x).toBeCloseTo(rig.metres(raft.getPosition()).x, 3);
  });

  test('falls when its floor is disposed', () => {
    const floor = rig.floor();
    rig.spawn();
    rig.run(0.1);
    rig.control();
    floor.dispose();
    expect(rig.character.ground).toBeNull();
    rig.run(0.5);
    expect(rig.at.y).toBeLessThan(-1);
  });

  test('walks and jumps through a one-way ledge, lands on it, and drops through', () => {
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

  test.each([4.2, 4.7, 6])('catches on no seam in a jump at %f m/s through one-way tiles', (speed) => {
    rig.floor();
    const tile = { shape: rig.box(0.5, 0.2), oneWay: rig.direction(0, 1) };
    for (let i = -4; i < 16; i++)
      rig.scene.createBody({ type: 'static', position: rig.vector(i / 2, 0.9), colliders: [tile] });
    rig.spawn();
    rig.rising = speed;
    for (const step of rig.run(1.2, 4)) expect(step.x).toBeCloseTo(4 * DT, 6);
    // It lands on the tiles only if its feet clear them.
    expect(rig.at.y).toBeCloseTo(speed ** 2 / (2 * 9.81) > 1 ? 1 : 0, 5);
  });

  test('climbs a one-way ramp that crosses a one-way ledge', () => {
    rig.floor();
    rig.ledge(0.5);
    rig.ledge(0.5, { rotation: rig.turn(0.5) });
    rig.spawn(-3);
    expect(alwaysGrounded(rig.run(2.2, 2))).toBe(true);
    expect(rig.at.x).toBeCloseTo(1.4, 4);
    expect(rig.at.y).toBeGreaterThan(1.2);
  });

  if (dimensions === 2) return;

  test('goes round with a turntable', () => {
    rig.block(-4, 4, 0, { type: 'kinematic', angularVelocity: rig.direction(0, Math.PI / 2) });
    rig.spawn(3);
    expect(alwaysGrounded(rig.run(1))).toBe(true);
    expect(rig.at.x).toBeCloseTo(0, 3);
    expect(rig.at.z).toBeCloseTo(-3, 3);
  });

  test('is swept round by a turning door', () => {
    rig.floor();
    const door = rig.add(rig.box(8, 3, 0.2), [0, 1.5], { type: 'kinematic', angularVelocity: rig.direction(0, 1) });
    const { body } = rig.spawn();
    body.setPosition(rig.vector(2, 1, -1));
    rig.run(1);
    const { z } = rig.metres(door.worldToLocal(body.getPosition()));
    expect(Math.abs(z + 0.1 + REACH)).toBeLessThan(0.002);
  });
}
