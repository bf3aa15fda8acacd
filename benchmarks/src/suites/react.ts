import { setTimeout } from 'node:timers/promises';
import type { RootStore } from '@react-three/fiber';
import type { ReactNode } from 'react';
import type { Object3D } from 'three';
import { garbageOf } from '../measuring/profile.js';
import { mean, median, ratio, timeEachRun } from '../measuring/timing.js';
import { jumble } from '../worlds/scenes.js';
import { type Box, FLOOR_WIDTH, TIMESTEP, type World } from '../worlds/world.js';
import type { Figure, Plan } from './suite.js';

/** That is 60 frames to warm up, and 120 that are timed. */
const ROUNDS = 20;

/** The tumbling bodies as components of React Three Fiber, against react-three-rapier. Neither side sets an option. */
export async function react({ engine, size }: Plan): Promise<Figure[]> {
  if (engine.dimensions === 2) return [];
  // React picks its build as it is imported.
  process.env.NODE_ENV = 'production';
  const { createElement: h } = await import('react');
  const [ours, theirs] = [await import('@anyphys/react'), await import('@react-three/rapier')];
  const { backend } = (await engine.sdk(1)).scene;
  const count = 10 * size(100);
  const boxes: Box[] = [];
  jumble.build({ add: (box: Box) => boxes.push(box) } as unknown as World, 3, count);
  const [floor, ...falling] = boxes;

  const meshOf = ({ round, kind }: Box): ReactNode => {
    const args = round ? [0.5] : kind === 'floor' ? [FLOOR_WIDTH, 1, FLOOR_WIDTH] : [];
    return h('mesh', null, h(round ? 'sphereGeometry' : 'boxGeometry', { args }));
  };
  const at = ({ x, y, z }: Box) => ({ position: [x, y, z] as [number, number, number] });
  let countColliders = () => 0;
  // biome-ignore lint/correctness/noComponentHookFactories: it is made once
  function Probe(): null {
    const { world } = theirs.useRapier();
    countColliders = () => world.colliders.len();
    return null;
  }
  const sides = {
    ours: await mount(
      h(
        ours.Physics,
        { backend },
        h(ours.Body, { ...at(floor), type: 'static' }, meshOf(floor)),
        falling.map((box, key) => h(ours.Body, { key, ...at(box) }, meshOf(box))),
      ),
    ),
    theirs: await mount(
      h(
        theirs.Physics,
        null,
        h(Probe),
        h(theirs.RigidBody, { ...at(floor), type: 'fixed' }, meshOf(floor)),
        // Left to itself, it would put a box around a ball.
        falling.map((box, key) =>
          h(theirs.RigidBody, { key, ...at(box), colliders: box.round ? 'ball' : 'cuboid' }, meshOf(box)),
        ),
      ),
    ),
  };
  // react-three-rapier adds its colliders in a later render.
  while (countColliders() < boxes.length) await setTimeout(10);

  const samples = timeEachRun({ ours: sides.ours.frame, theirs: sides.theirs.frame }, ROUNDS);
  const overlapOf = (side: Mounted) => 1000 * jumble.flaw(side.readPoses(), 3);
  return [
    { label: 'react-three-rapier, frame', value: median(samples.theirs), unit: 'ms' },
    { label: 'anyphys, frame', value: median(samples.ours), unit: 'ms' },
    { label: "÷ react-three-rapier's", value: ratio(samples.ours, samples.theirs) },
    { label: 'The same, of the mean frames', value: mean(samples.ours) / mean(samples.theirs) },
    { label: 'Overlap, react-three-rapier', value: overlapOf(sides.theirs), unit: 'mm' },
    { label: 'Overlap, anyphys', value: overlapOf(sides.ours), unit: 'mm' },
    { label: 'Garbage, react-three-rapier', value: garbageOf(sides.theirs.frame, 9), unit: 'B' },
    { label: 'Garbage, anyphys', value: garbageOf(sides.ours.frame, 9), unit: 'B' },
  ];
}

interface Mounted {
  frame(): void;
  /** Seven numbers for each mesh but the floor, from where it is drawn. */
  readPoses(): Float32Array;
}

/** Its renderer updates every matrix, as a real one does, and draws nothing. */
async function mount(game: ReactNode): Promise<Mounted> {
  const THREE = await import('three');
  const { advance, createRoot, extend } = await import('@react-three/fiber');
  const { createElement: h, Suspense } = await import('react');
  const { Mesh, BoxGeometry, SphereGeometry, Object3D: Plain } = THREE;
  extend({ Mesh, BoxGeometry, SphereGeometry, Object3D: Plain });
  THREE.setConsoleFunction((type, message) => type === 'error' && console.error(message));
  const gl = { render: (stage: Object3D) => stage.updateMatrixWorld(), setSize() {}, setPixelRatio() {} };
  const root = createRoot({} as HTMLCanvasElement);
  await root.configure({ gl, frameloop: 'never', dpr: 1, size: { width: 1, height: 1, top: 0, left: 0 } });
  const store = await new Promise<RootStore>((resolve) => {
    const rendered = root.render(h(Suspense, null, game, h('object3D', { ref: () => resolve(rendered) })));
  });

  // Half a step ahead, so that each frame takes one step and then interpolates.
  let time = TIMESTEP / 2;
  return {
    frame() {
      time += TIMESTEP;
      advance(time, true, store.getState());
    },
    readPoses() {
      const [, ...meshes] = store.getState().scene.getObjectsByProperty('isMesh', true);
      const poseOf = (mesh: Object3D) => [
        ...mesh.getWorldPosition(new THREE.Vector3()),
        ...mesh.getWorldQuaternion(new THREE.Quaternion()),
      ];
      return Float32Array.from(meshes.flatMap(poseOf));
    },
  };
}
