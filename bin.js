#!/usr/bin/env node
// The `anyphys` command of a git install. `npx anyphys` in a clone also comes here, and runs the workspace's build.
import { existsSync } from 'node:fs';

const inClone = new URL('packages/cli/bin.js', import.meta.url);
await import(existsSync(inClone) ? inClone.href : './dist/cli/main.js');
