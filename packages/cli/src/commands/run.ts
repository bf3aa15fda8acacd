import { format, whyUnsupported } from '@anyphys/bench/internal';
import type { Quat } from '@anyphys/core';
import type { Command } from 'commander';
import { about } from '../errors.js';
import { describeBackends } from '../inputs/backends.js';
import { seconds, timeoutOption } from '../inputs/options.js';
import { describeScene } from '../inputs/scenes.js';
import { print, printAside, printJson } from '../terminal/print.js';
import { printTable } from '../terminal/table.js';
import { withWorker } from '../workers/worker.js';

interface Options {
  backend?: string;
  seconds: number;
  timeout: number;
  json?: boolean;
}

export function runCommand(program: Command): void {
  program
    .command('run')
    .description('simulate a scene on one backend, and print where the bodies ended')
    .argument('<scene>', 'a built-in scene, a scene file or a JS module')
    .option('--backend <name>', 'a name or the path of a module (default: the first that has the dimensions)')
    .option('--seconds <s>', 'simulated time', (text) => seconds(text), 5)
    .option('--json', 'print only JSON')
    .addOption(timeoutOption())
    .action(run);
}

async function run(argument: string, { backend: chosen, seconds, timeout, json }: Options): Promise<void> {
  const candidates = await describeBackends(chosen === undefined ? [] : [chosen], { timeout });
  const info = await describeScene(argument, { timeout });
  const { name: scene, requires } = info;
  const backend = candidates.find((each) => !whyUnsupported(each, info)) ?? candidates[0];
  const { steps, bodies } = await about(scene, () =>
    withWorker({ timeout, onOutput: printAside }, (worker) => worker.call('run', [backend.argument, scene, seconds])),
  );
  if (json) return printJson({ scene, backend: backend.name, seconds, steps, bodies });

  const axes = (['x', 'y', 'z'] as const).slice(0, requires.dimensions);
  const rows = bodies.map(({ id, name, type, position, rotation, sleeping }) => ({
    cells: [
      String(id),
      name ?? '',
      type,
      ...axes.map((axis) => fixed(position[axis], 3)),
      `${fixed(degrees(rotation, requires.dimensions), 1)}°`,
      type !== 'dynamic' ? '' : sleeping ? 'asleep' : 'awake',
    ],
  }));
  print(`${scene} on ${backend.name} after ${seconds} s (${format.count(steps, 'step')})`, 'bold');
  const isNumeric = (column: number): boolean => column === 0 || (column >= 3 && column <= 3 + axes.length);
  printTable(['id', 'name', 'type', ...axes, 'angle', 'state'], rows, isNumeric);
}

/** About Z in 2D. In 3D, the size of the turn about whatever its axis is. */
function degrees({ x, y, z, w }: Quat, dimensions: 2 | 3): number {
  const half = dimensions === 2 ? Math.atan(z / w) : Math.atan2(Math.hypot(x, y, z), Math.abs(w));
  return (half * 360) / Math.PI;
}

/** Never "-0.000". */
function fixed(value: number, digits: number): string {
  return Number(value.toFixed(digits)).toFixed(digits);
}
