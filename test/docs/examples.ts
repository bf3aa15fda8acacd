import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const read = (path) => readFileSync(join(root, path), 'utf8');

const manual = readdirSync(join(root, 'docs')).filter((name) => name.endsWith('.md'));
export const pages = ['README.md', 'CONTRIBUTING.md', ...manual.map((name) => `docs/${name}`)];

/** A block that imports starts a program. One that does not continues the program before it. */
function programsOf(page) {
  const programs = [];
  for (const [, language, code] of read(page).matchAll(/^```(ts|js)\r?\n(.*?)^```/gms)) {
    if (programs.length > 0 && !/^import /m.test(code)) programs.at(-1).code += `\n${code}`;
    else programs.push({ name: `${page.replace(/\W/g, '-')}-${programs.length + 1}`, language, code });
  }
  return programs;
}

export const programs = pages.flatMap(programsOf);

/** The comments that follow a `console.log` on its line. */
export function promisedOutput(code) {
  return [...code.matchAll(/console\.log\(.*\); \/\/ (.*)$/gm)].map(([, output]) => output.trim());
}
