import { arcade } from '@anyphys/arcade';
import { box2d } from '@anyphys/box2d';
import { type PhysicsAPI, Shapes } from '@anyphys/core';
import { type CollisionBits, defineBackend, FilterBits, type PartDef, StateRegistry } from '@anyphys/core/driver';
import { rapier } from '@anyphys/rapier';
import fc from 'fast-check';
import { describe, expect, it, onTestFinished } from 'vitest';
import { specOf } from '../../core/src/api/backends/define-backend.js';
import { runConformance } from '../src/index.js';
import { override } from './wrap.js';

/**
 * A backend whose engine never gets an answer from the core's `shouldCollide`. Its callback only tests two words of
 * `bitCount` bits, as an engine without a callback would. With `update` false, the words never change.
 */
function withoutCallback(backend: PhysicsAPI, bitCount: number, update = true): PhysicsAPI {
  const spec = specOf(backend);
  const fits = bitCount === 32 ? -1 : (1 << bitCount) - 1;
  async function createDriver(engine, settings, host) {
    const registry = new StateRegistry();
    const filter = new FilterBits(registry, host, bitCount);
    const { words } = registry.register({ words: [] as CollisionBits[] });
    const accepts = (a, b) => (words[a].maskBits & words[b].categoryBits & fits) !== 0;
    const shouldCollide = (a, b) => accepts(a, b) && accepts(b, a);
    const driver = await engine.createDriver(settings, override(host, { shouldCollide }));
    const { bodies, parts, rollback } = driver;
    const give = (part: PartDef, bits = filter.reset(part)) => {
      words[part.id] = bits;
      return { ...part, filter: { categoryBits: 1, maskBits: 1, ask: true } };
    };
    return override(driver, {
      bodies: override(bodies, {
        add: (body, pose, all, awake) =>
          bodies.add(
            body,
            pose,
            all.map((part) => give(part)),
            awake,
          ),
        setPose(id, pose) {
          filter.moved(id);
          bodies.setPose(id, pose);
        },
      }),
      parts: override(parts, { add: (part) => parts.add(give(part)), refilter: (part) => parts.refilter(give(part)) }),
      rollback: {
        save: () => ({ byteLength: 0, engine: rollback.save(), tables: registry.save() }),
        restore({ engine, tables }) {
          rollback.restore(engine);
          registry.restore(tables);
        },
      },
      step(dt, output) {
        if (update) filter.update(dt, (part, bits) => parts.refilter(give(part, bits)));
        driver.step(dt, output);
      },
    });
  }
  return defineBackend({
    ...spec,
    async load() {
      const engine = await spec.load();
      return { build: engine.build, createDriver: (settings, host) => createDriver(engine, settings, host) };
    },
  });
}

async function createScene(backend, settings) {
  const scene = await backend.createScene({ dimensions: 2, ...settings });
  onTestFinished(() => scene.dispose());
  return scene;
}

const TOPICS = ['filtering', 'pairs', 'one-way platforms', 'rollback'];
const CUBE = Shapes.box(1, 1, 1);

describe('an engine with filter bits and no callback', () => {
  it.each([
    ['arcade', arcade, 2],
    ['box2d', box2d, 2],
    ['rapier', rapier, 3],
  ])('passes the cases on filtering, on %s', async (_, backend, wanted) => {
    const filter = ({ topic, dimensions }) => dimensions === wanted && TOPICS.includes(topic);
    const { passed, cases } = await runConformance(withoutCallback(backend, 32), { filter });
    expect(cases.filter(({ status }) => status === 'failed')).toEqual([]);
    expect(passed).toBeGreaterThan(20);
  });

  it('fails them if the bits are never updated', async () => {
    const filter = ({ topic }) => topic === 'one-way platforms';
    expect((await runConformance(withoutCallback(arcade, 32, false), { filter })).failed).toBeGreaterThan(5);
  });

  it('serves 300 pair rules on one floor with two spare bits', async () => {
    const scene = await createScene(withoutCallback(box2d, 18));
    const floor = scene.createBody({ type: 'static', shape: Shapes.box(2000, 1), position: [0, -0.5] });
    const boxes = Array.from({ length: 600 }, (_, i) =>
      scene.createBody({ shape: CUBE, position: [3 * i - 900, 0.6] }),
    );
    for (let i = 0; i < boxes.length; i += 2) scene.setPairCollides(floor, boxes[i], false);
    for (let step = 0; step < 60; step++) scene.step();
    expect(boxes.map((box) => box.getPosition().y < 0)).toEqual(boxes.map((_, i) => i % 2 === 0));
  });

  it('moves a crowd with random pair rules exactly as a callback does', async () => {
    const index = fc.nat(29);
    const rules = fc.array(fc.tuple(index, index, fc.boolean(), fc.nat(40)), { minLength: 60, maxLength: 120 });
    const play = async (backend, changes) => {
      const scene = await backend.createScene();
      scene.createBody({ type: 'static', shape: Shapes.box(40, 1), position: [0, -0.5] });
      for (let i = 0; i < 29; i++) scene.createBody({ shape: CUBE, position: [0.7 * (i % 5), 1 + 1.2 * (i / 5)] });
      for (let step = 0; step < 90; step++) {
        for (const [a, b, collides, when] of changes) {
          if (when === step && a !== b) scene.setPairCollides(scene.bodies[a], scene.bodies[b], collides);
        }
        scene.step();
      }
      const checksum = scene.checksum();
      scene.dispose();
      return checksum;
    };
    // Refiltering moves a part to the end of its body's list and nothing else, so arcade's results are comparable.
    const property = fc.asyncProperty(rules, async (changes) => {
      expect(await play(withoutCallback(arcade, 32), changes)).toBe(await play(arcade, changes));
    });
    await fc.assert(property, { seed: 1, numRuns: 15 });
  });

  it('says so when the rules in one place need more bits than it has', async () => {
    const scene = await createScene(withoutCallback(arcade, 17), { gravity: [0, 0] });
    const boxes = Array.from({ length: 8 }, () => scene.createBody({ shape: CUBE }));
    for (let i = 0; i < boxes.length; i += 2) scene.setPairCollides(boxes[i], boxes[i + 1], false);
    expect(() => scene.step()).toThrow(expect.objectContaining({ code: 'capacity' }));
    expect(scene.stepCount).toBe(1);
  });
});
