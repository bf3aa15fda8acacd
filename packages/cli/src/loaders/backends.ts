import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { arcade } from '@anyphys/arcade';
import type { BackendInfo } from '@anyphys/bench';
import { box2d } from '@anyphys/box2d';
import { box2d3 } from '@anyphys/box2d3';
import type { PhysicsAPI } from '@anyphys/core';
import { havok } from '@anyphys/havok';
import { jolt } from '@anyphys/jolt';
import { physx } from '@anyphys/physx';
import { rapier } from '@anyphys/rapier';
import { importFresh } from './modules.js';

/** Importing an adapter loads no engine. */
const included: readonly PhysicsAPI[] = [jolt, physx, box2d, box2d3, rapier, havok, arcade];

export const includedNames: readonly string[] = included.map(({ name }) => name);

export interface BackendChoice extends BackendInfo {
  /** The name or path that a worker loads it by. */
  readonly argument: string;
}

/** The backend that an argument names. This runs a module's code, so call it in a worker. */
export async function loadBackendArgument(argument: string): Promise<PhysicsAPI> {
  const known = included.find(({ name }) => name === argument);
  if (known) return known;
  const exported = await importFresh(argument);
  if (isBackend(exported.default)) return exported.default;
  const found = [...new Set(Object.values(exported).filter(isBackend))];
  if (found.length === 1) return found[0];
  throw new Error(`it exports ${found.length || 'no'} backends: make the one to use its default export`);
}

/** The URLs to resolve the engine's files from, in order. A user's module may wrap an included adapter. */
export function resolveBasesOf(argument: string): string[] {
  if (includedNames.includes(argument)) return [adapterUrl(argument)];
  return [pathToFileURL(resolve(argument)).href, ...includedNames.map(adapterUrl)];
}

function adapterUrl(name: string): string {
  return import.meta.resolve(`@anyphys/${name}`);
}

export async function backendInfo(argument: string): Promise<BackendInfo> {
  const { name, engineVersion, capabilities } = await loadBackendArgument(argument);
  return { name, engineVersion, capabilities };
}

function isBackend(value: unknown): value is PhysicsAPI {
  const { name, capabilities, createScene } = Object(value);
  return typeof name === 'string' && typeof capabilities === 'object' && typeof createScene === 'function';
}
