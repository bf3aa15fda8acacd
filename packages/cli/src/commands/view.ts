import type { AddressInfo } from 'node:net';
import type { Command } from 'commander';
import { wholeNumber } from '../inputs/options.js';
import { print } from '../terminal/print.js';
import { HOST, serve } from '../view/server.js';
import { playgroundSite } from '../view/site.js';

export function viewCommand(program: Command): void {
  program
    .command('view')
    .description('serve the playground, where a scene runs on every backend side by side')
    .option('--port <n>', 'the port to serve on; 0 picks a free one', wholeNumber(65_535, 0))
    .action(run);
}

async function run({ port = 0 }: { port?: number }): Promise<void> {
  const server = await serve(playgroundSite(), port);
  print(`Playground: http://${HOST}:${(server.address() as AddressInfo).port}/`);
}
