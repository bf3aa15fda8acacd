import { readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';

/** The packages whose numbers reach the simulation or the game. */
const PACKAGES = [
  'core',
  'jolt',
  'physx',
  'rapier',
  'havok',
  'box2d',
  'box2d3',
  'arcade',
  'character',
  'vehicle',
  'effects',
  'net',
  'decompose',
  'ragdoll',
  'entities',
  'gltf',
  'three',
  'react',
];
/** It only picks colours. */
const EXEMPT = 'three/src/physics-lines.ts';
const APPROXIMATE = /Math\.(a?(sin|cos|tan)h?|atan2|exp|expm1|log\w*|pow|hypot|cbrt|random)\b| \*\*=? /;

it.each(PACKAGES)('%s uses no operation that runtimes may round differently', (name) => {
  const folder = new URL(`../packages/${name}/src/`, import.meta.url);
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.ts'));
  const found = files.flatMap((file) => {
    const code = readFileSync(new URL(file, folder), 'utf8').replace(/\/\*[\s\S]*?\*\/|\/\/.*/g, '');
    return `${name}/src/${file}` === EXEMPT ? [] : code.split('\n').filter((line) => APPROXIMATE.test(line));
  });
  expect(files.length).toBeGreaterThan(0);
  expect(found).toEqual([]);
});
