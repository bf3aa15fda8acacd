import { Shapes } from '@anyphys/core';
import { createHistory } from '@anyphys/net';
import { rapier } from '@anyphys/rapier';
import { describe, expect, it } from 'vitest';
import { BACKENDS } from '../../../test/backends.js';
import { createDice } from '../../../test/model/dice.js';
import { disposing } from '../../../test/online/disposing.js';
import { build, play } from '../../../test/online/everything.js';

const BOX = Shapes.box(1, 1, 1);
const DOWN = { direction: [0, -1], origin: [0, 9] };

/** A box whose top is 0.5 high, and which is at x = n after step n. */
async function runner(options) {
  const scene = disposing(await rapier.createScene({ gravity: [0, 0], timestep: 1 / 8 }));
  const body = scene.createBody({ shape: BOX, linearVelocity: [8, 0], linearDamping: 0 });
  const history = createHistory(scene, options);
  const run = (steps) => Array.from({ length: steps }, () => scene.step());
  const xAt = (step) => history.at(step).closestPoint(body, [-99, 0]).x + 0.5;
  return { scene, body, history, run, xAt };
}

function ask(queries, dice, bodies) {
  const point = () => [dice.between(-6, 6), dice.between(0, 5)];
  const names = (colliders) => colliders.map(({ name }) => name).sort();
  const hit = (found) => found && [found.collider.name, found.distance, found.point, found.normal];
  const hits = (list) => list.map(hit).sort((a, b) => a[0].localeCompare(b[0]));
  const filter = dice.some(0.4, { sensors: () => true, layers: () => ['default'] });
  const ray = { origin: point(), direction: [dice.between(-1, 1), dice.between(-1, 1)], ...filter };
  const [x, y] = point();
  return [
    queries.castRay(ray)?.distance,
    queries.castRayAny({ ...ray, maxDistance: 2 }),
    hits(queries.castRayAll(ray)),
    hits(queries.castShapeAll({ ...ray, shape: BOX })),
    names(queries.overlapShape({ shape: BOX, position: point(), ...filter })),
    names(queries.overlapPoint(point(), filter)),
    names(queries.overlapAabb({ min: [x, y, -1], max: [x + 2, y + 2, 1] }, filter)),
    queries.closestPoint(dice.pick(bodies), point()),
    queries.nearest(bodies[0], dice.pick(bodies.slice(1))),
  ];
}

describe.for(BACKENDS)('$name', (backend) => {
  it.for(backend.capabilities.dimensions)('answers in %iD what the scene answered at each step', async (dimensions) => {
    const dice = createDice(dimensions);
    const scene = disposing(await backend.createScene({ dimensions, layers: { names: ['other'] } }));
    let made = 0;
    const size = () => dice.between(0.3, 1.5);
    const collider = () => ({ name: `c${made++}`, shape: Shapes.box(size(), size(), 1), offset: [size() - 1, 0] });
    const place = () => [dice.between(-5, 5), dice.between(1, 5)];
    const add = (type) => scene.createBody({ type, position: place(), colliders: [collider()] });
    scene.createBody({ type: 'static', position: [0, -0.5], colliders: [{ name: 'f', shape: Shapes.box(90, 1, 90) }] });
    const movable = ['dynamic', 'dynamic', 'dynamic', 'dynamic', 'kinematic', 'static', 'static'].map(add);
    const tiles = dimensions === 2 && Shapes.tiles([1, 1, 0, 1], { columns: 4, size: 2 });
    const map =
      tiles && scene.createBody({ type: 'static', position: [-4, 3], colliders: [{ name: 'm', shape: tiles }] });
    const first = [...movable];
    const edits = [
      (body) => body.setPosition(place()),
      (body) => body.type === 'kinematic' && body.moveTo(place()),
      (body) => body.type === 'dynamic' && body.setLinearVelocity([dice.between(-3, 3), 4]),
      (body) => body.addCollider(collider()),
      (body) => body.colliders[0].setShape(collider().shape),
      (body) => body.colliders[0].setLocalPose({ position: [0, size()] }),
      (body) => body.colliders[0].setFilter({ layer: dice.pick(['default', 'other']) }),
      (body) => Object.assign(body.colliders[0], { sensor: dice.chance(0.4) }),
      (body) => Object.assign(body, { enabled: dice.chance(0.6) }),
      () => movable.push(add(dice.pick(['static', 'dynamic']))),
      () => map?.colliders?.[0].setTile(dice.below(4), 0, dice.below(2)),
    ];
    const history = createHistory(scene, { steps: 12 });
    const askAt = (step, queries) => [0, 1, 2].map((k) => ask(queries, createDice(3 * step + k), first));
    const answers = [askAt(0, scene.queries)];
    for (let step = 1; step <= 150; step++) {
      // In the last third, things come to rest and leave the list of what changes.
      if (step < 100 && dice.chance(0.6)) dice.pick(edits)(dice.pick(movable));
      expect(askAt(step - 1, history.at(step - 1)), `before ${step}`).toEqual(answers[step - 1]);
      scene.step();
      answers.push(askAt(step, scene.queries));
      expect(history.oldest).toBe(Math.max(0, step - 12));
      for (const past of [history.oldest, history.oldest + dice.below(step - history.oldest), step])
        expect(askAt(past, history.at(past)), `${past} from ${step}`).toEqual(answers[past]);
    }
    expect(answers.flat().filter(([distance]) => distance > 0).length).toBeGreaterThan(100);
  });

  it('leaves the simulation as it would have been', async () => {
    const recorded = disposing(await build(backend, 2));
    const history = createHistory(recorded, { steps: 5 });
    recorded.on('contactEnter', () => history.at(history.oldest).castRayAll(DOWN));
    expect(play(recorded, 40)).toEqual(play(disposing(await build(backend, 2)), 40));
  });
});

