import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll } from 'vitest';

export const bin = fileURLToPath(new URL('../bin.js', import.meta.url));

/** Where the command runs: far from any node_modules, with an awkward name. */
export const folder = mkdtempSync(join(tmpdir(), 'anyphys jeu é#'));
afterAll(() => rmSync(folder, { recursive: true, force: true }));

const PROGRESS = /^\[ *\d+%\] .*\n/gm;

/** Runs the built command. Its lines of progress are kept apart from the rest of stderr. */
export function anyphys(...args: string[]) {
  return new Promise<{ code: unknown; stdout: string; stderr: string; progress: string[] }>((resolve) => {
    execFile(process.execPath, [bin, ...args], { cwd: folder, maxBuffer: 1e8 }, (error, stdout, stderr) =>
      resolve({
        code: error ? (error.code ?? error.signal) : 0,
        stdout,
        stderr: stderr.replace(PROGRESS, ''),
        progress: stderr.match(PROGRESS) ?? [],
      }),
    );
  });
}

export function file(name: string, content: string | Uint8Array): string {
  writeFileSync(join(folder, name), content);
  return name;
}

/** A ball of radius 0.5 above a floor whose top is at y = 0. */
export function level(settings = {}, ballName = 'ball'): string {
  const bodies = [
    { name: 'floor', type: 'static', shape: { type: 'box', size: [10, 1, 10] }, position: [0, -0.5, 0] },
    { name: ballName, shape: { type: 'sphere', radius: 0.5 }, position: [1, 2, 0] },
  ];
  return JSON.stringify({ format: 'anyphys-scene', version: 1, settings, bodies });
}

/** A 2D scene module, with `update` as the body of its update function. */
export function game(update: string): string {
  return `import { Shapes } from '@anyphys/core';
    export const settings = { dimensions: 2 };
    const balls = [];
    export function setup(scene) { balls.push(scene.createBody({ name: 'ball', shape: Shapes.circle(0.5) })); }
    export function update(scene) { ${update} }`;
}
