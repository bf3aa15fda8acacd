// Runs one suite on one engine, and prints its figures as JSON.
import { suites } from './suites/index.js';
import { engines } from './worlds/engines.js';

const [suite, name, scale] = process.argv.slice(2);
const engine = engines.find((candidate) => candidate.name === name);
if (!engine) throw new Error(`there is no engine named ${name}`);
const figures = await suites[suite]({ engine, size: (full) => Math.ceil(full * Number(scale)) });
// Jolt's own loader leaves workers running.
process.stdout.write(JSON.stringify(figures), () => process.exit());
