import { accessSync, constants, existsSync, mkdirSync, statSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus, totalmem } from 'node:os';
import { dirname, resolve } from 'node:path';
import {
  compare,
  htmlReport,
  type Preference,
  type Provenance,
  type Result,
  type SceneInfo,
  standardScenes,
} from '@anyphys/bench';
import { format, preferences } from '@anyphys/bench/internal';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { about } from '../errors.js';
import { describeBackends } from '../inputs/backends.js';
import { commaList, timeoutOption, wholeNumber } from '../inputs/options.js';
import { describeScene } from '../inputs/scenes.js';
import { includedNames } from '../loaders/backends.js';
import { printComparison } from '../terminal/comparison.js';
import { print, printAside, printJson } from '../terminal/print.js';
import { withProgress } from '../terminal/progress.js';
import { remoteTrials } from '../workers/remote-trial.js';

interface Options {
  backends?: string[];
  steps?: number;
  repeats: number;
  prefer: Preference;
  timeout: number;
  html?: string;
  json?: boolean;
}

const DEFAULT_SCENES = ['small-pyramid', 'small-pyramid-2d'];

export function compareCommand(program: Command): void {
  const sceneList = standardScenes.map(({ name, description }) => `  ${name.padEnd(18)}${description}`);
  program
    .command('compare')
    .description('measure backends on the same scenes, and recommend one')
    .argument('[scene...]', 'a built-in scene, a scene file or a JS module', DEFAULT_SCENES)
    .option('--backends <a,b>', `names or paths of modules (default: ${includedNames.join(',')})`, commaList)
    .option('--steps <n>', "the length of a run (default: each scene's own)", wholeNumber(1_000_000))
    .option('--repeats <n>', 'timed runs of each backend', wholeNumber(100), 3)
    .addOption(new Option('--prefer <what>', 'what to rank by').choices(preferences).default('speed'))
    .option('--html <file>', 'also write a report as one web page', htmlPath)
    .option('--json', 'print only JSON')
    .addOption(timeoutOption())
    .addHelpText('after', `\nBuilt-in scenes:\n${sceneList.join('\n')}`)
    .action(run);
}

async function run(sceneArguments: string[], options: Options): Promise<void> {
  const { steps, repeats, prefer, timeout, html, json } = options;
  const backends = await describeBackends(options.backends ?? [], { timeout });
  const scenes: SceneInfo[] = [];
  for (const argument of new Set(sceneArguments)) scenes.push(await describeScene(argument, { timeout }));
  if (html) await about(html, () => checkWritable(html));

  const comparison = await withProgress((show) =>
    compare({
      scenes,
      backends,
      steps,
      repeats,
      prefer,
      createTrial: remoteTrials({ timeout }),
      onProgress: ({ fraction, scene, backend, stage }) => show(fraction, `${scene} on ${backend}, ${stage}`),
    }),
  );
  const { results, recommendation } = comparison;
  if (json) printJson({ results, recommendation });
  else if (recommendation.backend !== null) printComparison(comparison);
  if (html) {
    await about(html, () => writeFileSync(html, htmlReport(comparison, provenance())));
    if (!json) print();
    (json ? printAside : print)(`Report: ${resolve(html)}`);
  }
  checkEverySceneRan(scenes, results);
}

/** Insisting on the extension keeps `--html level.json` from overwriting the level. */
function htmlPath(path: string): string {
  if (/\.html?$/i.test(path)) return path;
  throw new InvalidArgumentError('Give a file name that ends in .html.');
}

/** Better to learn this now than after minutes of measuring. */
function checkWritable(path: string): void {
  if (!existsSync(dirname(path))) mkdirSync(dirname(path), { recursive: true });
  const existing = statSync(path, { throwIfNoEntry: false });
  if (existing?.isDirectory()) throw new Error('it is a folder, not a file');
  accessSync(existing ? path : dirname(path), constants.W_OK);
}

function checkEverySceneRan(scenes: readonly SceneInfo[], results: readonly Result[]): void {
  for (const { name } of scenes) {
    const own = results.filter(({ scene }) => scene === name);
    const stopped = own.filter((result) => result.status !== 'ok');
    if (stopped.length < own.length) continue;
    const failed = stopped.filter(({ status }) => status === 'failed');
    const causes = new Set((failed.length > 0 ? failed : stopped).map(({ message }) => message));
    throw new Error(`no backend ran ${name}: ${[...causes].join('; ')}`);
  }
}

function provenance(): Provenance {
  const cores = format.count(availableParallelism(), 'core');
  return {
    hardware: `${cpus()[0]?.model.trim() ?? 'Unknown processor'}, ${cores}, ${Math.round(totalmem() / 2 ** 30)} GB`,
    runtime: `Node ${process.versions.node} on ${process.platform} ${process.arch}`,
    date: new Date().toISOString().slice(0, 10),
    isolation: 'its own process',
  };
}
