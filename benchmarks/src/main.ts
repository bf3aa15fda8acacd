import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { Argument, Command, Option } from 'commander';
import { median } from './measuring/timing.js';
import { REPEATS, suites } from './suites/index.js';
import type { Figure } from './suites/suite.js';
import { replaceTable, toTable } from './table.js';
import { engines } from './worlds/engines.js';

const PAGE = new URL('../../docs/performance.md', import.meta.url);

const names = engines.map(({ name }) => name);
const program = new Command('npm run bench --')
  .description('Measure anyphys against each engine used directly. Run nothing else meanwhile.')
  .addArgument(new Argument('[suites...]').choices(Object.keys(suites)))
  .addOption(new Option('--engines <names...>').choices(names).default(names))
  .option('--write', 'also put each table in its place in docs/performance.md')
  .option('--smoke', 'use tiny scenes, only to check that every benchmark runs')
  .parse();
const options = program.opts<{ engines: string[]; smoke?: boolean; write?: boolean }>();

async function measure(suite: string, engine: string): Promise<Figure[]> {
  const child = fileURLToPath(new URL('child.js', import.meta.url));
  // The young generation is large enough to hold all the garbage of one frame.
  const flags = ['--expose-gc', '--min-semi-space-size=16'];
  const args = [...flags, child, suite, engine, options.smoke ? '0.02' : '1'];
  const { stdout, stderr } = await promisify(execFile)(process.execPath, args);
  process.stderr.write(stderr);
  return JSON.parse(stdout);
}

async function measureRepeatedly(suite: string, engine: string): Promise<Figure[]> {
  const runs: Figure[][] = [];
  while (runs.length < (REPEATS[suite] ?? 1)) runs.push(await measure(suite, engine));
  return runs[0].map((figure, i) => ({ ...figure, value: median(runs.map((run) => run[i].value)) }));
}

console.log(`${cpus().length} × ${cpus()[0]?.model}, Node ${process.versions.node}`);
// Once shrunk, a scene's two sizes are much the same run.
const all = Object.keys(suites).filter((suite) => !(options.smoke && suite.endsWith('-5000')));
for (const suite of program.args.length > 0 ? program.args : all) {
  if (options.smoke) {
    // The times are not shown, so the engines may run side by side.
    await Promise.all(options.engines.map((engine) => measure(suite, engine)));
    console.log(`${suite} runs`);
  } else {
    const byEngine = new Map<string, Figure[]>();
    for (const engine of options.engines) byEngine.set(engine, await measureRepeatedly(suite, engine));
    const table = toTable(suite, byEngine);
    console.log(`\n${table}`);
    if (options.write) writeFileSync(PAGE, replaceTable(readFileSync(PAGE, 'utf8'), suite, table));
  }
}
