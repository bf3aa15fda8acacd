import { type PhysicsScene, Shapes } from '@anyphys/core';
import * as ecs from 'bitecs';
import { expect, test } from 'vitest';
import { type EntityBodyDesc, EntityPhysics } from '../src/index.js';
import { BOX, DT, onEveryBackend } from './rig.js';

/** The glue that a bitECS game writes: components decide which entities have bodies and which are paused. */
function createGame(scene: PhysicsScene, tracksChanges: boolean) {
  const world = ecs.createWorld();
  const Position = { x: new Float32Array(64), y: new Float32Array(64) };
  const Body: EntityBodyDesc[] = [];
  const [Moved, Frozen, Coin] = [{}, {}, {}];
  const ChildOf = ecs.createRelation({ exclusive: true, autoRemoveSubject: true });

  const takeDirty = () => {
    const moved = [...ecs.query(world, [Moved])];
    for (const id of moved) ecs.removeComponent(world, id, Moved);
    return moved;
  };
  const physics = new EntityPhysics<number>(scene, {
    parentOf: (id) => ecs.getRelationTargets(world, id, ChildOf)[0] ?? null,
    readLocal(id, { position }) {
      position.x = Position.x[id];
      position.y = Position.y[id];
    },
    writeLocal(id, { position }) {
      Position.x[id] = position.x;
      Position.y[id] = position.y;
    },
    takeDirty: tracksChanges ? takeDirty : undefined,
  });
  ecs.observe(world, ecs.onAdd(Body), (id) => physics.attach(id, { syncRotation: false, ...Body[id] }));
  ecs.observe(world, ecs.onRemove(Body), (id) => physics.detach(id));
  ecs.observe(world, ecs.onAdd(Frozen), (id) => physics.setActive(id, false));
  ecs.observe(world, ecs.onRemove(Frozen), (id) => physics.setActive(id, true));

  function spawn(x: number, y: number, desc?: EntityBodyDesc, parent?: number) {
    const id = ecs.addEntity(world);
    Position.x[id] = x;
    Position.y[id] = y;
    if (parent !== undefined) ecs.addComponent(world, id, ChildOf(parent));
    if (desc) {
      Body[id] = desc;
      ecs.addComponent(world, id, Body);
    }
    return id;
  }
  const play = (seconds: number) => {
    for (let frame = 0; frame < seconds * 30; frame++) scene.update(2 * DT);
  };
  return { world, physics, spawn, play, Position, Moved, Frozen, Coin };
}

onEveryBackend(({ open, tracksChanges }) => {
  test('a bitECS game collects coins, reuses their ids, freezes a level and removes it', async () => {
    const { scene } = await open();
    const { world, physics, spawn, play, Position, Moved, Frozen, Coin } = createGame(scene, tracksChanges);
    const level = spawn(100, 0);
    spawn(0, -0.5, { type: 'static', shape: Shapes.box(20, 1, 20) }, level);
    const hero = spawn(0, 8, { shape: BOX }, level);
    const coins = [2, 4, 6].map((y) => spawn(0, y, { type: 'static', shape: BOX, sensor: true }, level));
    for (const coin of coins) ecs.addComponent(world, coin, Coin);
    const collected: number[] = [];
    physics.on(hero, 'triggerEnter', (_, other) => {
      if (other === undefined || !ecs.hasComponent(world, other, Coin)) return;
      collected.push(other);
      ecs.removeEntity(world, other);
    });

    play(2);
    expect(collected).toEqual(coins.toReversed());
    expect(Position.y[hero]).toBeCloseTo(0.5, 1);
    expect(physics.bodyOf(hero)?.getPosition().x).toBeCloseTo(100, 1);

    const crate = spawn(5, 3, { shape: BOX }, level);
    expect(coins).toContain(crate);
    ecs.addComponent(world, level, Frozen);
    play(1);
    expect(Position.y[crate]).toBe(3);
    ecs.removeComponent(world, level, Frozen);
    Position.x[level] = 200;
    ecs.addComponent(world, level, Moved);
    play(2);
    expect(Position.y[crate]).toBeCloseTo(0.5, 1);
    expect(physics.bodyOf(crate)?.getPosition().x).toBeCloseTo(205, 1);

    ecs.removeEntity(world, level);
    play(0.1);
    expect(scene.bodies).toEqual([]);
  });

  test('0 is an entity like any other', async () => {
    const { scene } = await open();
    const heights = [-0.5, 2];
    const physics = new EntityPhysics<number>(scene, {
      parentOf: (id) => (id === 1 ? 0 : null),
      readLocal: (id, { position }) => Object.assign(position, { y: heights[id] }),
      writeLocal: (id, { position }) => heights.splice(id, 1, position.y),
    });
    const floor = physics.attach(0, { type: 'static', shape: BOX });
    expect(physics.attach(1, { shape: BOX }).getPosition().y).toBe(1.5);
    const others: unknown[] = [];
    physics.on(1, 'contactEnter', (_, other) => others.push(other));
    for (let step = 0; step < 60; step++) scene.step();
    expect([physics.entityOf(floor), others]).toEqual([0, [0]]);
    expect(heights[1]).toBeCloseTo(1, 1);
  });
});
