import { readFile, realpath, stat } from 'node:fs/promises';
import { dirname, isAbsolute, join, relative, sep } from 'node:path';
import { type BenchScene, sceneFromFile } from '@anyphys/bench';
import type { GltfImport } from '@anyphys/gltf';
import { about } from '../errors.js';

/** Called with each line that says what an import approximated or left out. */
export type OnWarning = (line: string) => void;

/** How many nodes with the same warning get a line each. */
const MAX_REPEATED_WARNINGS = 5;
const NODE = /^node \d+(?: "(?:[^"\\]|\\.)*")?: /;

export async function sceneFromGltf(path: string, onWarning?: OnWarning): Promise<BenchScene> {
  const { file, warnings } = await readGltf(path);
  for (const line of condense(warnings)) onWarning?.(line);
  return { ...(await sceneFromFile(path, file)), description: 'A glTF file' };
}

export async function readGltf(path: string): Promise<GltfImport> {
  // Loaded on demand, so that the workers of other scenes start no slower.
  const { importGltf } = await import('@anyphys/gltf');
  return importGltf(await readFile(path), { readResource: (uri) => readGltfResource(path, uri) });
}

/** Reads a file that a glTF file names. The importer has checked the name, but only the disk knows of links. */
export function readGltfResource(gltfPath: string, uri: string): Promise<Uint8Array> {
  return about(join(dirname(gltfPath), uri), async () => {
    const folder = await realpath(dirname(gltfPath));
    const target = await realpath(join(folder, uri));
    const route = relative(folder, target);
    if (route.split(sep)[0] === '..' || isAbsolute(route)) throw new Error("it leads outside the file's folder");
    // Reading a pipe or a device might never end.
    if (!(await stat(target)).isFile()) throw new Error('it is not an ordinary file');
    return readFile(target);
  });
}

/** A level may have thousands of crates with one problem, which must not bury the others. */
function condense(warnings: readonly string[]): string[] {
  const kinds = new Map<string, string[]>();
  for (const warning of warnings) {
    const problem = warning.replace(NODE, '');
    kinds.get(problem)?.push(warning) ?? kinds.set(problem, [warning]);
  }
  return [...kinds.values()].flatMap((lines) =>
    lines.length > MAX_REPEATED_WARNINGS + 1
      ? [
          ...lines.slice(0, MAX_REPEATED_WARNINGS),
          `the same goes for ${lines.length - MAX_REPEATED_WARNINGS} more nodes`,
        ]
      : lines,
  );
}
