import { arcade } from '@anyphys/arcade';
import { loadScene, type PhysicsScene, Shapes, saveScene } from '@anyphys/core';
import { describe, expect, onTestFinished, test } from 'vitest';
import { type Character, createCharacter, findCharacter, listCharacters } from '../src/index.js';
import { BACKENDS, DT, G, REACH, Rig } from './rig.js';

const PLANAR = [...BACKENDS, arcade].filter(({ capabilities }) => capabilities.dimensions.includes(2));

/** A ferry, a one-way ledge, a wall to jump from, a raft and a car, for a box in pixels. */
async function openPark(backend = PLANAR[0]) {
  const rig = await Rig.open(backend, 2, 'pixels with Y down');
  rig.figure = 'box';
  rig.block(-30, 30, -1);
  rig.block(-2, 2, 0, { type: 'kinematic', linearVelocity: rig.vector(1, 0.2) }, 0.2);
  rig.ledge(1, { position: rig.vector(4, 0.9) });
  rig.block(7, 8, 6, { name: 'wall' }, 7);
  rig.crate(4, -1, 300, {}, [2, 0.25]);
  rig.crate(-22, -1, 1200, { linearVelocity: rig.vector(5, 0) }, [3, 0.6]);
  rig.spawn(0, 0, { name: 'hero', userData: { lives: 3 }, mass: 60, stepHeight: 40 });
  return rig;
}

/** Decides from the scene and the character alone, as a game with rollback does. */
function play(scene: PhysicsScene, hero: Character, steps: number) {
  for (let i = 0; i < steps; i++) {
    const step = scene.stepCount;
    if (step === 0) hero.walk([200, 0]);
    if (step % 70 === 20) hero.jump(500);
    if (step % 70 === 5) hero.dropThrough();
    if (step % 45 === 44) hero.resize({ height: step % 90 === 44 ? 100 : 180 });
    if (hero.hits.some(({ body }) => body.name === 'wall')) {
      hero.launch([-100, -300]);
      hero.walk([-100, 0]);
    }
    scene.step();
  }
}

describe.each(PLANAR)('on $name, a walking character', (backend) => {
  test('replays exactly from every moment, listened to or not', async () => {
    const [{ scene, character }, twin] = [await openPark(backend), await openPark(backend)];
    twin.scene.on('hit', () => {});
    const start = scene.snapshot();
    for (let round = 0; round < 50; round++) {
      const snapshot = scene.snapshot(start);
      play(scene, character, 20);
      scene.restore(snapshot);
      play(scene, character, 7);
      play(twin.scene, twin.character, 7);
      expect(scene.checksum()).toBe(twin.scene.checksum());
    }
    expect(character.body.getPosition().y).toBeLessThan(100);
  });

  test('goes on from a scene file as it would have', async () => {
    const { scene, character } = await openPark(backend);
    for (let round = 0; round < 10; round++) {
      play(scene, character, 23);
      const loaded = await loadScene(backend, JSON.stringify(saveScene(scene)));
      onTestFinished(() => loaded.dispose());
      const copy = findCharacter(loaded, 'hero') as Character;
      expect(copy).toMatchObject({ name: 'hero', userData: { lives: 3 }, mass: 60, stepHeight: 40 });
      expect(copy.hits.map(({ point }) => point)).toEqual(character.hits.map(({ point }) => point));
      for (let i = 0; i < 10; i++) for (const each of [scene, loaded]) each.step();
      const [here, there] = [character.body.getPosition(), copy.body.getPosition()];
      expect(Math.hypot(here.x - there.x, here.y - there.y)).toBeLessThan(1);
    }
  });
});

test('a jump goes on through a change of engine', async () => {
  const rig = await openPark();
  rig.jump(5);
  for (const body of rig.scene.bodies) if (body.type === 'dynamic') body.dispose();
  for (const backend of PLANAR) {
    await rig.scene.switchBackend(backend);
    rig.walk(0.1, -1);
    const time = rig.scene.stepCount * DT;
    expect([rig.at.x, rig.at.y]).toEqual([expect.closeTo(0, 6), expect.closeTo(5.2 * time - (G * time ** 2) / 2, 6)]);
  }
});

