// What the page's address and history entry remember, so that a reload or a link shows the same thing.
import { standardScenes } from '@anyphys/bench';
import type { SceneSpec } from './spec.js';

/** A scene, or the games under the inspector. */
export type Choice = SceneSpec | { kind: 'live'; name: string };

const MAX_STEP = 10_000_000;

/** Undefined leaves the choice to `anyphys view`. */
export function rememberedChoice(): Choice | undefined {
  const name = read('scene');
  if (name === null) return history.state ?? undefined;
  if (standardScenes.some((scene) => scene.name === name)) return { kind: 'standard', name };
  throw new Error(`The address asks for the scene "${name}", which is not built in: pick one from the menu.`);
}

/** Pass nothing for the scene that `anyphys view` was given, which a reload should read from the disk again. */
export function rememberChoice(choice?: Choice): void {
  const isBuiltIn = choice?.kind === 'standard';
  const url = addressWith({ scene: isBuiltIn ? choice.name : undefined, step: undefined });
  try {
    history.replaceState(isBuiltIn ? null : choice, '', url);
  } catch {
    // Some browsers refuse a file of many megabytes.
    history.replaceState(null, '', url);
  }
}

export function requestedStep(): number | undefined {
  const text = read('step');
  if (text === null) return undefined;
  if (/^\d+$/.test(text) && Number(text) <= MAX_STEP) return Number(text);
  throw new Error(`step in the address must be a whole number from 0 to ${MAX_STEP}, but is "${text}".`);
}

export function rememberedPanes(): string[] | undefined {
  return read('panes')?.split(',');
}

export function rememberPanes(names: readonly string[]): void {
  history.replaceState(history.state, '', addressWith({ panes: names.join(',') }));
}

function read(name: string): string | null {
  return new URLSearchParams(location.search).get(name);
}

function addressWith(changes: Record<string, string | undefined>): string {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries(changes)) {
    if (value === undefined) url.searchParams.delete(name);
    else url.searchParams.set(name, value);
  }
  return url.href.replaceAll('%2C', ',');
}
