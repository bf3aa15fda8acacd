import type { PhysicsAPI, PhysicsScene, Requirements } from '@anyphys/core';
import { type OnProgress, play } from '../measure/play.js';
import { whyUnsupported } from '../scenes/needs.js';
import { bulletsStop, chainHolds, heapStepMs, loadRests, pendulumDrift, type Run, stackStands } from './rigs.js';

export interface LimitFigure {
  value: number;
  /** True if nothing harder was tried. */
  orMore?: boolean;
}

/** Builds a rig in a new scene, and returns what it finds. */
type InScene = <T>(rig: (scene: PhysicsScene, run: Run) => Promise<T>) => Promise<T>;

export interface Limit {
  readonly name: string;
  /** With its unit. */
  readonly title: string;
  readonly requires: Requirements;
  find(inScene: InScene): Promise<LimitFigure>;
}

const FRAME_MS = 8;
const rolling: Requirements = { features: ['rotation', 'friction'] };
const SIZES = decades([1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8], 2, 2000);
const SPEEDS = SIZES.filter((speed) => speed <= 500);

export const limits: readonly Limit[] = [
  {
    name: 'stack',
    title: 'Tallest stack (boxes)',
    requires: rolling,
    find: hardest(
      stackStands,
      SIZES.filter((size) => size <= 500),
    ),
  },
  {
    name: 'mass-ratio',
    title: 'Greatest mass ratio',
    requires: rolling,
    find: hardest(loadRests, decades([1, 2, 5], 10, 1e6)),
  },
  { name: 'chain', title: 'Longest chain (links)', requires: { joints: ['hinge'] }, find: hardest(chainHolds, SIZES) },
  {
    name: 'bullet',
    title: 'Fastest bullet at a wall (m/s)',
    requires: { shapes: ['sphere'] },
    find: hardest(bulletsStop({ type: 'static', ccd: false }), SPEEDS),
  },
  {
    name: 'bullet-at-body',
    title: 'At a loose plate (m/s)',
    requires: { shapes: ['sphere'] },
    find: hardest(bulletsStop({ type: 'dynamic', ccd: false }), SPEEDS),
  },
  {
    name: 'bullet-with-ccd',
    title: 'The same, with ccd (m/s)',
    requires: { shapes: ['sphere'], features: ['ccd'] },
    find: hardest(bulletsStop({ type: 'dynamic', ccd: true }), SPEEDS),
  },
  {
    name: 'energy-drift',
    title: 'Energy drift in 30 s (%)',
    requires: { shapes: ['sphere'], joints: ['hinge'] },
    find: async (inScene) => ({ value: Math.round(1000 * (await inScene(pendulumDrift))) / 10 }),
  },
  {
    name: 'bodies',
    title: `Bodies in ${FRAME_MS} ms`,
    requires: { ...rolling, shapes: ['sphere'] },
    find: bodiesThatFit,
  },
];

/** Null if the backend lacks what the limit's scene needs. */
export async function measureLimit(
  backend: PhysicsAPI,
  { requires, find }: Limit,
  dimensions: 2 | 3,
  onProgress?: OnProgress,
): Promise<LimitFigure | null> {
  if (whyUnsupported(backend, { requires: { ...requires, dimensions } })) return null;
  return find(async (rig) => {
    const scene = await backend.createScene({ dimensions });
    scene.on('warning', () => {});
    try {
      return await rig(scene, async (seconds, holds = () => true) => {
        let held = true;
        // In parts, so that a rig that has given way is not run to its end.
        const watcher = { beforeStep: () => {}, afterFrame: () => (held &&= holds()) };
        for (let left = Math.round(seconds / scene.timestep); left > 0 && held; left -= 20) {
          await play({ scene }, Math.min(left, 20), onProgress, watcher);
        }
        return held;
      });
    } finally {
      scene.dispose();
    }
  });
}

/** Climbs to the first size that fails, since one that holds above it holds by luck: in strides, then one by one. */
function hardest(
  holds: (scene: PhysicsScene, run: Run, size: number) => Promise<boolean>,
  sizes: readonly number[],
): Limit['find'] {
  return async (inScene) => {
    let [held, failed] = [-1, sizes.length];
    for (const stride of [3, 1]) {
      while (held + stride < failed) {
        if (await inScene((scene, run) => holds(scene, run, sizes[held + stride]))) held += stride;
        else failed = held + stride;
      }
    }
    return { value: sizes[held] ?? 0, ...(failed === sizes.length && { orMore: true }) };
  };
}

/** A step's time is nearly in proportion to the bodies, so each guess is scaled by how far off the last one was. */
async function bodiesThatFit(inScene: InScene): Promise<LimitFigure> {
  let bodies = 500;
  for (let round = 0; round < 6; round++) {
    const ms = await inScene((scene, run) => heapStepMs(scene, run, bodies));
    const room = FRAME_MS / ms;
    bodies = Math.min(Math.ceil(bodies * Math.min(room, 6)), 100_000);
    // The first rounds also warm the engine up.
    if (round >= 2 && Math.abs(room - 1) < 0.05) break;
  }
  return { value: Number(bodies.toPrecision(2)) };
}

/** The whole numbers from `least` to `most` that are one of `leads` times a power of ten. */
function decades(leads: readonly number[], least: number, most: number): number[] {
  const all = [1, 10, 100, 1e3, 1e4, 1e5, 1e6].flatMap((power) => leads.map((lead) => lead * power));
  return all.filter((value) => Number.isInteger(value) && value >= least && value <= most);
}
