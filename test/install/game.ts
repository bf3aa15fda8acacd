import { execFile } from 'node:child_process';
import { cpSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { inject } from 'vitest';
import { readManifest, root } from '../../scripts/workspaces.mjs';

export const outside = inject('outside');

/** A user's shell: `npm run` has not added the checkout's programs to it, or said where the checkout is. */
export const env = Object.fromEntries(
  Object.entries(process.env)
    .filter(
      ([name]) => !/^(npm_(package|lifecycle|config_local_prefix)|INIT_CWD|NODE_ENV|VITEST|MODE$|TEST$)/.test(name),
    )
    .map(([name, value]) => [name, name === 'PATH' ? withoutCheckout(value) : value]),
);

function withoutCheckout(path) {
  return path
    .split(':')
    .filter((folder) => !folder.startsWith(root))
    .join(':');
}

/** Makes a function that runs a program in that environment, and resolves to what it printed. */
export function runWith(env) {
  return async (cwd, program, ...args) => {
    try {
      return (await promisify(execFile)(program, args, { cwd, env, maxBuffer: 2 ** 26 })).stdout;
    } catch ({ code, stdout, stderr }) {
      throw new Error(`${program} ${args.join(' ')} failed (${code}):\n${stdout}${stderr}`);
    }
  };
}

export const run = runWith(env);

/** All of them, if none is named. */
export function tarballs(...names) {
  const folder = join(outside, 'tarballs');
  return readdirSync(folder)
    .filter((file) => names.length === 0 || names.some((name) => file.startsWith(`anyphys-${name}-`)))
    .map((file) => join(folder, file));
}

/** The version that the project itself builds with. */
export const pinned = (name) => `${name}@${readManifest(root).devDependencies[name]}`;

/** Copies a game from games/, and returns its folder. */
export function copyGame(template, name) {
  const folder = join(outside, name);
  cpSync(new URL(`games/${template}`, import.meta.url), folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ name: 'game', private: true, type: 'module' }));
  return folder;
}

export const npmInstall = (folder, packages) =>
  run(folder, 'npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', ...packages);

/** Copies a game from games/, and installs `packages` in it with npm. */
export async function installGame(template, name, packages) {
  const folder = copyGame(template, name);
  await npmInstall(folder, packages);
  return folder;
}
