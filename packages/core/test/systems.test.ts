import { readFileSync } from 'node:fs';
import { rapier } from '@anyphys/rapier';
import { afterEach, expect, it } from 'vitest';
import { Scene } from '../src/api/scene/scene.js';
import { StateContainer } from '../src/base/state/copy-state.js';
import { loadScene, Shapes } from '../src/index.js';

afterEach(() => rapier.shutdown());

/** The paths of whatever is neither a number nor a container of them. */
function strangersIn(value, path) {
  if (value === undefined || ['number', 'boolean'].includes(typeof value) || ArrayBuffer.isView(value)) return [];
  if (!Array.isArray(value) && !(value instanceof StateContainer)) return [path];
  return Object.entries(value).flatMap(([key, item]) => strangersIn(item, `${path}.${key}`));
}

it('the state that rolls back holds only ids and numbers', async () => {
  const file = JSON.parse(readFileSync(new URL('fixtures/version-1-3d.json', import.meta.url), 'utf8'));
  file.joints = file.joints.map(({ breakForce, breakTorque, ...joint }) => joint);
  const scene = await loadScene(rapier, file);
  scene.createBody({ shape: Shapes.sphere(50), sensor: true });
  for (const type of ['contactStay', 'triggerStay']) scene.on(type, () => {});
  for (let step = 0; step < 90; step++) scene.step();
  const saved = new Map();
  Scene.simulationOf(scene).model.states.save(saved);
  expect([...saved.keys()]).toEqual(expect.arrayContaining(['motion', 'contacts', 'sensors', 'forces']));
  const fields = [...saved].flatMap(([name, { state }]) =>
    Object.entries(state).map(([key, value]) => [value, `${name}.${key}`]),
  );
  expect(fields.flatMap(([value, path]) => strangersIn(value, path))).toEqual([]);
});

it('one line gives a system the notices, a place in the step and a place in snapshots', async () => {
  const scene = await rapier.createScene();
  const counter = {
    state: { bodies: 0, solves: 0 },
    added: () => counter.state.bodies++,
    afterSolve: () => counter.state.solves++,
  };
  Scene.simulationOf(scene).addSystems({ counter });
  const advance = () => {
    scene.createBody({});
    scene.step();
  };
  advance();
  const snapshot = scene.snapshot();
  advance();
  expect(counter.state).toEqual({ bodies: 2, solves: 2 });
  scene.restore(snapshot);
  expect(counter.state).toEqual({ bodies: 1, solves: 1 });
});