test('a file keeps a move that awaits its step, and createCharacter gives a loaded body its character', async () => {
  const { scene, character } = await openPark();
  character.move([50, 1]);
  const loaded = await loadScene(scene.backend, saveScene(scene));
  onTestFinished(() => loaded.dispose());
  const body = loaded.findBody('hero') as Character['body'];
  expect([createCharacter(loaded, { body, mass: 70 })]).toEqual(listCharacters(loaded));
  expect(findCharacter(loaded, body)).toMatchObject({ mass: 70, stepHeight: 40 });
  expect(findCharacter(loaded, loaded.bodies[0])).toBeUndefined();
  loaded.step();
  expect(body.getPosition().x).toBeCloseTo(50 + 100 * DT, 6);
});

test.each([
  ['vectors', [1, 2]],
  ['touches', 3],
  ['mass', true],
  ['walks', 1],
])('a file with a damaged %s is refused', async (key, value) => {
  const { scene } = await openPark();
  const file = JSON.parse(JSON.stringify(saveScene(scene)));
  file.addOns[0].state[key] = value;
  await expect(loadScene(scene.backend, file)).rejects.toThrow(`state.${key}`);
});

test('a restore takes a character off a body that it was given later', async () => {
  const { scene } = await openPark();
  const body = scene.createBody({ type: 'kinematic', shape: Shapes.box(20, 20), position: [0, -900] });
  const before = scene.snapshot();
  const first = createCharacter(scene, { body });
  first.walk([10, 0]);
  scene.restore(before);
  scene.step();
  expect(body.getPosition()).toEqual({ x: 0, y: -900, z: 0 });
  expect(() => first.walk([1, 0])).toThrow(/restore/);
  expect(createCharacter(scene, { body })).not.toBe(first);
});

describe('immediate moves', () => {
  const now = { immediate: true };

  test('add up with no step, and replay to where one move in each step leads', async () => {
    const rig = await Rig.open(BACKENDS[0], 3);
    rig.floor();
    rig.block(1, 9, 0.25);
    rig.block(3, 9, 3, {}, 3);
    const character = rig.spawn();
    const start = character.body.getPosition();
    const input = (i: number) => [0.05, i < 8 ? 0.03 : -0.05, 0.02];
    rig.wait(1.5, (time) => character.move(input(Math.round(time / DT) - 1)));
    const end = character.body.getPosition();
    character.body.setPosition(start);
    for (let i = 0; i < 90; i++) character.move(input(i), now);
    expect(character.body.getPosition()).toEqual(end);
    expect(rig.at).toMatchObject({ x: expect.closeTo(3 - REACH, 6), y: expect.closeTo(0.25, 6) });
    expect(character.hits.length).toBe(2);
    expect(rig.scene.queries.overlapPoint(end)).toEqual(character.body.colliders);
  });

  test('are carried and push once for each step, however often they are replayed', async () => {
    const rig = await Rig.open(BACKENDS[0], 3);
    rig.block(-9, 9, 0, { type: 'kinematic', linearVelocity: [0, 0, 1] });
    const crate = rig.crate(1, 0, 100);
    const character = rig.spawn();
    for (let i = 0; i < 20; i++) character.move([0.05, -0.01], now);
    expect([rig.at.z, crate.getLinearVelocity().x]).toEqual([0, 0]);
    rig.scene.step();
    expect(rig.at.z).toBeCloseTo(DT, 9);
    expect(crate.getLinearVelocity().x).toBeCloseTo((80 * G * DT) / 100, 3);
  });
});

