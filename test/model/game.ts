import assert from 'node:assert/strict';
import { deserializeScene, loadScene, PhysicsError, Shapes, saveScene, serializeScene } from '@anyphys/core';
import { CALLS } from './calls.js';
import { checkNumbers, checkPairs, checkQueries } from './checks.js';
import { createDice } from './dice.js';
import { fingerprint, holdsNaN, pairKey } from './oracle.js';
import { detailsOf, watchPairs } from './pairs.js';
import { LAYERS, valuesFor } from './values.js';

const CALL_NAMES = Object.keys(CALLS);
const HOOKS = [
  'acquisition',
  'control',
  'beforeSolve',
  'afterSolve',
  'validation',
  'export',
  'sleep',
  'wake',
  'jointBreak',
  'warning',
];

/** Moves that are more than one call. */
const MOVES = {
  checkPairs: [4, checkPairs],
  checkQueries: [3, checkQueries],
  checkNumbers: [3, checkNumbers],
  settle: [1, (game) => game.quietly(() => takeSteps(game.scene, 40))],
  snapshot: [2, (game) => game.save()],
  restore: [1.5, (game) => game.load(game.dice.pick(game.saves))],
  replay: [1, replay],
  reload: [0.3, reload],
  join: [0.2, join],
  switchBackend: [0.25, (game) => game.refusable(() => game.scene.switchBackend(game.dice.pick(game.peers)))],
};

export const WEIGHTS = Object.fromEntries(
  Object.entries({ ...CALLS, ...MOVES }).map(([name, [weight]]) => [name, weight]),
);

/** Plays `turns` on a new scene, throwing at the first broken promise. Returns how many calls it made. */
export async function play(backend, peers, { dimensions, scale, substeps }, turns) {
  const settings = { dimensions, unitsPerMeter: scale, substeps, maxBodies: 24, layers: { names: LAYERS } };
  const scene = await backend.createScene(settings);
  try {
    const game = createGame(scene, peers, scale);
    for (const [name, seed] of turns) {
      game.reseed(seed);
      await (MOVES[name] ? MOVES[name][1](game) : game.call(name));
      if (game.failures.length > 0) throw game.failures[0];
    }
    checkNumbers(game);
    game.quietly(() => {
      for (const body of scene.bodies) body.dispose();
      scene.step();
    });
    assert.deepEqual([...game.pairs.open], [], 'pairs never exited');
    return game.calls;
  } finally {
    scene.dispose();
  }
}

