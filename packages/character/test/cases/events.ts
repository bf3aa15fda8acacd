import type { ContactEvent } from '@anyphys/core';
import { expect, onTestFinished, test } from 'vitest';
import { DT, G, REACH, type Rig } from '../rig.js';

export function events(rig: Rig) {
  test('lists the wall, ceiling and floor that a move met, and keeps the list through a restore', () => {
    const floor = rig.floor();
    const wall = rig.block(1, 2, 3, {}, 3);
    const roof = rig.block(-5, 1, 3);
    const character = rig.spawn();
    character.move(rig.vector(2, -0.1));
    const { hits } = character;
    expect(hits.map(({ collider }) => collider)).toEqual([wall.colliders[0], floor.colliders[0]]);
    expect(rig.metres(hits[0].point)).toMatchObject({ x: expect.closeTo(1, 6), y: expect.closeTo(0.91, 2) });
    expect(rig.metres(hits[0].normal, 1).x).toBeCloseTo(-1, 9);
    expect(rig.metres(hits[1].point)).toMatchObject({ x: expect.closeTo(1 - REACH, 3), y: expect.closeTo(0, 6) });
    rig.scene.step();
    const snapshot = rig.scene.snapshot();
    character.move(rig.vector(-1, 1));
    expect(character.hits.map(({ body }) => body)).toEqual([roof]);
    rig.scene.restore(snapshot);
    expect(character.hits).toEqual(hits);
    expect(character.hits[0].body).toBe(wall);
  });

  test('has one contact with each thing that it meets, and one hit for each impact', () => {
    rig.block(-9, 9, 0, { name: 'floor' });
    rig.block(2, 3, 3, { name: 'wall' }, 3);
    const { body } = rig.spawn(0, 1);
    const log = rig.listen('contactEnter', 'contactExit', 'hit');
    const hits: ContactEvent[] = [];
    body.on('hit', (event) => hits.push(event));
    rig.walk(1.5, 3);
    expect(body.getContacts().map(({ bodyB }) => bodyB.name)).toEqual(['floor', 'wall']);
    rig.walk(0.2, -3);
    rig.jump(3);
    rig.wait(0.2);
    expect(log).toEqual([
      ...['contactEnter floor', 'hit floor', 'contactEnter wall', 'hit wall'],
      ...['contactExit wall', 'contactExit floor'],
    ]);
    const [landing, bump] = hits.map(({ approachSpeed }) => approachSpeed / rig.scene.unitsPerMeter);
    expect(Math.abs(landing - Math.sqrt(2 * G))).toBeLessThan(G * DT);
    expect(bump).toBeCloseTo(3, 6);
    expect(rig.metres(hits[1].normal, 1).x).toBeCloseTo(1, 9);
  });

  test('gives the momentum that it loses, and then its weight, as impulses', () => {
    const floor = rig.floor();
    const raft = rig.crate(9, 2, 240, { gravityScale: 0 }, [4, 0.5]);
    rig.block(2, 3, 3, {}, 3);
    const { body } = rig.spawn(0, 1);
    const unit = rig.scene.unitsPerMeter;
    const blows: number[] = [];
    body.on('hit', ({ impulse, approachSpeed }) => blows.push(impulse / approachSpeed));
    rig.walk(1, 3);
    rig.walk(0.1);
    const onFloor = body.getContacts().find(({ bodyB }) => bodyB === floor);
    expect((onFloor?.impulse ?? 0) / unit).toBeCloseTo(80 * G * DT, 6);
    body.setPosition(rig.vector(9, 4.5));
    rig.wait(0.6);
    expect(rig.character.ground?.body).toBe(raft);
    // Against the raft, that is the reduced mass.
    for (const [i, mass] of [80, 80, 60].entries()) expect(Math.abs(blows[i] / mass - 1)).toBeLessThan(0.05);
  });

  test('hits the wall of a level whose floor it touches already, and no seam or stair', () => {
    const part = (x: number, y: number, w: number, h: number) => ({ shape: rig.box(w, h), offset: rig.vector(x, y) });
    const children = [part(0, -0.5, 2, 1), part(2, -0.5, 2, 1), part(4, -0.3, 2, 1), part(5.5, 1, 1, 4)];
    rig.add({ type: 'compound', children }, [0, 0], { name: 'level' });
    rig.spawn();
    const log = rig.listen('contactEnter', 'contactExit', 'hit');
    rig.walk(2, 4);
    expect(log).toEqual(['contactEnter level', 'hit level']);
  });

  test('keeps one contact with a crate that it pushes, whose own listener hears of it too', () => {
    rig.floor();
    const crate = rig.crate(1.5, 0, 20, { name: 'crate', friction: rig.has('friction') ? 0.5 : 0 });
    rig.spawn(0, 0, { name: 'hero' });
    const log = rig.listen('contactEnter', 'contactExit', 'hit');
    const heard: unknown[] = [];
    crate.on('contactEnter', ({ bodyB }) => heard.push(bodyB.name));
    rig.walk(2, 3);
    expect(log.filter((line) => line.endsWith('crate'))).toEqual(['contactEnter crate', 'hit crate']);
    expect(heard).toContain('hero');
  });

  test('is struck by a light body, which ends a step just short of it, at that speed and with that momentum', () => {
    rig.floor();
    const crate = rig.crate(-3.307, 0, 2, { linearVelocity: rig.vector(10, 0) });
    const { body } = rig.spawn();
    const events: ContactEvent[] = [];
    for (const type of ['contactEnter', 'hit'] as const)
      body.on(type, (each) => each.bodyB === crate && events.push(each));
    rig.walk(0.5);
    const unit = rig.scene.unitsPerMeter;
    expect(events.map(({ approachSpeed }) => Math.round(approachSpeed / unit))).toEqual([10, 10]);
    expect(Math.abs(events[1].impulse / unit / 20 - 1)).toBeLessThan(0.15);
  });

  test('meets another character once, at their closing speed, and parts from one that is disposed', () => {
    rig.floor();
    const other = rig.spawn(3, 0, { name: 'other' });
    other.walk(rig.vector(-2, 0));
    rig.spawn();
    const log = rig.listen('contactEnter', 'contactExit', 'hit');
    const speeds: number[] = [];
    onTestFinished(rig.scene.on('hit', ({ approachSpeed }) => speeds.push(approachSpeed / rig.scene.unitsPerMeter)));
    for (const { x } of rig.walk(1, 3)) expect(x).toBeLessThan(1.5);
    other.dispose();
    rig.wait(DT);
    expect(log.filter((line) => line.endsWith('other'))).toEqual([
      'contactEnter other',
      'hit other',
      'contactExit other',
    ]);
    expect(speeds).toEqual([expect.closeTo(5, 5)]);
  });

  test('is touched by a kinematic body while it stands idle, and parts when teleported', () => {
    rig.block(-9, 9, 0, { name: 'floor' });
    rig.block(-2, -1, 3, { name: 'door', type: 'kinematic', linearVelocity: rig.vector(2, 0) }, 2.9);
    const { body } = rig.spawn();
    const log = rig.listen('contactEnter', 'contactExit', 'hit');
    rig.wait(1);
    body.setPosition(rig.vector(0, 9));
    expect(body.getContacts()).toEqual([]);
    rig.wait(DT);
    expect(log).toEqual([
      'contactEnter floor',
      'contactEnter door',
      'hit door',
      'contactExit floor',
      'contactExit door',
    ]);
  });
}
