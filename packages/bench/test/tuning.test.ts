import { box2d } from '@anyphys/box2d';
import { nullBackend, Shapes, saveScene } from '@anyphys/core';
import { expect, it } from 'vitest';
import { compare, createTrial, type SolverSettings, sceneFromFile, sceneFromModule } from '../src/index.js';
import { format } from '../src/internal/index.js';
import { type Attempt, cheapest, nextSettings } from '../src/tuning/search.js';
import { withSettings } from '../src/tuning/settings.js';

/** Searches to the end on a made-up engine, whose cost is its iterations in all. It needs `least` of them. */
function search(own: SolverSettings, least: number, leastSubsteps = 1) {
  const attempts: Attempt[] = [];
  for (let settings: SolverSettings | undefined = own; settings; settings = nextSettings(attempts)) {
    const ms = settings.substeps * (settings.solver?.velocityIterations ?? 8);
    attempts.push({ settings, ms, isSound: ms >= least && settings.substeps >= leastSubsteps });
    expect(attempts.length).toBeLessThan(80);
  }
  return { best: cheapest(attempts), own: attempts[0] };
}

it.each([
  ['fewer iterations', { substeps: 1 }, 2, 1, 2],
  ['fewer substeps', { substeps: 8 }, 16, 1, 16],
  ['more work', { substeps: 1 }, 32, 1, 32],
  ['more substeps of fewer iterations', { substeps: 1 }, 1, 3, 3],
])('finds the cheapest sound settings, where they are %s', (_, own, least, leastSubsteps, ms) => {
  expect(search(own, least, leastSubsteps).best).toMatchObject({ isSound: true, ms });
});

it("keeps the scene's own settings if none are cheaper, and finds none if none are sound", () => {
  const { best, own } = search({ substeps: 1 }, 8);
  expect(best).toBe(own);
  expect(search({ substeps: 1 }, Infinity).best).toBeUndefined();
});

/** One solve a step drops a ball 8 cm too far in a second, and `n` solves an nth of that. */
const falling = (tolerance: number) =>
  sceneFromModule('fall', () => ({
    settings: { dimensions: 2, gravity: [0, -10] },
    setup: (scene) => scene.createBody({ shape: Shapes.circle(0.5), linearDamping: 0 }),
    checks: { 'it falls 5 m': ({ bodies }) => Math.abs(bodies[0].getPosition().y + 5) < tolerance },
  }));

const tuned = async (tolerance: number) => {
  const options = { scenes: [await falling(tolerance)], backends: [box2d], createTrial, steps: 60, repeats: 1 };
  return (await compare({ ...options, tuneSeconds: 30 })).results[0];
};

it('mends a failed check on a real engine, and measures with the settings that did', async () => {
  const result = await tuned(0.05);
  expect(result).toMatchObject({ tuning: { outcome: 'mended' }, quality: { checks: { 'it falls 5 m': true } } });
  expect(result.tuning.settings.substeps).toBeGreaterThanOrEqual(2);
});

it('says when no settings are sound', async () => {
  expect(await tuned(0)).toMatchObject({
    tuning: { outcome: 'flawed', settings: { substeps: 1 } },
    quality: { flaws: ['it failed the check "it falls 5 m"'] },
  });
});

it("puts settings in place of a scene file's own", async () => {
  const saved = await nullBackend.createScene({ dimensions: 2, substeps: 4, solver: { velocityIterations: 3 } });
  const source = await sceneFromFile('level', saveScene(saved));
  const { scene } = await source.open(withSettings(box2d, { substeps: 2 }));
  expect(saveScene(scene).settings).toEqual({ dimensions: 2, unitsPerMeter: 1, substeps: 2 });
  scene.dispose();
});

it('writes settings as source code', () => {
  expect(format.settings({ substeps: 2, solver: { velocityIterations: 4, positionIterations: 1 } })).toBe(
    '{ substeps: 2, solver: { velocityIterations: 4, positionIterations: 1 } }',
  );
  expect(format.settings({ substeps: 1, solver: {} })).toBe('{ substeps: 1, solver: {} }');
});
