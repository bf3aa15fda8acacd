import type { PhysicsAPI } from '@anyphys/core';
import { describe, expect, test } from 'vitest';
import { BACKENDS, DT, FRAMES, type Frame, Rig } from './rig.js';

const STEPS = 900;

/** Stairs, a ramp, a crate to push into a pit, a ferry, a beam to bump its head on and a one-way ledge. */
async function openCourse(backend: PhysicsAPI, dimensions: 2 | 3, frame?: Frame) {
  const rig = await Rig.open(backend, dimensions, frame);
  for (let i = -1; i < 3; i++) rig.block(i, i + 1, 0);
  for (let i = 0; i < 5; i++) rig.block(3 + 0.4 * i, 6, 0.2 * (i + 1));
  rig.terrain([
    [6, 1],
    [8, 2],
    [9, 2],
    [12, 0.5],
    [13, 0.5],
  ]);
  rig.block(13, 16, 0.5);
  rig.add(rig.box(0.8, 0.8, 3), [14.5, 0.9], { type: 'dynamic', mass: 10, group: -1 });
  rig.block(16, 30, -8);
  // The group lets the crate fall through the ferry, out of the way.
  rig.block(10, 27, -0.6, { type: 'kinematic', linearVelocity: rig.vector(0.2, 0), group: -1 });
  rig.block(24, 60, -0.45);
  rig.add(rig.box(0.2, 3, 3), [21, 3.1, 0]);
  rig.ledge(0.4, { position: rig.vector(27, 0.3) });
  rig.spawn();
  return rig;
}

function play(rig: Rig, from: number, to: number) {
  for (let step = from; step < to; step++) {
    if (step % 120 === 100 && step > 600 && rig.character.ground) rig.rising = 5;
    rig.run(DT, 2, 0.05);
  }
}

const apart = (a: Rig, b: Rig) => Math.hypot(a.at.x - b.at.x, a.at.y - b.at.y, a.at.z - b.at.z);

describe.each([2, 3] as const)('on an obstacle course in %iD', (dimensions) => {
  const backends = BACKENDS.filter((backend) => backend.capabilities.dimensions.includes(dimensions));

  test('every engine ends within 5 cm of every other, in either frame', async () => {
    const rigs: Rig[] = [];
    for (const backend of backends) for (const frame of FRAMES) rigs.push(await openCourse(backend, dimensions, frame));
    for (const rig of rigs) play(rig, 0, STEPS);
    for (const rig of rigs) {
      expect(rig.at.x).toBeGreaterThan(28);
      for (const other of rigs) expect(apart(rig, other)).toBeLessThan(0.05);
    }
  });

  test.each(backends)('$name replays exactly after each restore', async (backend) => {
    const rig = await openCourse(backend, dimensions);
    for (let step = 0; step < STEPS; step += 60) {
      for (const span of [1, 59]) {
        const from = rig.scene.stepCount;
        const [snapshot, rising, ground] = [rig.scene.snapshot(), rig.rising, rig.character.ground];
        play(rig, from, from + span);
        const checksum = rig.scene.checksum();
        rig.scene.restore(snapshot);
        rig.rising = rising;
        expect(rig.character.ground?.body).toBe(ground?.body);
        play(rig, from, from + span);
        expect(rig.scene.checksum()).toBe(checksum);
      }
    }
  });

  test('changing engine every second changes little', async () => {
    const [steady, switching] = [await openCourse(backends[0], dimensions), await openCourse(backends[0], dimensions)];
    play(steady, 0, STEPS);
    for (let second = 1; second <= STEPS / 60; second++) {
      play(switching, 60 * (second - 1), 60 * second);
      await switching.scene.switchBackend(backends[second % backends.length]);
    }
    expect(apart(steady, switching)).toBeLessThan(0.05);
  });
});