describe('up', () => {
  test('with Y down leaves the body unturned, so that a sensor at its feet meets the floor', async () => {
    const rig = await Rig.open(BACKENDS[0], 3, 'pixels with Y down');
    rig.block(-9, 9, 0, { name: 'floor' });
    const { body } = rig.spawn();
    body.addCollider({ shape: Shapes.sphere(5), offset: [0, 90], sensor: true });
    const log = rig.listen('triggerEnter');
    rig.walk(DT);
    expect(body.getRotation()).toEqual({ x: 0, y: 0, z: 0, w: 1 });
    expect([log, rig.character.getUp()]).toEqual([['triggerEnter floor'], { x: 0, y: -1, z: 0 }]);
  });

  test('turns with the body, as round a planet', async () => {
    const rig = await Rig.open(BACKENDS[0], 3);
    rig.add(Shapes.sphere(5), [0, 0]);
    const character = rig.spawn(0, 5);
    rig.wait(4, () => {
      const { x, y } = character.body.getPosition();
      const angle = Math.atan2(-x, y);
      character.body.setRotation(angle);
      character.move([0.1 * Math.cos(angle) + 0.01 * Math.sin(angle), 0.1 * Math.sin(angle) - 0.01 * Math.cos(angle)]);
    });
    const { x, y } = character.body.getPosition();
    expect(Math.hypot(x, y)).toBeCloseTo(5.91, 3);
    expect(Math.atan2(-x, -y) + Math.PI).toBeCloseTo(24 / 5.91, 1);
  });
});

describe('bad input', () => {
  const box = Shapes.box(20, 20);
  const pair = Shapes.compound([{ shape: box }, { shape: box, offset: [0, 20] }]);
  const kinematic = (scene: PhysicsScene, shape = box) => scene.createBody({ type: 'kinematic', shape });

  test.each<[string, (character: Character, scene: PhysicsScene) => unknown]>([
    ['velocity', (hero) => hero.walk([NaN, 0])],
    ['velocity', (hero) => hero.launch(5 as never)],
    ['speed', (hero) => hero.jump(-500)],
    ['dropthrough', (hero) => hero.move([9, 0], { dropthrough: true } as never)],
    ['immediate', (hero) => hero.move([9, 0], { immediate: 1 } as never)],
    ['out', (hero) => hero.move([9, 0], {}, 3 as never)],
    ['displacement', (hero) => hero.move([1e12, 0])],
    ['size', (hero) => hero.resize({} as never)],
    ['height', (hero) => hero.resize({ height: 0 })],
    ['shape', (hero) => hero.resize({ shape: pair })],
    ['up', (hero) => hero.setUp([0, 0, 1])],
    ['maxSlope', (hero) => Object.assign(hero, { maxSlope: 45 })],
    ['shape', (_, scene) => createCharacter(scene, { shape: pair })],
    ['shape', (_, scene) => createCharacter(scene, { shape: box, radius: 3, height: 3 })],
    ['pushable', (_, scene) => createCharacter(scene, { shape: box, pushable: 0 as never })],
    ['kinematic', (_, scene) => createCharacter(scene, { body: scene.bodies[0] })],
    ['position', (hero, scene) => createCharacter(scene, { body: hero.body, position: [0, 0] } as never)],
    ['name', (hero, scene) => createCharacter(scene, { body: hero.body, name: 'villain' })],
  ])('names %s, and changes nothing', async (field, call) => {
    const { scene, character } = await openPark();
    const before = scene.checksum();
    const error = expect.objectContaining({ name: 'PhysicsError', message: expect.stringContaining(field) });
    expect(() => call(character, scene)).toThrow(error);
    expect(scene.checksum()).toBe(before);
  });

  test('includes a body that is not one convex solid, and a capsule on an engine of boxes', async () => {
    const { scene } = await openPark(arcade);
    expect(() => createCharacter(scene, { body: kinematic(scene, pair) })).toThrow(/convex/);
    const body = kinematic(scene);
    body.addCollider({ shape: box });
    expect(() => createCharacter(scene, { body })).toThrow(/2 solid colliders/);
    expect(() => createCharacter(scene, { radius: 3, height: 3 })).toThrow(/capsule/);
    expect(listCharacters(scene).length).toBe(1);
  });
});
