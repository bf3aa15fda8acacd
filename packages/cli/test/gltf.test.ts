import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CUBE, Gltf } from '../../gltf/test/build.js';
import { anyphys, file, folder } from './command.js';

/** Cubes of side 1 above a floor. Each gets a warning, as its collider is a triangle mesh. */
function level(crates = 1): Gltf {
  const gltf = new Gltf();
  gltf.floor();
  const collider = { geometry: { mesh: gltf.mesh(CUBE) } };
  for (let i = 0; i < crates; i++) gltf.node({ name: 'crate', motion: {}, collider, translation: [2 * i, 1, 0] });
  return gltf;
}

const linesOf = (text: string) => text.trimEnd().split('\n');

mkdirSync(join(folder, 'levels/données'), { recursive: true });
file('outside.bin', level().binary);
symlinkSync(join(folder, 'outside.bin'), join(folder, 'levels/link.bin'));
symlinkSync(folder, join(folder, 'levels/up'));

test('run reads a .gltf with its buffer, and keeps warnings out of the JSON', async () => {
  file('levels/données/my level.bin', level().binary);
  const path = file('levels/level.gltf', level().text('donn%C3%A9es/my%20level.bin'));
  const { code, stdout, stderr } = await anyphys('run', path, '--backend', 'rapier', '--seconds', '1', '--json');
  expect(code).toBe(0);
  expect(JSON.parse(stdout).bodies[1]).toMatchObject({ name: 'crate', position: { y: expect.closeTo(0.5, 1) } });
  expect(linesOf(stderr)).toEqual([expect.stringMatching(/^levels\/level.gltf: warning: node 1 "crate": .* hull/)]);
});

test('compare reads a .glb, and sums up a repeated warning once', async () => {
  const path = file('level.GLB', level(8).glb());
  const { code, stdout, stderr } = await anyphys(
    'compare',
    path,
    '--backends',
    'rapier,jolt',
    '--steps',
    '5',
    '--json',
  );
  expect(code).toBe(0);
  expect(JSON.parse(stdout)).toBeTypeOf('object');
  const warnings = linesOf(stderr).filter((line) => line.includes('warning'));
  expect(warnings).toHaveLength(6);
  expect(warnings[5]).toBe('level.GLB: warning: the same goes for 3 more nodes');
});

test.each([
  ['absent.bin', /no such file/],
  ['%2E%2E/outside.bin', /outside the file's folder/],
  ['link.bin', /outside the file's folder/],
  ['up/outside.bin', /outside the file's folder/],
  ['données', /not an ordinary file/],
])('the buffer %s is an error of one line', async (uri, message) => {
  const { code, stdout, stderr } = await anyphys('run', file('levels/bad.gltf', level().text(uri)), '--json');
  expect([code, stdout]).toEqual([1, '']);
  expect(linesOf(stderr)).toEqual([expect.stringMatching(/^anyphys: levels\/bad.gltf: buffers\[0\].uri is /)]);
  expect(stderr).toMatch(message);
});
