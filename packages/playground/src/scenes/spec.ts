import { type BenchScene, type SceneModule, sceneFromFile, sceneFromModule, standardScenes } from '@anyphys/bench';
import * as core from '@anyphys/core';
import * as driver from '@anyphys/core/driver';
import * as math from '@anyphys/core/math';

/** A scene as plain data, which can be posted to a worker. */
export type SceneSpec = { name: string; warnings?: string[] } & (
  | { kind: 'standard' }
  | { kind: 'module'; code: string }
  | { kind: 'file'; file: core.SceneFile | Uint8Array }
);

/** Rejects if the file or module is wrong. */
export async function sceneOf(spec: SceneSpec): Promise<BenchScene> {
  if (spec.kind === 'file') return sceneFromFile(spec.name, spec.file);
  if (spec.kind === 'module') return sceneFromModule(spec.name, () => evaluate(spec.code));
  return standardScenes.find(({ name }) => name === spec.name) as BenchScene;
}

/** Each call has its own URL, and so its own copy of the module's variables. */
async function evaluate(code: string): Promise<SceneModule> {
  // The server bundles a module so that it looks for the core here.
  Object.assign(globalThis, { anyphysSdk: { core, driver, math } });
  const url = URL.createObjectURL(new Blob([code], { type: 'text/javascript' }));
  try {
    const exported = await import(/* @vite-ignore */ url);
    return { ...exported.default, ...exported };
  } finally {
    URL.revokeObjectURL(url);
  }
}
