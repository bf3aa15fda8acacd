import type { AddressInfo } from 'node:net';
import { DEFAULT_PORT } from '@anyphys/inspector/internal';
import type { Command } from 'commander';
import { wholeNumber } from '../inputs/options.js';
import { print, printJson } from '../terminal/print.js';
import { launchResource } from '../view/launch.js';
import { HOST, serve } from '../view/server.js';
import { playgroundSite } from '../view/site.js';

interface Options {
  port?: number;
  step?: number;
  listen?: boolean;
  json?: boolean;
}

export function viewCommand(program: Command): void {
  const usualPort = `default: ${DEFAULT_PORT} with --listen, or else 0`;
  program
    .command('view')
    .description('serve the playground, where a scene runs on every backend side by side')
    .argument('[scene]', 'a built-in scene, a scene file, a glTF file or a JS module')
    .option('--port <n>', `the port on ${HOST}; 0 picks a free one (${usualPort})`, wholeNumber(65_535, 0))
    .option('--step <n>', 'open the scene paused after this many steps', wholeNumber(1_000_000, 0))
    .option('--listen', 'also show games that call connectInspector')
    .option('--json', 'print only JSON')
    .action(run);
}

async function run(scene: string | undefined, { listen = false, step, json, ...options }: Options): Promise<void> {
  const site = playgroundSite().set('/launch.json', await launchResource(scene, listen));
  const relay = listen ? await import('../view/relay.js') : undefined;
  const server = await serve(site, options.port ?? (listen ? DEFAULT_PORT : 0));
  relay?.listenForGames(server);
  const { port } = server.address() as AddressInfo;
  const url = `http://${HOST}:${port}/${step === undefined ? '' : `?step=${step}`}`;
  if (json) return printJson({ url, port, listening: listen });
  print(`Playground: ${url}`);
  if (listen) print(`Waiting for connectInspector(scene${port === DEFAULT_PORT ? '' : `, { port: ${port} }`})`);
  print('Press Ctrl+C to stop.', 'dim');
}
