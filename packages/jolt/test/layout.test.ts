import { readFileSync } from 'node:fs';
import { it } from 'vitest';
import { locateLoader, locateWasm, PLAIN, SIMD } from '../src/builds.js';
import { instantiate } from '../src/instance.js';
import { checkLayout } from './check-layout.js';

it.each([SIMD, PLAIN])('the $name build keeps its data where layout.ts says', async (build) => {
  const loader = await locateLoader(build);
  const { default: factory } = await import(loader.href);
  const module = new WebAssembly.Module(readFileSync(locateWasm(build)));
  checkLayout(await instantiate({ build, factory, module, resizable: false, shared: true }));
});
