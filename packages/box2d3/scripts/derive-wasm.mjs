// Writes the engine's two builds into dist, from box2d3-wasm, whose `exports` hides them from bundlers. The one change
// is to the memory. It starts at 1 MB rather than 16, and is never shared, so a page needs no cross-origin isolation.
import { readFileSync, writeFileSync } from 'node:fs';

const entry = import.meta.resolve('box2d3-wasm');
const read = (path) => readFileSync(new URL(path, entry));
const write = (name, data) => writeFileSync(new URL(`../dist/${name}`, import.meta.url), data);

const HAS_MAXIMUM = 1;
const SHARED = 2;
/** A count of 64 kB pages, as two bytes of LEB128. */
const pages = (count) => [128 | (count & 127), count >> 7];
/** 32,768. */
const MOST_PAGES = [0x80, 0x80, 0x02];

function derive(name, flavour, flags, builtPages) {
  const wasm = read(`${flavour}/Box2D.${flavour}.wasm`);
  const limits = Buffer.from([flags, ...pages(builtPages), ...MOST_PAGES]);
  const at = wasm.indexOf(limits);
  if (at < 0) throw new Error(`The memory of the ${flavour} build was not found.`);
  wasm.set([HAS_MAXIMUM, ...pages(16)], at);
  write(`box2d3.${name}.wasm`, wasm);
}

derive('simd', 'deluxe', HAS_MAXIMUM | SHARED, 256);
derive('plain', 'compat', HAS_MAXIMUM, 262);
write(
  'box2d3-wasm.LICENSE.txt',
  `The .wasm files here come from box2d3-wasm. They hold Box2D, Copyright (c) 2022 Erin Catto, under the same terms.

${read('../../../LICENSE')}`,
);
