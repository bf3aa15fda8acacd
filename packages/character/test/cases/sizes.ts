import { Shapes } from '@anyphys/core';
import { expect, test } from 'vitest';
import { createCharacter } from '../../src/index.js';
import { alwaysGrounded, DT, REACH, type Rig } from '../rig.js';

export function sizes(rig: Rig) {
  /** To a whole height in metres. */
  const resize = (tall: number) =>
    rig.character.resize({ height: rig.lengths(rig.figure === 'box' ? tall : tall - 0.6)[0] });
  const extent = () => {
    const { min, max } = rig.character.body.getAabb({ sensors: false });
    return [rig.metres(min).y, rig.metres(max).y].sort((a, b) => a - b);
  };

  test('crouches under a beam with its feet in place, and stands up only where there is room', () => {
    rig.floor();
    rig.block(1, 3, 2.2);
    rig.spawn();
    rig.walk(0.5, 3);
    expect(rig.at.x).toBeCloseTo(1 - REACH, 5);
    expect(resize(1)).toBe(true);
    expect(extent()).toEqual([expect.closeTo(0.01, 6), expect.closeTo(1.01, 6)]);
    expect(alwaysGrounded(rig.wait(0.4))).toBe(true);
    expect([resize(1.8), resize(1.25), resize(1.15)]).toEqual([false, false, true]);
    rig.wait(0.6);
    expect(resize(1.8)).toBe(true);
    expect(extent()).toEqual([expect.closeTo(0.01, 6), expect.closeTo(1.81, 6)]);
  });

  test('keeps its triggers and contacts as it crouches and stands, with a sensor at its feet', () => {
    rig.block(-9, 9, 0, { name: 'floor' }, 0.05);
    rig.block(-1, 1, 0.5, { name: 'water', sensor: true }, 0.4);
    const { body } = rig.spawn();
    const feet = body.addCollider({ shape: rig.box(0.2, 0.1, 0.2), offset: rig.vector(0, -0.9), sensor: true });
    const log = rig.listen('triggerEnter', 'triggerExit', 'contactEnter', 'contactExit', 'hit');
    rig.walk(0.1);
    for (const tall of [0.8, 1.8, 1]) {
      resize(tall);
      rig.wait(0.1);
      expect(rig.metres(body.localToWorld(feet.getLocalPose().position)).y).toBeCloseTo(0.01, 6);
    }
    expect(log.sort()).toEqual(['contactEnter floor', 'triggerEnter floor', 'triggerEnter water']);
  });

  test('keeps a planned move and its platform through a resize, and stands up through a one-way ledge', () => {
    rig.block(-9, 9, 0, { type: 'kinematic', linearVelocity: rig.vector(1, 1) });
    rig.ledge(1.5);
    const character = rig.spawn();
    character.move(rig.vector(0.5, -0.01));
    resize(1);
    rig.scene.step();
    expect(rig.at.x).toBeCloseTo(0.5 + DT, 6);
    expect(extent()[0]).toBeCloseTo(0.01 + DT, 6);
    expect(resize(1.8)).toBe(true);
  });

  test('takes a wider shape only away from a wall', () => {
    rig.floor();
    rig.block(0.5, 2, 3, {}, 3);
    const character = rig.spawn();
    const shape = rig.box(1.6, 0.5, 0.6);
    expect(character.resize({ shape })).toBe(false);
    rig.walk(0.5, -1);
    expect(character.resize({ shape })).toBe(true);
    rig.walk(1, 1);
    expect(rig.at.x).toBeCloseTo(0.5 - 0.81, 5);
  });

  test('enters and walks a tunnel of exactly its own height', () => {
    for (let i = -2; i < 12; i++) rig.block(i / 2, (i + 1) / 2, 0);
    for (let i = 2; i < 8; i++) rig.block(i / 2, (i + 1) / 2, 2.8);
    rig.spawn();
    expect(alwaysGrounded(rig.walk(2, 2.5))).toBe(true);
    // It loses less than a step's travel at the mouth.
    expect(5 - rig.at.x).toBeLessThan(2.5 * DT);
    expect(rig.at.y).toBeCloseTo(0, 5);
  });

  test('takes over a body whose origin is at its feet, which a resize leaves there', () => {
    rig.floor();
    rig.block(1, 9, 0.25);
    const colliders = [{ shape: rig.box(0.6, 1.8, 0.6), offset: rig.vector(0, 0.9) }];
    const body = rig.scene.createBody({ type: 'kinematic', colliders, position: rig.vector(0, 1) });
    rig.character = createCharacter(rig.scene, { body });
    rig.walk(1.5, 1);
    expect(rig.character.resize({ height: rig.lengths(1)[0] })).toBe(true);
    rig.wait(0.5);
    expect(rig.metres(body.getPosition())).toMatchObject({ x: expect.closeTo(2, 5), y: expect.closeTo(0.26, 5) });
    expect(extent()[1]).toBeCloseTo(1.26, 5);
  });

  if (rig.figure === 'capsule') return;

  test('stands level on the very edge of a ledge, as a box', () => {
    rig.block(-3, 0, 0);
    rig.spawn(0.28);
    expect(alwaysGrounded(rig.walk(0.5))).toBe(true);
    expect([rig.at.x, rig.at.y]).toEqual([expect.closeTo(0.28, 9), expect.closeTo(0, 9)]);
  });

  test('keeps its pace over seams and stairs in any convex shape', () => {
    const [r, h] = rig.lengths(0.3, 1.8);
    const prism = [0, 1, 2, 3, 4, 5].flatMap((i) =>
      [-1, 1].flatMap((y) => [r * Math.cos(i), (y * h) / 2, r * Math.sin(i)]),
    );
    const shapes = [rig.box(0.6, 1.8, 0.6), Shapes.cylinder(r, h), Shapes.convexMesh(prism), Shapes.sphere(r)];
    const { capabilities } = rig.scene.backend;
    for (let i = -2; i < 20; i++) rig.block(i / 2, (i + 1) / 2, 0);
    for (let i = 0; i < 4; i++) rig.block(2 + 0.35 * i, 6 - 0.35 * i, 0.2 * (i + 1));
    for (const shape of shapes) {
      if (!capabilities.shapes.includes(shape.type) || (shape.type === 'cylinder' && rig.scene.dimensions === 2))
        continue;
      rig.spawn().resize({ shape });
      const steps = rig.walk(3, 3);
      expect(alwaysGrounded(steps), shape.type).toBe(true);
      for (const { x, time } of steps) expect(x, shape.type).toBeCloseTo(3 * time, 3);
      rig.character.dispose();
    }
  });
}
