import { defineAddOn, loadScene, Shapes, saveScene } from '@anyphys/core';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { BACKENDS } from './backends.js';

const CUBE = Shapes.box(1, 1, 1);
const LEDGE = {
  type: 'static',
  shape: undefined,
  position: [0, 2],
  colliders: [{ shape: Shapes.box(4, 0.2, 4), oneWay: [0, 1] }],
};
/** In metres. Only an engine's cached contacts are lost, and they are worth less than its own slop. */
const CLOSE = 0.02;

const thruster = defineAddOn({
  type: 'test/thruster',
  create(_, { body, thrust }) {
    const state = { burnt: 0 };
    return {
      state,
      beforeStep(dt) {
        state.burnt += dt;
        body.applyForce([thrust * Math.cos(4 * state.burnt), 0]);
      },
    };
  },
});

// Each is built in a lane of its own, so that the scene is not chaotic. `a` and `b` are from 0 to 1. The game finds its
// bodies by name and keeps its own memory in userData, as it must to carry on from a file.
const GADGETS = {
  pushed: {
    build: (add, a) => add({ position: [0, 9], gravityScale: 0, linearDamping: a }),
    drive: (body, _, a, b) => body.applyForce([9 * a - 4, 9 * b]),
  },
  ghosts: {
    build: (add, a, _, scene) => scene.setPairCollides(add({}), add({ position: [0.6 * a, 0.5] }), false),
  },
  lift: {
    build(add) {
      add({ type: 'kinematic', position: [0, 2], userData: { heights: new Map([['now', 2]]) } });
      add({ position: [0, 3] });
    },
    drive(body, frame, a) {
      const { heights } = body.userData;
      if (frame % 7 === 6) return;
      heights.set('now', heights.get('now') + 0.002 + 0.003 * a);
      body.moveTo([body.getPosition().x, heights.get('now')]);
    },
  },
  jumper: {
    build(add, a) {
      add({ position: [0, 1.5], linearVelocity: [0, 6 + a] });
      add(LEDGE);
    },
  },
  sleeper: {
    needs: { features: ['sleeping'] },
    build(add, a) {
      add({ position: [0, 2.6], sleeping: true });
      add(LEDGE);
      add({ position: [0, 3.65 + 0.2 * a] });
    },
  },
  winch: {
    needs: { joints: ['distance'] },
    build(add, a, _, scene) {
      const bodyB = add({ position: [0, 9] });
      const { x } = bodyB.getPosition();
      bodyB.userData = scene.createJoint({ type: 'distance', bodyB, anchor: [x, 12] });
      bodyB.userData.setLimits({ min: 0, max: 3.05 + 0.1 * a });
    },
    drive: ({ userData: rope }, frame) => frame === 65 && rope.setLimits(null),
  },
  spring: {
    needs: { joints: ['spring'] },
    build(add, a, b, scene) {
      const bodyB = add({ position: [0, 9] });
      const anchor = [bodyB.getPosition().x + a, 12];
      scene.createJoint({ type: 'spring', bodyB, anchor, stiffness: 20 + 20 * b, damping: 1 });
    },
  },
  rocket: {
    build: (add, a, _, scene) =>
      thruster.attach(scene, { body: add({ position: [0, 9], gravityScale: 0 }), thrust: 9 * a }),
  },
};

const fraction = fc.nat(100).map((n) => n / 100);

it.for(BACKENDS)('a random scene on $name carries on from a save', async (backend) => {
  const { dimensions, features, joints } = backend.capabilities;
  const kinds = Object.keys(GADGETS).filter((kind) => {
    const { needs = {} } = GADGETS[kind];
    return [...(needs.features ?? []), ...(needs.joints ?? [])].every((need) =>
      [...features, ...joints].includes(need),
    );
  });
  const game = fc.record({
    settings: fc.record({ dimensions: fc.constantFrom(...dimensions), substeps: fc.constantFrom(1, 2) }),
    lanes: fc.array(fc.tuple(fc.constantFrom(...kinds), fraction, fraction), { minLength: 4, maxLength: 10 }),
    frameTime: fc.constantFrom(1 / 144, 1 / 60, 1 / 50, 1 / 30),
    savedAt: fc.nat(60),
    isPaused: fc.boolean(),
  });
  const property = fc.asyncProperty(game, async ({ settings, lanes, frameTime, savedAt, isPaused }) => {
    const original = await backend.createScene(settings);
    original.createBody({ type: 'static', shape: Shapes.box(800, 1, 20), position: [0, -0.5] });
    for (const [lane, [kind, a, b]] of lanes.entries()) {
      const add = ({ position: [x, y] = [0, 0.5], ...desc }) =>
        original.createBody({ name: `${lane}`, shape: CUBE, position: [40 * lane - 200 + x, y], ...desc });
      GADGETS[kind].build(add, a, b, original);
    }
    const scenes = [original];
    for (let frame = 0; frame < 90; frame++) {
      for (const scene of scenes) {
        if (frame === savedAt) scene.paused = isPaused;
        if (frame === savedAt + 3) scene.paused = false;
        for (const [lane, [kind, a, b]] of lanes.entries()) {
          GADGETS[kind].drive?.(scene.findBody(`${lane}`), frame, a, b);
        }
      }
      if (frame === savedAt) scenes.push(await loadScene(backend, JSON.stringify(saveScene(original))));
      expect(new Set(scenes.map((scene) => scene.update(frameTime))).size, 'the numbers of steps').toBe(1);
    }
    for (const [i, body] of original.bodies.entries()) {
      const [one, other] = [body.getPosition(), scenes[1].bodies[i].getPosition()];
      const gap = Math.hypot(one.x - other.x, one.y - other.y, one.z - other.z);
      expect(gap, `body ${i}, of a ${lanes[body.name]?.[0]}`).toBeLessThan(CLOSE);
    }
    for (const scene of scenes) scene.dispose();
  });
  await fc.assert(property, { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 12), endOnFailure: true });
  backend.shutdown();
});
