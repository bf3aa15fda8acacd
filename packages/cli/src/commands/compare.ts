import { writeFileSync } from 'node:fs';
import { availableParallelism, cpus, totalmem } from 'node:os';
import { resolve } from 'node:path';
import {
  compare,
  htmlReport,
  markdownReport,
  type Preference,
  type Provenance,
  type Result,
  regressions,
  type SceneInfo,
  standardScenes,
} from '@anyphys/bench';
import { format, preferences } from '@anyphys/bench/internal';
import { type Command, Option } from 'commander';
import { about } from '../errors.js';
import { describeBackends } from '../inputs/backends.js';
import { readBaseline } from '../inputs/baseline.js';
import { commaList, seconds, timeoutOption, wholeNumber } from '../inputs/options.js';
import { checkWritable, fileNamed } from '../inputs/outputs.js';
import { describeScene } from '../inputs/scenes.js';
import { includedNames } from '../loaders/backends.js';
import { printComparison, printRegressions } from '../terminal/comparison.js';
import { print, printAside, printJson, printLines } from '../terminal/print.js';
import { withProgress } from '../terminal/progress.js';
import { remoteTrials } from '../workers/remote-trial.js';

interface Options {
  backends?: string[];
  steps?: number;
  repeats: number;
  prefer: Preference;
  timeout: number;
  tune?: boolean;
  budget: number;
  baseline?: string;
  html?: string;
  markdown?: string | true;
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
    .option('--tune', 'rank each backend at its cheapest settings that have no flaw and fail no check')
    .addOption(
      new Option('--budget <seconds>', 'the time that --tune may spend searching, for each scene')
        .argParser((text) => seconds(text, 1))
        .default(60)
        .implies({ tune: true }),
    )
    .option('--baseline <file>', 'the JSON of an earlier run: exit with 1 on a flaw or failed check that is new')
    .option('--html <file>', 'also write a report as one web page', fileNamed(/\.html?$/i, '.html'))
    .option(
      '--markdown [file]',
      'write the tables as Markdown, to the file or else to stdout',
      fileNamed(/\.md$/i, '.md'),
    )
    .option('--json', 'print only JSON')
    .addOption(timeoutOption())
    .addHelpText('after', `\nBuilt-in scenes:\n${sceneList.join('\n')}`)
    .action(run);
}

async function run(sceneArguments: string[], options: Options): Promise<void> {
  const { steps, repeats, prefer, timeout, html, markdown, json } = options;
  if (json && markdown === true) throw new Error('--json and --markdown cannot both print: give --markdown a file');
  const backends = await describeBackends(options.backends ?? [], { timeout });
  const scenes: SceneInfo[] = [];
  for (const argument of new Set(sceneArguments)) scenes.push(await describeScene(argument, { timeout }));
  const baseline = options.baseline === undefined ? undefined : await readBaseline(options.baseline, scenes, steps);
  for (const path of [html, markdown]) if (typeof path === 'string') await about(path, () => checkWritable(path));

  const comparison = await withProgress((show) =>
    compare({
      scenes,
      backends,
      steps,
      repeats,
      prefer,
      baseline,
      tuneSeconds: options.tune ? options.budget : undefined,
      createTrial: remoteTrials({ timeout }),
      onProgress: ({ fraction, scene, backend, stage }) => show(fraction, `${scene} on ${backend}, ${stage}`),
    }),
  );
  const { results, recommendation } = comparison;
  const worse = baseline && regressions(results, baseline);
  const isForPeople = !json && markdown !== true;
  if (json) printJson({ results, recommendation, regressions: worse });
  else if (markdown === true) printLines(markdownReport(comparison, worse));
  else if (recommendation.backend !== null) {
    printComparison(comparison, options.tune);
    if (worse) printRegressions(worse);
  }
  async function write(label: string, path: string, text: string): Promise<void> {
    await about(path, () => writeFileSync(path, text));
    if (isForPeople) print();
    (isForPeople ? print : printAside)(`${label}: ${resolve(path)}`);
  }
  if (html) await write('Report', html, htmlReport(comparison, provenance()));
  if (typeof markdown === 'string') await write('Markdown', markdown, markdownReport(comparison, worse));
  checkEverySceneRan(scenes, results);
  if (worse?.length) throw new Error(`${format.count(worse.length, 'new fault')} since ${options.baseline}`);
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
