// The suite asks these only of engines with friction, but arcade carries riders without it.
import { expect, it } from 'vitest';
import { runCase } from '../../conformance/src/harness/run-case.js';
import { conveyors } from '../../conformance/src/topics/conveyors.js';
import { tiles } from '../../conformance/src/topics/tiles.js';
import { arcade } from '../src/index.js';

it.each([
  'a belt carries a crate',
  'a change turns the belt round',
  'only its own collider runs',
  'one belt hands a crate',
  'a wall holds a crate',
  'a moving platform adds its own speed',
  'it outlasts a switch',
  'a kinematic map carries its load',
])('%s', async (start) => {
  const check = [...conveyors.checks, ...tiles.checks].find(({ name }) => name.startsWith(start));
  expect(await runCase(arcade, { ...check, needs: {}, dimensions: 2 })).toBeUndefined();
});
