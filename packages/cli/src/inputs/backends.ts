import { existsSync } from 'node:fs';
import { about } from '../errors.js';
import { type BackendChoice, backendInfo, includedNames } from '../loaders/backends.js';
import { type WorkerOptions, withWorker } from '../workers/worker.js';

/** Checks backend arguments; with none, takes every included backend. A module with a duplicate name goes by its path. */
export async function describeBackends(list: readonly string[], options: WorkerOptions): Promise<BackendChoice[]> {
  const chosen: BackendChoice[] = [];
  for (const argument of new Set(list.length > 0 ? list : includedNames)) {
    if (includedNames.includes(argument)) {
      chosen.push({ ...(await backendInfo(argument)), argument });
    } else if (/[./\\]/.test(argument) || existsSync(argument)) {
      const info = await about(argument, () =>
        withWorker(options, (worker) => worker.call('describeBackend', [argument])),
      );
      const isTaken = list.includes(info.name) || chosen.some(({ name }) => name === info.name);
      chosen.push({ ...info, name: isTaken ? argument : info.name, argument });
    } else {
      throw new Error(
        `unknown backend "${argument}": give the path of a module, or one of ${includedNames.join(', ')}`,
      );
    }
  }
  return chosen;
}
