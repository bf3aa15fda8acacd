import { type BodyDesc, Shapes } from '@anyphys/core';
import { expect, test } from 'vitest';
import { alwaysGrounded, DT, G, REACH, type Rig } from '../rig.js';

export function surfaces(rig: Rig, dimensions: 2 | 3, hasSlopes: boolean) {
  test('says which child of a compound it stands on and runs into', () => {
    const part = (x: number, y: number, h: number) => ({ shape: rig.box(2, h), offset: rig.vector(x, y) });
    rig.add(Shapes.compound([part(2, -0.5, 1), part(0, -0.5, 1), part(4, 1, 4)]), [0, 0]);
    const character = rig.spawn();
    rig.walk(2, 2, () =>
      expect(character.ground?.child).toBe(rig.at.x < 1 ? 1 : rig.at.x > 1.01 ? 0 : character.ground?.child),
    );
    expect(character.hits.map(({ child, triangle }) => [child, triangle])).toEqual([
      [2, -1],
      [0, -1],
    ]);
  });

  test.each(['walk', 'move', 'nothing'])('is carried by a conveyor to a wall, when it is told to %s', (call) => {
    const belt = rig.block(-9, 9, 0, { surfaceVelocity: rig.vector(2, 0) });
    belt.addCollider({ shape: rig.box(1, 3), offset: rig.vector(-1.5, 2), surfaceVelocity: [0, 0] });
    rig.spawn();
    if (call === 'walk') rig.character.walk([0, 0]);
    const ride = (seconds: number) => rig.wait(seconds, () => call === 'move' && rig.control());
    expect(alwaysGrounded(ride(1))).toBe(true);
    expect(rig.at.x).toBeCloseTo(2, 6);
    belt.colliders[0].surfaceVelocity = rig.vector(-4, 0);
    ride(1);
    expect([rig.at.x, rig.at.y]).toEqual([expect.closeTo(-1 + REACH, 5), expect.closeTo(0, 5)]);
  });

  test('walks against a conveyor on a moving body, and keeps the speed of both in a jump', () => {
    rig.block(-9, 9, 0, { type: 'kinematic', linearVelocity: rig.vector(1, 0), surfaceVelocity: rig.vector(3, 0) });
    rig.spawn();
    rig.walk(0.5, -2);
    rig.jump(3);
    for (const { x, time } of rig.wait(1)) expect(x).toBeCloseTo(1 + 2 * time, 5);
  });

  if (hasSlopes) {
    test.each([2, -2])('rides a sloping conveyor at %i m/s, in its own frame', (speed) => {
      rig.block(-9, 9, 0.5, { rotation: rig.turn(0.4), surfaceVelocity: rig.vector(speed, 0) });
      rig.spawn(0, 1);
      rig.walk(0.6);
      const from = rig.at;
      expect(alwaysGrounded(rig.wait(1))).toBe(true);
      expect(rig.at.x - from.x).toBeCloseTo(speed * Math.cos(0.4), 5);
      expect(rig.at.y - from.y).toBeCloseTo(speed * Math.sin(0.4), 5);
    });

    test('says which triangle or edge it stands on', () => {
      rig.terrain([0, 2, 4, 6].map((x) => [x, 0]));
      const character = rig.spawn(0.5);
      for (const span of [0, 1, 2]) {
        expect(Math.floor((character.ground?.triangle ?? -1) / (dimensions - 1))).toBe(span);
        rig.walk(1, 2);
      }
    });
  }

  if (dimensions === 3) return;

  /** Cells of 1 m from x = 0, drawn with the top row first. The top of the last row is at y = 0. */
  function map(rows: string[], extra: Partial<BodyDesc> = {}) {
    const [size] = rig.lengths(1);
    const corners = (...points: number[][]) => points.map(([x, y]) => [x * size, (rig.sign > 0 ? y : 1 - y) * size]);
    const oneWay = rig.direction(0, 1);
    const tiles = {
      2: { oneWay },
      3: { oneWay, polygon: corners([0, 0.8], [1, 0.8], [1, 1], [0, 1]) },
      4: { polygon: corners([0, 0], [1, 0], [1, 1]) },
      5: { polygon: corners([0, 0], [1, 0], [0, 1]) },
      6: { oneWay, polygon: corners([0, 0], [1, 0], [1, 1]) },
    };
    const inOrder = rig.sign > 0 ? rows.toReversed() : rows;
    const cells = [...inOrder.join('')].map((mark) => ' #=-/\\r'.indexOf(mark));
    const columns = rows[0].length;
    const kinds = hasSlopes ? tiles : { 2: tiles[2], 3: tiles[3] };
    const shape = Shapes.tiles(cells, { columns, size, tiles: kinds });
    const [collider] = rig.add(shape, [0, rig.sign > 0 ? -1 : rows.length - 1], extra).colliders;
    const rowAt = (top: number) => (rig.sign > 0 ? top : rows.length - 1 - top);
    return { collider, rowAt, cellAt: (x: number, top: number) => rowAt(top) * columns + Math.floor(x) };
  }

  test('crosses a tile map at full pace, naming each cell, and falls when one is dug out', () => {
    const { collider, cellAt, rowAt } = map(['#'.padStart(40), '#'.padStart(40), '#'.repeat(40)]);
    const character = rig.spawn(0.55, 0, { stepHeight: 0 });
    const log = rig.listen('contactEnter', 'contactExit', 'hit');
    rig.walk(3, 12, (time) => {
      expect(rig.at.x).toBeCloseTo(0.55 + 12 * (time - DT), 6);
      expect(character.ground?.child).toBe(cellAt(rig.at.x, 0));
    });
    rig.wait(0.3);
    expect(log.map((line) => line.split(' ')[0])).toEqual(['contactEnter', 'hit']);
    collider.setTile(38, rowAt(0), 0);
    expect(character.ground).toBeNull();
    rig.wait(0.3);
    expect(rig.at.y).toBeCloseTo((-G * 0.09) / 2, 5);
  });

  test('walks and jumps through one-way tiles, drops through them, and is stopped by the wall behind', () => {
    const { cellAt } = map(['                   #', '--==--=============#', ' ====--------------#', '#'.repeat(20)]);
    const character = rig.spawn(0.5);
    rig.walk(1, 2);
    expect([rig.at.x, rig.at.y]).toEqual([expect.closeTo(2.5, 6), expect.closeTo(0, 6)]);
    rig.jump(7);
    rig.wait(1.5);
    expect(character.ground?.child).toBe(cellAt(5.5, 2));
    for (const top of [1, 0]) {
      expect(character.dropThrough()).toBe(true);
      const { x } = rig.at;
      rig.walk(1, 6);
      expect([rig.at.x, rig.at.y]).toEqual([expect.closeTo(x + 6, 6), expect.closeTo(top, 6)]);
    }
    expect(character.dropThrough()).toBe(false);
    rig.wait(0.5);
    expect(rig.at.x).toBeCloseTo(19 - REACH, 6);
  });

  test('gets out of a tile that is set on it', () => {
    const { collider, rowAt } = map(['     ', '     ', '#####']);
    rig.spawn(2.4);
    rig.walk(0.1);
    collider.setTile(2, rowAt(1), 1);
    rig.wait(DT);
    expect([rig.at.x, rig.at.y]).toEqual([expect.closeTo(2 - REACH, 5), expect.closeTo(0, 5)]);
  });

  if (!hasSlopes) return;

  test.each([2, 9, -4])('keeps its pace and its footing over sloped tiles at %i m/s', (speed) => {
    map(['    /\\   /#\\      ', '   /##\\ /###\\ /\\  ', '#'.repeat(18)]);
    const from = speed > 0 ? 0.5 : 17.5;
    rig.spawn(from);
    const steps = rig.walk(16.8 / Math.abs(speed), speed);
    expect(alwaysGrounded(steps)).toBe(true);
    for (const { x, time } of steps) expect(x).toBeCloseTo(from + speed * time, 5);
    expect(Math.max(...steps.map(({ y }) => y))).toBeCloseTo(2, 2);
  });

  test('climbs one-way stairs onto a ledge, passes them from behind, and drops off them', () => {
    map(['    r----', '   r     ', '#########']);
    const character = rig.spawn(7);
    expect(alwaysGrounded(rig.walk(2, -3))).toBe(true);
    expect([rig.at.x, rig.at.y]).toEqual([expect.closeTo(1, 2), expect.closeTo(0, 5)]);
    expect(alwaysGrounded(rig.walk(2, 3))).toBe(true);
    expect([rig.at.x, rig.at.y]).toEqual([expect.closeTo(7, 2), expect.closeTo(2, 5)]);
    rig.walk(1, -3);
    expect(character.dropThrough()).toBe(true);
    rig.walk(1);
    expect([rig.at.x, rig.at.y]).toEqual([expect.closeTo(4, 2), expect.closeTo(0, 5)]);
  });
}