it('interpolates between steps', async () => {
  const { run, xAt, history } = await runner();
  run(6);
  expect(xAt(2.25)).toBeCloseTo(2.25, 4);
  expect(history.at(2.5).castRay({ ...DOWN, origin: [2.9, 9] }).distance).toBeCloseTo(8.5, 4);
  expect(history.at(2).castRay({ ...DOWN, origin: [2.9, 9] })).toBeNull();
});

it.for(['control', 'beforeSolve', 'afterSolve', 'validation', 'export'])('answers from a %s listener', async (type) => {
  const { scene, run, xAt } = await runner();
  run(3);
  const lags = [];
  scene.on(type, () => lags.push(xAt(scene.stepCount) - scene.stepCount, xAt(1) - 1));
  run(3);
  expect(lags).toEqual(new Array(6).fill(expect.closeTo(0, 4)));
});

it('does not find what has been disposed', async () => {
  const { body, run, history } = await runner();
  run(3);
  expect(history.at(0).castRay(DOWN).body).toBe(body);
  body.dispose();
  expect(history.at(0).castRay(DOWN)).toBeNull();
});

it('keeps the past that led to a restored step, and records the replay', async () => {
  const { scene, body, run, history, xAt } = await runner();
  run(3);
  const early = scene.snapshot();
  run(3);
  const late = scene.snapshot();
  scene.restore(early);
  body.setLinearVelocity([-8, 0]);
  run(4);
  expect([1, 3, 5, 7].map(xAt)).toEqual([1, 3, 1, -1].map((x) => expect.closeTo(x, 4)));
  // The steps that it holds are no longer those that led to this one.
  scene.restore(late);
  expect([history.oldest, xAt(6)]).toEqual([6, expect.closeTo(6, 4)]);
});

it('goes on through a change of backend', async () => {
  const { scene, run, xAt } = await runner();
  run(3);
  await scene.switchBackend(BACKENDS[0]);
  run(3);
  expect([2, 5].map(xAt)).toEqual([2, 5].map((x) => expect.closeTo(x, 4)));
});

it('refuses a step that it does not hold, also through queries that were kept', async () => {
  const { scene, run, history } = await runner({ steps: 4 });
  const kept = history.at(0);
  run(6);
  for (const step of [1.9, 6.1]) expect(() => history.at(step)).toThrow(/step is .*holds 2 to 6/);
  expect(() => history.at(Number.NaN)).toThrow(/step/);
  expect(() => kept.castRay(DOWN)).toThrow(/holds 2 to 6/);
  for (const steps of [0, 1.5, 3601]) expect(() => createHistory(scene, { steps })).toThrow(/steps/);
  expect(() => createHistory(scene, { frames: 3 })).toThrow(/frames/);
  history.dispose();
  expect(() => history.at(6)).toThrow(expect.objectContaining({ code: 'disposed' }));
});
