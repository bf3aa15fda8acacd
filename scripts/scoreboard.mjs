// Runs `anyphys scoreboard`, and puts its tables in the manual. Run nothing else meanwhile.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { root } from './workspaces.mjs';

const tables = execFileSync(process.execPath, [join(root, 'packages/cli/bin.js'), 'scoreboard', '--markdown'], {
  encoding: 'utf8',
  stdio: ['ignore', 'pipe', 'inherit'],
});
const text = `${tables}\nMeasured on ${cpus().length} × ${cpus()[0].model.trim()}, with Node ${process.versions.node}.`;
const page = join(root, 'docs/choosing-a-backend.md');
const place = /(<!-- scoreboard -->).*(<!-- \/scoreboard -->)/s;
writeFileSync(page, readFileSync(page, 'utf8').replace(place, `$1\n\n${text}\n\n$2`));
console.log(text);