function createGame(scene, peers, scale) {
  const handles = { body: [], collider: [], joint: [] };
  let depth = 0;
  let isQuiet = false;
  /** Mostly a living handle, and now and then one that may be disposed. */
  const pickHandle = (kind, living) => {
    const handle = game.dice.pick(game.dice.chance(0.95) ? living : handles[kind]);
    if (handle && !handles[kind].includes(handle)) handles[kind].push(handle);
    return handle;
  };
  const listen = (target, type, check) =>
    target.on(type, (event) => {
      try {
        check(event);
        game.meddle(0.04);
      } catch (error) {
        game.failures.push(error);
      }
    });
  const game = {
    scene,
    peers,
    scale,
    calls: 0,
    failures: [],
    saves: [],
    parted: new Set(),
    body: () => pickHandle('body', scene.bodies),
    collider: () =>
      pickHandle(
        'collider',
        scene.bodies.flatMap((body) => body.colliders),
      ),
    joint: () => pickHandle('joint', scene.joints),
    reseed(seed) {
      game.dice = createDice(seed);
      game.any = valuesFor(scene, game.dice);
    },
    quietly(work) {
      isQuiet = true;
      work();
      isQuiet = false;
    },
    /** Makes a call from inside a listener or a predicate. */
    meddle(odds = 0.3) {
      if (!isQuiet && depth < 3 && game.dice.chance(odds)) game.call(game.dice.pick(CALL_NAMES));
      return game.dice.chance(0.7);
    },
    call(name) {
      const { target, method, property, args } = CALLS[name][1](game);
      if (!target) return;
      const spoilt = args.length > 0 && game.dice.chance(0.12) ? game.dice.below(args.length) : -1;
      if (spoilt >= 0) args[spoilt] = game.any.spoil(args[spoilt]);
      // Reading fetches velocities, so doing it before every call would hide a missed fetch.
      const before = spoilt >= 0 || game.dice.chance(0.2) ? fingerprint(scene) : undefined;
      game.calls++;
      depth++;
      try {
        const result = property ? Reflect.set(target, property, args[0]) : target[method](...args);
        assert(name === 'native' || !holdsNaN(result), `${name} returned a NaN`);
        if (name === 'setPairCollides') game.parted[args[2] ? 'delete' : 'add'](pairKey(args[0].id, args[1].id));
      } catch (error) {
        expectRefusal(error);
        if (before)
          assert.equal(fingerprint(scene), before, `${name} was refused (${error.message}) but changed the scene`);
      } finally {
        depth--;
      }
    },
    async refusable(work) {
      game.calls++;
      try {
        await work();
      } catch (error) {
        expectRefusal(error);
      }
    },
    save() {
      const reuse = game.saves.length > 2 ? game.saves.shift().snapshot : undefined;
      const save = { snapshot: scene.snapshot(reuse), open: [...game.pairs.open], parted: [...game.parted] };
      game.saves.push({ ...save, print: fingerprint(scene), paused: scene.paused });
      return game.saves.at(-1);
    },
    load: (save) =>
      save &&
      game.refusable(() => {
        scene.restore(save.snapshot);
        scene.paused = save.paused;
        game.pairs.open = new Set(save.open);
        game.parted = new Set(save.parted);
        assert.equal(fingerprint(scene), save.print, 'restore did not bring the scene back');
      }),
  };
  game.pairs = watchPairs(scene, listen);
  for (const type of HOOKS) listen(scene, type, () => {});
  scene.createBody({ type: 'static', shape: Shapes.box(40 * scale, scale, 40 * scale), position: [0, -0.5 * scale] });
  return game;
}

async function replay(game) {
  if (!game.scene.backend.capabilities.features.includes('exactRollback')) return;
  const run = () => {
    game.pairs.log.length = 0;
    game.quietly(() => takeSteps(game.scene, 6));
    return [game.scene.checksum(), ...game.pairs.log];
  };
  const save = game.save();
  const first = run();
  await game.load(save);
  assert.deepEqual(run(), first, 'the replay differs');
}

async function reload({ scene }) {
  const text = JSON.stringify(saveScene(scene));
  const loaded = await loadScene(scene.backend, text);
  try {
    assert.equal(loaded.bodies.length, scene.bodies.length);
    assert.equal(loaded.joints.length, scene.joints.length);
    loaded.step();
    checkNumbers({ scene: loaded });
  } finally {
    loaded.dispose();
  }
}

async function join(game) {
  const { scene } = game;
  if (!scene.backend.capabilities.features.includes('exactRollback')) return;
  const joiner = await deserializeScene(scene.backend, serializeScene(scene));
  try {
    const run = (peer) => {
      const heard = [];
      const stops = ['contactEnter', 'contactStay', 'contactExit'].map((type) =>
        peer.on(type, (event) => heard.push(`${type} ${event.bodyA.id} ${event.bodyB.id} ${detailsOf(event)}`)),
      );
      game.quietly(() => takeSteps(peer, 6));
      for (const stop of stops) stop();
      return [peer.checksum(), ...heard];
    };
    assert.deepEqual(run(joiner), run(scene), 'a late joiner differs');
  } finally {
    joiner.dispose();
  }
}

function expectRefusal(error) {
  if (!(error instanceof PhysicsError) || error.code === 'engine-fault') throw error;
}

function takeSteps(scene, count) {
  for (let i = 0; i < count; i++) scene.step();
}
