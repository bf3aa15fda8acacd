import {
  type BodyDesc,
  type PhysicsBody,
  type PhysicsScene,
  type Requirements,
  Shapes,
  type ShapeType,
} from '@anyphys/core';
import { type Check, check } from '../harness/case.js';
import { all, SLEEPING } from './needs.js';
import { sampleShape } from './shapes.js';
import { runFor } from './stepping.js';

/** A scene with no bodies yet, and the variant's way of using it. */
export interface Stage {
  readonly scene: PhysicsScene;
  /** A metre, in the scene's units. */
  readonly m: number;
  /** The variant's body, 1 m tall and of 1 kg. It starts asleep if the variant says so and `desc` does not object. */
  createSubject(desc?: BodyDesc): PhysicsBody;
  /** A static box with its top at y = 0. */
  createFloor(): PhysicsBody;
  /** Runs `action` just ahead of the next solve, then steps for `seconds`, or once. */
  act(action: () => void, seconds?: number): void;
}

interface Variant {
  readonly name: string;
  readonly shape: ShapeType;
  readonly unitsPerMeter?: number;
  readonly asleep?: boolean;
  readonly inListener?: boolean;
}

const VARIANTS: readonly Variant[] = [
  { name: 'a ball', shape: 'sphere' },
  { name: 'a compound, in pixels', shape: 'compound', unitsPerMeter: 100 },
  { name: 'a sleeping hull', shape: 'convexMesh', asleep: true },
  { name: 'a capsule, from a listener', shape: 'capsule', inListener: true },
];

/** One check for each variant. Gravity is `g` m/s² downward. */
export function inVariants(name: string, g: number, needs: Requirements, run: (stage: Stage) => void): Check[] {
  return VARIANTS.map(({ name: variant, shape, unitsPerMeter: m = 1, asleep = false, inListener }) =>
    check(`${name} (${variant})`, all(needs, { shapes: [shape] }, asleep ? SLEEPING : {}), async ({ createScene }) => {
      const scene = await createScene({ unitsPerMeter: m, gravity: [0, -g * m] });
      const scaled = Shapes.scaled(sampleShape(shape), m);
      run({
        scene,
        m,
        createSubject: (desc) => scene.createBody({ shape: scaled, mass: 1, sleeping: asleep, ...desc }),
        createFloor: () =>
          scene.createBody({ type: 'static', shape: Shapes.box(20 * m, m, 20 * m), position: [0, -m / 2] }),
        act(action, seconds = scene.timestep) {
          if (inListener) {
            const stop = scene.on('control', () => {
              stop();
              action();
            });
          } else {
            action();
          }
          runFor(scene, seconds);
        },
      });
    }),
  );
}
