import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import ts from 'typescript';
import { afterAll, expect, it } from 'vitest';
import { ENGINE_NAMES } from '../backends.js';
import { programs, promisedOutput, root } from './examples.js';

// From here the examples find the built packages, as they would in a game's own folder.
const cache = join(root, 'node_modules/.cache');
mkdirSync(cache, { recursive: true });
const folder = mkdtempSync(join(cache, 'examples-'));
afterAll(() => rmSync(folder, { recursive: true }));

const options = {
  strict: true,
  noEmit: true,
  skipLibCheck: true,
  types: ['node'],
  target: ts.ScriptTarget.ES2022,
  module: ts.ModuleKind.NodeNext,
};

function write(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

async function expectToRun(name, code) {
  const { outputText } = ts.transpileModule(code, { fileName: `${name}.mts`, compilerOptions: options });
  const args = ['--import', new URL('frames.mjs', import.meta.url).href, write(`${name}.mjs`, outputText)];
  const env = { ...process.env, FORCE_COLOR: '0' };
  const { stdout, stderr } = await promisify(execFile)(process.execPath, args, { cwd: folder, env, timeout: 100_000 });
  expect(stderr).not.toContain('anyphys:');
  expect(stdout.split('\n')).toEqual(expect.arrayContaining(promisedOutput(code)));
}

it.each(programs)('$name runs, and prints what it says', ({ name, code }) => expectToRun(name, code));

it.each(ENGINE_NAMES.slice(1))("the README's game runs on %s with one import changed", (backend) => {
  const { code } = programs[0];
  const changed = code.replace(/^import \{ jolt (.*)\/jolt'/m, `import { ${backend} $1/${backend}'`);
  expect(changed).not.toBe(code);
  return expectToRun(backend, changed);
});

it('the backend that the guide builds passes the conformance suite', () => {
  const guide = programs.filter(({ name }) => name.includes('writing-a-backend'));
  expect(guide).toHaveLength(1);
  const proof = `
    import { runConformance } from '@anyphys/conformance';
    const { cases } = await runConformance(toy);
    const ran = (text) => cases.some(({ topic, name, status }) => status === 'passed' && (topic + name).includes(text));
    console.log(JSON.stringify(cases.filter(({ status }) => status === 'failed'))); // []
    console.log(['capsule', 'rope', 'contact details', 'one-way', 'rollback'].every(ran)); // true`;
  return expectToRun('toy', guide[0].code + proof);
});

it('every TypeScript example compiles in strict mode', () => {
  const typed = programs.filter(({ language }) => language === 'ts');
  // An example that extends a type would change it for the others.
  const alone = typed.filter(({ code }) => code.includes('declare module'));
  for (const group of [typed.filter((program) => !alone.includes(program)), ...alone.map((program) => [program])]) {
    const files = group.map(({ name, code }) => write(`${name}.mts`, code));
    const problems = ts.getPreEmitDiagnostics(ts.createProgram(files, options));
    expect(ts.formatDiagnostics(problems, ts.createCompilerHost(options))).toBe('');
  }
});
