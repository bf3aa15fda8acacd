import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Result, SceneInfo } from '@anyphys/bench';
import { about } from '../errors.js';
import { printAside } from '../terminal/print.js';

const REMEDY = 'save the output of anyphys compare --json';

/** The results of an earlier `compare --json` for these scenes, under the names that they have now. */
export function readBaseline(path: string, scenes: readonly SceneInfo[], steps?: number): Promise<Result[]> {
  return about(path, () => {
    const results = parse(readFileSync(path));
    return scenes.flatMap((scene) => {
      const own = results.filter((result) => plainPath(result.scene) === plainPath(scene.name));
      if (own.length === 0) printAside(`${path}: warning: it lacks ${scene.name}, so every flaw there is new`);
      const length = own.find((result) => result.status === 'ok')?.steps;
      if (length !== undefined && length !== (steps ?? scene.steps)) {
        throw new Error(`it ran ${scene.name} for ${length} steps: pass --steps ${length}, or make a new baseline`);
      }
      return own.map((result) => ({ ...result, scene: scene.name }));
    });
  });
}

function plainPath(path: string): string {
  return resolve(path.replaceAll('\\', '/'));
}

function parse(bytes: Uint8Array): Result[] {
  // Windows PowerShell's `>` writes UTF-16.
  const text = new TextDecoder(bytes[0] === 0xff ? 'utf-16le' : 'utf-8').decode(bytes).trim();
  if (text === '') throw new Error(`it is empty: ${REMEDY}, to a file that the same command does not read`);
  if (text.startsWith('>')) throw new Error("it starts with npm's own lines: make it again with npm run --silent");
  let results: unknown;
  try {
    results = JSON.parse(text)?.results;
  } catch (error) {
    throw new Error(`it is not JSON (${(error as Error).message}): ${REMEDY}`);
  }
  if (!Array.isArray(results)) throw new Error(`it has no list of results: ${REMEDY}`);
  const faulty = results.findIndex((result) => !isResult(Object(result)));
  if (faulty >= 0) throw new Error(`results[${faulty}] is not a whole result of this version: ${REMEDY}`);
  return results;
}

/** Looks at what a comparison reads of it. */
function isResult(result: Result): boolean {
  if (typeof result.scene !== 'string' || typeof result.backend !== 'string') return false;
  if (result.status !== 'ok') return result.status === 'failed' || result.status === 'unsupported';
  const { lost, stack, jointStretch, checks, details } = Object(result.quality);
  const figures = [result.steps, lost, jointStretch ?? 0, ...(stack ? [stack.bodies, stack.fallen] : [])];
  return (
    figures.every(Number.isFinite) && Object(checks) === checks && Array.isArray(details) && details.every(Boolean)
  );
}
