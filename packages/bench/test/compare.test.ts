import { nullBackend, PhysicsError } from '@anyphys/core';
import { expect, it } from 'vitest';
import { compare, htmlReport, type Observation, type Trial } from '../src/index.js';

const observation: Observation = {
  findings: {
    dynamicBodies: 1,
    lost: 0,
    stack: null,
    mustStand: false,
    jointStretch: null,
    turned: false,
    checks: [],
    steps: 3,
    culprits: { collapse: [], lost: [], joints: [], rotation: [] },
  },
  bodies: 1,
  engineBytes: 1000,
  warnings: [],
  timestep: 0.5,
  trajectory: [],
  sketch: [],
  axes: [],
};

/** Compares backends whose runs, in turn, give these frame times or throw these errors. */
async function scripted(scripts: Record<string, (number[] | Error)[]>, sceneName = 'scene') {
  const calls: string[] = [];
  const fractions: number[] = [];
  const comparison = await compare({
    scenes: [{ name: sceneName, description: sceneName, steps: 3, requires: { dimensions: 3 } }],
    backends: Object.keys(scripts).map((name) => ({
      name,
      engineVersion: name,
      capabilities: nullBackend.capabilities,
    })),
    onProgress: ({ fraction }) => fractions.push(fraction),
    createTrial: ({ name }): Trial => ({
      load: async () => ({ loadMs: 1, build: name, downloadBytes: 1 }),
      async warmUp() {
        calls.push(`warm ${name}`);
        // Each backend's one body moves along X at a speed of its own.
        const speed = Object.keys(scripts).indexOf(name);
        const trajectory = [0, 0.5, 1].map((seconds) => ({
          seconds,
          positions: new Map([[1, [speed * seconds, 0, 0]]]),
        }));
        return { ...observation, trajectory };
      },
      async time() {
        calls.push(name);
        const next = scripts[name].shift();
        if (!Array.isArray(next)) throw next;
        return Float64Array.from(next);
      },
      close: () => void calls.push(`close ${name}`),
    }),
  });
  return { comparison, calls, fractions };
}

const steady = (ms: number) => [1, 2, 3].map(() => [ms, ms, ms]);
const provenance = { hardware: 'An abacus', runtime: 'Node', date: 'Today', isolation: 'a thread' };

it('warms every backend up, then takes turns with a new one first in each round', async () => {
  const { calls, fractions } = await scripted({ a: steady(1), b: steady(1), c: steady(1) });
  expect(calls.join()).toBe('warm a,warm b,warm c,b,c,a,c,a,b,a,b,c,close a,close b,close c');
  expect(fractions).toEqual(Array.from({ length: 12 }, (_, turn) => turn / 12));
});

it('is not moved by one disturbed run', async () => {
  const { comparison } = await scripted({
    a: [
      [1, 2, 12],
      [50, 60, 70],
      [1, 2, 12],
    ],
  });
  expect(comparison.results[0]).toMatchObject({ frameMs: { median: 2, p95: expect.closeTo(11) } });
});

it('reports a backend that stops, and goes on with the rest', async () => {
  const { comparison, calls } = await scripted({
    broken: [[1, 1, 1], new Error('it trapped')],
    limited: [new PhysicsError('unsupported', 'no cylinders')],
    sound: steady(9),
  });
  expect(comparison.results).toMatchObject([
    { status: 'failed', message: 'it trapped' },
    { status: 'unsupported', message: 'no cylinders' },
    { status: 'ok' },
  ]);
  expect(comparison.recommendation.backend).toBe('sound');
  expect(calls.filter((call) => call.endsWith('broken'))).toEqual(['warm broken', 'broken', 'broken', 'close broken']);
});

it('writes a page that starts with the verdict, and says when the paths part', async () => {
  const page = htmlReport((await scripted({ a: steady(1), b: steady(2) })).comparison, provenance);
  const places = ['Use <span>a</span>', 'Frame time over the run', 'Capabilities', 'An abacus'].map((text) =>
    page.indexOf(text),
  );
  expect(places[0]).toBeGreaterThan(0);
  expect(places).toEqual(places.toSorted((a, b) => a - b));
  expect(page).toContain('passes 1 cm at 0.50 s, and ends 1.0 m away');
  expect(page).not.toMatch(/NaN|undefined|Infinity|<script|<link|src=|url\(/);
});

it('names every tie rule in the method', async () => {
  const page = htmlReport((await scripted({ a: steady(1) })).comparison, provenance);
  const method = page.slice(page.indexOf('<h2>Method'));
  for (const rule of [
    'Fewest failed checks; then fewest scenes with a flaw; then median frame time.',
    'on median frame time, when their repeats overlap, or they are within 5% or both under 0.02 ms',
    'on sinking, drift and joint stretch, when within 5% or 5 mm',
    'on download size, when within 5%',
    'A tie is settled by median frame time as measured; then p95 frame time; then',
  ]) {
    expect(method).toContain(rule);
  }
});

it('keeps names and messages as text in the page', async () => {
  const name = '"><img src=x onerror=alert(1)>';
  const scripts = { [name]: steady(1), b: steady(2), c: [new Error(name)] };
  const page = htmlReport((await scripted(scripts, name)).comparison, provenance);
  expect(page).not.toContain('<img');
  expect(page).toContain('&#34;&#62;&#60;img src=x');
});
