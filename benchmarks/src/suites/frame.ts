import type { PhysicsBody } from '@anyphys/core';
import { garbageOf } from '../measuring/profile.js';
import { mean, median, ratio, type Task, timeEachRun } from '../measuring/timing.js';
import type { Scene } from '../worlds/scenes.js';
import type { World } from '../worlds/world.js';
import type { Figure, Suite } from './suite.js';

/** That is 60 steps to warm up, and 120 that are timed. */
const ROUNDS = 20;
/** The steps after which a scene's flaw is measured. Each ends a turn. */
const CHECKS = [90, 120, 150, 180];

/** One side's copy of a scene. A frame is a step and every pose read. */
class Side implements Task {
  readonly bodies: unknown[];
  readonly run: () => void;
  readonly #world: World;
  readonly #poses: Float32Array;
  readonly #checked: Float32Array[] = [];
  #steps = 0;

  constructor(world: World, bodies: unknown[], readsPoses = true) {
    const poses = new Float32Array(7 * bodies.length);
    this.bodies = bodies;
    this.#world = world;
    this.#poses = poses;
    this.run = () => {
      world.step();
      if (readsPoses) world.readPoses(bodies, poses);
    };
  }

  between(): void {
    if (!CHECKS.includes(++this.#steps)) return;
    this.#world.readPoses(this.bodies, this.#poses);
    const poses = this.#poses.slice();
    for (let at = 5; this.#world.readsAngles && at < poses.length; at += 7) {
      poses.set([Math.sin(poses[at] / 2), Math.cos(poses[at] / 2)], at);
    }
    this.#checked.push(poses);
  }

  /** In millimetres. */
  flaw(scene: Scene, dimensions: 2 | 3): number {
    return (1000 * this.#checked.reduce((sum, poses) => sum + scene.flaw(poses, dimensions), 0)) / CHECKS.length;
  }
}

/** The SDK and the bare engine, each with its own defaults. */
export function frame(scene: Scene, fullCount: number, { withGarbage = false } = {}): Suite {
  return async ({ engine, size }) => {
    const { dimensions } = engine;
    const count = 10 * size(fullCount / 10);
    // Bare Jolt's pools do not grow, and a body in a heap has several contacts.
    const capacity = 4 * count + 100;
    const open = (world: World, readsPoses?: boolean): Side =>
      new Side(world, scene.build(world, dimensions, count), readsPoses);
    const sides = {
      sdk: open(await engine.sdk(capacity)),
      listening: open(await engine.sdk(capacity)),
      byDefault: open(await engine.bare('default', capacity)),
      fastest: open(await engine.bare('fastest', capacity), false),
    };
    let touching = 0;
    for (const body of sides.listening.bodies as PhysicsBody[]) {
      body.on('contactEnter', () => touching++);
      body.on('contactExit', () => touching--);
    }

    const samples = timeEachRun(sides, ROUNDS);
    if (scene.touches && touching < count / 2) throw new Error(`the listeners heard of only ${touching} contacts`);
    const flaw = (label: string, side: Side): Figure => ({
      label: `${scene.flawName}, ${label}`,
      value: side.flaw(scene, dimensions),
      unit: 'mm',
    });
    const garbage = (label: string, { run }: Side): Figure[] =>
      withGarbage ? [{ label: `Garbage, ${label}`, value: garbageOf(run, 9), unit: 'B' }] : [];
    return [
      { label: 'Default import, frame', value: median(samples.byDefault), unit: 'ms' },
      { label: 'Fastest build, step alone', value: median(samples.fastest), unit: 'ms' },
      { label: 'anyphys, frame', value: median(samples.sdk), unit: 'ms' },
      { label: "÷ default import's frame", value: ratio(samples.sdk, samples.byDefault) },
      { label: '÷ fastest bare step', value: ratio(samples.sdk, samples.fastest) },
      { label: 'The same, with listeners', value: ratio(samples.listening, samples.fastest) },
      { label: 'Mean frame ÷ mean bare step', value: mean(samples.sdk) / mean(samples.fastest) },
      { label: 'The same mean, with listeners', value: mean(samples.listening) / mean(samples.fastest) },
      flaw('default import', sides.byDefault),
      flaw('fastest build', sides.fastest),
      flaw('anyphys', sides.sdk),
      ...garbage('default import', sides.byDefault),
      ...garbage('anyphys', sides.sdk),
      ...garbage('with listeners', sides.listening),
    ];
  };
}
