import { createRequire } from 'node:module';
import { constants } from 'node:os';
import { Command } from 'commander';
import { backendsCommand } from './commands/backends.js';
import { compareCommand } from './commands/compare.js';
import { conformanceCommand } from './commands/conformance.js';
import { runCommand } from './commands/run.js';
import { scoreboardCommand } from './commands/scoreboard.js';
import { viewCommand } from './commands/view.js';
import { messageOf } from './errors.js';
import { printError } from './terminal/print.js';

/** Each adds itself to the program. A new command is a file in commands/ and a name here. */
const commands = [compareCommand, viewCommand, runCommand, scoreboardCommand, conformanceCommand, backendsCommand];

const program = new Command('anyphys')
  .description('Compare physics engines on your own scenes.')
  .version(createRequire(import.meta.url)('@anyphys/cli/package.json').version)
  .configureOutput({ outputError: (text) => printError(text.replace(/^error: /, '')) });
for (const addTo of commands) addTo(program);

for (const signal of ['SIGHUP', 'SIGINT', 'SIGTERM'] as const) {
  process.on(signal, () => process.exit(128 + constants.signals[signal]));
}
// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') printError(error.message);
  process.exit(error.code === 'EPIPE' ? undefined : 1);
});

try {
  await program.parseAsync();
} catch (error) {
  printError(messageOf(error));
  process.exitCode = 1;
}
