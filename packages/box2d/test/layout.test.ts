import { compileWasm } from '@anyphys/core/driver';
import { it } from 'vitest';
import { findFiles } from '../src/files.js';
import { Instance } from '../src/instance.js';
import { checkLayout } from './check-layout.js';

it.each(['simd', 'plain'] as const)('the %s build keeps its data where layout.ts says', async (build) => {
  const { factory, locateWasm } = await findFiles(build);
  checkLayout(await Instance.start(factory, await compileWasm(locateWasm())));
});
